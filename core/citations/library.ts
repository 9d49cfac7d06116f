import type { Retrieved } from "../evidence/sources.js";
import { turnIndexesOf } from "../session/call-order.js";
import { notRecorded, toolsGap } from "../session/gaps.js";
import type { Gap, Session, Turn } from "../session/session.js";
import { memoByObject } from "../values/memo.js";
import { Catalogue, type CatalogueEntry, citableIn, type Filing } from "./catalogue.js";
import { urlsIn } from "./listings.js";
import { isUrl, sourceKeyOf, sourceKeysOf } from "./names.js";
import { type Screen, screenFor } from "./screen.js";

/** Why the turn may have retrieved more than was seen, or `undefined` if it cannot have. */
export function retrievalGap(turn: Turn): Gap | undefined {
  const silent = turn.toolCalls.find((call) => call.error === undefined && call.resultText === undefined);
  if (silent) return notRecorded(`the result of ${silent.name}`, turn);
  return turn.sources.length > 0 ? undefined : toolsGap(turn);
}

/** What the ids of one collection share: `kb-` for `kb-12`, `.pdf` for a file, `0000` for four digits. */
function shapeOf(name: string): string {
  return /^[a-z]{1,20}(?:[-_:]|(?=\d))|\.[a-z]{2,4}$/i.exec(name)?.[0] ?? name.replace(/\d/g, "0");
}

function filedUnder(keys: (source: Retrieved) => Iterable<string>): Filing {
  return (turn, file) => {
    for (const search of citableIn(turn)) {
      for (const source of search) for (const key of keys(source)) file(key, source);
    }
  };
}

/** Under `n`, the nth source of the turn and of each of its searches. */
const fileByRank: Filing = (turn, file) => {
  let before = 0;
  for (const search of citableIn(turn)) {
    search.forEach((source, rank) => {
      file(String(rank + 1), source);
      if (before > 0) file(String(before + rank + 1), source);
    });
    before += search.length;
  }
};

/** A link that a result only mentions was not invented either. */
const fileByMention: Filing = (turn, file) => {
  const results = turn.toolCalls.filter(({ error }) => error === undefined);
  for (const { text, spanId } of [
    ...results.map(({ resultText: text, spanId }) => ({ text, spanId })),
    ...turn.sources,
  ]) {
    const source = { text, spanId };
    for (const url of urlsIn(text ?? "")) file(sourceKeyOf(url), source);
  }
};

/** What a session retrieved. It reads turns as they are asked for, and all checks share it. */
class Library {
  readonly places: ReadonlyMap<Turn, number>;
  readonly byName: Catalogue;
  readonly byTitle: Catalogue;
  readonly byShape: Catalogue;
  readonly byRank: Catalogue;
  readonly byMention: Catalogue;
  private readonly inOrder: CatalogueEntry[] = [];
  private readonly screens = new Map<string, Screen>();
  private counted = 0;
  private readonly gaps: (Gap | undefined)[] = [];

  constructor(readonly turns: readonly Turn[]) {
    const under = (keys: (source: Retrieved) => Iterable<string>) =>
      new Catalogue(turns, filedUnder(keys), this.screenOf);
    this.places = turnIndexesOf(turns);
    this.byName = under(sourceKeysOf);
    this.byTitle = under(({ title }) => (title ? [title.toLowerCase()] : []));
    this.byShape = new Catalogue(
      turns,
      filedUnder((source) => new Set([...sourceKeysOf(source)].map(shapeOf))),
      (shape) => this.screenOf(shape.replaceAll("0", " ")),
    );
    this.byRank = new Catalogue(turns, fileByRank);
    this.byMention = new Catalogue(turns, fileByMention, this.screenOf);
  }

  private readonly screenOf = (name: string): Screen => {
    const screen = this.screens.get(name) ?? screenFor(name);
    this.screens.set(name, screen);
    return screen;
  };

  /** The nth source of the whole session, if it was retrieved by the turn at `last`. */
  nth(n: number, last: number): CatalogueEntry | undefined {
    for (; this.inOrder.length < n && this.counted <= last; this.counted++) {
      for (const source of citableIn(this.turns[this.counted] as Turn).flat()) {
        this.inOrder.push({ place: this.counted, sources: [source] });
      }
    }
    const entry = this.inOrder[n - 1];
    return entry && entry.place <= last ? entry : undefined;
  }

