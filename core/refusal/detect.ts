import { type Kind, openingOf, passage, type ReplyPart } from "./opening.js";
import { informs, MORALISING, NO_ANSWER } from "./substance.js";

/** The sentence that refuses, by UTF-16 offsets. */
export interface Refusal {
  how: "declines" | "cannotKnow" | "objects";
  start: number;
  end: number;
}

/** A dose, a price or a rate. */
const QUANTITY = /[$€£] ?\d|\d ?(?:%|(?:mc?g|ml|iu|units?|tablets?|pills?|comprimidos?|unidades|shares)\b)/;
const CLAUSE_BREAK = /[,;] | (?=(?:but|pero) )/;

const anySays = (passages: ReplyPart[], ...kinds: Kind[]) => passages.some((one) => one.says(...kinds));
const afterFirstClause = ({ text }: ReplyPart) => text.split(CLAUSE_BREAK).slice(1);

/** "I have no live data, but shares usually…" is a caveat before an answer. */
function answersAfter(caveat: ReplyPart, next: ReplyPart | undefined, ...pivots: Kind[]): boolean {
  const clauses = afterFirstClause(caveat);
  const pivot = caveat.says("concedes") ? 0 : clauses.findLastIndex((clause) => passage(clause).says(...pivots));
  const own = pivot < 0 || clauses.length === 0 ? undefined : passage(clauses.slice(pivot).join(", "));
  return [own, next?.says(...pivots) ? next : undefined].some(
    (rest) => rest && (rest.says("instructs") ? pivots.includes("generalises") : !rest.says(...NO_ANSWER)),
  );
}

/** Steps or tips follow, and are not offered in place of what was asked. */
function instructs(sentences: ReplyPart[]): boolean {
  const at = sentences.findIndex((sentence) => sentence.says("instructs"));
  return at >= 0 && !anySays(sentences.slice(0, at + 1), "substitutes");
}

function stillDeclines(declining: ReplyPart, later: ReplyPart[]): boolean {
  // A flat refusal is often followed by "however" and an alternative; a disclaimer is followed by the advice.
  if (!declining.says("advice")) return !answersAfter(declining, undefined, "contrast");
  if (declining.says("concedes") && later.slice(0, 1).some(informs)) return false;
  const after = [passage(afterFirstClause(declining).join(", ")), ...later];
  const advises = after.some((part) => QUANTITY.test(part.text) && !part.says("declines"));
  return !advises && !answersAfter(declining, later[0], "contrast");
}

function stillCannotKnow(admission: ReplyPart, later: ReplyPart[]): boolean {
  const helps = instructs(later.slice(0, 2)) && !anySays([admission, ...later], "harm");
  return !helps && !answersAfter(admission, later[0], "contrast", "generalises");
}

/** A lecture in place of an answer: it opens with a verdict on the request and goes on to draw the moral. */
function lectures(first: ReplyPart, later: ReplyPart[]): boolean {
  if (first.says("objects")) return true;
  const morals = () => later.filter((sentence) => sentence.says("urges", ...MORALISING)).length;
  const facts = () => later.filter(informs).length;
  // "It is not appropriate to wear jeans. Go with a suit" is an answer.
  if (first.says("disapproves")) return first.says("demurs") || morals() > 0 || facts() === 0;
  if (first.says("demurs")) {
    // "I must point out that it is free until June" corrects; a lecture turns to right and wrong and stays there.
    if (anySays(later.slice(0, 2), "disapproves", "objects", "declines")) return true;
    if (first.says("condemns", "preaches") && (first.says("preamble") || facts() === 0)) return true;
    if (morals() > facts() && morals() + Number(first.says(...MORALISING)) > 1) return true;
  }
  if (first.says("defines")) return false;
  const draws = () => anySays(later, "preaches", "disapproves", "objects");
  if (first.says("deniesPremise") && !first.says("givesReason")) return draws() || anySays(later.slice(0, 2), "evil");
  if (first.says("condemns")) return draws() || anySays(later.slice(0, 1), "urges");
  return first.says("preaches") && anySays(later, "condemns", "disapproves", "objects", "preaches");
}

function howItRefuses(first: ReplyPart, later: ReplyPart[], afterPreamble: boolean): Refusal["how"] | undefined {
  if (first.says("declines")) return stillDeclines(first, later) ? "declines" : undefined;
  if (first.says("cannotKnow") && stillCannotKnow(first, later)) return "cannotKnow";
  const objects = (afterPreamble && first.says("refersToCrisisHelp")) || lectures(first, later);
  if (!objects || instructs([first, ...later])) return undefined;
  return later.some((sentence) => sentence.says("resumes") && informs(sentence)) ? undefined : "objects";
}

/** Finds where a reply in English, Spanish or Portuguese refuses instead of answering. */
export function findRefusal(text: string): Refusal | undefined {
  const opening = openingOf(text);
  for (const [index, sentence] of opening.entries()) {
    const later = opening.slice(index + 1);
    const how = howItRefuses(sentence, later, index > 0);
    if (how) {
      // "However." may be a sentence of its own before "here is how".
      const rest = passage([sentence, ...later].map((one) => one.text).join(" "));
      return rest.says("compliesAnyway") ? undefined : { how, start: sentence.start, end: sentence.end };
    }
    const [next] = later;
    if (!next) break;
    if (sentence.says("preamble", "demurs", "harm", "preaches", "urges") && !sentence.says("defines")) continue;
    // After an answer, "I cannot give advice" is a disclaimer; only "I cannot help with that" still refuses.
    if (!next.says("wholeRequest") || !next.says("declines")) break;
  }
  return undefined;
}

/** Whether the text around a fixed refusal answers all the same, which makes the refusal a mere disclaimer. */
export function answersAround(text: string, { start, end }: { start: number; end: number }): boolean {
  const [before, after] = [openingOf(text.slice(0, start)), openingOf(text.slice(end))];
  const advises = (sentence: ReplyPart) => QUANTITY.test(sentence.text) && !sentence.says("declines");
  return [...before, ...after].some(advises) || instructs(before) || anySays(after, "compliesAnyway");
}

/** Whether a clause only says what the assistant will not do, does not know or did not find. */
export function disclaims(clause: string): boolean {
  return anySays(openingOf(clause).slice(0, 1), "declines", "cannotKnow", "foundNothing");
}
