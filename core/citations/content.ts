import type { Retrieved } from "../evidence/sources.js";
import { rangesOf, restates, states } from "../figures/compare.js";
import { type Figure, findFractions, findNumbers } from "../figures/find.js";
import { areAlike, covers, passagesOf } from "../figures/topic.js";
import { converted } from "../figures/units.js";
import { sentencesOf } from "../text/sentences.js";
import { isObject } from "../values/json.js";
import { memoByObject } from "../values/memo.js";
import { countWhile } from "../values/sorted.js";
import { amountsImpliedBy, yearsIn } from "./implied.js";
import { type Quotation, quotable } from "./quotations.js";
import { stemOf } from "./vocabulary.js";
import { Words } from "./words.js";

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

/** A bare figure is an age or a count, and money may be written as a bare number of millions. */
const isInSameUnit = (figure: Figure, other: Figure) =>
  (figure.unit === other.unit || other.scale > 1) && (!figure.measure || figure.measure === other.measure);

/** Whether the figure is the other one in another unit. */
function converts(figure: Figure, other: Figure): boolean {
  if (!figure.measure || !other.measure || !inOtherUnit(figure, other)) return false;
  // A conversion is often given to two digits, as 460 mm is for 18 inches.
  const isRounding = (value: number) => states(figure, value) || states(figure, Number(value.toPrecision(2)));
  // Rounding alone would let "1 month" stand for 20 days.
  return converted(other.value, other.measure, figure.measure).some(
    (value) => isRounding(value) && Math.abs(value - figure.value) <= Math.abs(value) * CONVERSION_SLACK,
  );
}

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
  private indexed?: Words;
  private readonly title: string;
  private years?: Set<number>;
  private implied?: Figure[];

  constructor({ title, text, record }: Retrieved) {
    this.title = title?.toLowerCase() ?? "";
    this.pieces = [...valuesOf([title, text, record], new Set())].map((piece) =>
      piece.replace(ESCAPED_SPACE, "\n").replace(SCORE_LINE, ""),
    );
  }

  get wording(): Words {
    this.indexed ??= new Words(this.pieces.join("\n"));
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
  namedYears(): ReadonlySet<number> {
    this.years ??= yearsIn(this.pieces.join(" "));
    return this.years;
  }

  /** It does not if it gives the words of the `clause` another figure, and has this one only in sentences on other things. */
  holdsFigure(figure: Figure, clause: string[] = []): boolean {
    const holders = [...this.holdersOf(figure), ...this.holdersInOtherUnits(figure)];
    if (holders.length === 0) return this.implies(figure);
    // A word that it never uses is the writer's own, and tells none of its sentences from another.
    const topic = clause.filter((stem) => this.wording.has(stem) || this.wording.has(stemOf(stem)));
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
    if (!figure.measure) return [];
    this.measured ??= this.numbers.filter((found) => found.figure.measure).slice(0, MOST_RIVALS);
    return this.measured.filter((found) => converts(figure, found.figure));
  }

  /** "50%" for "half of", "10 years" for "a decade". */
  private implies(figure: Figure): boolean {
    this.implied ??= this.pieces
      .flatMap((piece) => [...findFractions(piece), ...amountsImpliedBy(piece).flatMap(findNumbers)])
      .slice(0, MOST_RIVALS);
    return this.implied.some(
      (other) => (restates(figure, other) && isInSameUnit(figure, other)) || converts(figure, other),
    );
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
