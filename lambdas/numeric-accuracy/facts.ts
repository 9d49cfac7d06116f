import type { Unit } from "../../core/figures/figure.js";
import type { ToolCall } from "../../core/session/session.js";

/** One piece of evidence: a result, a message or a document. */
export interface Origin {
  kind: "result" | "arguments" | "source" | "user" | "system" | "answer";
  call?: ToolCall;
  spanId?: string;
  turn: number;
  /** Rises through the session. */
  order: number;
  /** What its bare numbers may be multiplied by, from notes such as "in thousands". */
  scales: Set<number>;
  rows: Row[];
  /** A part of it lies too deep to be read. */
  isCut?: boolean;
}

/** What an entity is called: a text value of a record, a key of a map or the label of a table's row. */
export interface Name {
  written: string;
  stems: string[];
  /** The rows that carry it, and those nested in them. */
  rows: Row[];
}

/** The numbers about one entity: an object, a table's row or a sentence. */
export interface Row {
  origin: Origin;
  parent?: Row;
  /** Its own names and those of the rows around it. */
  names: Name[];
  /** The name that best tells it from others. */
  label?: Name;
  /** It is an entry under a key such as `products`, so its name is no person's. */
  isProduct?: boolean;
  facts: Fact[];
  /** The rows of its list or table, itself included. */
  siblings?: Row[];
  /** The stems of its label or sentence, by which a question finds it. */
  topic: string[];
}

/** A key, a column's heading or the words beside a number. */
export interface Field {
  key: string;
  terms: string[];
  /** The terms that an answer must use to mean this field. */
  required: string[];
  /** The year in a column's heading, or 0 for a field such as `previous_close`. */
  period?: number;
  facts: Fact[];
}

export interface Fact {
  value: number;
  written: string;
  row: Row;
  field: Field;
  /** `count` is neither money nor a percentage. */
  unit: Unit | "count";
  currency?: string;
  duration?: string;
  /** `cell` has a key or a heading, `note` is in a tool's short text, and `prose` in anything longer. */
  form: "cell" | "note" | "prose";
  /** For a number in a sentence, the words that say what it is about. */
  passage?: string;
  /** Its scale was written beside it, so no other applies. */
  scaled?: boolean;
  /** Its sign is meant: it is a change, or was written with a sign or a direction. */
  directed?: boolean;
  /** It can support a figure and never contradicts one, like the length of a list. */
  incidental?: boolean;
  /** The user stated it as true. */
  asserted?: boolean;
  /** Each holds the newest fact about the same entity and field. */
  slots?: { newest: Fact }[];
}
