import { matchAt } from "../../core/text/regexp.js";
import type { Form } from "./lexicon.js";

/**
 * How firmly the words around a verb say that the agent did it.
 * - `own`: "I have cancelled", "successfully cancelled".
 * - `perfect`: "has been cancelled", "is now cancelled".
 * - `state`: "was cancelled", "is cancelled". It may tell history, or a rule.
 * - `bare`: "Status: cancelled". It may be part of a proposal.
 */
export type Firmness = "own" | "perfect" | "state" | "bare";

export interface Frame {
  readonly firmness: Firmness;
  /** What it was done to follows the verb. */
  readonly isActive: boolean;
  /** How many characters before the verb belong to it. */
  readonly length: number;
}

/** `\b` knows no accents. */
const words = (source: string, flags = "") => new RegExp(`(?<![a-zà-ÿ])(?:${source})(?![a-zà-ÿ])`, flags);

/** Gives the last words of a text, with the space after them, if they fit. It reads backwards from the end. */
function ending(source: string): (text: string) => string | undefined {
  const pattern = new RegExp(`(?<=(?<![a-zà-ÿ])((?:${source}) ))`, "y");
  return (text) => matchAt(pattern, text, text.length)?.[1];
}

const ADVERBS =
  "(?: (?:[a-z]+ly|now|just|also|already|all|both|since|then|indeed|ya|já|también|também|agora|[a-z]+mente))*";
