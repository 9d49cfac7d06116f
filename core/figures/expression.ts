import type { Figure } from "./figure.js";
import type { Token } from "./tokens.js";

/** One way to read an expression. People write them loosely, so a step is wrong only if no reading makes it right. */
export interface Reading {
  valueOf(figure: Figure): number;
  /** `2 + 3 × 4` is worked from the left. */
  readonly isInOrder?: boolean;
  /** `6 / 1/2` divides by a half. */
  readonly hasFractions?: boolean;
  /** `$50 + 10%` is $55. */
  readonly addsShares?: boolean;
  /** `1,824 + (930)` subtracts, as accounts write it. */
  readonly hasDebits?: boolean;
  /** Is told the result of each operation. */
  readonly watch?: (value: number) => void;
}

const STRENGTH: Partial<Record<Token["kind"], number>> = { "+": 1, "-": 1, "*": 2, "/": 2, "^": 3 };

export const isOperator = (token: Token | undefined): boolean => token !== undefined && token.kind in STRENGTH;

function apply(kind: Token["kind"], left: number, right: number): number {
  if (kind === "+") return left + right;
  if (kind === "-") return left - right;
  if (kind === "*") return left * right;
  return kind === "/" ? left / right : left ** right;
}

/** The value of numbers, operators and brackets, or NaN if they are no expression. */
export function evaluate(tokens: readonly Token[], reading: Reading): number {
  let at = 0;

  function fractionAfter(top: Token): number {
    const [bar, bottom] = [tokens[at], tokens[at + 1]];
    if (!reading.hasFractions || bar?.kind !== "/" || !bottom?.figure || bottom.start !== top.end + 1) return 1;
    at += 2;
    return reading.valueOf(bottom.figure);
  }

  function operand(): number {
    const token = tokens[at++];
    if (token?.figure) return reading.valueOf(token.figure) / fractionAfter(token);
    if (token?.kind === "-") return -operand();
    if (token?.kind === "+") return operand();
    if (token?.kind === "frac" || token?.kind === "sqrt") {
      const value = token.kind === "frac" ? operand() / operand() : Math.sqrt(operand());
      reading.watch?.(value);
      return value;
    }
    if (token?.kind !== "(") return Number.NaN;
    const value = reading.hasDebits && tokens[at + 1]?.kind === ")" ? -operand() : expression(1);
    return tokens[at++]?.kind === ")" ? value : Number.NaN;
  }

  function expression(least: number): number {
    let value = operand();
    for (let token = tokens[at]; token && (STRENGTH[token.kind] ?? 0) >= least; token = tokens[at]) {
      const strength = STRENGTH[token.kind] ?? 0;
      const isShare = reading.addsShares && strength === 1 && tokens[at + 1]?.figure?.unit === "percent";
      at++;
      const right = reading.isInOrder ? operand() : expression(strength + 1);
      value = apply(token.kind, value, isShare ? value * right : right);
      reading.watch?.(value);
    }
    return value;
  }

  const value = expression(1);
  return at === tokens.length ? value : Number.NaN;
}
