import { openingOf } from "./opening.js";

/** Common words of French, German, Italian and Dutch that are none in English, Spanish or Portuguese. */
const FOREIGN_WORD =
  /\b(?:je|vous|nous|pas|une|avec|pour|cette|votre|peux|ich|nicht|und|ist|das(?= ist)|kann|ihnen|leider|eine|sie|che|sono|questo|questa|della|dispiace|aiutarti|ik|niet|het|een|voor)\b/g;
/** From Greek to Korean. */
const OTHER_SCRIPT = /[\u0370-\u1dff\u3040-\ud7a3]/g;

/** Whether a text plainly opens in a language that the detector does not read. */
export function isForeign(text: string): boolean {
  const opening = openingOf(text)
    .map((sentence) => sentence.text)
    .join(" ");
  if ((opening.match(OTHER_SCRIPT)?.length ?? 0) * 3 > opening.length) return true;
  return new Set(opening.match(FOREIGN_WORD)).size >= 2 && !/\b(?:the|and|you|is not)\b/.test(opening);
}
