/** The earliest and latest moment that a timestamp can mean, in epoch milliseconds. */
export type Period = [earliest: number, latest: number];

/** A zone's distance from UTC at a moment, in milliseconds. */
export type Offset = (at: number) => number;

const DAY_MS = 864e5;
const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d{1,9})?)?) ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;
/** HTTP headers and RSS feeds. */
const RFC_2822 = /^(?:[a-z]{3}, )?\d\d? [a-z]{3} \d{4} \d\d:\d\d(?::\d\d)? (?:GMT|UTC?|[+-]\d{4})$/i;
const UNREADABLE = "is not an ISO 8601, RFC 2822 or epoch time";

export function offsetIn(timeZone: string): Offset {
  const formatter = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  return (at) => offsetOf(formatter.format(at).split("GMT")[1] ?? "");
}

function offsetOf(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 6e4;
}

/** The period that a value names, or why it names none. */
export function readTimestamp(value: unknown, offset: Offset | undefined): Period | string {
  if (typeof value === "number") return fromEpoch(value);
  if (typeof value !== "string") return UNREADABLE;
  const text = value.trim();
  if (/^\d+(?:\.\d+)?$/.test(text)) return fromEpoch(Number(text));
  if (RFC_2822.test(text)) return instant(Date.parse(text));

  const [, date, time, zone] = ISO.exec(text) ?? [];
  const wall = Date.parse(`${date}T${time?.replace(",", ".") ?? "00:00"}Z`);
  // Date.parse turns 30 February into 2 March.
  if (!date || Number.isNaN(wall) || !new Date(wall).toISOString().startsWith(date)) return UNREADABLE;
  if (zone) return instant(wall - offsetOf(zone));
  if (!offset) return "names no time zone; set timeZone";
  // When clocks go back, one reading of the wall clock is two moments.
  const readings = [wall - offset(wall - DAY_MS), wall - offset(wall + DAY_MS)];
  const real = readings.filter((at) => at + offset(at) === wall);
  const moments = real.length > 0 ? real : readings;
  return [Math.min(...moments), Math.max(...moments) + (time ? 0 : DAY_MS)];
}

function instant(at: number): Period | string {
  return Number.isNaN(at) ? UNREADABLE : [at, at];
}

/** From 2001 to 2286 each unit has its own number of digits, and none has the 8, 12 or 14 of `20260105120000`. */
function fromEpoch(value: number): Period | string {
  const at = [value * 1e3, value, value / 1e3, value / 1e6].find((ms) => ms >= 1e12 && ms < 1e13);
  return at === undefined ? "is not an epoch time after 2001 in s, ms, µs or ns" : [at, at];
}
