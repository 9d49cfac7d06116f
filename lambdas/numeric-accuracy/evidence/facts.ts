import type { Exhibit } from "../../../core/evidence/exhibits.js";
import { type Field, isEchoAt } from "../../../core/evidence/fields.js";
import { currencyOf, scaleOf } from "../../../core/figures/affixes.js";
import type { Figure } from "../../../core/figures/figure.js";
import { findNumbers } from "../../../core/figures/find.js";
import type { Moment } from "../../../core/figures/moments.js";
import { type Measure, measureOf } from "../../../core/figures/units.js";
import type { Range } from "../../../core/text/ranges.js";
import { matchesOf } from "../../../core/text/regexp.js";
import type { Group } from "../../../core/values/group.js";
import { asString, isObject } from "../../../core/values/json.js";
import { memoByName } from "../../../core/values/memo.js";
import { remembered, spaced, stemsIn } from "../claims/words.js";
import { type Name, Names, type Slot, stemsOf } from "./records.js";
import type { Row } from "./rows.js";

/** An exhibit, or the arguments of a call that worked, at its place in the session. */
export class Origin {
  readonly withDigits: Field[] = [];
  readonly numbers: Fact[] = [];
  /** The keys of its numbers. */
  readonly keys = new Set<string>();
  // The rest is read when first needed.
  moments: Fact[] | undefined;
  rows: Row[] | undefined;
  columns: Group<Fact>[] | undefined;
  names: Names | undefined;
  /** What its headings say that its numbers are in. */
  scales: number[] | undefined;
  /** The figures of a user's message, and the lengths of a result's lists. */
  counts: Count[] | undefined;

  constructor(
    readonly kind: Exhibit["kind"] | "arguments",
    readonly exhibit: Exhibit,
    readonly fields: readonly Field[],
    readonly turn: number,
    /** Rises through the session. */
    readonly order: number,
  ) {}
}

/** A number that an amount may be multiplied by, with the noun that it counts. */
export interface Count {
  readonly quantity: Quantity;
  readonly noun: string | undefined;
}

/** A number, a date or a time in the evidence. Only its digits are read at first; `quantityOf` reads the rest. */
export interface Fact extends Range {
  readonly origin: Origin;
  readonly field: Field;
  /** Set in structured data. */
  readonly slot: Slot | undefined;
  /** Its digits as a number, with no sign or scale. */
  readonly size: number;
  /** Its place among the numbers of its origin, if it is one of them. */
  readonly index: number;
  readonly moments?: readonly Moment[];
  quantity?: Quantity;
  names?: readonly Name[];
  /** Set once its origin's rows are read. */
  row?: Row;
}

export function factOf(
  origin: Origin,
  field: Field,
  slot: Slot | undefined,
  { start, end }: Range,
  size: number,
  moments?: readonly Moment[],
): Fact {
  // Every fact has every property, which keeps the loops over them fast.
  return {
    origin,
    field,
    slot,
    start,
    end,
    size,
    index: origin.numbers.length,
    moments,
    quantity: undefined,
    names: undefined,
    row: undefined,
  };
}

/** All that a fact's record goes by, the arguments of its call included. */
export function namesFor(fact: Fact): readonly Name[] {
  const { origin, slot } = fact;
  origin.names ??= new Names(origin.exhibit.call?.arguments);
  fact.names ??= origin.names.of(slot?.record);
  return fact.names;
}

/** What its record goes by in the result itself. */
export const ownNamesFor = (fact: Fact): readonly Name[] =>
  namesFor(fact).slice(0, -(fact.origin.names?.asked.length ?? 0) || undefined);

/** How far apart two numbers of a record may stand. */
const WIDEST_RECORD = 40;

/** The other numbers of a fact's record. */
export function besideIt(fact: Fact): Fact[] {
  const { numbers } = fact.origin;
  const near = numbers.slice(Math.max(0, fact.index - WIDEST_RECORD), fact.index + WIDEST_RECORD);
  return near.filter((one) => one !== fact && one.slot && one.slot.record === fact.slot?.record);
}

/** The words of a fact's key and of its names. */
export const wordsFor = (fact: Fact): string[] => stemsOf(namesFor(fact)).concat(meaningOf(fact.slot?.key ?? "").terms);

