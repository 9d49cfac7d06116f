import type { Holder } from "../../../core/evidence/fields.js";
import type { Place } from "../../../core/evidence/walk.js";
import { isObject } from "../../../core/values/json.js";
import { memoByObject } from "../../../core/values/memo.js";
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
  return above ? { key: `${above.key}.${key}`, record: above.record } : { key: key ?? "", record: parent };
}

/** One name, as written and as stems. */
export interface Name {
  readonly written: string;
  readonly stems: readonly string[];
  /** It names the record itself, as a title or a code does, and not one of its qualities. */
  readonly isLabel: boolean;
  /** Many records share a name, so it keeps the `id` of the latest wording that was asked, and the ring that uses it. */
  wording: number;
  ring: number;
}

const named = (written: string, stems: readonly string[], isLabel: boolean): Name => ({
  written,
  stems,
  isLabel,
  wording: -1,
  ring: 0,
});

const nameOf = remembered((text): Name | undefined =>
  text.length <= LONGEST_NAME && /[a-zA-ZÀ-ÿ]{2}|^\d{4,}$|[A-Z]\d/.test(text)
    ? named(text.trim(), stemsIn(text), /^[A-ZÀ-Ý#]/.test(text))
    : undefined,
);

/** The short texts among the values of an object or a row. The first names it, however it is written. */
export function namesIn(value: unknown): Name[] {
  const names: Name[] = [];
  for (const item of typeof value === "object" && value !== null ? Object.values(value) : []) {
    const name = typeof item === "string" && nameOf(item);
    if (
      name &&
      names.push(names.length > 0 || name.isLabel ? name : named(name.written, name.stems, true)) === MOST_NAMES
    )
      break;
  }
  return names;
}

export const stemsOf = (names: readonly Name[]): string[] =>
  ([] as string[]).concat(...names.map(({ stems }) => stems));

const keyName = remembered((key) => named(key, stemsIn(spaced(key)), true));

/** What a record goes by: its own names, its key, and those of the records that hold it. */
export const namesOf: (record: Holder) => readonly Name[] = memoByObject(({ key, value, parent }: Holder) => {
  const names = Array.isArray(value) && typeof value[0] === "object" ? [] : namesIn(value);
  if (typeof key === "string" && !Array.isArray(value)) names.push(keyName(key));
  return parent ? names.concat(namesOf(parent)) : names;
});
