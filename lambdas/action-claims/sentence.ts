import type { Range } from "../../core/text/ranges.js";
import { sentencesOf } from "../../core/text/sentences.js";
import { isQuoted } from "./clause.js";
import { isHedged, opensWithCondition } from "./grammar.js";

const AIM = /\b(?:make|get|so|that|to|para|que)\b/;

/** The sentence around an offset, if it states what stands there: not as an aim, a condition, a question or a quotation. */
export function sentenceAsserting(text: string, at: number): Range | undefined {
  const sentence = sentencesOf(text).find(({ start, end }) => start <= at && at < end);
  if (!sentence || sentence.block.kind === "quote" || sentence.text.includes("?")) return undefined;
  const before = text.slice(sentence.start, at).toLowerCase();
  const lead = before.split(/[,;:—–]| and /).at(-1) ?? "";
  const isAsserted = !isHedged(lead) && !AIM.test(lead) && !isQuoted(before) && !opensWithCondition(before);
  return isAsserted ? { start: sentence.start, end: sentence.end } : undefined;
}
