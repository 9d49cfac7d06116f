import { datesIn, monthNamed } from "./dates.js";

const MONTHS = 12;
/** The days from the 13th that every month has. */
const LATE_DAYS = 16;

function ordinalOf(day: number): string {
  return (day < 11 || day > 13 ? ["th", "st", "nd", "rd"][day % 10] : undefined) ?? "th";
}

function cased(name: string, like: string): string {
  if (like === like.toUpperCase()) return name.toUpperCase();
  return like === like.toLowerCase() ? name : name.charAt(0).toUpperCase() + name.slice(1);
}

/**
 * Moves the day and the month of birth dates, and keeps the year, so that rules about age mostly decide alike. A number
 * up to 12 moves the same way as a day and as a month, so `04/05` agrees with both of the dates that it may mean.
 */
export class FakeDates {
  private readonly steps = crypto.getRandomValues(new Uint32Array(2));

  /** The changes to a text that is one date, in order. */
  changes(written: string): [start: number, end: number, fake: string][] {
    const [date] = datesIn(written);
    if (!date) return [];
    const padded = !/[A-Za-z]{3}/.test(written);
    const parts = [date.day, date.month].sort(([a], [b]) => a - b);
    return parts.map(([start, end]) => [start, end, this.fakeOf(written.slice(start, end), padded)]);
  }

  private fakeOf(part: string, padded: boolean): string {
    const named = monthNamed(part);
    if (named) {
      const name = named.names[this.moved(named.month) - 1] ?? "";
      return cased(part.length < (named.names[named.month - 1]?.length ?? 0) ? name.slice(0, 3) : name, part);
    }
    const number = this.moved(Number.parseInt(part, 10));
    if (/[a-z]$/.test(part)) return number + ordinalOf(number);
    return padded ? String(number).padStart(part.length, "0") : String(number);
  }

  private moved(number: number): number {
    const [early = 0, late = 0] = this.steps;
    if (number <= MONTHS) return ((number + (early % (MONTHS - 1))) % MONTHS) + 1;
    return ((number - MONTHS + (late % MONTHS)) % LATE_DAYS) + MONTHS + 1;
  }
}
