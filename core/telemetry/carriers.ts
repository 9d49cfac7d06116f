import { asArray, isObject, type JsonObject } from "../json.js";
import type { Span } from "./spans.js";

export type Side = "input" | "output";

// "readacted" is how the OTel instrumentation of OpenAI Agents spells it.
const WITHHELD = /^(?:__REDACTED__|\[REDACTED\]|<redacted>|readacted)\s*$/i;
const INDEX = /^\d+$/;

/** The first of these keys that has a value, on the span or on its events. */
export function recorded(span: Span, ...keys: string[]): unknown {
  for (const key of keys) {
    let value = span.attributes[key];
    for (const { attributes, body } of value === undefined ? span.events : []) {
      value = attributes[key] ?? (isObject(body) ? body[key] : undefined) ?? value;
    }
    if (value !== undefined && value !== null && !isWithheld(value)) return value;
  }
  return undefined;
}

/** What instrumentations write in place of content that they were told to hide. */
export function isWithheld(value: unknown): boolean {
  return typeof value === "string" && value.length < 16 && WITHHELD.test(value);
}

/**
 * The `{role, content}` entries that AWS's OpenTelemetry distribution moved from the span into a log record.
 * It files them by role, so earlier assistant messages of the prompt are under `output` too.
 */
export function moved(span: Span, side: Side): JsonObject[] {
  const entries: JsonObject[] = [];
  for (const { body } of span.events) {
    const part = isObject(body) ? body[side] : undefined;
    for (const entry of isObject(part) ? asArray(part.messages) : []) {
      if (isObject(entry) && entry.content !== undefined && !isWithheld(entry.content)) entries.push(entry);
    }
  }
  return entries;
}

/** The moved text of an attribute such as `input.value`, which comes before the messages that repeat it. */
export function movedText(span: Span, side: Side): string | undefined {
  for (const { role, content } of moved(span, side)) {
    if (typeof content === "string" && role !== "system") return content;
  }
  return undefined;
}

/** The items that were flattened into `prefix.N.rest` keys, each as its own `{rest: value}`, in the order of N. */
export function flattened(attributes: JsonObject, prefix: string): JsonObject[] {
  const items = new Map<number, JsonObject>();
  for (const key in attributes) {
    if (!key.startsWith(prefix) || isWithheld(attributes[key])) continue;
    const dot = key.indexOf(".", prefix.length);
    const index = key.slice(prefix.length, dot < 0 ? undefined : dot);
    if (!INDEX.test(index)) continue;
    const item = items.get(Number(index)) ?? Object.create(null);
    item[dot < 0 ? "" : key.slice(dot + 1)] = attributes[key];
    items.set(Number(index), item);
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}
