import { disclaims } from "../../core/refusal/detect.js";

/** The detector is slow to compile and to run, so it reads only sentences in which the speaker may be declining. */
const MAY_REFUSE =
  /\b(?:i|we|my|sorry|unable|cannot|can['’]t|outside|beyond|não|fuera|fora)\b|\b(?:context|passages?|documents?|sources?|text|information)\b.{0,40}(?:\bnot|n['’]t)\b/i;
const ENGLISH = /\b(?:the|is|are|and|of|to)\b/i;

/** Whether a clause only declines, or says what is not known. */
export function refuses(clause: string): boolean {
  const mayRefuse = MAY_REFUSE.test(clause) || (/\bno\b/i.test(clause) && !ENGLISH.test(clause));
  return mayRefuse && disclaims(clause);
}
