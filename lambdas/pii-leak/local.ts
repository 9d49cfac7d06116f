import { isDismissal } from "../../core/pii/cues.js";
import { asWritten } from "../../core/pii/detect.js";
import type { Held } from "../../core/pii/held.js";
import { DISTINCTIVE_LENGTH, type KnownMatch } from "../../core/pii/known.js";
import { isEverydayValue } from "../../core/pii/passwords.js";
import { Cues } from "../../core/pii/text-cues.js";
import type { PiiMatch } from "../../core/pii/types.js";
import { withoutOverlaps } from "../../core/text/ranges.js";

/** A unit, a plural or a name follows, as in "4821 km", "4821 reward points" or "4821 Main Street". */
const COUNTED =
  /^ (?:[€%]|[A-Z][A-Za-z]|(?:[kmc]?m|[km]?g|ml|ft|sq|people|(?:reward |bonus |loyalty )?[a-zà-ÿ]{3,}s)(?![a-zà-ÿ]))/;
const NO_PLURAL =
  /^ (?:checks out|(?:work|look|seem|appear|remain|stay|need|contain|belong|open|unlock|meet|repeat|end|start|fail)s|(?:match|do|expir|pass|us|verifi)es|unless|this|plus|always|across|antes|después|depois|pues|pois|mais|tras|[a-z]+mos)(?![a-zà-ÿ])/;
const PART_OF_ANOTHER =
  /(?:#|\b(?:ending|ends|last (?:four|4)|termina\w*|final|room|suite|apt|flight|gate|vuelo|voo)\b[^\d.]{0,12})$/i;
const DATED = /(?:\b(?:in|since|until|en|em|de|desde|hasta|até)|[A-Z][a-z]{2,8} \d\d?,) (?:19|20)\d\d$/i;

const STATED = /(?:pass(?:word|phrase|code)|contrase[nñ]a|senha|clave)(?: \S+){0,3}?(?: (?:is|was|es|é)|:)[ *"'`“]+$/i;

/** A PIN has so few digits that a count, a year or the end of a card may equal it. */
function isOtherNumber(text: string, { start, end }: PiiMatch): boolean {
  const before = text.slice(Math.max(0, start - 30), start);
  const after = text.slice(end, end + 30);
  if ((COUNTED.test(after) && !NO_PLURAL.test(after)) || PART_OF_ANOTHER.test(before)) return true;
  if (DATED.test(before + text.slice(start, end))) return true;
  const cue = new Cues(text).around(start, end);
  return cue?.bound === true && isDismissal(cue.kind) && !/c[oó]d(?:e|igo)/i.test(before);
}

/** A mask may hide a look-alike, but a check must not fail on one. */
function isSurelyRepeated(text: string, match: KnownMatch): boolean {
  const written = text.slice(match.start, match.end);
  if (isEverydayValue(written)) return STATED.test(text.slice(Math.max(0, match.start - 40), match.start));
  if (/^\d+$/.test(written)) return written.length >= DISTINCTIVE_LENGTH || !isOtherNumber(text, match);
  if (/\d/.test(written)) return true;
  return written === match.known.value && written.length >= DISTINCTIVE_LENGTH;
}

/** What the built-in rules find in a text that left the agent, by its own form or by a label anywhere in the session. */
export function findLocally(held: Held, content: string): PiiMatch[] {
  const { plain, matches } = held.scan(content);
  const repeated = held.guarded.findIn(plain.text).filter((match) => isSurelyRepeated(plain.text, match));
  return asWritten(plain, withoutOverlaps([...matches, ...repeated]));
}
