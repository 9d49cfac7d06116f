import { rangesOf, restates } from "../figures/compare.js";
import { type Figure, findNumbers } from "../figures/find.js";
import { isObject } from "../json.js";
import type { Retrieved } from "../sources.js";
import type { Range } from "../text/markdown.js";
import { countWhile } from "./sorted.js";

/** Lower-case words between single spaces, so that punctuation, accents, emphasis and line breaks decide nothing. */
export function foldWords(text: string): string {
  const bare = text.normalize("NFKD").replace(/[\p{M}\p{Cf}'’]/gu, "");
  return ` ${bare.toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}

const QUOTED = /(?<![^\s(*_:—])"([^\s"][^"]{0,2000})"(?!\w)|“([^“”]{1,2000})”|«([^«»]{1,2000})»/g;
const OMISSION = /\.\.\.|…|\. \. \.|\[[^[\]]{0,80}\]/;
/** One or two words in quotation marks are a term or irony more often than a quotation. */
const FEWEST_WORDS = 3;

export interface Quotation extends Range {
  /** The folded runs of words between its omissions and insertions. */
  readonly parts: readonly string[];
}

export function quotationsIn(text: string): Quotation[] {
  return [...text.matchAll(QUOTED)].flatMap(({ 0: written, index: start }) => {
    // "[T]he" only changes a letter's case.
    const words = written.slice(1, -1).replace(/\[(\p{L})\](?=\p{L})/gu, "$1");
    const parts = words
      .split(OMISSION)
      .map(foldWords)
      .filter((part) => part !== " ");
    const isLong = parts.join("").trim().split(/ +/, FEWEST_WORDS).length === FEWEST_WORDS;
    return isLong ? [{ start, end: start + written.length, parts }] : [];
  });
}

/** Fields that describe the search and not the document: a score of 0.85 must not support "85%". */
const ABOUT_THE_SEARCH = /score|distance|similarity|relevance|rank|index|embedding|vector|^ref$|(?:^|_)id$/i;
const SCORE_LINE = /^[ \t]{0,8}(?:score|(?:doc|document|chunk)?[ _]?id):.*/gim;

function valuesOf(value: unknown, into: Set<string>, depth = 0): Set<string> {
  if (typeof value === "string" || typeof value === "number") into.add(String(value));
  else if (depth < 6 && (Array.isArray(value) || isObject(value))) {
    for (const [key, member] of Object.entries(value))
      if (!ABOUT_THE_SEARCH.test(key)) valuesOf(member, into, depth + 1);
  }
  return into;
}

/** What a source says, prepared once for all the sentences that cite it. */
class Content {
  private readonly pieces: string[];
  private words?: string;
  private numbers?: { size: number; figure: Figure }[];
  private years?: Set<string>;

  constructor({ title, text, record }: Retrieved) {
    this.pieces = [...valuesOf([title, text, record], new Set())].map((piece) => piece.replace(SCORE_LINE, ""));
  }

  holdsQuotation({ parts }: Quotation): boolean {
    this.words ??= foldWords(this.pieces.join("\n"));
    let from = 0;
    for (const part of parts) {
      const at = this.words.indexOf(part, from);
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

  holdsFigure(figure: Figure): boolean {
    this.numbers ??= this.pieces
      .flatMap((piece) => findNumbers(piece))
      .flatMap((found) =>
        [found, found.alternative ?? []].flat().map(({ value }) => ({ size: Math.abs(value), figure: found })),
      )
      .sort((a, b) => a.size - b.size);
    const { numbers } = this;
    const scales = figure.unit === "percent" ? [1, 0.01] : [1];
    return rangesOf(figure).some(([low, high]) =>
      scales.some((scale) => {
        for (let at = countWhile(numbers, ({ size }) => size < low * scale); at < numbers.length; at++) {
          const candidate = numbers[at];
          if (!candidate || candidate.size > high * scale) break;
          if (restates(figure, candidate.figure)) return true;
        }
        return false;
      }),
    );
  }
}

const contents = new WeakMap<Retrieved, Content>();

export function contentOf(source: Retrieved): Content {
  const content = contents.get(source) ?? new Content(source);
  contents.set(source, content);
  return content;
}
