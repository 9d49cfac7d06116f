import type { Field } from "../../../core/evidence/fields.js";
import { DIGITS, findFractions, findSpelledNumbers } from "../../../core/figures/find.js";
import { dateAt, findMoments } from "../../../core/figures/moments.js";
import { decimalMarkOf, readingsOf } from "../../../core/figures/numerals.js";
import { matchesOf } from "../../../core/text/regexp.js";
import { remembered } from "../claims/words.js";
import { type Fact, factOf, type Origin, sharingPrompts } from "./facts.js";
import { type Slot, slotOf } from "./records.js";
import { cellsIn } from "./tables.js";

/** An id, a hash or an address: one word that starts with letters, or a long run of digits. */
const IDENTIFIER = /^(?:#?[a-z_]{2}[\w.@-]*|#\w+|\d{10,}|\d{4}-\d\d-\d\d[\w:.+-]*|\d\d?:\d[\d:+-]*)$/i;
/** The range of a value that is no text. */
const WHOLE = { start: 0, end: 0 };
const DIGIT = /\d/;
const MARK_REACH = 4000;
const MAY_BE_MOMENT = /\d[-/:._]\d|\d ?[ap]\.?m|[a-z]\.? \d|\d\w{0,2} [a-z]|\d-[a-z]{3}|\dh\d/i;

/** A value with its unit, as opposed to a name or a phrase that has a number in it. */
const isValue = (text: string) =>
  text.length <= 32 && !/[a-z]{2} [a-z]+ [a-z]|^[a-z]{4}|^\d+ [A-Z][a-z]+ [A-Z]/i.test(text);

/** Tells which field of structured data an offset of a text lies in. Ask in rising order. */
function slotsIn(origin: Origin, field: Field, text: string): (offset: number) => Slot | undefined {
  if (origin.kind === "user" || origin.kind === "system") return () => undefined;
  if (!text.includes("\n")) {
    // A tool's bare reply is the one field of the record that its arguments name.
    const slot = isValue(text) ? (slotOf(field) ?? { key: "", record: { value: {} } }) : undefined;
    return () => slot;
  }
  const cells = cellsIn(text);
  let next = 0;
  return (offset) => {
    while ((cells[next]?.end ?? offset + 1) <= offset) next++;
    const cell = cells[next];
    return cell && cell.start <= offset && isValue(text.slice(cell.start, cell.end).trim()) ? cell : undefined;
  };
}

/** Adds the numbers that an origin has in digits. */
export function readNumbers(origin: Origin): void {
  for (const field of origin.fields) {
    const { value } = field;
    if (typeof value === "number") origin.numbers.push(factOf(origin, field, slotOf(field), WHOLE, Math.abs(value)));
    else if (typeof value !== "string" || !DIGIT.test(value)) continue;
    else if (!IDENTIFIER.test(value)) readText(origin, field, value);
    origin.withDigits.push(field);
  }
}

function readText(origin: Origin, field: Field, value: string): void {
  const slotAt = slotsIn(origin, field, value);
  let mark: "." | "," | "unknown" | undefined;
  const add = (digits: string, start: number) => {
    let readings = readingsOf(digits);
    // `1,234` has thousands unless the text has decimal commas, and `1.234` has decimals where others do.
    if (readings.length > 1) {
      mark ??= decimalMarkOf(value.slice(0, MARK_REACH)) ?? "unknown";
      if (mark === "." || (mark === "unknown" && digits.includes(","))) readings = readings.slice(0, 1);
    }
    const end = start + digits.length;
    for (const { value: size } of readings)
      origin.numbers.push(factOf(origin, field, slotAt(start), { start, end }, size));
    return readings.length > 0;
  };
  for (const { 0: digits, index } of matchesOf(DIGITS, value)) {
    const slot = slotAt(index);
    const isOneCell = (slot?.end ?? value.length) >= index + digits.length;
    if (isOneCell && add(digits, index)) continue;
    // Commas part the cells of a row: `North,120,4800`.
    for (const part of digits.matchAll(/[^,]+/g)) add(part[0], index + part.index);
  }
}

const spelledIn = sharingPrompts((text) => findSpelledNumbers(text).concat(findFractions(text)));

/** The numbers that an origin has in words. */
export function spelledOf(origin: Origin): Fact[] {
  const facts: Fact[] = [];
  for (const field of origin.fields) {
    if (typeof field.value !== "string" || !field.value.includes(" ")) continue;
    for (const figure of spelledIn(field.value, origin)) {
      const fact = factOf(origin, field, undefined, figure, Math.abs(figure.value / figure.scale));
      fact.quantity = figure;
      facts.push(fact);
    }
  }
  return facts;
}

const momentsIn = sharingPrompts(remembered(findMoments));

/** The dates and times of an origin. */
export function momentsOf(origin: Origin): Fact[] {
  if (origin.moments) return origin.moments;
  const facts: Fact[] = [];
  for (const field of origin.withDigits) {
    const { value } = field;
    if (typeof value === "number" && value > 1e9) facts.push(...stampOf(origin, field, value));
    if (typeof value !== "string" || !MAY_BE_MOMENT.test(value)) continue;
    const written = momentsIn(value, origin);
    const slotAt =
      written.length === 0 || (value.length <= 40 && field.parent) ? undefined : slotsIn(origin, field, value);
    for (const one of written)
      facts.push(factOf(origin, field, slotAt ? slotAt(one.start) : slotOf(field), one, 0, one.readings));
  }
  origin.moments = facts;
  return facts;
}

const STAMP_KEY = /time|date|epoch|creat|expir|start|end|(?:^|_)(?:at|ts|dt)$|At$/i;

/** Seconds or milliseconds since the epoch, as a date and a time in UTC. */
function stampOf(origin: Origin, field: Field, value: number): Fact[] {
  const ms = value < 1e11 ? value * 1000 : value;
  if (ms >= Date.UTC(2100) || !STAMP_KEY.test(String(field.key))) return [];
  const time = { minutes: Math.floor(ms / 60_000) % 1440 };
  return [dateAt(ms), time].map((moment) => factOf(origin, field, slotOf(field), WHOLE, 0, [moment]));
}
