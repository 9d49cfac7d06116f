import { type Holder, nameOf, type Place, walk } from "../evidence/walk.js";
import type { ToolCall } from "../session/session.js";
import { asArray, asString, isObject } from "../values/json.js";

const COLUMNS =
  /^(?:columns?(?:_?(?:names|metadata|info))?|cols|headers?|fields|schema|description|colunas|columnas)$/i;
const SELECT = /\bselect\s+(?:distinct\s+|top \d+\s+)?([^;]{1,2000}?)\s+from\b/i;
/** OTLP writes an attribute as {key, value: {stringValue}}, and forms and database drivers do the like. */
export const WRAPPER = /^(?:[Vv]alues?|(?:string|int|long|double|array)Value|VarCharValue|[SN])$/;
/** A key that leaves it to its record to say which number this is: `{type: "passport", number}`, `bank: {account}`. */
export const SOME_NUMBER =
  /^(?:(?:doc(?:ument)?|id)_?)?(?:number|num|nro|numero)(?:_?documento)?$|^(?:documento?|account|cuenta|conta)$/i;
const KIND_KEY = /(?:type|kind)$|^tipo/i;
const DATA_TYPE = /^(?:str(?:ing)?|text|number|int(?:eger)?|(?:var)?char|object|plain|literal)$/i;
const LONGEST_LABEL = 80;

/** The label of a record that holds one value, as in `{"name": "ssn", "value": …}`. */
export function ownLabelOf(record: object): string | undefined {
  const labels = ["key", "Key", "name", "Name", "label", "field", "type"].map((key) =>
    asString(Reflect.get(record, key)),
  );
  return labels.find((label) => label !== undefined && label.length < LONGEST_LABEL && !DATA_TYPE.test(label));
}

/** The kind of record that a member says it is. */
export function kindOf(record: object): string | undefined {
  const kinds = Object.entries(record).flatMap(([key, value]) => (KIND_KEY.test(key) ? (asString(value) ?? []) : []));
  return kinds.find((kind) => kind.length < LONGEST_LABEL);
}

function selectedBy(call: ToolCall | undefined): string[] {
  let list: string | undefined;
  walk(call?.arguments, (value) => {
    if (typeof value === "string") list ??= SELECT.exec(value)?.[1];
  });
  const columns = list?.replace(/\([^()]*\)/g, "").split(",") ?? [];
  return columns.map((column) => /(\w+)\W*$/.exec(column)?.[1] ?? "");
}

function namesIn(list: unknown): string[] {
  const nameOfColumn = (column: unknown) =>
    isObject(column) ? (column.name ?? column.Name) : (asArray(column)[0] ?? column);
  return asArray(list).map((column) => asString(nameOfColumn(column)) ?? "");
}

/** The names of a table's columns: from beside its rows, else from the query that asked for them, else its first row. */
function columnsOf(rows: Holder, call: ToolCall | undefined): string[] {
  const beside = Object.entries(isObject(rows.parent?.value) ? rows.parent.value : {});
  const listed = beside.find(([key, value]) => COLUMNS.test(key) && Array.isArray(value) && value !== rows.value);
  if (listed) return namesIn(listed[1]);
  const selected = selectedBy(call);
  return selected.some(Boolean) ? selected : namesIn(asArray(rows.value)[0]);
}

/** Names the values of one call's result or arguments, also those that stand in rows with no keys. */
export class FieldNames {
  private readonly call: ToolCall | undefined;
  private tables: Map<object, string[]> | undefined;

  /** `call` is given for a result. */
  constructor(call?: ToolCall) {
    this.call = call;
  }

  of(place: Place): string | undefined {
    const { key, parent } = place;
    if (!parent) return this.call && (selectedBy(this.call)[0] || undefined);
    if (typeof key === "string") return WRAPPER.test(key) ? (ownLabelOf(parent.value) ?? this.of(parent) ?? key) : key;
    const rows = parent.parent;
    if (key === undefined || !rows || !Array.isArray(rows.value)) return nameOf(place);
    this.tables ??= new Map();
    const columns = this.tables.get(rows.value) ?? columnsOf(rows, this.call);
    this.tables.set(rows.value, columns);
    const isHeading = columns[key] === Reflect.get(parent.value, key);
    return (isHeading ? undefined : columns[key]) || nameOf(place);
  }
}
