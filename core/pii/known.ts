import { foldCaseAndAccents } from "../text/fold.js";
import { amountsIn, isAmount } from "./amounts.js";
import { datesIn, monthNamed } from "./dates.js";
import { isDateOrDecimal } from "./numbers.js";
import { partsOf } from "./personal.js";
import { SUBSCRIBER_DIGITS, unformatted } from "./same.js";
import { isNumber, type PiiMatch, type PiiValue, PROTECTED } from "./types.js";

/** Shorter values, such as PINs, also occur by chance. */
export const DISTINCTIVE_LENGTH = 6;
/** The length of the shortest name. Any other value has one character more. */
const HEAD = 2;
const LONGEST_GAP = 3;
/** How much of a value must be left by a cut for the rest to be hidden. */
const SHORTEST_CUT = 3;
/** The detector finds these wherever they stand. */
export const isSelfEvident = (type: string) => type === "EMAIL" || type === "PRIVATE_KEY";
/** Letters and digits of the scripts that have spaces, or one character of those that have none. */
const WORD = /[A-Za-z\d\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\uac00-\ud7af]+|[\u3040-\u9fff]/g;

/** A count or a status code in JSON may equal a PIN by chance. */
export const mayBeChance = (leaf: string | number) =>
  typeof leaf === "number" && String(leaf).length < DISTINCTIVE_LENGTH;

export interface KnownMatch<Value extends PiiValue = PiiValue> extends PiiMatch {
  known: Value;
}

const lettersOf = (value: string) => foldCaseAndAccents(value.match(WORD)?.join("") ?? "");

/** A phone number is also written without its country code, and with a trunk prefix in its place. */
function spellings(found: PiiValue): string[] {
  if (found.type !== "PHONE") return [found.value, ...partsOf(found)].map(lettersOf);
  const key = unformatted(found);
  const national = [0, 1, 2, 3, 4, 5].map((skipped) => key.slice(skipped));
  const long = national.filter((digits) => digits.length > SUBSCRIBER_DIGITS);
  return [key, ...long.flatMap((digits) => [digits, `0${digits}`, `1${digits}`])];
}

/** "Will" and "Brown" are names only with their capital, and "May 20" is a date. */
function isName(value: string, text: string, start: number, end: number): boolean {
  const written = text.slice(start, end);
  const words = written.match(WORD)?.length ?? 0;
  if (words > 1) return words <= (value.match(WORD)?.length ?? 0);
  if (monthNamed(written) && /^\.? \d/.test(text.slice(end, end + 3))) return false;
  return written !== written.toLowerCase() || value === value.toLowerCase();
}

function isShortValue(value: string, text: string, start: number, end: number): boolean {
  const written = text.slice(start, end);
  const before = text.slice(Math.max(0, start - 2), start);
  const inThousands = written.length === 3 && /\d,$/.test(before);
  const joined = /\w[.:/-]$/.test(before) || /^(?:[.:/]\d|,\d{2,3}\b|-\w|%)/.test(text.slice(end, end + 5));
  const spelt =
    written.length > 3
      ? [foldCaseAndAccents(value), lettersOf(value)].some((form) => form.includes(foldCaseAndAccents(written)))
      : value.includes(written);
  return spelt && !joined && !inThousands;
}

/** Whether text with the value's letters and digits is that value, and not a price, a date or a part of an id. */
function isSpelling({ type, value }: PiiValue, text: string, start: number, end: number): boolean {
  if (type === "NAME") return isName(value, text, start, end);
  const written = text.slice(start, end);
  if (type === "IP_ADDRESS") return written === value;
  const digitsOnly = !/[A-Za-z\u00c0-\u1fff\u3040-\ud7af]/.test(written);
  if (digitsOnly && /[$€£¥]/.test(text.charAt(start - 1))) return false;
  if (written.length < DISTINCTIVE_LENGTH) return isShortValue(value, text, start, end);
  if (!digitsOnly || value.includes(written)) return true;
  return /^(?:[\d\s./()_-]+|\d{1,3}(?:,\d{3})+|\d(?:, ?\d){3,})$/.test(written) && !isDateOrDecimal(written);
}