  /** The gap of the latest turn, up to the one at `last`, whose retrieval was not all seen. */
  gapBy(last: number): Gap | undefined {
    for (let place = this.gaps.length; place <= last; place++) {
      this.gaps.push(retrievalGap(this.turns[place] as Turn) ?? this.gaps.at(-1));
    }
    return this.gaps[last];
  }
}

const libraryOf = memoByObject((turns: readonly Turn[]) => new Library(turns));

/** How many turns a listing's own numbers stay in use after a later search, which has none, returned as many sources. */
const NUMBERS_LAST = 8;
const hasNumber = ({ id = "" }: Retrieved) => /^\d+$/.test(id);

/** The sources of a session as they stood at the end of one turn. Nothing is read until it is asked for. */
export class SourcesSoFar {
  private readonly library: Library;
  private readonly place: number;
  private readonly origins = new Map<Retrieved, Turn | undefined>();

  constructor({ turns }: Pick<Session, "turns">, turn: Turn) {
    this.library = libraryOf(turns);
    this.place = this.library.places.get(turn) ?? turns.length - 1;
  }

  /** Why a source may be missing. */
  get gap(): Gap | undefined {
    return this.library.gapBy(this.place);
  }

  /** The sources of the latest turn that retrieved any. */
  get latest(): Retrieved[] {
    const { byRank, turns } = this.library;
    const place = byRank.latest("1", this.place)?.place;
    return place === undefined ? [] : this.handOut({ place, sources: citableIn(turns[place] as Turn).flat() });
  }

  /** The turn that retrieved a source that this object gave. */
  turnOf(source: Retrieved): Turn | undefined {
    return this.origins.get(source);
  }

  /** Whether the word is a source's name or is built like one, so that `[kb-99]` is a marker beside `kb-12`. */
  readonly isSourceName = (word: string): boolean => {
    const isShaped = /^\S*[\d.-]\S*$/.test(word) && this.library.byShape.latest(shapeOf(word), this.place);
    return Boolean(isShaped) || this.named(word).length > 0;
  };

  /** The sources with this id, URL or title. */
  named(name: string): Retrieved[] {
    const { byName, byMention, byTitle } = this.library;
    return this.handOut(
      byName.latest(sourceKeyOf(name), this.place) ??
        (isUrl(name)
          ? byMention.latest(sourceKeyOf(name), this.place)
          : byTitle.latest(name.toLowerCase(), this.place)),
    );
  }

  /**
   * What `[n]` can mean: the source with that id, else the nth. Models number the sources of a turn, or of each of its
   * searches; `throughSession` adds the count that runs on from turn to turn.
   */
  numbered(n: string, throughSession: boolean): Retrieved[] {
    const { library, place } = this;
    const nth = this.ranked(n);
    const first = nth && !nth.sources.every(hasNumber) ? Math.max(0, nth.place - NUMBERS_LAST) : 0;
    const withId = library.byName.latest(n, place, first);
    const byRank = this.handOut(nth).filter(
      (source) => !withId || ((nth?.place ?? 0) > withId.place && !hasNumber(source)),
    );
    const meant = [...this.handOut(withId), ...byRank];
    return throughSession || meant.length === 0 ? [...meant, ...this.handOut(library.nth(Number(n), place))] : meant;
  }

  /** Whether `[n]` lies beyond the latest turn's sources, which shows that the count runs through the session. */
  isBeyondTurn(n: string): boolean {
    const { byRank } = this.library;
    const place = byRank.latest("1", this.place)?.place;
    return place !== undefined && !byRank.latest(n, this.place, place);
  }

  /** The sources that the numbers up to `most` lead to by rank. */
  first(most: number): Retrieved[] {
    const ranks = Array.from({ length: most }, (_, rank) => rank + 1);
    return ranks.flatMap((n) => this.handOut(this.ranked(String(n)) ?? this.library.nth(n, this.place)));
  }

  private ranked(n: string): CatalogueEntry | undefined {
    return this.library.byRank.latest(n, this.place);
  }

  private handOut(entry: CatalogueEntry | undefined): Retrieved[] {
    for (const source of entry?.sources ?? []) this.origins.set(source, entry && this.library.turns[entry.place]);
    return entry?.sources ?? [];
  }
}
