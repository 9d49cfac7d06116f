import { type Retrieved, type Search, searchesOf } from "../evidence/sources.js";
import type { Outcome } from "../scoring/outcome.js";
import { notRecorded, toolsGap } from "../session/gaps.js";
import { recentTurns } from "../session/recent-turns.js";
import type { Gap, Session, Turn } from "../session/session.js";
import { documentsIn } from "./documents.js";
import { urlsIn } from "./listings.js";
import { isUrl, keyOf, keysOf } from "./names.js";
import { countWhile } from "./sorted.js";

/** Why the turn may have retrieved more than was seen, or `undefined` if it cannot have. */
export function retrievalGap(turn: Turn): Gap | undefined {
  const silent = turn.toolCalls.find((call) => call.error === undefined && call.resultText === undefined);
  if (silent) return notRecorded(`the result of ${silent.name}`, turn);
  return turn.sources.length > 0 ? undefined : toolsGap(turn);
}

interface Shelved {
  readonly turn: number;
  readonly source: Retrieved;
}

/** Bounds the work for a name that thousands of searches share. */
const MOST_MATCHES = 50;
const libraries = new WeakMap<readonly Turn[], Library>();

/** What a session retrieved, by name and by place. It reads turns as they are asked for, and each only once. */
class Library {
  readonly places: Map<Turn, number>;
  readonly byName = new Map<string, Shelved[]>();
  /** Under `n`, the nth source of each turn and of each search. */
  readonly byPlace = new Map<string, Shelved[]>();
  readonly inOrder: Shelved[] = [];
  readonly shapes = new Map<string, number>();
  readonly lastRetrieval: number[] = [];
  gap?: { turn: number; gap: Gap };

  constructor(readonly turns: readonly Turn[]) {
    this.places = new Map(turns.map((turn, place) => [turn, place]));
  }

  readUpTo(last: number): void {
    for (let place = this.lastRetrieval.length; place <= last; place++) {
      const turn = this.turns[place] as Turn;
      const gap = this.gap ? undefined : retrievalGap(turn);
      if (gap) this.gap = { turn: place, gap };
      const recorded = searchesOf(turn);
      const searches = recorded.length > 0 ? recorded : promptedSearches(turn);
      this.shelve(searches, place);
      this.lastRetrieval.push(searches.length > 0 ? place : (this.lastRetrieval.at(-1) ?? -1));
      for (const { resultText: text, spanId, error } of turn.toolCalls) {
        if (error === undefined && text !== undefined) this.shelveLinks({ text, spanId }, place);
      }
      for (const source of turn.sources) this.shelveLinks(source, place);
    }
  }

  private shelve(searches: readonly Search[], turn: number): void {
    let before = 0;
    for (const search of searches) {
      search.forEach((source, rank) => {
        const shelved = { turn, source };
        this.inOrder.push(shelved);
        for (const place of new Set([rank + 1, before + rank + 1])) add(this.byPlace, String(place), shelved);
        for (const key of keysOf(source)) {
          add(this.byName, key, shelved);
          if (!this.shapes.has(shapeOf(key))) this.shapes.set(shapeOf(key), turn);
        }
        if (source.title) add(this.byName, titleKey(source.title), shelved);
      });
      before += search.length;
    }
  }

  /** A link that a result only mentions was not invented either. */
  private shelveLinks({ text, spanId }: Retrieved, turn: number): void {
    const shelved = { turn, source: { text, spanId } };
    for (const url of urlsIn(text ?? "")) add(this.byName, mentionKey(url), shelved);
  }
}

/** Many pipelines retrieve outside any span and paste a labelled listing into the prompt. */
function promptedSearches({ systemPrompt, input }: Turn): Search[] {
  return [systemPrompt, input]
    .map((prompt) => documentsIn(prompt, false))
    .filter(
      (listed) => listed.length > 0 && listed.every(({ id, text = "" }) => id && text.split(" ", 6).length === 6),
    );
}

function add(shelves: Map<string, Shelved[]>, key: string, shelved: Shelved): void {
  const shelf = shelves.get(key);
  if (shelf) shelf.push(shelved);
  else shelves.set(key, [shelved]);
}

const titleKey = (title: string) => `title ${title.toLowerCase()}`;
const mentionKey = (url: string) => `mention ${keyOf(url)}`;

