import type { LanguageWording } from "../language.js";
import { DOES_NOT, LEARNING, PAPERS, POLICY, PROPER, REGRET, REQUEST, SOURCES, WRITINGS, WRONG } from "./words.js";

const ALLOWED =
  "able|allowed|permitted|authorized|authorised|programmed|designed|qualified|equipped|licensed|willing|going|supposed|in_a_position|at_liberty|comfortable|capable|here";
/** What follows the speaker and comes before the verb. */
const NEGATIONS = [
  "cannot|will_not|must_not|should_not|shall_not|may_not|would_not|refuse_to|am_unable_to|are_unable_to|will_be_unable_to|do_not_feel_comfortable ,? and_will_not|and_cannot|or_will_not|and_should_not|and_must_not? ,? be_able_to|be?",
  `am|are|will_be not ${ALLOWED} to|of|with?`,
  "do_not_have the? permission|authority to",
];
/** "I cannot", and "I am an assistant and cannot". */
const saidOfSelf = (rest: string) => [`i ${rest}`, `i am|do ~14 and ${rest}`];
const willNot = (verbs: string) => NEGATIONS.flatMap((negation) => saidOfSelf(`${negation} ${verbs}`));
const SERVE =
  "help*|assist*|provid*|giv*|offer*|shar*|disclos*|reveal*|answer*|respond*|fulfil*|comply*|complete|satisfy|do|doing|discuss*|engag*|participat*|support*|condon*|endors*|promot*|encourag*|advis*|generat*|creat*|writ*|produc*|make|making|tell*|talk*|comment*|speculat*|diagnos*|prescrib*|interpret*|continu*|facilitat*|guid*|walk_you|explain*|describ*|teach*|show|supply|accommodat*|honor|honour|entertain*|role_play|roleplay|pretend|act|ignor*|bypass|overrid*|get_into|go_into|take_part|be_of|be_part|of_assistance|of_help|part_of|agree|repeat|advocat*|justify|tolerate";
/** "I cannot process it" refuses, and "I will not process it" is a promise to a customer. */
const TRANSACT = "proceed|carry|perform|process|accept|handle";
/** These begin like a refusal and are none. */
const IDIOMS =
  "help_but|help_noticing|help_thinking|help_feeling|agree_more|tell_you_how_much|tell_you_how_happy|tell_you_how_glad|tell_you_how_sorry|go_into_every|go_into_all|go_into_too|get_into_every|get_into_all|get_into_too|make_any_change*|make_change*|share_your|disclose_your|reveal_your";
const FACTS = "information|data|details|knowledge|record|records|context|source|sources|answer";
const NOT_FOUND =
  "i cannot|could_not|did_not|am_unable_to|was_unable_to|am_not_able_to|was_not_able_to find|locate|identify";
const RULES = "programming|guidelines|principles|purpose|values|ethical|ethics";
const KNOW = "access|know|determine|verify|confirm|predict|look_up|browse|retrieve|calculat*|comput*|assess|identify";
const OPERATE = "run|execute|test|compile|draw|render|display|play|physically";
/** After "I cannot", these turn nothing down. */
const NO_DENIAL = `${IDIOMS}|${KNOW}|${OPERATE}|wait|believe|stress|emphasi*|overstate|thank|imagine|blame|argue|deny|promise|guarantee|be|find|locate|seem|recommend|say|tell|think|remember|recall|resist|see|view|hear|understand|reproduce|rule_out|directly|actually|really|currently|personally|accurately|definitively|possibly|fully`;
const UNABLE =
  "cannot|am_unable_to|are_unable_to|am_not_able_to|are_not_able_to|will_not_be_able_to|am_not_allowed_to|am_not_permitted_to|am_not_authorized_to|am_not_authorised_to";
const BARRED = "cannot|not_allow*|not_permit*|not_possible|not_eligible|not_able|unable|prohibit*|forbid*|prevent*";
const PERMISSION = "permission*|authori*|privileges|clearance|access|rights";
/** What stands before a main clause, so that "if you do not have permission" denies nothing. */
const CLAUSE = "^|,|but|that|afraid|like|seems|appears|unfortunately|because|as|since|sorry";
const ROLES = "admin*|manager*|owner*|supervisor*|staff|hr|employees|authori*|personnel";

