import { lettersAndDigits, lowerInPlace } from "../text/fold.js";
import type { Range } from "../text/ranges.js";
import { withoutOverlaps } from "../text/ranges.js";
import { nameOf, type Place, type Scalar, walk } from "./walk.js";

/** A word, a number, a code or an address, with the marks inside it. */
const TOKEN = /[\p{L}\p{N}]+(?:(?:[-_.@+]+|,(?=\d{3}(?!\d)))[\p{L}\p{N}]+)*/gu;
const NUMBER = /^-?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.\d+)?$/;
const CODE = /@|\d{6}|\p{L}[-_]?\d|\d[-_]\p{L}/u;
/** Each phrase costs one search of the text, so only the longest are looked for. */
const MAX_PHRASES = 16;
/** How far before a number its name may stand, as in `"page": 2`. */
const NAME_REACH = 40;

/** One spelling for `"#W12"` and `"w12"`, and for `1250.5` and `"1,250.50"`. */
function spelling(value: Scalar): string {
  const text = lowerInPlace(String(value).trim()).replace(/^#/, "");
  return NUMBER.test(text) ? String(Number(text.replaceAll(",", ""))) : text;
}

/** Whether two unrelated values are often equal to this one: a flag, a letter, or a small or round number. */
function isCommon(spelt: string): boolean {
  if (!NUMBER.test(spelt)) return spelt.length < 3 || spelt === "true" || spelt === "false";
  return spelt.length < 6 && spelt.replace(/^[-0.]+|\./g, "").replace(/0+$/, "").length < 3;
}

const isInsideWord = (text: string, at: number) => at > 0 && /^[\p{L}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1));

/** Where a phrase stands as whole words. */
export function occurrences(text: string, phrase: string): Range[] {
  const found: Range[] = [];
  for (let start = text.indexOf(phrase); start >= 0; start = text.indexOf(phrase, start + phrase.length)) {
    const end = start + phrase.length;
    if (!isInsideWord(text, start) && !isInsideWord(text, end)) found.push({ start, end });
  }
  return found;
}

/** What the agent put into one call, to tell where the result only hands it back. */
export class Echoes {
  /** Values that are an echo wherever they stand. */
  private readonly distinctive = new Set<string>();
  /** Common values, each with the names under which it is an echo. */
  private readonly common = new Map<string, Set<string>>();
  private readonly phrases: string[];

  constructor(args: unknown) {
    const phrases = new Set<string>();
    walk(args, (value, key, parent) => {
      const spelt = spelling(value);
      if (isCommon(spelt)) {
        this.common.set(
          spelt,
          (this.common.get(spelt) ?? new Set<string>()).add(lettersAndDigits(nameOf({ key, parent }) ?? "")),
        );
        return;
      }
      this.distinctive.add(spelt);
      const tokens = spelt.match(TOKEN) ?? [];
      if (tokens[0] !== spelt) phrases.add(spelt);
      for (const token of tokens) if (CODE.test(token)) this.distinctive.add(spelling(token));
    });
    this.phrases = [...phrases].sort((a, b) => b.length - a.length).slice(0, MAX_PHRASES);
  }

  /** Whether a whole value of the result repeats an argument. */
  has(value: Scalar, place: Place): boolean {
    return this.repeats(spelling(value), () => nameOf(place));
  }

  /** The stretches of a text that repeat an argument, or a code or an address from one. In order and apart. */
  within(given: string): Range[] {
    if (this.distinctive.size + this.common.size === 0) return [];
    const text = lowerInPlace(given);
    const ranges = this.phrases.flatMap((phrase) => occurrences(text, phrase));
    for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
      const wordBefore = () =>
        text
          .slice(Math.max(0, start - NAME_REACH), start)
          .match(TOKEN)
          ?.at(-1);
      if (this.repeats(spelling(token), wordBefore)) ranges.push({ start, end: start + token.length });
    }
    return withoutOverlaps(ranges);
  }

  private repeats(spelt: string, name: () => string | undefined): boolean {
    return this.distinctive.has(spelt) || this.common.get(spelt)?.has(lettersAndDigits(name() ?? "")) === true;
  }
}