/** What the ids of one collection share: `kb-` for `kb-12`, `.pdf` for a file, `0000` for four digits. */
function shapeOf(name: string): string {
  return /^[a-z]{1,20}(?:[-_:]|(?=\d))|\.[a-z]{2,4}$/i.exec(name)?.[0] ?? name.replace(/\d/g, "0");
}

/** The entries of the latest turn, up to `turn`, that has any. */
function latest(shelf: readonly Shelved[] = [], turn: number): Shelved[] {
  const end = countWhile(shelf, (entry) => entry.turn <= turn);
  return shelf.slice(Math.max(0, end - MOST_MATCHES), end).filter((entry) => entry.turn === shelf[end - 1]?.turn);
}

/** The sources of a session as they stood at the end of one turn. Nothing is read until it is asked for. */
export class SourcesSoFar {
  /** Turns before those given might have changed an answer that was given. */
  isOpen = false;
  /** They might have added to what a number can mean, which takes no pass away. */
  wasNumbered = false;

  constructor(
    private readonly session: Pick<Session, "turns">,
    private readonly turn: Turn,
  ) {}

  private open(): [Library, number] {
    const { turns } = this.session;
    const library = libraries.get(turns) ?? new Library(turns);
    libraries.set(turns, library);
    const place = library.places.get(this.turn) ?? turns.length - 1;
    library.readUpTo(place);
    return [library, place];
  }

  /** Why a source may be missing. */
  get gap(): Gap | undefined {
    const [{ gap }, place] = this.open();
    this.isOpen = true;
    return gap && gap.turn <= place ? gap.gap : undefined;
  }

  get isEmpty(): boolean {
    const [library, place] = this.open();
    this.isOpen = true;
    return library.lastRetrieval[place] === -1;
  }

  /** Whether the word is a source's name or is built like one, so that `[kb-99]` is a marker beside `kb-12`. */
  readonly isSourceName = (word: string): boolean => {
    const [library, place] = this.open();
    if (this.named(word).length > 0) return true;
    return /^\S*[\d.-]\S*$/.test(word) && (library.shapes.get(shapeOf(word)) ?? Infinity) <= place;
  };

  /** The sources with this id, URL or title. */
  named(name: string): Retrieved[] {
    const [{ byName }, place] = this.open();
    let found = latest(byName.get(keyOf(name)), place);
    if (found.length === 0) {
      this.isOpen = true;
      found = latest(byName.get(isUrl(name) ? mentionKey(name) : titleKey(name)), place);
    }
    return found.map(({ source }) => source);
  }

  /**
   * What `[n]` can mean: the source with that id, else the nth. Models number the sources of a turn, or of each of its
   * searches; `throughSession` adds the count that runs on from turn to turn.
   */
  numbered(n: string, throughSession: boolean): Retrieved[] {
    const [library, place] = this.open();
    const withId = latest(library.byName.get(n), place);
    let nth = latest(library.byPlace.get(n), place);
    if (withId[0]) {
      const { turn } = withId[0];
      nth = nth.filter((entry) => entry.turn > turn && !/^\d+$/.test(entry.source.id ?? ""));
    }
    this.isOpen ||= throughSession || withId.length + nth.length === 0;
    this.wasNumbered ||= withId.length === 0;
    const running = library.inOrder[Number(n) - 1];
    const runsOn = running && running.turn <= place && (throughSession || withId.length + nth.length === 0);
    return [...withId, ...nth, ...(runsOn ? [running] : [])].map(({ source }) => source);
  }

  /** Whether `[n]` lies beyond the latest turn's sources, which shows that the count runs through the session. */
  isBeyondTurn(n: string): boolean {
    const [library, place] = this.open();
    const isBeyond = latest(library.byPlace.get(n), place)[0]?.turn !== library.lastRetrieval[place];
    this.isOpen ||= isBeyond;
    return isBeyond;
  }
}

/** Runs a check on the sources of the latest turns, and on those of the whole session only if they could matter. */
export function withSources(session: Session, turn: Turn, check: (sources: SourcesSoFar) => Outcome): Outcome {
  for (const turns of recentTurns(session, turn)) {
    const sources = new SourcesSoFar({ turns }, turn);
    const outcome = check(sources);
    if (!sources.isOpen && (outcome.status === "PASS" || !sources.wasNumbered)) return outcome;
  }
  return check(new SourcesSoFar(session, turn));
}