/** Takes in the signs that the value starts or ends with, such as a `+` or a password's `!`. */
function withEdges<Match extends KnownMatch>(match: Match, text: string): Match {
  const { value } = match.known;
  const lead = /^[ -/:-@[-`{-~]*/.exec(value)?.[0] ?? "";
  const tail = /[ -/:-@[-`{-~]{0,8}$/.exec(value)?.[0] ?? "";
  return {
    ...match,
    start: match.start - (text.endsWith(lead, match.start) ? lead.length : 0),
    end: match.end + (text.startsWith(tail, match.end) ? tail.length : 0),
  };
}

interface Word {
  key: string;
  start: number;
  end: number;
}

function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  for (let word = WORD.exec(text); word; word = WORD.exec(text)) {
    words.push({ key: foldCaseAndAccents(word[0]), start: word.index, end: WORD.lastIndex });
  }
  return words;
}

/** Values that were recognised once, to be found again where the context is missing or the spelling differs. */
export class KnownValues<Value extends PiiValue = PiiValue> {
  /** What was added, as written. A record often comes many times. */
  private readonly types = new Map<string, string>();
  private readonly values = new Map<string, Value>();
  /** The spellings that start with these characters, and the length of the longest. */
  private readonly heads = new Map<string, { keys: string[]; longest: number }>();
  private readonly dates = new Map<string, Value>();
  private readonly amounts = new Map<string, Value>();

  constructor(values: Iterable<Value> = []) {
    for (const value of values) this.add(value);
  }

  add(found: Value): void {
    if (isSelfEvident(found.type) || this.types.get(found.value) === found.type) return;
    this.types.set(found.value, found.type);
    if (this.addByMeaning(found)) return;
    const shortest = found.type === "NAME" || found.type === PROTECTED ? HEAD : HEAD + 1;
    for (const key of spellings(found)) {
      if (key.length < shortest || this.values.has(key)) continue;
      this.values.set(key, found);
      const head = this.heads.get(key.slice(0, HEAD)) ?? { keys: [], longest: 0 };
      head.keys.push(key);
      head.longest = Math.max(head.longest, key.length);
      this.heads.set(key.slice(0, HEAD), head);
    }
  }

  /**
   * Where the values occur in a plain text, as whole words. Matches may overlap. With `cut`, the start of a value
   * before "…" counts too.
   */
  findIn(text: string, { cut = false } = {}): KnownMatch<Value>[] {
    const found: KnownMatch<Value>[] = [];
    if (this.types.size === 0) return found;
    const words = this.values.size > 0 ? wordsIn(text) : [];
    for (const [first, { start }] of words.entries()) {
      const match = start >= (found.at(-1)?.end ?? 0) && this.longestAt(text, words, first, cut);
      if (match) found.push(withEdges(match, text));
    }
    const byMeaning = (meanings: Map<string, Value>, read: typeof amountsIn) => {
      for (const { start, end, readings } of meanings.size > 0 ? read(text) : []) {
        const known = readings.map((reading) => meanings.get(reading)).find(Boolean);
        if (known) found.push({ type: known.type, start, end, known });
      }
    };
    byMeaning(this.dates, datesIn);
    byMeaning(this.amounts, amountsIn);
    return found;
  }

  /** A date or an amount has too many spellings to list. True if nothing more need be kept of the value. */
  private addByMeaning(found: Value): boolean {
    if (found.type !== "DATE_OF_BIRTH" && found.type !== PROTECTED) return false;
    const { value } = found;
    const [date] = datesIn(value);
    if (date?.start === 0 && /^(?:$|[T ]\d)/.test(value.slice(date.end))) {
      for (const reading of date.readings) this.dates.set(reading, found);
      return true;
    }
    const [amount] = isAmount(value) ? amountsIn(value) : [];
    if (!amount) return false;
    for (const reading of amount.readings) this.amounts.set(reading, found);
    return value.length < DISTINCTIVE_LENGTH;
  }

  /** The letters that an identity number starts with tell nothing, and many words start with them too. */
  private isStartOf(whole: string, start: string): boolean {
    return whole.startsWith(start) && (/\d/.test(start) || !isNumber(this.values.get(whole)?.type ?? ""));
  }

  private longestAt(text: string, words: Word[], first: number, cut: boolean): KnownMatch<Value> | undefined {
    const start = words[first]?.start ?? 0;
    let match: KnownMatch<Value> | undefined;
    let key = "";
    for (let at = first, end = start; ; at++) {
      const word = words[at];
      if (!word || word.start - end > LONGEST_GAP) return match;
      key += word.key;
      end = word.end;
      if (key.length < HEAD) continue;
      const head = this.heads.get(key.slice(0, HEAD));
      if (!head || key.length > head.longest) return match;
      const isCut = cut && text[end] === "…" && key.length >= SHORTEST_CUT;
      const known = this.values.get(isCut ? (head.keys.find((whole) => this.isStartOf(whole, key)) ?? key) : key);
      if (known && (isCut || isSpelling(known, text, start, end))) match = { type: known.type, start, end, known };
    }
  }
}
