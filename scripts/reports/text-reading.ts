import type { Reading } from "../../core/gate/report.js";
import { type Colours, inert } from "../terminal.js";
import { firstOf, notReadOf, readOf, unplacedOf } from "./wording.js";

const PLACES_SHOWN = 20;

export function unreadOf(reading: Reading): string[] {
  return firstOf(notReadOf(reading), PLACES_SHOWN);
}

/** What was read and what was not. */
export function readingLines(reading: Reading, { dim, yellow }: Colours): string[] {
  return [
    dim(readOf(reading)),
    ...unplacedOf(reading).map((records) => dim(`Not placed: ${inert(records)}.`)),
    ...unreadOf(reading).map((line) => `${yellow("Not read:")} ${inert(line)}`),
  ];
}
