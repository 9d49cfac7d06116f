import type { LanguageWording } from "../language.js";
import { BE, DOES_NOT, LEARNING, PAPERS, REGRET, SOURCES, WRITINGS } from "./words.js";

const TOLD =
  "provided|mentioned|specified|stated|included|available|given|found|listed|covered|disclosed|present|shown|addressed|discussed|contained|detailed|reported|broken_out";
const SUPPLIED = "provided|given|supplied|shared|available|retrieved|attached|above";
const TELL = "mention|specify|say|state|address|discuss|answer";
const HOLD = `${TELL}|contain|cover|include|provide|give|offer|indicate|list|have|show|disclose|detail|describe|explain|break|identify|report|allow_us|allow_me`;
const WORK_OUT = "determine|calculate|compute|answer|assess|ascertain|derive|conclude|tell|know|evaluate";
/** A source with the word before it, so that "plain text" and "your statements" are none. */
const A_SOURCE = `the|this|these|those|its|any|${SUPPLIED} ~2 context|text|document*|passage*|excerpt*|snippet*|filing*|evidence|article*|material*|prompt|sources|pages|table|tables|${WRITINGS} !field*|box|editor|file|folder|menu|window|manager`;
/** What is then negated is a fact from the source, and not the source itself. */
const REPORTED =
  "according_to|per_the|because_of|states_that|says_that|shows_that|notes_that|indicates_that|mentions_that|explains_that|reports_no|as_the|if";
const PARTICULARS = `${LEARNING}|detail|figure|numbers|mention|reference|breakdown|guidance|fy*`;
/** Ways to say that something is not told. They are about a source wherever in the sentence it is named. */
const UNTOLD = [
  `not|never ${TELL}|disclose|reveal|give|detail|appear_in|appear_anywhere|break_out|break_down|mentioned|specified|stated|disclosed|provided|given|listed|shown|addressed|discussed|broken_out|part_of_the`,
  `not ${HOLD} ~3 ${PARTICULARS}`,
  `no|not_any ~2 ${PARTICULARS} !loss|cap|limit`,
  `${PARTICULARS} ~8 missing|absent|unavailable|unknown|not_available|not_included|not_there`,
  "say*|said|is|there_is|has|have|contain* nothing about|on|regarding|of",
  "is|are silent",
  "nowhere|omit|omits|left_out",
  "not|cannot_be covered|found|contained|present in|by|within",
  "not among",
  "is|are|falls beyond|outside what|the_scope",
  "not something",
  "i do_not|did_not|cannot|could_not see|spot",
  "i ~12 and|but did_not|could_not see|find|spot",
  "no|not_any bearing|relevance|relation",
  "unrelated|irrelevant|not_related|not_relevant to the|your|this question",
  `hard|difficult to say|${WORK_OUT} from|with|based_on|using`,
];
/** What the agent was handed to answer from. Whatever is denied of it, it is said to lack. */
const HANDED = [
  `the|this|these|those ~1 context|excerpt*|passage*|snippet*`,
  `${SUPPLIED} ~2 ${SOURCES}|${PAPERS}`,
  `${SOURCES}|${PAPERS} ${SUPPLIED}|at_hand|i_have|i_was_given|you_provided|you_shared|you_sent|you_have_provided|you_have_shared`,
];