/** What a number measures. */
export interface Quantity extends Pick<Figure, "value" | "unit" | "currency" | "measure" | "scale"> {
  /** Set if it has no scale of its own, so that a heading there may give it one. */
  readonly origin?: Origin;
  /** A scale that it may have without saying so. */
  readonly implied?: number;
  /** It stands alone in a cell or a column, so its scale may have been left out. */
  readonly isBare?: boolean;
  /** It is a year, a part of an id or the like. */
  readonly isLabel?: boolean;
  /** It counts things, so it is no amount of money. */
  readonly isCount?: boolean;
  /** Its unit comes from a key, and may be a word: the `min` of `price_min`. */
  readonly isLoose?: boolean;
}

/** Every quantity that is no figure is made here. Objects of one shape keep the loops over them fast. */
export function quantity(value: number, traits: Partial<Quantity> = {}): Quantity {
  const { unit = "plain", scale = 1, currency, measure, origin, implied, isBare, isLabel, isCount, isLoose } = traits;
  return { value, unit, scale, currency, measure, origin, implied, isBare, isLabel, isCount, isLoose };
}

/** Whether a tool or a retriever reported it. What the user or the agent said may be mistaken. */
export const isReported = ({ kind }: Origin): boolean => kind === "result" || kind === "source";

/** Reads a text of an origin. An agent's sessions share its system prompt, so what is read from that is kept. */
export function sharingPrompts<Result>(read: (text: string) => Result): (text: string, origin: Origin) => Result {
  const readPrompt = memoByName(read, { most: 8 });
  return (text, { kind }) => (kind === "system" ? readPrompt(text) : read(text));
}

/** Whether it stands in a text that only hands the agent's own words back. */
export function isOwnWords({ field, start, end, origin }: Fact): boolean {
  return (
    origin.kind === "result" &&
    typeof field.value === "string" &&
    /\s/.test(field.value) &&
    isEchoAt(field, { start, end })
  );
}

interface KeyMeaning extends Partial<Quantity> {
  readonly terms: readonly string[];
}

const SCALE_WORD = /^(?:thousands?|[mb]illions?|mill?(?:ones|hões)|miles|milhares|bn|mn|k)$/;
const COUNT = /^(?:quantity|qty|count|num|units|shares|stock|seats|cantidad|quantidade)$/;

/** What a key or a column's head says: `distance_km`, `Revenue ($ millions)`, `tax_percent`. */
export const meaningOf = remembered((key): KeyMeaning => {
  const words: string[] =
    spaced(key)
      .toLowerCase()
      .match(/[a-zà-ÿµ°]+(?:\/[hs]\b)?/g) ?? [];
  // The unit of `price_per_kg` is not its last word.
  const own = words.includes("per") ? words.slice(0, words.indexOf("per")) : words;
  const isPartOfDate = /^(?:year|month|week|day|hour|minute)$/i.test(key);
  const spelling = isPartOfDate
    ? undefined
    : [own.at(-1), own[0]].find((word, at) => word && (at === 0 || word.length > 3) && measureOf(word));
  const measure: Measure | undefined = spelling === undefined ? undefined : measureOf(spelling);
  const code = /rate/i.test(key) ? undefined : /[$€£]|\b(?:usd|eur|gbp|brl|mxn|jpy|inr)\b/i.exec(spaced(key))?.[0];
  const isCents = words.some((word) => /^cent(?:avo)?s$/.test(word));
  const isPercent = /%|percent|pct|porcent/i.test(key.replace(/except.*/i, ""));
  const scaled = measure ? undefined : words.find((word) => SCALE_WORD.test(word));
  const isUnit = (term: string) => /^(?:percent(?:age)?|pct|cent|usd|eur)$/.test(term) || spelling?.startsWith(term);
  const all = stemsIn(spaced(key));
  return {
    terms: all.some((term) => !isUnit(term)) ? all.filter((term) => !isUnit(term)) : all,
    unit: isPercent ? ("percent" as const) : code || isCents ? ("money" as const) : undefined,
    currency: code?.length === 3 ? currencyOf(code.toUpperCase()) : undefined,
    measure: code || isCents || isPercent ? undefined : measure,
    isLoose:
      spelling !== undefined &&
      (spelling.length === 1 || spelling !== own.at(-1) || /^(?:min|day|week|month|year|night|hour)$/.test(spelling)),
    isLabel: /^(?:id|number|code|zip|phone|last|timestamp)$/.test(words.at(-1) ?? "") || isPartOfDate,
    isCount: words.some((word) => COUNT.test(word)),
    scale: isCents ? 0.01 : scaled ? scaleOf(scaled) : 1,
  };
});

