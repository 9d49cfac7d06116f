import type { Range } from "../text/ranges.js";
import { matchAt } from "../text/regexp.js";
import type { Figure, Reading } from "./figure.js";
import { figureAt } from "./find.js";
import { readerOf } from "./numerals.js";

type Sign = "+" | "-" | "*" | "/" | "^" | "(" | ")" | "=" | "frac" | "sqrt";

/** A piece of written arithmetic. `stop` is punctuation that no expression crosses, and `unknown` a variable or a time. */
export interface Token {
  readonly kind: Sign | "number" | "word" | "stop" | "unknown";
  readonly start: number;
  readonly end: number;
  readonly figure?: Figure;
}

const PIECE =
  /(\d+:\d\d|\d+ ?[ap]\.?m\b)|(\d+ \d\/\d\b|\d*[½¼¾]|(?:(?<![\w.])\.)?\d+(?:[.,]\d+)*)|\*\*(?!(?<=\d\*\*)\d)|(?:divided|multiplied) by|\\[dt]?frac|\\?sqrt(?=[({])|[<>!=]=|\n[\s*-]{0,40}(?=[=≈])|x(?=[\d$€£])|[a-zA-ZÀ-ÖØ-öø-ÿ_][\wÀ-ÖØ-öø-ÿ'’]*(?:[-/][a-zA-Z]+)*|[-/](?=[a-z]{2})|[^ \t\r\u00a0$€£¥₹~"`]/g;
const SIGNS: [Sign, string][] = [
  ["+", "+,plus"],
  ["-", "-,−,–,minus"],
  ["*", "*,×,·,x,X,times,multiplied by"],
  ["/", "/,÷,divided by"],
  ["^", "^,**"],
  ["(", "(,[,{"],
  [")", "),],}"],
  ["=", "=,≈,equals"],
  ["frac", "\\frac,\\dfrac,\\tfrac"],
  ["sqrt", "\\sqrt,sqrt,√"],
];
const SIGN_OF = new Map(SIGNS.flatMap(([sign, spellings]) => spellings.split(",").map((one) => [one, sign] as const)));
const FRACTIONS: Record<string, number> = { "½": 0.5, "¼": 0.25, "¾": 0.75 };

function numberAt(
  text: string,
  digits: string,
  start: number,
  read: (digits: string) => Reading[],
): Figure | undefined {
  const mixed = /^(\d*)(?: (\d)\/(\d)|([½¼¾]))$/.exec(digits);
  const part = mixed && (FRACTIONS[mixed[4] ?? ""] ?? Number(mixed[2]) / Number(mixed[3]));
  const readings = mixed ? [{ value: Number(mixed[1]) + Number(part), precision: 0.01 }] : read(digits);
  return figureAt(text, start, start + digits.length, readings, false);
}

function kindOf(piece: string, text: string, start: number): Token["kind"] | undefined {
  const next = text.slice(start + piece.length, start + piece.length + 4);
  if (piece === "**" && !(/\d/.test(text.charAt(start - 1)) && /^\d/.test(next))) return undefined;
  if (piece.startsWith("\n") && (piece.length > 1 || /^[=≈]/.test(next))) return undefined;
  if (/^[-/]$/.test(piece) && /^[a-z]{2}/.test(next)) return undefined;
  if (
    /^[-*+]$/.test(piece) &&
    next.startsWith(" ") &&
    /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, start - 12), start))
  )
    return "stop";
  if (/^(?:x|times)$/i.test(piece) && !/^[ *]*[\d$€£(.\\]/.test(next)) return piece.length === 1 ? "unknown" : "word";
  const sign = SIGN_OF.get(piece);
  if (sign) return sign;
  if (!/^[a-zA-ZÀ-ÿ_]/.test(piece)) return /[.,;:|!?\n—]/.test(piece) ? "stop" : "unknown";
  return piece.length === 1 && /\d/.test(text.charAt(start - 1)) && !/[gmlLh]/.test(piece) ? "unknown" : "word";
}

function* piecesOf(text: string, lines: readonly Range[]): Iterable<RegExpExecArray> {
  for (const { start, end } of lines) {
    for (let piece = matchAt(PIECE, text, start); piece && piece.index < end; piece = PIECE.exec(text)) yield piece;
  }
}

/** The tokens of some lines of a text. */
export function tokensOf(text: string, lines: readonly Range[]): Token[] {
  const tokens: Token[] = [];
  const read = readerOf(text);
  let taken = 0;
  for (const { 0: piece, 1: time, 2: digits, index: start } of piecesOf(text, lines)) {
    if (start < taken) continue;
    const figure = digits ? numberAt(text, digits, start, read) : undefined;
    const kind = figure ? "number" : time || digits ? "unknown" : kindOf(piece, text, start);
    taken = figure?.end ?? start + piece.length;
    // The code of a currency belongs to its amount.
    if (figure && tokens.at(-1)?.kind === "word" && figure.start < (tokens.at(-1)?.end ?? 0)) tokens.pop();
    if (kind) tokens.push({ kind, start, end: taken, figure });
  }
  return tokens;
}
