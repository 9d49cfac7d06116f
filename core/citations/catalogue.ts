import { latestPromptOf } from "../evidence/exhibits.js";
import { type Retrieved, type Search, searchesOf } from "../evidence/sources.js";
import type { Turn } from "../session/session.js";
import { memoByObject } from "../values/memo.js";
import { countWhile } from "../values/sorted.js";
import { documentsIn } from "./documents.js";
import type { Screen } from "./screen.js";

/** The turn's searches. Many pipelines retrieve outside any span and paste a labelled listing into the prompt. */
export function citableIn(turn: Turn): readonly Search[] {
  const reading = readingOf(turn);
  if (reading.searches) return reading.searches;
  const found = searchesOf(turn);
  reading.searches =
    found.length > 0 ? found : [latestPromptOf(turn), turn.input].map(listedIn).filter(isLabelledListing);
  return reading.searches;
}

const readingOf = memoByObject((_: Turn): { searches?: readonly Search[] } => ({}));

const listedIn = (prompt: string | undefined) => documentsIn(prompt, false);
const isLabelledListing = (listed: Search) =>
  listed.length > 0 && listed.every(({ id, text = "" }) => id && text.split(" ", 6).length === 6);

/** Files each source of a turn under the keys that it can be looked up by. */
export type Filing = (turn: Turn, file: (key: string, source: Retrieved) => void) => void;

/** The sources of one turn that share a key. */
export interface CatalogueEntry {
  /** The turn's place in the session. */
  readonly place: number;
  readonly sources: Retrieved[];
}

/** Bounds the work for a name that thousands of searches share. */
const MOST_MATCHES = 50;
/** Screening pays for a few look-ups. After so many passes over the session, reading every turn once is cheaper. */
const MOST_SCREENINGS = 4;

/**
 * A session's sources by one kind of key. Decoding every earlier turn costs more than the rest of an invocation, and most
 * answers rest on the latest ones, so a look-up reads backwards and stops at its first match. No turn is read twice.
 */
export class Catalogue {
  /** For each key, in the order of their turns. */
  private readonly entries = new Map<string, CatalogueEntry[]>();
  /** For a turn that was read, an earlier place such that all the turns after that one were read too. */
  private readonly skipTo = new Map<number, number>();
  private screened = 0;

  constructor(
    private readonly turns: readonly Turn[],
    private readonly filing: Filing,
    private readonly screenOf?: (key: string) => Screen,
  ) {}

  /** The sources under the key in the latest turn that has any, from the place `first` to the place `last`. */
  latest(key: string, last: number, first = 0): CatalogueEntry | undefined {
    for (let unread = this.latestUnread(last); ; unread = this.latestUnread(unread - 1)) {
      const entries = this.entries.get(key) ?? [];
      const entry = entries[countWhile(entries, ({ place }) => place <= last) - 1];
      if (entry && entry.place > unread && entry.place >= first) return entry;
      if (unread < first) return undefined;
      if (this.mayHold(key, unread)) this.read(unread);
    }
  }

  private mayHold(key: string, place: number): boolean {
    const turn = this.turns[place] as Turn;
    // Filing the sources of a turn that is already decoded costs less than screening it.
    if (!this.screenOf || readingOf(turn).searches) return true;
    return this.screened++ > MOST_SCREENINGS * this.turns.length || this.screenOf(key)(turn);
  }

  private latestUnread(from: number): number {
    let place = from;
    while (this.skipTo.has(place)) place = this.skipTo.get(place) ?? -1;
    if (place < from) this.skipTo.set(from, place);
    return place;
  }

  private read(place: number): void {
    this.skipTo.set(place, place - 1);
    this.filing(this.turns[place] as Turn, (key, source) => {
      const entries = this.entries.get(key);
      if (!entries) return void this.entries.set(key, [{ place, sources: [source] }]);
      const at = countWhile(entries, (entry) => entry.place < place);
      const entry = entries[at];
      if (entry?.place !== place) entries.splice(at, 0, { place, sources: [source] });
      else if (entry.sources.push(source) > MOST_MATCHES) entry.sources.shift();
    });
  }
}