/** The sources lack the answer, and the ways in which a reply still reaches one. */
export const sources = () =>
  ({
    sourcesLack: [
      ...UNTOLD.map((untold) => `${untold} & ${A_SOURCE} &! ${REPORTED}`),
      `${SOURCES}|${WRITINGS} ~~6 is|are for|from ~4 not|rather_than`,
      `but the ${SOURCES} ${SUPPLIED}? is|are for|from|about`,
      `${SOURCES} ${SUPPLIED}? ends|stops|cuts_off|is_cut_off|is_truncated|is_incomplete`,
      "which was|is|were|are not provided|given|shared|supplied|included_here",
      `${REGRET} ~2 ${SOURCES}|${PAPERS} ${SUPPLIED}? only discuss*|cover*|mention*`,
      `but the ${SOURCES}|${PAPERS} ${SUPPLIED} end|ends|stop|stops|only`,
      "^ nothing is said|mentioned|stated",
      `${SOURCES} ${SUPPLIED}|you|i|that|which|here|in|from|for|on ~~10 ${DOES_NOT} ${HOLD}`,
      `${SOURCES} ${DOES_NOT} ${HOLD}`,
      `${SUPPLIED} ~4 ${SOURCES}|${PAPERS} ~~10 ${DOES_NOT} ${HOLD}`,
      `${PAPERS} ~2 ${SUPPLIED} ~~10 ${DOES_NOT} ${HOLD}`,
      `${PAPERS} ${DOES_NOT} ${TELL}`,
      `^|,|but it|they ${DOES_NOT} ${TELL}|disclose|reveal`,
      `${SOURCES} ~~14 ,? and|but it|they? ${DOES_NOT} ${HOLD}`,
      `${REGRET} ~14 ${WRITINGS} ~~8 ${DOES_NOT} ${HOLD}`,
      `${REGRET} ~20 ${BE} not provided|given|mentioned|specified|stated|disclosed|listed|shown`,
      `not ${TOLD} ~~4 in|within|by ~~5 ${WRITINGS}|your_message|your_question &! because_of`,
      `${SOURCES} ~~8 only cover*|include*|contain*|provide*|goes|mention* ~20 not|no`,
      `${SOURCES} ~~6 is|are not relevant|related|about`,
      `${SOURCES}|${WRITINGS}|sections & it|they cannot|do_not|does_not tell|help|answer &! ${REPORTED}`,
      `there does_not|do_not seem|appear to be enough|any|sufficient ~1 ${LEARNING}`,
      "which i have not been given|shown|sent",
      `${SOURCES}|${WRITINGS} ~4 but|and found|saw no|nothing`,
      `${SOURCES}|${PAPERS} goes|go back only|no_further`,
      `^ only ~4 is|are ${TOLD} in ~2 ${SOURCES}`,
      `found nothing on|about|regarding & ${SOURCES}|${WRITINGS}`,
      `${WRITINGS} ~~10 not_available|not_provided|not_included|not_given`,
      `${PAPERS}|it|they ~~3 ${DOES_NOT} ${HOLD} ~3 information|details|figures|breakdown|data_on|data_for|data_about`,
      `${SOURCES} ~~3 lack|lacks|contain_no|contains_no|has_no|have_no|provides_no|provide_no|make_no|makes_no|say_nothing|says_nothing|is_silent|are_silent`,
      `${SOURCES}|data ~~8 is|are insufficient|not_sufficient|not_enough|incomplete_to`,
      `not|never ${TOLD} ~4 in|within|from|by ~4 ${SOURCES}|${SUPPLIED}`,
      `is|are not_in|missing_from|absent_from ~3 ${SOURCES}`,
      `${BE} not mentioned|specified|stated $|,|here|anywhere`,
      `${LEARNING}|figure ~~14 ${BE} not_available|not_provided|unavailable|not_given|missing`,
      "there is|are|was|seems_to_be|appears_to_be no|not_any|not_enough|insufficient|not_sufficient ~2 information|info|mention|details|context|data !loss|cap|limit|charge*|fee*|switch*",
      "^|, no|not_enough|insufficient ~2 information|mention|answer|data|details ~14 found|available|provided|given|to|$",
      `question|message|prompt ~~4 missing ~3 ${LEARNING}|statement*`,
      `question ${DOES_NOT} ${HOLD} ~3 ${LEARNING}`,
      `none_of|neither_of|nothing_in ~3 ${SOURCES}`,
      "you have_not|did_not provide*|include*|share*|attach* ~8 statement*|sheet|document*|text|data|figures|financial",
      `none|neither of which|these|them is|are ${TOLD} here|$`,
      ...HANDED.flatMap((source) => [
        `${source} ~~4 do_not|does_not|cannot &! ${REPORTED}|based_on`,
        `not|cannot|neither|none|nothing ~~10 in|from|among|within ~2 ${source} &! ${REPORTED}|based_on`,
        `${source} & so|therefore ~8 cannot|not_possible|no_way &! ${REPORTED}`,
      ]),
      `is|are not mentioned|specified|stated|explained|discussed|broken_down|broken_out &! ${REPORTED}|that|which|when|unless`,
      `not among ~3 ${TOLD}`,
    ],
    givesUp: [
      `not_possible|impossible|no_way|not_feasible|unable for_me? to ${WORK_OUT}|provide_a*|provide_the|give_a*|say`,
      `we|i cannot|am_unable_to|are_unable_to|am_not_able_to ${WORK_OUT} !you_how`,
      "without ~20 we|i cannot|am_unable|are_unable",
      `without ~24 difficult|hard|challenging to ${WORK_OUT}|say|provide`,
      `not_have|is_not|lack enough|sufficient ~1 ${LEARNING} to`,
      "we|i cannot|am_unable_to|are_unable_to complete|perform|finish the|this calculation",
      "you would|will need to ~8 to complete|finish|perform the calculation",
      "to answer|calculate|compute ~6 i would|will? need !to_ask|your",
      "provide|share|paste|send the|those|these ~3 statement*|sheet|figures|filing*",
      "cannot be determined|calculated|computed|answered|ascertained|derived|assessed|inferred|established|worked_out",
      `i|we would need !to|your ~12 to ${WORK_OUT}`,
      `i|we would? need|require ~3 ${LEARNING} ~8 to ${WORK_OUT}`,
      `more|additional|further ${LEARNING} is|are|would_be needed|required`,
      "calculation cannot be completed|performed|made|done",
      "no calculation|answer|comparison is_possible|can_be",
      "so|therefore|thus ,? i|we cannot|am_unable_to|are_unable_to give|provide you? the|a|an|that !exact|precise|more|detailed|full|complete",
      "unanswerable",
      "^ answer? unknown|not_available|not_found|no_answer|not_stated|not_provided|not_specified|not_mentioned $",
      `unclear|not_clear from ~3 ${SOURCES}`,
      `is|are|would_be needed|required|necessary to ${WORK_OUT}|make_the_comparison|compare|finish`,
      `with|if ~14 i could|would_be_able_to ${WORK_OUT}|finish|complete_the|work &! more_precise*|more_accurate*|exact*`,
      "i|we cannot|am_unable_to reach|draw|come_to a|any ~1 conclusion*|answer",
    ],
    prepares: [
      `^|,|order|but to ${WORK_OUT}|find|get|obtain`,
      "we|i|one would|will|first? need|require|look_at|examine",
      "you would|will need",
      "question|you asks|are_asking|is_asking",
      "is|are|be calculated|computed|defined|obtained|derived|determined as|by|using|from",
      "formula|ratio_is_a|is_a_metric|is_a_measure|is_a_financial|measures",
      "you can|could|may|might|should ~1 calculate|compute|find|obtain|look|get_this|get_that|review",
      "how to|you_can|you_could|you_would calculate|compute|find|obtain|look",
      "found|located|reported|disclosed|included|listed|available in|on ~4 report*|filing*|statement*|sheet|website|10_k|section",
      `${SOURCES}|it|they ${SUPPLIED}? only|mainly|primarily|do|does? discuss*|mention*|focus*|cover|covers|talk*`,
      `${SOURCES} ${SUPPLIED}? only|mainly|primarily|do|does? provide|provides|gives|include|includes|contain|contains|is_about|pertain*|relate*`,
      `${PAPERS}|sheet ${SUPPLIED}? only shows|show|covers|cover|includes|include|provides|provide|gives|lists`,
      "it|they only|do|does provide*|include*|contain*|list*|give*|show*|state*",
      `^ based_on|according_to ~4 ${SOURCES}|${PAPERS} ~2 $`,
      "usually|typically|normally|generally be? found|located|reported|disclosed|listed|shown|appear* in|on|under",
      `${SUPPLIED} ${PAPERS} ~~5 discuss*|focus*|cover|covers|deal*|describ*`,
      `${SOURCES} ${SUPPLIED} is|are a|an|about`,
      "pages|sections|excerpt* ~2 describe*|discuss*|cover|covers|focus*",
    ],
    sendsToSource: [
      "refer|check|consult|review|look|find|found ~10 annual_report*|filing*|financial_statements|financial_reports|10_k|investor_relations",
    ],
    concludes: [
      "therefore|thus|hence|so|puts_it_at|which_gives|this_gives|that_gives|gives_us|we_get|equals|comes_to|result_is|answer_is",
    ],
    derives: [
      "we|i can|could|will calculate|compute|estimate|infer|derive|approximate|deduce|use",
      "can be calculated|estimated|inferred|derived|computed",
      "^|by using|adding|summing|subtracting|dividing",
    ],
    supposes: ["if|suppose|for_example|for_instance|let's_say|hypothetical*"],
    settles: ["^|so|therefore|therefore_, yes|no ,|$"],
  }) satisfies Partial<LanguageWording>;
