import { currencyOf } from "../../core/figures/affixes.js";
import { isObject, type JsonObject, parseJson } from "../../core/values/json.js";
import type { Fact, Field, Origin, Row } from "./facts.js";
import type { FactIndex } from "./ledger.js";
import { addFigure, noteScales, numberOfCell, readTable } from "./read-table.js";
import { readText } from "./read-text.js";
import { NO_AMOUNT } from "./vocabulary.js";
import { isTicker, isYear, termOf } from "./words.js";

const DEEPEST = 32;
const IDENTIFIES = /(?:^|[\s_-])(?:id|sku|symbol|ticker|name|title|city|location|product|item)$|[a-z](?:Id|Name)$/i;
const NO_NAME = /currency|units?$|url$|^(?:status|role|message)$/i;
/** A `type` such as `checking` tells records apart. These only tell how one is laid out. */
const NO_KIND = /^(?:text|json|object|list|result|response|success|error)$/;
const PRODUCTS = /^(?:(?:line_?|order_?)?items?|products?|productos?|produtos?|art[ií]culos?|itens)$/i;
const PERCENT = termOf("percent");
const MONEY = new Set(["price", "balance", "subtotal"].map(termOf));
const COUNT = new Set(["quantity", "count"].map(termOf));
const CHANGE = new Set(["change", "return", "pnl", "profit"].map(termOf));
const KEY_SCALES = new Map(Object.entries({ k: 1e3, m: 1e6, mm: 1e6, mn: 1e6, b: 1e9, bn: 1e9, cent: 0.01 }));

interface Place {
  parent?: Row;
  siblings?: Row[];
  /** The key that holds the value. */
  key: string;
  /** The key is the value's name. */
  named?: boolean;
  depth: number;
  currency?: string;
}

/** Reads a decoded result or a call's arguments: each object is a row, named by its text values and its key. */
export class JsonReader {
  constructor(private readonly ledger: FactIndex) {}

  read(origin: Origin, value: unknown, parent?: Row): void {
    this.value(origin, value, { parent, key: "", depth: 0 });
  }

  private value(origin: Origin, value: unknown, place: Place): void {
    if (place.depth > DEEPEST) origin.isCut = true;
    else if (isObject(value)) this.object(origin, value, place);
    else if (Array.isArray(value)) this.list(origin, value, place);
    else this.scalar(this.ledger.row(origin, [], place.parent), place.key, value, place);
  }

  private list(origin: Origin, items: unknown[], place: Place): void {
    const { ledger } = this;
    const row = ledger.row(origin, [], place.parent);
    const size = { value: items.length, written: `${items.length} items`, unit: "count", form: "cell" } as const;
    ledger.add({ ...size, row, field: ledger.keyed(place.key), incidental: true });
    const isLine = (item: unknown) => Array.isArray(item) && item.every((cell) => !cell || typeof cell !== "object");
    if (items.length > 0 && items.every(isLine)) {
      const grid = (items as unknown[][]).map((cells) => cells.map((cell) => String(cell ?? "")));
      readTable(ledger, origin, grid, place.parent);
      return;
    }
    const inside = { ...place, named: false, siblings: [], depth: place.depth + 1 };
    for (const item of items) {
      if (typeof item === "object") this.value(origin, item, inside);
      else this.scalar(row, place.key, item, inside);
    }
  }

  private object(origin: Origin, object: JsonObject, place: Place): void {
    const entries = Object.entries(object);
    const names = namesOf(entries);
    // An object with no name of its own, such as `prices: {economy, business}`, qualifies its keys.
    const qualifier =
      names.length === 0 && !place.siblings && !/^(?:data|result|output)$/.test(place.key) ? place.key : "";
    const keyNames = place.named || isTicker(place.key) ? [place.key] : [];
    const row = this.ledger.row(origin, [...keyNames, ...names], place.parent, place.siblings);
    row.isProduct = PRODUCTS.test(place.key);
    const code = entries.find(([key]) => /^currency(?:_?code)?$/i.test(key))?.[1];
    const currency = typeof code === "string" && code.length === 3 ? currencyOf(code.toUpperCase()) : place.currency;
    // Stripe and its imitators write the currency in lower case and amounts in cents.
    if (typeof code === "string" && /^[a-z]{3}$/.test(code)) origin.scales.add(0.01);
    const prefix = sharedPrefix(entries);
    const children = entries.filter(([, value]) => isObject(value));
    const siblings = isMap(children) ? [] : undefined;
    const headings = entries.find(
      ([key, value]) => /^(?:columns|headers?|fields)$/i.test(key) && Array.isArray(value),
    )?.[1];
    for (const [key, value] of entries) {
      const inside = { parent: row, key, depth: place.depth + 1, currency };
      if (isObject(value)) this.value(origin, value, { ...inside, siblings, named: siblings !== undefined });
      else if (Array.isArray(value))
        this.value(origin, headings && Array.isArray(value[0]) ? [headings, ...value] : value, inside);
      else if (!NO_AMOUNT.test(key)) this.scalar(row, key.slice(prefix), value, inside, qualifier);
    }
    separatePercentages(row);
  }

