import type { Holder } from "../../../core/evidence/fields.js";
import type { Place } from "../../../core/evidence/walk.js";
import { isObject } from "../../../core/values/json.js";
import { remembered, spaced, stemsIn } from "../claims/words.js";
import { headOf } from "./tables.js";

/** Where a value stands in structured data. */
export interface Slot {
  /** The keys from the record down to the value, or the head of its column. */
  readonly key: string;
  readonly record: Holder;
  /** Its cell, if it stands in a text. */
  readonly start?: number;
  readonly end?: number;
}

const LONGEST_NAME = 100;
const MOST_NAMES = 12;

function hasText(value: object): boolean {
  for (const key in value) if (typeof Reflect.get(value, key) === "string") return true;
  return false;
}

const pathFrom = remembered((outer) => remembered((key) => `${outer}.${key}`));

/** A record is an item of a list, or an object with some text of its own: `prices: {economy: 121}` is a part of one. */
export function slotOf({ key, parent }: Place): Slot | undefined {
  if (!parent) return undefined;
  const outer = parent.parent;
  if (typeof key === "number") {
    if (!Array.isArray(outer?.value)) return slotOf(parent);
    const beside = outer.parent?.value;
    const columns = isObject(beside) ? (beside.columns ?? beside.headers ?? beside.header) : undefined;
    return { key: headOf(columns ? [columns] : outer.value, key), record: parent };
  }
  const above = typeof parent.key === "string" && !hasText(parent.value) ? slotOf(parent) : undefined;
  return above ? { key: pathFrom(above.key)(key ?? ""), record: above.record } : { key: key ?? "", record: parent };
}

/** One name, as written and as stems. */
export interface Name {
  readonly written: string;
  readonly stems: readonly string[];
  /** It names the record itself, as a title or a code does, and not one of its qualities. */
  readonly isLabel: boolean;
}

const nameFrom = (written: string, isLabel: boolean): Name | undefined =>
  /[a-zA-ZÀ-ÿ]{2}|^\d{4,}$|[A-Z]\d/.test(written)
    ? { written: written.trim(), stems: stemsIn(written), isLabel }
    : undefined;

const labelOf = remembered((text) => nameFrom(text, true));
const nameOf = remembered((text) => nameFrom(text, /^[A-ZÀ-Ý#]/.test(text)));
const keyName = remembered((key): Name => ({ written: key, stems: stemsIn(spaced(key)), isLabel: true }));

/** The short texts among the values of an object or a row. The first names it, however it is written. */
export function namesIn(value: unknown): Name[] {
  const names: Name[] = [];
  for (const item of typeof value === "object" && value !== null ? Object.values(value) : []) {
    if (typeof item !== "string" || item.length > LONGEST_NAME) continue;
    const name = names.length === 0 ? labelOf(item) : nameOf(item);
    if (name && names.push(name) === MOST_NAMES) break;
  }
  return names;
}

export function stemsOf(names: readonly Name[]): string[] {
  const all: string[] = [];
  for (const { stems } of names) for (const stem of stems) all.push(stem);
  return all;
}

/** What the records of one result go by. */
export class Names {
  private readonly known = new Map<Holder, readonly Name[]>();
  readonly asked: readonly Name[];

  constructor(args: unknown) {
    this.asked = namesIn(args);
  }

  /** A record's own names, its key, those of the records that hold it, and last the arguments of the call. */
  of(record: Holder | undefined): readonly Name[] {
    if (!record) return this.asked;
    let names = this.known.get(record);
    if (!names) {
      const { key, value, parent } = record;
      const own = Array.isArray(value) && typeof value[0] === "object" ? [] : namesIn(value);
      if (typeof key === "string" && !Array.isArray(value)) own.push(keyName(key));
      for (const name of this.of(parent)) own.push(name);
      names = own;
      this.known.set(record, names);
    }
    return names;
  }
}
