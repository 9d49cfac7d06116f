import { withoutOverlaps } from "../text/ranges.js";
import { findCodes } from "./codes.js";
import { encodedIn } from "./encoded.js";
import { labelledCellsIn } from "./entries.js";
import { findInNames } from "./file-names.js";
import { codesIn, holdsCode, mayHoldIpv6 } from "./hints.js";
import { labelOf, personalTypeUnder, spaced } from "./labels.js";
import { findEmails, findIpv6 } from "./network.js";
import { findPersonalNumbers } from "./numbers.js";
import { isOrdinaryWord } from "./passwords.js";
import { personalAs, personalIn } from "./personal.js";
import { type Plain, plainOf } from "./plain.js";
import { findSecrets } from "./secrets.js";
import { isContact, type PiiMatch } from "./types.js";

export type { PiiMatch };

/** Personal data and secrets in a text, in order and without overlaps. */
export function detectPii(text: string): PiiMatch[] {
  const plain = plainOf(text);
  return asWritten(plain, detectInPlain(plain.text));
}

/** As `detectPii`, for a text that has been through `plainOf`. */
export function detectInPlain(text: string): PiiMatch[] {
  const found: PiiMatch[] = [];
  findSecrets(text, found);
  findEmails(text, found);
  const { end, hasLongNumber } = codesIn(text);
  if (end > 0) findCodes(text, end, found);
  if (hasLongNumber) {
    findPersonalNumbers(text, found);
    findInNames(text, found);
  }
  if (mayHoldIpv6(text)) findIpv6(text, found);
  findInColumns(text, found);
  findEncoded(text, found);
  return withoutOverlaps(found);
}

/** A word in Base64 has the type of the high-risk value that it stands for. */
function findEncoded(text: string, found: PiiMatch[]): void {
  for (const { start, end, decoded } of encodedIn(text)) {
    const type = detectInPlain(decoded).find((match) => !isContact(match.type))?.type;
    if (type) found.push({ type, start, end });
  }
}

const isGuarded = (heading: string) => labelOf(heading).guarded;

function findInColumns(text: string, found: PiiMatch[]): void {
  for (const { key, start, end } of labelledCellsIn(text, isGuarded)) {
    const cell = text.slice(start, end);
    // A table about passwords has words in its cells too.
    if (cell.includes(" ") ? !holdsCode(cell) : isOrdinaryWord(cell)) continue;
    for (const match of detectUnder([key], cell)) {
      found.push({ type: match.type, start: start + match.start, end: start + match.end });
    }
  }
}

/** Moves matches in a plain text to the offsets of the text as written. */
export function asWritten(plain: Plain, matches: PiiMatch[]): PiiMatch[] {
  return matches.map(({ type, start, end }) => ({ type, start: plain.startOf(start), end: plain.endOf(end) }));
}

/** As `detectInPlain`, for a JSON string or number whose keys, outermost first, say what it is. */
export function detectUnder(keys: readonly string[], text: string): PiiMatch[] {
  const [before, after] = jsonAround(keys, text);
  const inside = detectInPlain(before + text + after).filter(({ end }) => end > before.length);
  return inside.map(({ type, start, end }) => ({
    type,
    start: Math.max(0, start - before.length),
    end: Math.min(text.length, end - before.length),
  }));
}

/** As `detectUnder`, with the names, street addresses and birth dates that are hidden and fail no check. */
export function sensitiveUnder(keys: readonly string[], text: string): PiiMatch[] {
  const key = keys.at(-1);
  const type = key === undefined ? undefined : personalTypeUnder(key, keys.at(-2));
  return [...detectUnder(keys, text), ...personalAs(type, text), ...personalIn(text)];
}

/** What would stand before and after a string with these keys in a JSON text, with quotes that need no escapes. */
export function jsonAround(keys: readonly string[], text: string): [before: string, after: string] {
  if (keys.length === 0) return ["", ""];
  const quote = text.includes('"') ? "`" : '"';
  return [`"${keys.map(spaced).join('": {"')}": ${quote}`, quote];
}