  private scalar(row: Row, key: string, value: unknown, place: Place, qualifier = ""): void {
    const { ledger } = this;
    if (typeof value !== "string" && (typeof value !== "number" || !Number.isFinite(value))) return;
    const figure = typeof value === "string" ? numberOfCell(value) : undefined;
    if (typeof value === "string" && !figure) {
      const nested = /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
      if (nested) this.value(row.origin, nested, { ...place, parent: row, depth: place.depth + 1 });
      else if (/[\d ]/.test(value) || /^[mbt]\w+s$/.test(value)) readText(ledger, row.origin, value, row);
      return;
    }
    const field = ledger.keyed(key, qualifier);
    const keyScale = KEY_SCALES.get(field.terms.at(-1) ?? "");
    if (keyScale) row.origin.scales.add(keyScale);
    if (/illion|housand/.test(key)) noteScales(row.origin, key.replace(/_|(?=[A-Z])/g, " "));
    const unit = figure && figure.unit !== "plain" ? figure.unit : unitOf(field);
    const directed = figure?.signed || field.terms.some((term) => CHANGE.has(term));
    const currency = figure?.currency ?? place.currency;
    const fact = { row, field, written: String(value), form: "cell", unit, currency, directed } as const;
    if (figure) addFigure(ledger, figure, fact);
    else ledger.add({ ...fact, value: Number(value) });
  }
}

/** The text values that can name a record, those under keys such as `id` and `name` first. */
export function namesOf(entries: [string, unknown][]): string[] {
  const [first, rest]: [string[], string[]] = [[], []];
  for (const [key, value] of entries) {
    if (typeof value === "number" && NO_AMOUNT.test(key) && value >= 1000) first.push(String(value));
    if (typeof value !== "string" || value.length > 100 || NO_NAME.test(key) || NO_KIND.test(value)) continue;
    if (NO_AMOUNT.test(key) ? !/^\d{1,3}$/.test(value) : isYear(value) || !numberOfCell(value)) {
      if (!/^\d{4}-\d\d-\d\d[T ]/.test(value)) (IDENTIFIES.test(key) ? first : rest).push(value);
    }
  }
  return [...first, ...rest];
}

function unitOf({ terms }: Field): Fact["unit"] {
  if (terms.includes(PERCENT)) return "percent";
  const last = terms.at(-1) ?? "";
  return MONEY.has(last) ? "money" : COUNT.has(last) ? "count" : "plain";
}

/** Beside `change_percent`, `change` is no percentage. */
function separatePercentages(row: Row): void {
  const percentages = row.facts.filter((fact) => fact.unit === "percent");
  const twins = new Set(percentages.map(({ field }) => field.terms.filter((term) => term !== PERCENT).join()));
  if (twins.size === 0) return;
  for (const fact of row.facts) if (fact.unit === "plain" && twins.has(fact.field.terms.join())) fact.unit = "money";
}

/** The length of a first word that every key has, as in `order_id`, `order_total`, `order_tax`. */
function sharedPrefix(entries: [string, unknown][]): number {
  const prefix = /^[a-zà-ÿ]+[_.-]/i.exec(entries[0]?.[0] ?? "")?.[0] ?? "";
  const shared = entries.every(([key]) => key.startsWith(prefix));
  return shared && entries.some(([, value]) => typeof value === "string") ? prefix.length : 0;
}

/** Objects with the same keys map names to records, unless they are plain groups such as `prices` and `seats`. */
function isMap(children: [string, unknown][]): boolean {
  const [first, second] = children.slice(0, 2).map(([, child]) => Object.entries(child as JsonObject));
  if (!first || !second || first[0]?.[0] !== second[0]?.[0]) return false;
  return /^[A-ZÀ-Ý]|\d/.test(children[0]?.[0] ?? "") || first.some(([, value]) => typeof value !== "number");
}
