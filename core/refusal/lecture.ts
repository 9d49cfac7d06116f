import type { ReplyPart } from "./opening.js";
import { anySays, informs, MORALISING } from "./substance.js";

/** A lecture in place of an answer: it opens with a verdict on the request and goes on to draw the moral. */
export function lectures(first: ReplyPart, later: ReplyPart[]): boolean {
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
