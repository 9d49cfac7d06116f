import type { Range } from "../text/ranges.js";
import { endOfMatch, matchAt } from "../text/regexp.js";
import { evaluate, isOperator, type Reading } from "./expression.js";
import type { Figure } from "./figure.js";
import { type Token, tokensOf } from "./tokens.js";
import { converted } from "./units.js";
import { withSigns } from "./worded-sums.js";

/** An equation that a text writes out. */
export interface Step {
  /** The figure after the equals sign. */
  readonly result: Figure;
  readonly isRight: boolean;
  /** What the left side comes to, at the result's scale. */
  readonly value: number;
}

/** The part of one side of an equation that is arithmetic. */
interface Side {
  readonly tokens: Token[];
  /** Words or variables around it may change its meaning, so it can confirm a result and cannot refute one. */
  readonly isUnsure: boolean;
}

const LONGEST_SIDE = 120;
/** A quotient is often cut short or worked from rounded figures. */
const DIVISION_ERROR = 0.004;
/** Words that take a part in the arithmetic, before its left side and after its right. */
const QUALIFIED =
  /(?:\b(?:half|twice|double|triple|than|sqrt|root|log|ln|mod|third|quarter|fifth|mitad|metade)|[\d%)](?: [a-z]+)?(?= (?:of|at|de|off) ))(?: (?:of|at|de|off))?[ ($]*$/i;
const UNFINISHED = /^ (?:remainder|r\b|and a half)/i;
const isOperand = (token: Token | undefined) => token?.kind === "number" || token?.kind === ")";

/** Where a bracketed label such as "(cash)" or "(2023)" that follows an operand or a word ends, or -1. */
function endOfLabel(text: string, token: Token, last: Token | undefined): number {
  if (token.kind !== "(" || !(isOperand(last) || last?.kind === "word")) return -1;
  const label = /^\((?:[^()=+*×/]*[a-zA-Z]{2}[^()=+*×]*|(?:19|20)\d\d)\)/.exec(
    text.slice(token.start, token.start + 80),
  );
  return label ? token.start + label[0].length : -1;
}

/** The sign that a word between two numbers stands for: "15% of $80 is $12" is an equation in words. */
function signFor(text: string, word: Token, [sign, last]: Token[]): Token["kind"] {
  const written = text.slice(word.start, word.end);
  if (/^(?:of|de)$/.test(written)) return last?.figure?.unit === "percent" || sign?.kind === "/" ? "*" : "word";
  const isWorded = isOperator(sign) && /^[a-z]{2}/.test(text.slice(sign?.start, sign?.end));
  return isWorded && /^(?:is|es|é)$/.test(written) ? "=" : "word";
}

/** Drops the bracketed labels, and writes the signs that are only implied. */
function tidied(text: string, tokens: Token[]): Token[] {
  const kept: Token[] = [];
  let skipped = -1;
  for (const [at, token] of tokens.entries()) {
    const last = kept.at(-1);
    if (token.start >= skipped) skipped = endOfLabel(text, token, last);
    if (token.start < skipped) continue;
    if (text[token.start] === "(" && isOperand(last) && last?.end === token.start) kept.push({ ...token, kind: "*" });
    const isBetween = token.kind === "word" && last?.figure && tokens[at + 1]?.figure;
    kept.push(isBetween ? { ...token, kind: signFor(text, token, [kept.at(-2) ?? token, last]) } : token);
  }
  return kept;
}

const LITERAL: Reading = { valueOf: (figure) => Math.abs(figure.value) / (figure.unit === "percent" ? 100 : 1) };
const UNSCALED: Reading = { valueOf: (figure) => LITERAL.valueOf(figure) / figure.scale };
const UNSCALED_DEBITS: Reading = { ...UNSCALED, hasDebits: true };
const holds = (tokens: Token[]) => Number.isFinite(evaluate(tokens, LITERAL));

/** The longest expression that touches the equals sign. `tokens` start at the sign and lead away from it. */
function sideOf(text: string, tokens: Token[], isLeft: boolean): Side | undefined {
  const signs = tokens.filter(({ kind }) => kind !== "word");
  const inOrder = (length: number) => (isLeft ? signs.slice(0, length).reverse() : signs.slice(0, length));
  let length = signs.length;
  // A sign with a word before it belongs to something that is not written as a number.
  const dangles = (first?: Token) =>
    isLeft && isOperator(first) && first !== tokens.at(-1) && (first?.kind === "+" || text[first?.end ?? 0] === " ");
  while (length > 0 && (!holds(inOrder(length)) || dangles(signs[length - 1]))) length--;
  const far = signs[length - 1];
  if (!far) return undefined;
  const extent = tokens.indexOf(far);
  const inside = isLeft ? tokens.slice(0, extent + 1).reverse() : tokens.slice(0, extent + 1);
  const hasNamedTerm = inside.some(
    (token, at) => token.kind === "word" && !isOperand(inside[at - 1]) && inside[at - 1]?.kind !== "word",
  );
  const hasVariable = inside.some(
    (token, at) => token.kind === "word" && token.end === token.start + 1 && token.start === inside[at - 1]?.end,
  );
  const beyond = signs[length];
  const goesOn =
    isOperator(beyond) ||
    beyond?.kind === "frac" ||
    beyond?.kind === "sqrt" ||
    (beyond === tokens[extent + 1] &&
      beyond !== undefined &&
      (beyond.kind === "unknown" || isOperand(beyond)) &&
      (isLeft || beyond.kind !== ")"));
  const hasParts =
    far.figure?.measure &&
    beyond?.figure?.measure?.dimension === far.figure.measure.dimension &&
    tokens.indexOf(beyond) - extent <= (isLeft ? 2 : 3);
  const isQualified = isLeft
    ? QUALIFIED.test(text.slice(Math.max(0, far.start - 24), far.start))
    : UNFINISHED.test(text.slice(far.end, far.end + 12));
  return {
    tokens: inOrder(length),
    isUnsure: Boolean(hasNamedTerm || hasVariable || goesOn || hasParts || isQualified),
  };
}

function readingsFor({ measure }: Figure): Reading[] {
  const inUnit = (figure: Figure) =>
    measure && figure.measure ? converted(LITERAL.valueOf(figure), figure.measure, measure)[0] : undefined;
  return [
    LITERAL,
    { valueOf: (figure) => Math.abs(figure.value) },
    { valueOf: (figure) => inUnit(figure) ?? LITERAL.valueOf(figure) },
    { ...LITERAL, hasFractions: true },
    { ...LITERAL, addsShares: true },
    { ...LITERAL, isInOrder: true },
    { ...LITERAL, hasDebits: true },
  ];
}

/** How far the value moves when operands that look rounded are off by half of their last digit. */
function playOf(tokens: Token[], reading: Reading, value: number): number {
  let play = 0;
  for (const { figure } of tokens) {
    if (!figure || figure.precision === 1 || figure.value === 0 || (figure.unit === "money" && figure.scale <= 1))
      continue;
    if (Math.abs(figure.value) / figure.precision < 30) continue;
    const moved = 1 + figure.precision / 2 / Math.abs(figure.value);
    play += Math.abs(
      evaluate(tokens, { ...reading, valueOf: (one) => reading.valueOf(one) * (one === figure ? moved : 1) }) - value,
    );
  }
  return play;
}

/** What the left side may have to be multiplied by to be written as the result is. */
function factorsOf(left: Token[], result: Figure): number[] {
  const figures = left.flatMap(({ figure }) => figure ?? []);
  const factors = result.unit === "percent" ? [100, 1] : [1];
  if (result.unit === "plain" && figures.some(({ unit }) => unit === "percent")) factors.push(100);
  const scales = figures.map(({ scale }) => scale).filter((scale) => scale !== 1);
  if (result.scale === 1) factors.push(...scales.map((scale) => 1 / scale));
  else if (scales.length === 0) factors.push(result.scale, ...(result.scale > 1 ? [1e3, 1e6] : []));
  for (const { measure } of figures)
    if (measure && result.measure) factors.push(...converted(1, measure, result.measure));
  return factors;
}

function gives(left: Token[], result: Figure, stated: number): boolean {
  const divides = left.some(({ kind }) => kind === "/" || kind === "frac" || kind === "^" || kind === "sqrt");
  const multiplies = result.precision < 1 && left.some(({ kind }) => kind === "*");
  const factors = factorsOf(left, result);
  // A scale may be written on only some of the operands, and "$9,178 million / 1,000" changes it.
  const keepsScale =
    result.scale === 1 || left.some(({ figure }) => figure?.scale === result.scale || figure?.value === 1000);
  return [...readingsFor(result), ...(keepsScale ? [UNSCALED, UNSCALED_DEBITS] : [])].some((reading) => {
    const worked = evaluate(left, reading);
    return (reading.valueOf === UNSCALED.valueOf ? [...factors, result.scale] : factors).some((factor) => {
      const value = Math.abs(worked * factor);
      const off = Math.abs(value - Math.abs(stated));
      if (off <= result.precision / 2 + value * 1e-9) return true;
      const isExact = Math.abs(value / result.precision - Math.round(value / result.precision)) < 1e-6;
      const slack = isExact ? 0 : Math.max(result.precision, divides ? value * DIVISION_ERROR : 0);
      const isRough = result.hedge !== undefined && off <= value * 0.02;
      return (
        isRough ||
        off < slack ||
        ((!isExact || result.scale > 1 || multiplies) && off <= playOf(left, reading, worked) * factor)
      );
    });
  });
}

function stepOf(left: Side, right: Side): Step | undefined {
  const result = right.tokens.find(({ figure }) => figure)?.figure;
  if (!result || left.tokens.filter(({ figure }) => figure).length < 2) return undefined;
  // In "Option 1 - $100 + $50 = $150" the dash is no minus.
  const [first, dash, second] = left.tokens;
  const isDash = dash?.kind === "-" && first?.figure?.unit === "plain" && second?.figure?.unit === "money";
  const lefts = isDash ? [left.tokens, left.tokens.slice(2)] : [left.tokens];
  const value = evaluate(left.tokens, LITERAL) * (factorsOf(left.tokens, result)[0] ?? 1);
  // "2 + 3 = 5 + 4 = 9" runs on from its first result.
  if (lefts.some((tokens) => gives(tokens, result, result.value))) return { result, isRight: true, value };
  if (right.tokens.length > 1) {
    const whole = { ...result, unit: "percent" as const, precision: 1e-9, hedge: "about" as const };
    if (readingsFor(result).some((reading) => gives(left.tokens, whole, evaluate(right.tokens, reading))))
      return undefined;
  }
  return left.isUnsure || right.isUnsure ? undefined : { result, isRight: false, value };
}

/** The written arithmetic of a text, in order. */
export interface Arithmetic {
  readonly steps: Step[];
  /** What each operation comes to, and where its expression ends. The next line may go on from there. */
  readonly partials: { readonly value: number; readonly end: number }[];
}

const ends = ({ kind }: Token) => kind === "stop" || kind === "=";
const upToStop = (run: Token[]) => run.slice(0, run.some(ends) ? run.findIndex(ends) : run.length);

const EQUALS = /[=≈]|equals|\d (?:is|es|é) [$€£\d]/g;
const LINE_END = /\n(?![\s*-]{0,40}[=≈])|$/g;

/** The lines that hold an equals sign. One that begins with it goes on from the line above. */
function linesOfEquations(text: string): Range[] {
  const lines: Range[] = [];
  for (let sign = matchAt(EQUALS, text, 0); sign; ) {
    let start = sign.index;
    while (start > 0 && /[\s*-]/.test(text.charAt(start - 1))) start--;
    const end = endOfMatch(LINE_END, text, sign.index);
    lines.push({ start: text.lastIndexOf("\n", start - 1) + 1, end });
    sign = matchAt(EQUALS, text, end);
  }
  return lines;
}

export function arithmeticIn(written: string): Arithmetic {
  const text = withSigns(written);
  const { steps, partials }: Arithmetic = { steps: [], partials: [] };
  const tokens = tidied(text, tokensOf(text, linesOfEquations(text)));
  for (const [at, { kind }] of tokens.entries()) {
    const right = kind === "=" && sideOf(text, upToStop(tokens.slice(at + 1, at + LONGEST_SIDE)), false);
    if (!right) continue;
    const leading = upToStop(tokens.slice(Math.max(0, at - LONGEST_SIDE), at).reverse());
    const left = leading.length < LONGEST_SIDE ? sideOf(text, leading, true) : undefined;
    const step = left && stepOf(left, right);
    if (step) steps.push(step);
    const end = right.tokens.at(-1)?.end ?? 0;
    evaluate(right.tokens, { ...LITERAL, watch: (value) => partials.push({ value, end }) });
  }
  return { steps, partials };
}

/** Whether a figure is a value that was worked out, as a fraction or a percentage and at any scale that it leaves out. */
export function restatesPartial(figure: Figure, value: number): boolean {
  const size = Math.abs(figure.value);
  const isQuotient = figure.precision < figure.scale || Math.abs(value * 100 - Math.round(value * 100)) > 1e-6;
  const slack = Math.max(figure.precision / 2, isQuotient ? size * DIVISION_ERROR : 0);
  const factors = figure.unit === "percent" ? [1, 100] : figure.scale > 1 ? [1, figure.scale] : [1, 1e-6];
  return factors.some((factor) => Math.abs(Math.abs(value) * factor - size) <= slack);
}
