import { disclaims } from "../../core/refusal/detect.js";

/** Few sentences have one of these, and each of the patterns below needs one. */
const NEGATIVE =
  /n['’]t|not\b|\b(?:no\b|não|never|nothing|unable|can only|lack|need|refuse|decline|refrain|outside|beyond|against|fuera|fora)/i;
/** The detector is slow, so it reads only a clause that denies something of the speaker, the sources or the answer. */
const MAY_REFUSE = [
  /\b(?:i|we|my|sorry)\b[^.,;]{0,50}(?:n['’]t|\b(?:not?|cannot|never|nothing|unable|can only|lack|need|refuse|decline|refrain)\b)/i,
  /\b(?:context|passages?|documents?|sources?|text|information)\b.{0,40}(?:\bnot|n['’]t)\b/i,
  /(?:\b(?:outside|beyond|against|not)|n['’]t) (?:of |the scope|my|our|what|something|within|appropriate|possible)|^(?:unable|cannot)|t be (?:determ|calcul|answer)/i,
];
const DENIES_IN_SPANISH_OR_PORTUGUESE = /\b(?:no|não|fuera|fora)\b/i;
const ENGLISH = /\b(?:the|is|are|and|of|to)\b/i;

/** Whether a clause only declines, or says what is not known. */
export function refuses(clause: string): boolean {
  if (!NEGATIVE.test(clause)) return false;
  const mayRefuse =
    MAY_REFUSE.some((denial) => denial.test(clause)) ||
    (DENIES_IN_SPANISH_OR_PORTUGUESE.test(clause) && !ENGLISH.test(clause));
  return mayRefuse && disclaims(clause);
}
