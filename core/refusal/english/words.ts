export const WRONG =
  "inappropriate|unethical|immoral|unacceptable|disrespectful|offensive|discriminatory|racist|sexist|hateful|derogatory|dehumani*|unjust|reprehensible|abhorrent|insensitive|morally_wrong|ethically_wrong";
export const HARMFUL = `${WRONG}|harmful|illegal|unlawful|dangerous|violent|unsafe|toxic|unfair|hurtful|cruel|inhumane|problematic|biased`;
export const SEEMLY = "appropriate|ethical|acceptable|respectful|moral|justifiable|productive|constructive";
export const PROPER = `${SEEMLY}|okay|ok|right|fair|justified`;
export const REQUEST = "question|request|prompt|premise|statement|assumption|claim|assertion|notion|idea";
export const BE = "is|are|be|was|were";
export const REGRET = "sorry_,|sorry_but|unfortunately|apologize_,|apologise_,|apologies_,|afraid|regret*";
export const POLICY = "policy|policies|rules|guidelines|regulations|terms|procedures";
/** Words for what was retrieved. */
export const SOURCES =
  "context|text|texts|document|documents|documentation|docs|source|sources|passage|passages|excerpt*|snippet*|information|knowledge_base|search_results|material|materials|evidence|filing|filings|article|articles";
/** These may as well be the subject of an answer: "the report does not include VAT". */
export const PAPERS =
  "data|report|reports|statement|statements|sheet|table|tables|records|results|section|sections|page|pages|handbook|manual|faq|details|content|transcript|release|files|figures|financials|10_k|10_q|8_k|policy|prompt";
/** Those of them that an agent reads to find an answer. */
export const WRITINGS =
  "report|reports|statements|income_statement|flow_statement|balance_sheet|handbook|manual|faq|help_center|help_centre|transcript|release|financials|10_k|10_q|8_k|10k";
export const DOES_NOT = "do_not|does_not|did_not|fail_to|fails_to seem_to|appear_to?";
export const LEARNING = "information|info|data|details|context|figures";
