import { rangesOf, restates } from "../figures/compare.js";
import { type Figure, findNumbers } from "../figures/find.js";
import { isObject } from "../json.js";
import type { Retrieved } from "../sources.js";
import type { Range } from "../text/markdown.js";
import { refersBack, type Sentence, sentencesOf } from "../text/sentences.js";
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

const LABEL =
  /(?:^|[,;:.] |\b(?:the|its|their|and|an?|el|la|o|su|sua?) )([a-zà-ÿ]{3,20}(?: [a-zà-ÿ]{3,20})?) (?:is|was|are|were|of|es|fue|é|foi)(?: de| about)? $/;
const MOST_HOLDERS = 50;

/** What an amount or a rate is said to be: "net income" in "Net income was $5M". */
export function labelOf(text: string, { start, unit }: Figure): string | undefined {
  const lead = unit === "plain" ? "" : text.slice(Math.max(0, start - 80), start).toLowerCase();
  return LABEL.exec(lead)?.[1]?.replace(/^(?:the|its|their) /, "");
}

interface Found {
  size: number;
  figure: Figure;
  piece: string;
}

/** What a source says, prepared once for all the sentences that cite it. */
class Content {
  private readonly pieces: string[];
  private words?: string;
  private found?: Found[];
  private labels?: Set<string>;
  private readonly sentences = new Map<string, Sentence[]>();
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

  /** With a `label`, the figure is not held if the source gives that label another one and this one to something else. */
  holdsFigure(figure: Figure, label?: string): boolean {
    const holders = this.holdersOf(figure);
    if (!label || holders.length === 0) return holders.length > 0;
    this.labels ??= new Set(this.numbers.map((each) => `${each.figure.unit} ${labelOf(each.piece, each.figure)}`));
    return !this.labels.has(`${figure.unit} ${label}`) || holders.some((holder) => this.mayBeAbout(holder, label));
  }

  private get numbers(): Found[] {
    this.found ??= this.pieces
      .flatMap((piece) =>
        findNumbers(piece).flatMap((figure) =>
          [figure, figure.alternative ?? []].flat().map(({ value }) => ({ size: Math.abs(value), figure, piece })),
        ),
      )
      .sort((a, b) => a.size - b.size);
    return this.found;
  }

  private holdersOf(figure: Figure): Found[] {
    const { numbers } = this;
    const holders: Found[] = [];
    for (const [low, high] of rangesOf(figure)) {
      for (const scale of figure.unit === "percent" ? [1, 0.01] : [1]) {
        for (let at = countWhile(numbers, ({ size }) => size < low * scale); holders.length < MOST_HOLDERS; at++) {
          const candidate = numbers[at];
          if (!candidate || candidate.size > high * scale) break;
          if (restates(figure, candidate.figure)) holders.push(candidate);
        }
      }
    }
    return holders;
  }

  /** A cell or a bare value may be about anything. A sentence is about what it says, or what it refers back to. */
  private mayBeAbout({ figure, piece }: Found, label: string): boolean {
    const sentences = this.sentences.get(piece) ?? sentencesOf(piece);
    this.sentences.set(piece, sentences);
    const at = countWhile(sentences, ({ end }) => end <= figure.start);
    const { text, block } = sentences[at] ?? {};
    if (!text || block?.kind !== "paragraph" || text.split(" ", 4).length < 4) return true;
    const said = (refersBack(text) ? `${sentences[at - 1]?.text} ${text}` : text).toLowerCase();
    return label.split(" ").some((word) => said.includes(word.slice(0, 5)));
  }
}

const contents = new WeakMap<Retrieved, Content>();

export function contentOf(source: Retrieved): Content {
  const content = contents.get(source) ?? new Content(source);
  contents.set(source, content);
  return content;
}
