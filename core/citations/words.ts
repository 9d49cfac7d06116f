import { findMoments, monthOf } from "../figures/moments.js";
import { foldCaseAndAccents } from "../text/fold.js";
import type { Range } from "../text/ranges.js";
import { matchesOf } from "../text/regexp.js";
import { poleOf } from "./opposites.js";
import { isNumeral, languageOf, stemOf, WORD } from "./vocabulary.js";

interface Word extends Range {
  /** In lower case and without accents. */
  readonly plain: string;
  readonly stem: string;
}

/** What a paraphrase keeps, and a mistake replaces by another of its kind. */
export type Kind = "name" | "number" | "ordinal" | "month" | "weekday";

const ORDINAL =
  /^(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|primer[ao]?|tercer[ao]?|(?:primeir|segund|terceir|[cq]uart|quint)[ao])$/;
const WEEKDAY = /^(?:mon|tues|wednes|thurs|fri|satur|sun)days?$/;
const INSIDE_SENTENCE = /[a-zà-ÿA-Z\d,] [("“]?\*{0,2}$|[a-z]-$/;
/** The `t` is what is left of "n't". */
const NEGATIONS = new Set(["not", "cannot", "t", "never", "no", "non", "nunca", "nao"]);
/** What may stand between two words of one phrase. */
const JOINT = /^[ \u00a0'’*_-]{0,5}$/;
/** A name's initials leave these out. */
const SMALL_WORD = /^(?:of|and|for|the|on|de|del|la|y|d[ao]s?|e)$/;
const LONGEST_ACRONYM = 6;
/** Bounds the work for a word that a long text repeats. */
const MOST_PLACES = 200;

/** The words of a statement or of a source. A place is an index into `list`. */
export class Words {
  readonly list: readonly Word[];
  readonly language: ReturnType<typeof languageOf>;
  private readonly places = new Map<string, number[]>();
  private acronyms?: Set<string>;
  private roots?: Set<string>;
  private months?: Set<number | undefined>;

  constructor(private readonly text: string) {
    this.list = matchesOf(WORD, text).map(({ 0: written, index: start }, at) => {
      const plain = foldCaseAndAccents(written);
      const stem = stemOf(plain);
      this.file(stem, at);
      const pole = poleOf(plain);
      if (pole) this.file(pole.pair, at);
      return { start, end: start + written.length, plain, stem };
    });
    this.language = languageOf(text, this.list);
  }

  has(stem: string): boolean {
    return this.places.has(stem);
  }

  /** Whether it has this very word, and not just its stem. */
  hasWord(plain: string): boolean {
    return this.placesOf(stemOf(plain)).some((at) => this.list[at]?.plain === plain);
  }

  /** Whether it has a capitalised word that starts with these four letters. */
  hasNameFrom(root: string): boolean {
    this.roots ??= new Set(this.list.flatMap(({ plain }, at) => (this.isCapitalAt(at) ? plain.slice(0, 4) : [])));
    return this.roots.has(root);
  }

  /** It also takes the `pair` of words that have opposites. */
  placesOf(stem: string): readonly number[] {
    return this.places.get(stem) ?? [];
  }

  /** Empty beyond the ends. */
  stemAt(at: number): string {
    return this.list[at]?.stem ?? "";
  }

  /** A capital shows a name only inside a sentence. */
  kindAt(at: number): Kind | undefined {
    const plain = this.list[at]?.plain ?? "";
    if (plain && isNumeral(plain)) return "number";
    if (this.monthAt(at)) return "month";
    if (!this.isCapitalAt(at)) return ORDINAL.test(plain) ? "ordinal" : undefined;
    if (WEEKDAY.test(plain)) return "weekday";
    return this.isInsideSentenceAt(at) ? "name" : undefined;
  }

  /** From 1. "May cause drowsiness" names no month. */
  monthAt(at: number): number | undefined {
    const written = this.writtenAt(at);
    return written === "May" && !this.isInsideSentenceAt(at) ? undefined : monthOf(written);
  }

  /** Whether it has the month in any form: "March", "Mar.", "marzo" or `2019-03-14`. */
  hasMonth(month: number): boolean {
    this.months ??= new Set([
      ...this.list.map((_, at) => this.monthAt(at)),
      ...findMoments(this.text).flatMap(({ readings }) => readings.map((reading) => reading.month)),
    ]);
    return this.months.has(month);
  }

  /** Whether the word goes on from the one before it, with no punctuation or line break between them. */
  continuesAt(at: number): boolean {
    const [before, word] = [this.list[at - 1], this.list[at]];
    return before !== undefined && word !== undefined && JOINT.test(this.text.slice(before.end, word.start));
  }

  /** Whether a sentence ends between the word and the one before it. */
  opensSentenceAt(at: number): boolean {
    return /[.!?]\s/.test(this.text.slice(this.list[at - 1]?.end, this.list[at]?.start ?? 0));
  }

  /** Whether the word negates what follows it, which the last word of "Cats are not." does not. */
  negatesAt(at: number): boolean {
    return NEGATIONS.has(this.list[at]?.plain ?? "") && this.continuesAt(at + 1);
  }

  /** Whether it has the name in capitals, as "FDA". */
  hasAcronym(letters: string): boolean {
    return this.placesOf(stemOf(letters)).some((at) => this.isAcronymAt(at));
  }

  isAcronymAt(at: number): boolean {
    return /^[A-Z]{2,}$/.test(this.writtenAt(at));
  }

  /** Whether it has a name with these initials, as "Food and Drug Administration" or "U.S." */
  spellsOut(letters: string): boolean {
    this.acronyms ??= new Set(this.list.flatMap((_, at) => this.initialsFrom(at).map(({ letters }) => letters)));
    return this.acronyms.has(letters);
  }

  /** The initials of each run of two or more capitalised words from a place, and the place of its last word. */
  initialsFrom(first: number): { letters: string; last: number }[] {
    const runs = [];
    let letters = "";
    for (let at = first; at < first + 2 * LONGEST_ACRONYM && letters.length < LONGEST_ACRONYM; at++) {
      const plain = this.list[at]?.plain ?? "";
      if (letters && SMALL_WORD.test(plain)) continue;
      if (!this.isCapitalAt(at)) break;
      letters += plain.charAt(0);
      if (at > first) runs.push({ letters, last: at });
    }
    return runs;
  }

  private file(key: string, at: number): void {
    const places = this.places.get(key);
    if (!places) this.places.set(key, [at]);
    else if (places.length < MOST_PLACES) places.push(at);
  }

  private writtenAt(at: number): string {
    const { start = 0, end = 0 } = this.list[at] ?? {};
    return this.text.slice(start, end);
  }

  private isInsideSentenceAt(at: number): boolean {
    const start = this.list[at]?.start ?? 0;
    return INSIDE_SENTENCE.test(this.text.slice(Math.max(0, start - 5), start));
  }

  private isCapitalAt(at: number): boolean {
    const letter = this.text.charAt(this.list[at]?.start ?? -1);
    return letter !== letter.toLowerCase();
  }
}
