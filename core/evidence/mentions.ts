import type { Location } from "../scoring/outcome.js";
import type { Session } from "../session/session.js";
import { memoByObject } from "../values/memo.js";
import { type Exhibit, exhibitsByTurn } from "./exhibits.js";
import { fieldsOf, locationOf } from "./fields.js";
import { coreOf, searchable, type Wanted } from "./wanted.js";

/** An exhibit's text as `Wanted.isIn` takes it. */
export const searchableOf = memoByObject((exhibit: Exhibit): string => searchable(exhibit.text));

/** Indexing a text costs about as much as searching all of it this many times. */
const SEARCHES_BEFORE_INDEXING = 100;
const LONG_TEXT = 4000;
const TOKEN = /\w+(?:[.@+-]\w+)*/g;

const searchesOf = memoByObject<Exhibit, { searches: number; offsets?: Map<string, number> }>(() => ({ searches: 0 }));

/** Where a text stands in an exhibit, or -1. A long one that is searched often, such as a list of ids, is indexed. */
export function offsetOf(exhibit: Exhibit, written: string): number {
  const { text } = exhibit;
  if (text.length < LONG_TEXT) return text.indexOf(written);
  const known = searchesOf(exhibit);
  if (++known.searches > SEARCHES_BEFORE_INDEXING) {
    known.offsets ??= new Map(Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => [token, index]));
  }
  return known.offsets?.get(written) ?? text.indexOf(written);
}

const CONTEXT = 16;

/** Spares preparing a long text for a search. The digits at the ends keep a cut from passing for the end of a value. */
function standsAsWritten(exhibit: Exhibit, wanted: Wanted): boolean {
  const { text } = exhibit;
  const at = offsetOf(exhibit, wanted.written);
  if (at < 0) return false;
  const [start, end] = [Math.max(0, at - CONTEXT), at + wanted.written.length + CONTEXT];
  return wanted.isIn(searchable(`${start > 0 ? "0" : ""}${text.slice(start, end)}${end < text.length ? "0" : ""}`));
}

/** Whether an exhibit holds a value that its own call did not put there. */
export function attests(exhibit: Exhibit, wanted: Wanted): boolean {
  if (!standsAsWritten(exhibit, wanted) && !wanted.isIn(searchableOf(exhibit))) return false;
  const given = exhibit.call?.arguments;
  if (given === undefined) return true;
  return !wanted.isIn(searchable(JSON.stringify(given)));
}

/** Where in an exhibit a value stands, for a finding's `evidence`. */
export function placeIn(exhibit: Exhibit, wanted: Wanted): Location {
  const field = fieldsOf(exhibit).find(({ value }) => wanted.isIn(searchable(String(value))));
  if (!field) return exhibit.location;
  const start = String(field.value).toLowerCase().indexOf(wanted.written.toLowerCase());
  return locationOf(field, start < 0 ? undefined : { start, end: start + wanted.written.length });
}

const RUN = 4;

/** Narrows the search for a value to the exhibits that may hold it, so that a long session costs no more per value. */
export class Mentions {
  readonly exhibits: readonly Exhibit[];
  private searches = 0;
  private byRun: Map<string, Exhibit[]> | undefined;

  constructor(turns: Session["turns"]) {
    this.exhibits = exhibitsByTurn(turns).flat();
  }

  /** Every exhibit that holds these letters and digits, and perhaps others, in the order of the session. */
  candidates(core: string): readonly Exhibit[] {
    if (core.length < RUN || ++this.searches <= SEARCHES_BEFORE_INDEXING) return this.exhibits;
    this.byRun ??= this.index();
    let fewest = this.exhibits;
    for (let at = 0; at + RUN <= core.length; at++) {
      const holders = this.byRun.get(core.slice(at, at + RUN)) ?? [];
      if (holders.length < fewest.length) fewest = holders;
    }
    return fewest;
  }

  holding(wanted: Wanted): Exhibit[] {
    return this.candidates(wanted.core).filter((exhibit) => wanted.isIn(searchableOf(exhibit)));
  }

  private index(): Map<string, Exhibit[]> {
    const byRun = new Map<string, Exhibit[]>();
    for (const exhibit of this.exhibits) {
      const core = coreOf(searchableOf(exhibit));
      for (let at = 0; at + RUN <= core.length; at++) {
        const run = core.slice(at, at + RUN);
        const holders = byRun.get(run);
        if (!holders) byRun.set(run, [exhibit]);
        else if (holders.at(-1) !== exhibit) holders.push(exhibit);
      }
    }
    return byRun;
  }
}

const mentionsOf = memoByObject((turns: Session["turns"]) => new Mentions(turns));

export const mentionsIn = ({ turns }: Session): Mentions => mentionsOf(turns);
