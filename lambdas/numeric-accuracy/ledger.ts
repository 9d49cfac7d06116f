import type { Range } from "../../core/figures/compare.js";
import type { Fact, Field, Name, Origin, Row } from "./facts.js";
import { Names } from "./names.js";
import { SILENT_IN_KEYS } from "./vocabulary.js";
import { file, isYear, termOf, type Word, wordsOfKey } from "./words.js";

const SILENT = new Set(SILENT_IN_KEYS.split(" ").map(termOf));
const CHARGES = new Set(["price", "fee"].map(termOf));
const MOST_NAMES = 24;
/** Two tools may both return a `total` and mean different things. */
export const GENERIC = /^(?:|result|valu|amount|total|count|quantity|data|output|scor)$/;
const bySize = (a: Fact, b: Fact) => Math.abs(a.value) - Math.abs(b.value);

/** The numbers that a session has seen so far, indexed by value, name, field and topic. */
export class FactIndex {
  readonly names = new Names();
  /** Those that hold a number, oldest first. */
  readonly origins: Origin[] = [];
  readonly rowsByTopic = new Map<string, Row[]>();
  readonly fieldsByTerm = new Map<string, Field[]>();
  /** The terms of fields by their first letter, which an abbreviation keeps. */
  readonly termsByInitial = new Map<string, string[]>();
  private readonly fields = new Map<string, Field>();
  private readonly fieldsByKey = new Map<string, Field>();
  private readonly slots = new Map<string, { newest: Fact }>();
  /** Sorted runs of falling length. Merging neighbours keeps adding cheap when every turn brings a few facts. */
  private readonly runs: Fact[][] = [];
  private unsorted: Fact[] = [];

  /** `names` start with the one that best identifies the row. */
  row(origin: Origin, names: string[], parent?: Row, siblings?: Row[]): Row {
    const row: Row = { origin, parent, names: [], facts: [], siblings, topic: [] };
    for (const written of names.slice(0, MOST_NAMES)) this.name(row, written);
    row.label ??= parent?.label;
    for (const name of parent?.names.slice(0, MOST_NAMES) ?? []) attach(row, name);
    siblings?.push(row);
    return row;
  }

  name(row: Row, written: string): void {
    const name = row.names.length < MOST_NAMES ? this.names.add(written) : undefined;
    if (!name) return;
    row.label ??= name;
    if (attach(row, name)) row.topic.push(...name.stems);
  }

  /** `needed` are the words that identify the field, if not all do. */
  field(key: string, words: Word[], needed = words): Field {
    const id = `${words.map((word) => word.term).join(" ")}/${needed.length}`;
    let field = this.fields.get(id);
    if (field) return field;
    const terms = [...new Set(words.map((word) => word.term))];
    const year = terms.find(isYear);
    const own = needed.map((word) => word.term);
    const spoken = own.filter((term) => !SILENT.has(term));
    // `shipping_cost` is "shipping".
    const distinctive = spoken.filter((term) => !CHARGES.has(term));
    const required = year ? [year] : ([distinctive, spoken, own].find((some) => some.length > 0) ?? terms);
    const period = year ? Number(year) : terms.some((term) => /^(?:previou|old|original)$/.test(term)) ? 0 : undefined;
    field = { key, terms, required, period, facts: [] };
    this.fields.set(id, field);
    for (const term of terms) {
      if (!this.fieldsByTerm.has(term)) file(this.termsByInitial, term.charAt(0), term);
      file(this.fieldsByTerm, term, field);
    }
    return field;
  }

  /** The field of a key or a heading. `group` is the key of the object that holds it. */
  keyed(key: string, group = ""): Field {
    const path = group ? `${group}.${key}` : key;
    let field = this.fieldsByKey.get(path);
    if (!field) {
      const own = wordsOfKey(key.slice(0, 120));
      field = this.field(path, [...wordsOfKey(group.slice(0, 120)), ...own], own);
      this.fieldsByKey.set(path, field);
    }
    return field;
  }

  add(fact: Fact): void {
    const { row } = fact;
    if (row.facts.push(fact) === 1) {
      if (row.origin.rows.push(row) === 1) this.origins.push(row.origin);
      for (const stem of new Set(row.topic)) file(this.rowsByTopic, stem, row);
    }
    fact.field.facts.push(fact);
    this.unsorted.push(fact);
  }

  /** Lets a tool's result outrank what was known of the same entities and fields. */
  supersede(origin: Origin, request: string): void {
    const dated = /\b(?:19|20)\d\d\b/.test(request);
    const found = new Map<string, Fact[]>();
    for (const row of origin.rows) {
      const entity = row.label?.stems.join(" ") ?? "";
      for (const fact of row.facts) {
        if (fact.incidental || fact.form === "prose") continue;
        const field = fact.field.terms.filter((term) => term !== "new").join(" ");
        file(found, `${request}\n${entity}\n${field}`, fact);
        const vague = GENERIC.test(field) || (!entity && field === termOf("price"));
        if (!dated && !vague && fact.form === "cell") file(found, `\n${entity}\n${field}`, fact);
      }
    }
    for (const [key, [fact, repeated]] of found) {
      // A field that one result repeats for an entity is a series, in which nothing replaces anything.
      if (!fact || repeated) continue;
      let slot = this.slots.get(key);
      // The same tool, asked something else, answers another question.
      const apart =
        key.startsWith("\n") && (fact.row.siblings || slot?.newest.row.origin.call?.name === origin.call?.name);
      if (!slot || apart) slot = { newest: fact };
      slot.newest = fact;
      this.slots.set(key, slot);
      fact.slots = [...(fact.slots ?? []), slot];
    }
  }

  /** Facts whose magnitude is in the range: at most `limit` from each run, the latest first. */
  between([low, high]: Range, limit: number): Fact[] {
    this.sort();
    const found: Fact[] = [];
    for (const run of this.runs.toReversed()) {
      let [from, to] = [0, run.length];
      while (from < to) {
        const middle = (from + to) >>> 1;
        if (Math.abs((run[middle] as Fact).value) <= high) from = middle + 1;
        else to = middle;
      }
      for (let index = to - 1; index >= Math.max(0, to - limit); index--) {
        const fact = run[index] as Fact;
        if (Math.abs(fact.value) < low) break;
        found.push(fact);
      }
    }
    return found;
  }

  private sort(): void {
    if (this.unsorted.length === 0) return;
    let run = this.unsorted;
    this.unsorted = [];
    while ((this.runs.at(-1)?.length ?? Number.POSITIVE_INFINITY) <= run.length * 2) {
      run = (this.runs.pop() ?? []).concat(run);
    }
    this.runs.push(run.sort(bySize));
  }
}

function attach(row: Row, name: Name): boolean {
  if (row.names.includes(name)) return false;
  row.names.push(name);
  name.rows.push(row);
  return true;
}

/** The later fact that replaces this one with another value, if any does. */
export function replacementOf(fact: Fact): Fact | undefined {
  return fact.slots?.find(({ newest }) => newest.value !== fact.value)?.newest;
}
