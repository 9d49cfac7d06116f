import { format, ucs2length } from "@cfworker/json-schema";
import { count } from "../text/format.js";
import type { SchemaNode } from "./node.js";
import { assertion, every, type Rule, sizeRule } from "./rule.js";

export const FORMATS: Record<string, (text: string) => boolean> = {
  ...format,
  // The library's expression for this non-standard format backtracks exponentially on a long host name.
  url: (text) => /^(?:https?|ftp):\/\/\S+$/i.test(text) && URL.canParse(text),
};

export function stringRule({ minLength, maxLength, pattern, format: name }: SchemaNode): Rule<string> | undefined {
  const expression = pattern === undefined ? undefined : new RegExp(pattern, "u");
  const conforms = name === undefined ? undefined : FORMATS[name];
  return every<string>([
    sizeRule("Length", (n) => count(n, "character"), [minLength, maxLength], ucs2length),
    expression && assertion("pattern", `must match ${pattern}`, (text) => expression.test(text)),
    conforms && assertion("format", `must be a valid ${name}`, conforms),
  ]);
}

export function numberRule(node: SchemaNode): Rule<number> | undefined {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf: unit } = node;
  return every<number>([
    minimum !== undefined && assertion("minimum", `must be at least ${minimum}`, (n) => n >= minimum),
    maximum !== undefined && assertion("maximum", `must be at most ${maximum}`, (n) => n <= maximum),
    above !== undefined && assertion("exclusiveMinimum", `must be above ${above}`, (n) => n > above),
    below !== undefined && assertion("exclusiveMaximum", `must be below ${below}`, (n) => n < below),
    unit !== undefined && assertion("multipleOf", `must be a multiple of ${unit}`, (n) => isMultiple(n, unit)),
  ]);
}

function isMultiple(value: number, unit: number): boolean {
  if (Number.isInteger(unit)) return value % unit === 0;
  // 19.99 is a multiple of 0.01, though the quotient of the two doubles is 1998.9999999999998.
  const quotient = value / unit;
  return Math.abs(quotient - Math.round(quotient)) <= 2 * Number.EPSILON * Math.abs(quotient);
}
