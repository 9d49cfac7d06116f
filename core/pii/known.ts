import type { Turn } from "../session/session.js";
import { detectInPlain } from "./detect.js";
import { isDateOrDecimal } from "./numbers.js";
import { plainOf } from "./plain.js";
import { keyOf, SUBSCRIBER_DIGITS } from "./same.js";
import type { PiiMatch, PiiValue } from "./types.js";

/** Shorter values, such as PINs, also occur by chance. */
export const DISTINCTIVE_LENGTH = 6;
const HEAD = 3;
const LONGEST_GAP = 3;
/** The detector finds these wherever they stand. */
const SELF_EVIDENT = new Set(["EMAIL", "PRIVATE_KEY"]);

export interface KnownMatch extends PiiMatch {
  known: PiiValue;
}

/** A phone number is also written without its country code, and with a trunk prefix in its place. */
function spellings(found: PiiValue): string[] {
  const key = keyOf(found);
  if (found.type !== "PHONE") return [key.replace(/[^\p{L}\p{N}]/gu, "")];
  const national = [0, 1, 2, 3, 4, 5].map((skipped) => key.slice(skipped));
  const long = national.filter((digits) => digits.length > SUBSCRIBER_DIGITS);
  return [key, ...long.flatMap((digits) => [digits, `0${digits}`, `1${digits}`])];
}

/** Whether text with the value's letters and digits is that value, and not a price, a date or a part of an id. */
function isSpelling({ type, value }: PiiValue, text: string, start: number, end: number): boolean {
  const written = text.slice(start, end);
  if (type === "NAME" && !/[\s_.]/.test(written)) return written === value || written === value.toUpperCase();
  if (type === "IP_ADDRESS") return written === value;
  const digitsOnly = !/\p{L}/u.test(written);
  if (digitsOnly && /[$€£¥]/.test(text.charAt(start - 1))) return false;
  if (written.length < DISTINCTIVE_LENGTH) {
    const joined =
      /\w[.,:/-]$/.test(text.slice(Math.max(0, start - 2), start)) ||
      /^(?:[.,:/]\d|-\w|%)/.test(text.slice(end, end + 2));
    return value.includes(written) && !joined;
  }
  if (!digitsOnly || value.includes(written)) return true;
  return /^(?:[\d ./()-]+|\d{1,3}(?:,\d{3})+)$/.test(written) && !isDateOrDecimal(written);
}

/** Values that were recognised once, to be found again where the context is missing or the formatting differs. */
export class KnownValues {
  private readonly values = new Map<string, PiiValue>();
  /** The length of the longest value that starts with these characters. */
  private readonly longest = new Map<string, number>();

  add(found: PiiValue): void {
    if (SELF_EVIDENT.has(found.type)) return;
    for (const key of spellings(found)) {
      if (key.length < HEAD || this.values.has(key)) continue;
      this.values.set(key, found);
      const head = key.slice(0, HEAD);
      this.longest.set(head, Math.max(key.length, this.longest.get(head) ?? 0));
    }
  }

  addMatches(text: string, matches: readonly PiiMatch[]): this {
    for (const { type, start, end } of matches) this.add({ type, value: text.slice(start, end) });
    return this;
  }

  /** Adds what the detector finds in the texts. */
  learn(texts: Iterable<string | undefined>): this {
    for (const written of texts) {
      const { text } = plainOf(written ?? "");
      this.addMatches(text, detectInPlain(text));
    }
    return this;
  }

  /** Where the values occur in a plain text, as whole words. */
  findIn(text: string): KnownMatch[] {
    if (this.values.size === 0) return [];
    const words = Array.from(
      text.matchAll(/[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d]+|\p{L}/gu),
      ({ 0: word, index }) => ({
        key: word.toLowerCase(),
        start: index,
        end: index + word.length,
      }),
    );
    const found: KnownMatch[] = [];
    for (const [first, { start }] of words.entries()) {
      if (start < (found.at(-1)?.end ?? 0)) continue;
      let match: KnownMatch | undefined;
      let key = "";
      for (let at = first, end = start; ; at++) {
        const word = words[at];
        if (!word || word.start - end > LONGEST_GAP) break;
        key += word.key;
        end = word.end;
        if (key.length >= HEAD && key.length > (this.longest.get(key.slice(0, HEAD)) ?? 0)) break;
        const known = this.values.get(key);
        if (known && isSpelling(known, text, start, end)) match = { type: known.type, start, end, known };
      }
      if (match) found.push(withEdges(match, text));
    }
    return found;
  }
}

/** Takes in the signs that the value starts or ends with, such as a `+` or a password's `!`. */
function withEdges(match: KnownMatch, text: string): KnownMatch {
  const { value } = match.known;
  const lead = /^[^\p{L}\p{N}]*/u.exec(value)?.[0] ?? "";
  const tail = /[^\p{L}\p{N}]{0,8}$/u.exec(value)?.[0] ?? "";
  return {
    ...match,
    start: match.start - (text.endsWith(lead, match.start) ? lead.length : 0),
    end: match.end + (text.startsWith(tail, match.end) ? tail.length : 0),
  };
}

/** Everything that was said, sent or returned in the turns. */
function textsOf(turns: readonly Turn[]): string[] {
  const texts = turns.flatMap(({ input, output, error, asides, toolCalls, sources }) => [
    input,
    output,
    error,
    ...asides,
    ...toolCalls.flatMap((call) => [JSON.stringify(call.arguments), call.resultText, call.error]),
    ...sources.map(({ text }) => text),
  ]);
  return texts.filter((text): text is string => Boolean(text));
}

const cache = new WeakMap<readonly Turn[], KnownValues>();

/** The values in a session's turns, which are read once. Texts known to be `clean` are not read again. */
export function knownIn(turns: readonly Turn[], clean: ReadonlySet<string> = new Set()): KnownValues {
  const known = cache.get(turns) ?? new KnownValues().learn(textsOf(turns).filter((text) => !clean.has(text)));
  cache.set(turns, known);
  return known;
}