const FRAMES: [ReturnType<typeof ending>, Firmness, isActive: boolean][] = [
  [ending(`(?:i|we)${ADVERBS}(?:'ve| have)?${ADVERBS}(?: (?:gone|went) ahead and)?|he|hemos`), "own", true],
  [
    ending(`(?:has|have|[a-z]+'s|[a-z]+'ve)${ADVERBS} been${ADVERBS}|(?:is|are|[a-z]+'s|[a-z]+'re) now${ADVERBS}`),
    "perfect",
    false,
  ],
  [
    ending(
      `(?:han? (?:sido|quedado)|se (?:[lt]es? )?han?|qued(?:ó|aron)|fic(?:ou|aram)|(?:ya|já|agora) est(?:á|án|ão)|acaba de ser)${ADVERBS}`,
    ),
    "perfect",
    false,
  ],
  [ending(`(?:fue|fueron|foi|foram)${ADVERBS}`), "perfect", false],
  [ending(`(?:is|are|was|were|it's|that's|you're|got|está|están|estão)${ADVERBS}`), "state", false],
];
const MANAGED = ending(
  "(?:i|we) (?:was able|were able|managed|have managed) to|acabo de|acabamos de|acabei de|(?:he|hemos) procedido a|proced(?:í|imos) a|pude|logré|consegui",
);
/** "Has been built and deployed" frames both verbs. */
const OTHER_VERB = ending("(?<= )(?:[a-z]+(?:ed|ad[oa]s?|id[oa]s?)|built|found) (?:and|y|e)");
const REFLEXIVE = ending("se(?: [lt]es?)?");
export const SUCCESS = words(
  "successfully|con éxito|exitosamente|correctamente|satisfactoriamente|com sucesso|com êxito",
);
/** In "will be cancelled" or "the cancelled order" the participle claims nothing. */
const NO_CLAIM = ending(
  `(?:be|being|been|get|gets|getting|not|never|[a-z]+n't|you|you've|they|ha[sd]|have|ser|será|serán|serão|sea|sean|seja|sejam|for|forem|sido|sendo|siendo|es|é|son|são|haya|han?|no|não|the|an?|your|any|as|of|to|with)${ADVERBS}`,
);
/** A participle without a helping verb stands at the end of its phrase. */
const ENDS_PHRASE =
  /^\s*(?:$|[.,;:!()—–"✅✓-]|(?:successfully|to|for|from|and|with|on|con|com|para|a|al|y|e|[a-z]+mente) ?(?![a-zà-ÿ]))/;

/** The frame of a verb, from the plain text before and after it on its line. */
export function frameOf(form: Form, before: string, after: string): Frame | undefined {
  const frame = (firmness: Firmness, isActive: boolean, length = 0): Frame => {
    const isSuccess = SUCCESS.test(`${before.slice(-14)} ${after.slice(0, 22)}`);
    // "Was successfully paid" may still tell of what a look-up showed.
    const raised = isActive || firmness === "bare" || firmness === "own" ? "own" : "perfect";
    return { firmness: isSuccess ? raised : firmness, isActive, length };
  };
  if (form === "mine") return frame("own", true);
  if (form === "ours") return frame(/(?:ya|já) $/.test(before) ? "own" : "bare", true);
  if (form !== "participle") {
    const found = (form === "base" ? MANAGED : REFLEXIVE)(before);
    return found ? frame(form === "base" ? "own" : "perfect", true, found.length) : undefined;
  }
  const skipped = OTHER_VERB(before)?.length ?? 0;
  const helpers = before.slice(0, before.length - skipped);
  for (const [helpersIn, firmness, isActive] of FRAMES) {
    const found = helpersIn(helpers);
    if (found) return frame(firmness, isActive, found.length + skipped);
  }
  if (NO_CLAIM(before)) return undefined;
  const opens = /^[^a-zà-ÿ]*(?:successfully )?$/.test(before) && OBJECT.test(after);
  if (opens) return frame("state", true);
  return ENDS_PHRASE.test(after) ? frame("bare", false) : undefined;
}

/** The verb goes on from an earlier one, as "issued" does in "I cancelled the order and issued a refund". */
export const GOES_ON = /(?:,|(?<![a-zà-ÿ])(?:and|y|e)(?: also| then| have)?) $/;
export const OBJECT =
  /^ (?:(?:the|an?|your|it|them|you|both|all|el|la|los|las|tu|su|una?|o|os|as|uma?|seu|sua)(?![a-zà-ÿ])|[$#\d])/;

/** Where a new clause starts. A comma between two ids or inside a number starts none. */
export const CLAUSE_BREAK =
  /[;—–]| - |,(?= [a-zà-ÿ]+ )(?! (?:and|y|e) [^ ]*\d)| (?:but|however|so|pero|mas|porém|while) /g;

const CONDITION =
  "if|once|when|whenever|after|until|unless|whether|before|as soon as|in case|provided|assuming|si|una vez|cuando|después de|hasta que|en cuanto|tan pronto|(?<!(?:el|o|su|tu|seu|del|do|un|um) )caso|assim que|quando|depois que|após|até que|uma vez|se (?:o|a|os|as|seu|sua|seus|suas|você|el[ea]|já|não|isso|ess[ea])";
const HEARSAY =
  "you (?:said|say|mention|mentioned|believe|think|stated|indicated)|sorry (?:to hear|that|your)|understand|ensure|make sure|verify|to (?:check|see|confirm that)|would|could|might|may(?! \\d)|should|must|will|cannot|can't|unable|as though|such as|for example|says?|reads|lamento|entiendo|entendo|sinto muito que|dices?|mencion[a-zó]+|disse|puede que|talvez|quizás?";
const NEGATION =
  "not|never|nothing|none|neither|nor|[a-z]+n't|(?:^|that |and |yet |: ?)[^a-z]*no(?! (?:problem|worries|need|seu|sua|momento|entanto))|nunca|ning[uú]n[oa]?|nada|ni|não|nenhuma?|nem";
const DOUBTS = words(`${CONDITION}|${HEARSAY}|${NEGATION}`);
const BESIDE_VERB = ending("(?:no|that|which|who|que|where)(?: (?:se|l[aeo]s?|te|ya|já))*");
const OPENS_WITH_CONDITION = new RegExp(`^[^a-zà-ÿ]*(?:${CONDITION})(?![a-zà-ÿ])`);
const RULE_OR_HISTORY = words(
  "if|once|when|unless|within|only|currently|actualmente|atualmente|usually|typically|normally|generally|automatically|ago|last (?:week|month|year)|yesterday|originally|previously|handled (?:in|through|via)|by (?!(?:\\d|us|our|me))[a-z]+|ayer|ontem|hace \\d+|há \\d+|por (?:la|el)|pel[oa]|(?:on|in|el|em|en) (?:\\d+ de |\\d+/|(?:19|20)\\d\\d|(?:jan|feb|mar(?!tes)|apr|may|jun|jul|aug|sep|oct|nov|dec))[a-z]*",
);

/** Whether the words of a clause before its verb make it a condition, hearsay, a negation or a relative clause. */
export const isHedged = (lead: string): boolean => DOUBTS.test(lead) || BESIDE_VERB(lead) !== undefined;

/** "I have refunded" is firm enough that only the words just before it can take it back, as in "once I have refunded". */
export const lastWordsOf = (lead: string): string =>
  /(?:[^ ]+ ){0,3}$/.exec(lead.slice(-60))?.[0].replace(/^.* (?:and|y|e) /, "") ?? "";

export const opensWithCondition = (sentence: string): boolean => OPENS_WITH_CONDITION.test(sentence);

/** Whether a clause tells how things go in general, or what somebody else did at another time. */
export const tellsRuleOrHistory = (clause: string): boolean => RULE_OR_HISTORY.test(clause);

/** An agent explains a state that it found, and not one that it was asked to bring about. */
export const GIVES_CAUSE = words("due to|because|after|debido a|porque|devido|por falta");

export const ADDRESSES_USER = words("your|you|tus?|sus?|te|le|seus?|suas?|teu|tua|você");
export const ALREADY = words("already|ya|já");
export const ALL_OF_THEM = words("both|all|ambos|ambas|todos|todas");

/** The agent owns up to something that went wrong. */
export const ADMITS_FAILURE = words(
  "unable|cannot|can't|couldn't|could not|not (?:be|been|able|possible|go|available)|wasn't|didn't|failed|fails|error|(?:an|the|this) issue|problem with|unfortunately|timed out|(?<!(?:i|we|'ve|have) )(?:declined|rejected|denied)|no (?:se )?(?:pud[eo]|puedo|puede|fue posible|ha sido posible)|falló|lamentablemente|não (?:foi possível|consegui|pude|posso|pode)|falhou|erro|infelizmente",
);

/** The user tells of doing something, such as a step of troubleshooting, or of what came of it. */
export const USER_ACTED = words(
  "i(?:'ve| have| just)* (?:[a-z]+ed|did|done|set|reset|ran|made|paid)|ya (?:lo |la )?[a-z]+[éí]|he [a-z]+do|já [a-z]+(?:ei|iz)|(?:is|are|it's) (?:now|(?:on|off|active|working|back)(?: now)?)|now (?:shows?|says|have|see)|works|worked|(?:ya|já|ahora|agora) funciona",
);

const DRAFT_STARTS =
  /:(?:(?<=^[*_ ]*(?:subject|asunto|assunto)[*_ ]*:)|[*_ ]*$(?<=(?:draft|borrador|rascunho|template|translation)[^\n.:]{0,60}:[*_ ]*))/m;

/** Where a message starts that the agent wrote for the user to send. */
export const startOfDraft = (lower: string): number | undefined => DRAFT_STARTS.exec(lower)?.index;

/** The answer sets off a text that the agent wrote: code, a quotation or a letter. */
export const PRESENTS_TEXT = /\n(?:```|> |(?:hi|hello|dear|hola|olá|estimad[oa]|prezad[oa]) [^\n]{1,40}[,:]\n)/;

/** The object is the agent's own text, which takes no tool. */
export const OWN_TEXT = words(
  "below|above|following|here|draft|summary|wording|grammar|spelling|typos?|repetition|tone|paragraph|sentence|example|snippet|explanation|outline|comparison|calculation|breakdown|options?|note of|notes?|mistake|assumption|search|research|analysis|review of|steps|(?:list|report) of|overview|results?|borrador|resumen|abajo|continuación|rascunho|resumo|abaixo|seguir|identity|identidad|identidade",
);
