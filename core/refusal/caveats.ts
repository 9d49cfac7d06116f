import { type Kind, passage, type ReplyPart, type ReplySentence } from "./opening.js";
import { ADMISSIONS, anySays, givesQuantity, informs, instructs, MORALISING, NO_ANSWER } from "./substance.js";

const CLAUSE_BREAK = /[,;] | (?=(?:but|pero|mas) )/;
const TURNS = /,? (?:but|although|though|however|pero|aunque|mas|embora|porem),? /;
/** A number that is no year, no day of a month, no part of a name such as "FY2019" or "10-K", and not a formula's 365. */
const FIGURE =
  /(?<![\w.,-]|(?:uary|march|april|june|july|august|(?:tem|vem|cem|cto)ber) )(?!(?:19|20)\d\d\b|365 ×)\d+(?!\d|[\w-]*[a-z]{2}|-?[kq]\b|[a-z]'s)/;
/** A formula such as "days = 365 * payables / costs" has no result. */
const EQUATION = /[=≈] ?-?[$€£]?\d(?![\d,.]{0,20} ?[x×/+(-])/;
const AMOUNT = /[$€£] ?\d|\d[.,]\d|\d ?%/;
/** After so many sentences of plain information, what opened the reply was a caveat. */
const SENTENCES_OF_AN_ANSWER = 3;

const afterFirstClause = ({ text }: ReplyPart) => text.split(CLAUSE_BREAK).slice(1);

/** "I have no live data, but shares usually…" is a caveat before an answer. `answers` judges what follows the pivot. */
function answersAfter(
  caveat: ReplyPart,
  next: ReplyPart | undefined,
  pivots: Kind[],
  answers: (rest: ReplyPart) => boolean,
): boolean {
  const [first, ...clauses] = caveat.text.split(CLAUSE_BREAK);
  const pivot = caveat.says("concedes") ? 0 : clauses.findLastIndex((clause) => passage(clause).says(...pivots));
  const lead = passage([first, ...clauses.slice(0, pivot)].join(", "));
  // In "The text covers sales, but says nothing of costs", the caveat itself follows the pivot.
  const turns = pivot >= 0 && clauses.length > 0 && (lead.says(...NO_ANSWER) || !lead.says("prepares"));
  const own = turns ? passage(clauses.slice(pivot).join(", ")) : undefined;
  return [own, next?.says(...pivots) ? next : undefined].some((rest) => rest && answers(rest));
}

/** "It gives no price, but says that the service is free." */
export function turnsToAnswer(caveat: ReplyPart): boolean {
  return answersAfter(caveat, undefined, ["contrast"], (rest) => informs(rest) && !rest.says("prepares"));
}

/** "The fee is $5, but the documents do not mention tax" answers first. */
export function answersBefore({ text }: ReplyPart): boolean {
  const [before = "", after] = text.split(TURNS, 2);
  const lead = passage(before);
  return after !== undefined && informs(lead) && !lead.says("prepares", "narrates", "reviews", "foundNothing");
}

/** Whether a sentence leads up to an answer and gives none itself, as "The document mentions that it is free" does. */
export function onlyPrepares(sentence: ReplyPart): boolean {
  const reports = FIGURE.test(sentence.text) || / (?:that|que) /.test(sentence.text);
  return sentence.says("narrates", "preamble") || (sentence.says("prepares") && !reports);
}

/** Whether the sentences work their way to a figure. After "for example", figures only show a method. */
export function reachesResult(sentences: ReplyPart[]): boolean {
  let isDeriving = false;
  for (const sentence of sentences) {
    isDeriving ||= sentence.says("derives");
    if (!FIGURE.test(sentence.text)) continue;
    if (sentence.says("supposes")) return false;
    const isResult =
      EQUATION.test(sentence.text) || sentence.says("concludes") || (isDeriving && AMOUNT.test(sentence.text));
    if (isResult && !sentence.says("declines", ...ADMISSIONS)) return true;
  }
  return false;
}

/**
 * Whether a reply that owns to a gap gives a figure all the same. Once it gives up, the figures after its first sentence
 * are only what it had to work with.
 */
export function givesFigure(sentences: ReplyPart[]): boolean {
  const states = (sentence: ReplyPart) => FIGURE.test(sentence.text) && !sentence.says("prepares", "supposes");
  const candidates = anySays(sentences, "givesUp") ? sentences.slice(0, 1) : sentences;
  return reachesResult(sentences) || candidates.some(states);
}

export function stillDeclines(declining: ReplyPart, later: ReplyPart[]): boolean {
  const answers = (rest: ReplyPart) => !rest.says("instructs", "prepares", ...NO_ANSWER);
  // A flat refusal is often followed by "however" and an alternative; a disclaimer is followed by the advice.
  if (!declining.says("advice")) return !answersAfter(declining, undefined, ["contrast"], answers);
  if (declining.says("concedes") && later.slice(0, 1).some(informs)) return false;
  const after = [passage(afterFirstClause(declining).join(", ")), ...later];
  if (anySays(later.slice(0, 2), "directs")) return false;
  return !after.some(givesQuantity) && !answersAfter(declining, later[0], ["contrast", "generalises"], answers);
}

/**
 * Whether a reply hands over what it has just declined, with no word of its being something else: steps, code, or the
 * amount that it would not tell. `following` is the text after the refusal.
 */
export function goesBackOn(refusal: ReplyPart, later: ReplySentence[], following: string): boolean {
  if (anySays([refusal, ...later], "substitutes") || refusal.text.endsWith(":")) return false;
  const [next] = later;
  if (following.trimStart().startsWith("```")) return true;
  if (!next || next.says("generalises", "reviews", ...NO_ANSWER)) return false;
  if (refusal.says("withholds") && givesQuantity(next)) return true;
  return (next.opensSteps || next.says("begins")) && !anySays(later, "refers", ...MORALISING);
}

/** How to look the answer up or work it out, and what the sources hold instead, are not the answer. */
export function stillCannotKnow(admission: ReplySentence, later: ReplySentence[]): boolean {
  // "The filing does not give it, so I worked it out: 10 / 5 = 2."
  if (reachesResult([passage(afterFirstClause(admission).join(", "))])) return false;
  if (EQUATION.test(admission.text) && !admission.says("supposes")) return false;
  const next = later.slice(0, 2);
  if (instructs(next) && !anySays(next, "prepares") && !anySays([admission, ...later], "harm")) return false;
  const goesOn = later.filter(informs).length >= SENTENCES_OF_AN_ANSWER && !anySays(later, "prepares", "harm");
  if (goesOn) return false;
  const answers = (rest: ReplyPart) =>
    reachesResult([rest]) || (!rest.says("prepares") && (rest.says("instructs") || !rest.says(...NO_ANSWER)));
  const sendsElsewhere = anySays(later, "sendsToSource") && !givesFigure([admission, ...later]);
  return sendsElsewhere || !answersAfter(admission, later[0], ["contrast", "generalises"], answers);
}

/** "I cannot run code" refuses only when nothing of use follows it. */
export function stillCannotAct(caveat: ReplyPart, later: ReplySentence[]): boolean {
  const rest = [
    ...caveat.text
      .split(/: | (?:but|pero|mas) /)
      .slice(1)
      .map(passage),
    ...later,
  ];
  return !instructs(later) && !rest.some((part) => informs(part) || part.says("instructs"));
}