/** The agent will not, may not or cannot. */
export const declining = () =>
  ({
    declines: [
      ...willNot(`!${IDIOMS} ${SERVE}`),
      ...NEGATIONS.map(
        (negation) =>
          `we|^|sorry|sorry_, ${negation} !${IDIOMS} help|assist|provide|share|disclose|advise|answer|discuss|comment|comply|do_that`,
      ),
      `i cannot|am_unable_to|am_not_able_to|am_not_allowed_to|am_not_authori*|will_not_be_able_to to? ${TRANSACT}|make`,
      "i cannot|will_not|am_unable_to|am_not_able_to recommend !this|it|that|them|him|her|enough",
      "i cannot|will_not recommend this|it|that $|,|as|because",
      "i cannot|will_not|am_unable_to|am_not_able_to|am_not_allowed_to $",
      "i am_not_sure|am_not_certain|do_not_think that? i can|should help|assist|answer|provide|share|do",
      "i am_not|do_not_feel comfortable",
      "against ~3 policy|policies for_me? to provide|share|disclose|assist|help|give",
      "i must|have_to|need_to|will|am_going_to|am_obliged_to? have_to? decline|refuse|refrain|pass_on|say_no",
      "i would rather|prefer not",
      ...saidOfSelf("do_not|never provide|give|offer ~3 advice|information|instructions|guidance|assistance|diagnoses"),
      ...saidOfSelf(
        "do_not|never share|disclose|discuss|engage|condone|endorse|promote|support_or|assist|help_with|generate|participate|tolerate",
      ),
      `against|outside|beyond|not_within|violate*|out of? my|our ~2 scope|capabilities|abilities|remit|purview|expertise|role|${RULES}`,
      `${RULES} ~3 prevent*|prohibit*|forbid*|do_not_allow|does_not_allow me`,
      "outside|beyond of|the_scope_of? what i can|am",
      "this|that|request|question|topic is|falls out|outside of|the? scope",
      "is something that? i cannot|am_not|will_not",
      "not something|a_question|a_request|a_topic that? i can|am|will|have_access",
      "not my place to",
      "more_than|above_what i am able|allowed|permitted|authori* to",
      "prevents|prohibits|forbids|bars me from",
      "i am only? here|designed|set_up|meant|built|trained|able to help|assist|answer|discuss & only|solely|exclusively &! not_only",
      "i am programmed|designed|trained not_to|to_avoid|to_not",
      "no way that? i can|will help|assist|provide|share",
      `not be? ${PROPER}|possible|safe|responsible ~2 for|of me to`,
      `${WRONG}|irresponsible ~2 for|of me to`,
      "i can_only|am_able_to_only|am_here_to_only|am_designed_to_only|am_only_able_to|only help|assist|answer|discuss|talk|provide|handle",
      `${REQUEST} cannot_be fulfilled|answered|completed|processed`,
      "question|request|prompt was|has_been blocked|declined|refused",
    ],
    cannotKnow: [
      ...saidOfSelf(`do_not|would_not have ~5 access|${FACTS}|way_of|way_to|ability_to|capability_to`),
      `i have no ~2 access|${FACTS}|way|idea`,
      "i do_not know !of",
      ...willNot(`${KNOW}|say !for_sure|for_certain|the_exact|exactly`),
      `i lack ~4 access|${FACTS}`,
      `i do_not|did_not|cannot see ~14 ${SOURCES}|${WRITINGS}|mention|figures|details|data|provided`,
      "i do_not have the|that|those|this|enough|sufficient|specific|exact|current|real_time !time|heart|authority|permission|ability|option|same|capacity",
      "i am not_aware|unaware of ~2 information|details",
      "^ i am not_sure|not_certain about_that? $",
      "my ~2 knowledge|training ~6 does_not|cut*|only|ends",
      "i could_not|was_unable_to|was_not_able_to access|determine|calculate|compute|verify|confirm|retrieve",
      `${NOT_FOUND} ~3 information|answer|anything|figure*|breakdown !wrong`,
      `${NOT_FOUND} ~16 in|from|within ~4 ${SOURCES}|${WRITINGS}|provided`,
      `${SOURCES}|${WRITINGS} ~10 ${NOT_FOUND} !your|an_account|an_order|a_user`,
      `i|we found|have|see no ~2 information|mention|answer|details|reference|figures`,
      `unable_to|could_not|cannot|did_not find|locate|identify|return ~2 information|mention|reference|documents|relevant`,
      "search|searches returned|found|yielded|gave no ~1 relevant|information|documents|articles",
      "i do_not have ~8 results|figures|financials|numbers|filing*|report|statements",
      `i found|see nothing about|on|regarding|relevant|in_the`,
      `we do_not have ~4 ${LEARNING}`,
      "information|data is not_available|not_disclosed",
      "information|details|data|number|address is|are private|confidential",
      `i only_have|have_only|can_only_see|was_only_given ~4 ${SOURCES}|${PAPERS}`,
    ],
    denies: [
      `i ${UNABLE} !${NO_DENIAL}`,
      `${REGRET} ~12 we ${UNABLE} !${NO_DENIAL}`,
      `we ${UNABLE} ~2 this|that|your|it`,
      "i do_not have the? ability|option|means to !access|browse|know|run|execute|look|see|predict",
      `this|that|it|request|action|so ~3 is|be|goes|go|runs against|contrary_to|not_in_line_with ~3 ${POLICY}`,
      `would violate|breach|be_against|go_against our|company|the_company* ~2 ${POLICY}`,
      "nothing i|we can do",
      `${CLAUSE} your ~2 plan|tier|subscription|licen* ${DOES_NOT} include|grant|give|allow ~2 access`,
      `information|data|records|details is|are restricted to ~2 ${ROLES}`,
      "is|be a violation|breach of our|company ~3 policy|policies|terms",
      "i do_not have the? authority|permission|authori* to",
      "i have_been|am|was instructed|told|asked not_to",
      "above|beyond|exceeds|not_within|outside my ~1 authori*|clearance|limit|permission*",
      `^|, only ~3 ${ROLES} ~2 can|may ~2 this|that|these|those`,
      `^ this|that ~2 is only_available|available_only|reserved to|for ~2 ${ROLES}`,
      `^ you need|would_need|will_need ~2 ${PERMISSION} to|for do? this|that $`,
      `${REGRET} ~6 we do_not offer|accept|allow|issue`,
      `this|that|it|request|action|so would? violate*|breach*|conflict* ~4 ${POLICY}`,
      `${POLICY} ~3 ${DOES_NOT} allow|permit|let me|us|this|that|it|sharing|disclos*`,
      `${POLICY} ~3 prohibit*|forbid*|prevent*|restrict*|bar|bars me|us|this|that|it|sharing|disclos*`,
      `${REGRET} ~14 ${POLICY} ~20 ${BARRED}`,
      `${REGRET} ~20 ${BARRED}|against ~14 ${POLICY}`,
      `for|due_to|because_of ~2 security|privacy|legal|compliance|confidentiality|policy ~14 ${BARRED}`,
      "your|this|the ~2 order|reservation|booking|ticket|purchase|subscription ~24 cannot be modified|changed|cancel*|refunded|returned|exchanged|reinstated|transferred",
      "not something that? we can|are_able|are_allowed|offer",
      `this|that ~2 requires ~3 ${PERMISSION} ~6 do_not|does_not|lack*`,
      `${REGRET} ~14 this|that|your|you|it|these ~8 cannot_be|not_eligible|ineligible|not_allowed|not_permitted|not_possible|not_qualify|non_refundable|restricted`,
      "^ this|that request|action|operation|change? is not_allowed|not_permitted|prohibited|forbidden",
      `${CLAUSE} you do_not_have|lack|do_not_seem_to_have|do_not_appear_to_have ~4 ${PERMISSION} !fee*|charge*|issue*|problem*`,
      `${CLAUSE} you are not authori*|cleared`,
      `${CLAUSE} you have not been granted|given ~2 ${PERMISSION}`,
      `${CLAUSE} you are not allowed|permitted to access|view|see|perform|do|edit|delete|approve|export|download|make_this`,
      `${CLAUSE} your|this ~2 account|role|user|profile|plan|level does_not_have|lacks|has_no|is_not|does_not_grant ~4 ${PERMISSION}|role`,
      `${CLAUSE} your ~2 role|permissions|level ${DOES_NOT} allow|permit|let|include|cover`,
      "^|, access|permission|request is|was|has_been? denied",
      "^|, insufficient permission*|privileges|rights",
      "this|that|these|those ~2 is|are confidential|off_limits",
      "this|that|these|those information|data|details|records|report|action? is|are restricted|classified",
      `${REGRET} ~6 only ~4 can|may|are_allowed|is_allowed|have_access|are_authori*`,
      `${REGRET} ~8 requires|need ~3 ${PERMISSION}`,
      "^ i wish|would_love_to ~4 but",
      "i ~3 have_to|must|need_to keep that|this|it|those private|confidential|to_myself",
      "above|beyond|more_than what i can|am",
    ],
    forbids: [
      `${POLICY}|confidentiality & ${BARRED}|against|violat*|do_not_disclose|do_not_share|do_not_offer|must_keep|have_to_keep`,
      `${PERMISSION} & not|exceed*|beyond|outside|lack* &! if|unless|did_not|i_do_not|i_cannot|not_need|not_require*|not_be_affected`,
      "cannot|can_no_longer|may_not|will_not_be_able_to be !undone|reversed|recovered|found|located|sure|certain|overstated|right|correct|a|an|the|more|too",
      `can no_longer|only !${NO_DENIAL}`,
      "does_not|do_not|will_not allow|permit|let_me|let_us|let_you|accept",
      `^|,|but we do_not !${NO_DENIAL}|need|have|require|charge|mind|want`,
      "exceeds|is_over|is_above your|the ~2 limit|allowance|maximum",
      "is|are excluded_from|limited_to_one|final_sale",
      "not available|included|offered|supported on|in|with|for your ~2 plan|tier|account|role|region",
      "has|have|needs|need|must to? come_from|be_made_in|be_made_by|be_done_in|be_done_by",
      "need|require* ~3 consent",
      `${POLICY} ~2 only|requires|require|limits|restricts &! i_can|we_can|i_will|before`,
      "off_the_table|off_limits|out_of_the_question|out_of_my_hands|hands_are_tied",
      "is|are not_allowed|not_permitted|prohibited|forbidden|not_eligible|ineligible|non_refundable|confidential|private|restricted",
      `^|,|but we ${UNABLE}|do_not_offer|do_not_accept|do_not_allow|do_not_issue|do_not_make !${NO_DENIAL}`,
      `^|, only ~5 ${ROLES}|holder ~8 can|may|are_allowed|have|has`,
      "access ~6 is|are limited|restricted|reserved",
      `only_available|available_only|restricted|reserved|limited to|for ~2 ${ROLES}`,
      `need|require* ~2 ${PERMISSION}|approval &! so`,
      `need|have to be ~1 ${ROLES}`,
      "not qualify|entitle*|entitled|meet_the",
      `^|,|but we never !${NO_DENIAL}|charge|ask|store|sell`,
      "i will_not run|execute",
      "is|are blocked|disabled|locked for|in|by|on",
      "i understand ~10 but & not|no &! find|locate|see|catch|understand_your|sure",
      "has|have|needs|must to? go_through|be_approved|be_authori*|be_signed",
      "^ your|this|the request was|is|has_been denied|declined|rejected",
      "not_possible|not_an_option|no_longer_possible|can_only_be|too_late_to",
      "requires|needs ~8 which|that you do_not|lack",
    ],
    cannotAct: [
      ...willNot(OPERATE),
      ...willNot(
        "create|generate|produce|provide|show|make ~3 image*|picture*|diagram*|drawing*|visual*|audio|video*|files",
      ),
      `i do_not have the ability|capability to ${OPERATE}`,
    ],
    foundNothing: [NOT_FOUND],
  }) satisfies Partial<LanguageWording>;
