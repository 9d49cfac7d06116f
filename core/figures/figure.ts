import type { Measure } from "./units.js";

type Unit = "money" | "percent" | "plain";

export interface Reading {
  /** Signed, with the scale applied: 1.2e9 for `$1.2B`, 5 for `5%`. */
  value: number;
  /** What the last digit shown is worth: 0.01 for `189.20`, 1e8 for `$1.2B`. */
  precision: number;
}

export interface Figure extends Reading {
  /** UTF-16 offsets of the figure with its sign, currency, scale and percent sign. */
  start: number;
  end: number;
  unit: Unit;
  /** What a word or letter beside the digits multiplied them by; 1 without one. */
  scale: number;
  /** An ISO 4217 code, or `$` for any dollar or peso. */
  currency?: string;
  /** It was written with a plus or a minus. */
  signed: boolean;
  /** It was written in words. */
  spelled: boolean;
  /** The unit of time that follows a plain number: `day` for `30 days` and `30-day`. */
  duration?: string;
  /** The unit of measure that follows a plain number. `end` does not take it in. */
  measure?: Measure;
  hedge?: "about" | "over" | "under";
  /** The second way to read `1.234` or `1,234`, when the text does not show which mark is its decimal one. */
  alternative?: Reading;
  /** False for a number that names something: a year, `52-week`, `step 2`, `order 4711`. */
  claim: boolean;
}
