import { pointerSegment } from "../value-path.js";
import type { Schema } from "./node.js";

export interface Fault {
  /** A JSON Pointer to the value. */
  path: string;
  keyword: string;
  /** Absent when the fault is that there is none. */
  value?: unknown;
  /** Reads on from the value: `must be at least 1`. */
  problem: string;
  /** For `anyOf` and `oneOf`: why each alternative refused, with paths from this value. */
  causes?: Fault[];
}

export interface Run {
  /** False while trying an alternative. Going on after a fault there costs exponential time on recursive unions. */
  exhaustive: boolean;
  anchors: Record<string, number>;
}

/** The properties or items that some keyword has evaluated. It is kept only where `unevaluated…` asks for it. */
export type Evaluated = Set<string | number>;

export type Faults = Fault[] | undefined;

/** Gives `undefined` for a valid value, so that the usual case allocates nothing. */
export type Rule<T = unknown> = (value: T, run: Run, evaluated?: Evaluated) => Faults;

export type Compile = (schema: Schema) => Rule;

export function assertion<T>(keyword: string, problem: string, holds: (value: T) => boolean): Rule<T> {
  return (value) => (holds(value) ? undefined : [{ path: "", keyword, value, problem }]);
}

/** Adds `more`, moved under `key` if there is one. */
export function merge(faults: Faults, more: Fault[], key?: string | number): Fault[] {
  if (key !== undefined) for (const fault of more) fault.path = pointerSegment(key) + fault.path;
  if (!faults) return more;
  for (const fault of more) faults.push(fault);
  return faults;
}

/** One rule from those that are present. */
export function every<T>(candidates: (Rule<T> | false | undefined)[]): Rule<T> | undefined {
  const rules = candidates.filter((rule) => typeof rule === "function");
  if (rules.length <= 1) return rules[0];
  return (value, run, evaluated) => {
    let faults: Faults;
    for (const rule of rules) {
      const found = rule(value, run, evaluated);
      if (!found) continue;
      if (!run.exhaustive) return found;
      faults = merge(faults, found);
    }
    return faults;
  };
}

/** Tries a rule that may fail without harm, and gives its first fault. */
export function attempt(rule: Rule, value: unknown, run: Run, evaluated?: Evaluated): Fault | undefined {
  const own: Evaluated | undefined = evaluated && new Set();
  const fault = rule(value, run.exhaustive ? { ...run, exhaustive: false } : run, own)?.[0];
  if (own && !fault) for (const key of own) evaluated?.add(key);
  return fault;
}

/** The lower and upper limit on a size, such as `minItems` and `maxItems`. */
export function sizeRule<T>(
  suffix: string,
  unit: (n: number) => string,
  [min, max]: [number | undefined, number | undefined],
  sizeOf: (value: T) => number,
): Rule<T> | undefined {
  return every<T>([
    min !== undefined && assertion(`min${suffix}`, `must have at least ${unit(min)}`, (value) => sizeOf(value) >= min),
    max !== undefined && assertion(`max${suffix}`, `must have at most ${unit(max)}`, (value) => sizeOf(value) <= max),
  ]);
}