const HEADING =
  /(?:(?:in|\be[nm])\s*|[($€£] ?)(thousands|millions?|billions?|miles(?= de)|millones|milhares|milhões|bilhões)|[$€£] ?(m|bn)\b|[$€£'’] ?(000)s?\b/gi;

const scalesIn = sharingPrompts((text) => [
  ...new Set(matchesOf(HEADING, text).map(([, word, short]) => scaleOf(word ?? short ?? "k"))),
]);

/** What a number with no scale of its own may have to be multiplied by, as its record or a heading says. */
export function scalesOf({ origin, implied }: Quantity): number[] {
  if (!origin) return [];
  origin.scales ??= scalesIn(origin.exhibit.text, origin);
  return implied ? [implied, ...origin.scales] : origin.scales;
}

/** The nearest value of a key such as `unit` or `currency`, in the record or one that holds it. */
function noted({ field }: Fact, key: string, otherKey: string): string | undefined {
  for (let holder = field.parent; holder; holder = holder.parent) {
    const note = isObject(holder.value) && (asString(holder.value[key]) ?? asString(holder.value[otherKey]));
    if (typeof note === "string") return note;
  }
  return undefined;
}

const REACH = 32;
const numbersIn = remembered((text) => findNumbers(text));

function writtenIn(text: string, { start, end, size, slot }: Fact): Quantity {
  const from = Math.max(slot?.start ?? 0, start - REACH);
  const figure = numbersIn(text.slice(from, slot?.end ?? end + REACH)).find(
    (one) => from + one.start < end && from + one.end > start,
  );
  // Text from a PDF may join an amount to its label: `Totalassets9,674`.
  const isAmount = !figure && /^\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(text.slice(start, end));
  if (!figure) return quantity(size, { isLabel: !isAmount, isBare: isAmount });
  const { unit, currency, measure, scale } = figure;
  const after = text.slice(from + figure.end, from + figure.end + 2);
  // Accounts put a negative amount in brackets.
  const isNegative = figure.value < 0 || (after.startsWith(")") && /\([$€£ ]*$/.test(text.slice(from, start)));
  const isBare = slot !== undefined || !/^(?: ?[a-z]|[.,])/.test(after);
  const value = scale === 1 ? size : Number((size * scale).toPrecision(15));
  return quantity(isNegative ? -value : value, { unit, currency, measure, scale, isBare, isLabel: !figure.claim });
}

/** A number with its unit and scale: those written beside it, or else those of its key, its record or a heading. */
export function quantityOf(fact: Fact): Quantity {
  fact.quantity ??= readQuantity(fact);
  return fact.quantity;
}

function readQuantity(fact: Fact): Quantity {
  const { value } = fact.field;
  const own: Quantity = typeof value === "string" ? writtenIn(value, fact) : quantity(Number(value), { isBare: true });
  const key = meaningOf(fact.slot?.key ?? "");
  const isOpen = own.unit === "plain" && !own.measure;
  const code = noted(fact, "currency", "currency_code");
  const stated = isOpen && !key.measure ? measureOf(noted(fact, "unit", "units")?.toLowerCase() ?? "") : undefined;
  const scale = own.scale === 1 ? (key.scale ?? 1) : 1;
  // Payment services give whole amounts in cents, beside a currency code.
  const mayBeCents = code && Number.isInteger(value) && code === code.toLowerCase();
  return quantity(own.value * scale, {
    scale: own.scale * scale,
    unit: isOpen ? (key.unit ?? "plain") : own.unit,
    currency: own.currency ?? key.currency ?? (code && currencyOf(code.toUpperCase())),
    measure: isOpen ? (key.measure ?? stated) : own.measure,
    isLoose: isOpen && (key.isLoose || stated !== undefined),
    isBare: own.isBare,
    isLabel: own.isLabel || key.isLabel,
    isCount: isOpen && key.isCount && Number.isInteger(value),
    origin: own.scale * scale === 1 ? fact.origin : undefined,
    // The `m` of "1.3m jobs" is a million.
    implied: mayBeCents ? 0.01 : own.measure?.name === "m" ? 1e6 : undefined,
  });
}
