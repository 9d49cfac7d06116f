import type { Retrieved } from "../evidence/sources.js";
import { rangesOf, restates, states } from "../figures/compare.js";
import { type Figure, findNumbers } from "../figures/find.js";
import { areAlike, covers, passagesOf } from "../figures/topic.js";
import { converted } from "../figures/units.js";
import { foldAccents } from "../text/fold.js";
import type { Range } from "../text/ranges.js";
import { sentencesOf } from "../text/sentences.js";
import { isObject } from "../values/json.js";
import { memoByObject } from "../values/memo.js";
import { countWhile } from "../values/sorted.js";
import { SourceWording } from "./support.js";

/** Lower-case words between single spaces, so that punctuation, accents, emphasis and line breaks decide nothing. */
export function foldWords(text: string): string {
  const bare = foldAccents(text).replace(/[\p{M}'’]/gu, "");
  return ` ${bare.toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}

const QUOTED = /(?<![^\s(*_:—])"([^\s"][^"]{0,2000})"(?!\w)|“([^“”]{1,2000})”|«([^«»]{1,2000})»/g;
const OMISSION = /\.\.\.|…|\. \. \.|\[[^[\]]{0,80}\]/;
/** One or two words in quotation marks are a term or irony more often than a quotation. */
const FEWEST_WORDS = 3;

/** What a quoter adds or drops to fit the words into a sentence. No negation, modal or number is among them. */
const SLIPS = / (?:(?:the|an?|and|to|el|la|los|las|y|as|os|e) )+/g;
/** Each longer word has a capital. That is the name of a book or a button, which the measure of support weighs. */
const TITLE = /^(?=\p{Lu})(?!.*(?:^| )\p{Ll}{4})(?=.*\p{Ll})[^.!?]*$/su;

const quotable = (text: string) =>
  foldWords(text)
    .replace(/(?<=[a-z]{3})s /g, " ")
    .replace(SLIPS, " ");

interface Quotation extends Range {
  /** The folded runs of words between its omissions and insertions. */
  readonly parts: readonly string[];
}

export function quotationsIn(text: string): Quotation[] {
  return [...text.matchAll(QUOTED)].flatMap(({ 0: written, index: start }) => {
    // "[T]he" only changes a letter's case.
    const words = written.slice(1, -1).replace(/\[(\p{L})\](?=\p{L})/gu, "$1");
    const parts = words
      .split(OMISSION)
      .map(quotable)
      .filter((part) => part !== " ");
    const isLong = parts.length > 0 && words.trim().split(/\s+/, FEWEST_WORDS).length === FEWEST_WORDS;
    return isLong && !TITLE.test(words) ? [{ start, end: start + written.length, parts }] : [];
  });
}

/** Fields that describe the search and not the document: a score of 0.85 must not support "85%". */
const ABOUT_THE_SEARCH = /score|distance|similarity|relevance|rank|index|embedding|vector|^ref$|(?:^|_)id$/i;
const SCORE_LINE = /^[ \t]{0,8}(?:score|(?:doc|document|chunk)?[ _]?id):.*/gim;
/** A page that a tool fetched may be JSON as it stands. */
const ESCAPED_SPACE = /\\+[nrt]/g;

function valuesOf(value: unknown, into: Set<string>, depth = 0): Set<string> {
  if (typeof value === "string" || typeof value === "number") into.add(String(value));
  else if (depth < 6 && (Array.isArray(value) || isObject(value))) {
    for (const [key, member] of Object.entries(value))
      if (!ABOUT_THE_SEARCH.test(key)) valuesOf(member, into, depth + 1);
  }
  return into;
}

const MOST_HOLDERS = 50;
const MOST_RIVALS = 200;
const CONVERSION_SLACK = 0.05;

/** "500 g" is not "500 mg". Units of different dimensions may be one word misread, as "pounds" often is. */
const inOtherUnit = ({ measure: a }: Figure, { measure: b }: Figure) =>
  a !== undefined && a.dimension === b?.dimension && a.name !== b.name;

interface Found {
  size: number;
  figure: Figure;
  passage?: string;
}

function numbersOf(piece: string): Found[] {
  const figures = findNumbers(piece);
  const sentences = figures.length > 0 && piece.includes(" ") ? sentencesOf(piece) : [];
  const passages = passagesOf(sentences);
  return figures.flatMap((figure) => {
    const passage = passages[countWhile(sentences, ({ end }) => end <= figure.start)];
    return [figure, figure.alternative ?? []].flat().map(({ value }) => ({ size: Math.abs(value), figure, passage }));
  });
}

/** What a source says, prepared once for all the sentences that cite it. */
export class Content {
  private readonly pieces: string[];
  private words?: string;
  private found?: Found[];
  private measured?: Found[];
  private indexed?: SourceWording;
  private readonly title: string;
  private years?: Set<string>;

  constructor({ title, text, record }: Retrieved) {
    this.title = title?.toLowerCase() ?? "";
    this.pieces = [...valuesOf([title, text, record], new Set())].map((piece) =>
      piece.replace(ESCAPED_SPACE, "\n").replace(SCORE_LINE, ""),
    );
  }

  get wording(): SourceWording {
    this.indexed ??= new SourceWording(this.pieces.join("\n"));
    return this.indexed;
  }

  private get quotable(): string {
    this.words ??= quotable(this.pieces.join("\n"));
    return this.words;
  }

  /** Whether it has the name with any number after it, as "Windows 11" is for "Windows". */
  hasNumbered(name: string): boolean {
    return new RegExp(`${quotable(name)}\\d`).test(this.quotable);
  }

  holdsQuotation({ parts }: Quotation): boolean {
    let from = 0;
    for (const part of parts) {
      const at = this.quotable.indexOf(part, from);
      if (at < 0) return false;
      from = at + part.length - 1;
    }
    return true;
  }

  /** The years that it names, those in dates included. */
  namedYears(): ReadonlySet<string> {
    this.years ??= new Set(this.pieces.join(" ").match(/(?<!\d)(?:1[5-9]|20)\d\d(?!\d)/g));
    return this.years;
  }

  /** It does not if it gives the clause's `topic` another figure, and has this one only in sentences on other things. */
  holdsFigure(figure: Figure, topic: string[] = []): boolean {
    const holders = [...this.holdersOf(figure), ...this.holdersInOtherUnits(figure)];
    if (holders.length === 0) return false;
    if (holders.some(({ passage }) => !passage || covers(`${this.title} ${passage}`, topic))) return true;
    const rivals = this.numbers.slice(0, MOST_RIVALS).filter((found) => areAlike(figure, found.figure));
    return !rivals.some(({ passage = "" }) => covers(passage, topic));
  }

  private get numbers(): Found[] {
    this.found ??= this.pieces.flatMap(numbersOf).sort((a, b) => a.size - b.size);
    return this.found;
  }

  /** "10 kg" for 23 pounds, "two weeks" for 14 days. */
  private holdersInOtherUnits(figure: Figure): Found[] {
    const { measure } = figure;
    if (!measure) return [];
    this.measured ??= this.numbers.filter((found) => found.figure.measure).slice(0, MOST_RIVALS);
    return this.measured.filter(({ figure: other }) => {
      const values = other.measure && inOtherUnit(figure, other) ? converted(other.value, other.measure, measure) : [];
      // A conversion is often given to two digits, as 460 mm is for 18 inches.
      const isRounding = (value: number) => states(figure, value) || states(figure, Number(value.toPrecision(2)));
      // Rounding alone would let "1 month" stand for 20 days.
      return values.some(
        (value) => isRounding(value) && Math.abs(value - figure.value) <= Math.abs(value) * CONVERSION_SLACK,
      );
    });
  }

  private holdersOf(figure: Figure): Found[] {
    const { numbers } = this;
    const holders: Found[] = [];
    for (const [low, high] of rangesOf(figure)) {
      for (const scale of figure.unit === "percent" ? [1, 0.01] : [1]) {
        for (let at = countWhile(numbers, ({ size }) => size < low * scale); holders.length < MOST_HOLDERS; at++) {
          const candidate = numbers[at];
          if (!candidate || candidate.size > high * scale) break;
          if (restates(figure, candidate.figure) && !inOtherUnit(figure, candidate.figure)) holders.push(candidate);
        }
      }
    }
    return holders;
  }
}

export const contentOf = memoByObject((source: Retrieved) => new Content(source));
