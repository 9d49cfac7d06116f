import { asArray, isObject, type JsonObject } from "../../values/json.js";
import type { SpanEvent } from "./record.js";
import type { Span } from "./spans.js";

export type Side = "input" | "output";

// "<elided>" is ADK's, and "readacted" is how the OTel instrumentation of OpenAI Agents spells it.
const WITHHELD = /^(?:__REDACTED__|\[REDACTED\]|<redacted>|<elided>|readacted)\s*$/i;
const INDEX = /^\d+$/;
const FIRST_PROMPT = /^(?:gen_ai\.prompt|llm\.input_messages)\.0\./;
const LATER_PROMPT = /^(?:gen_ai\.prompt|llm\.input_messages)\.[1-9]/;
const NONE: readonly never[] = [];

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

function entriesIn({ body }: SpanEvent, side: Side): readonly unknown[] {
  const part = isObject(body) ? body[side] : undefined;
  return isObject(part) ? asArray(part.messages) : NONE;
}

/**
 * The `{role, content}` entries that AWS's OpenTelemetry distribution moved from the span into its newest log record.
 * It files them by role, so earlier assistant messages of the prompt are under `output` too.
 */
export function moved({ events }: Span, side: Side): readonly JsonObject[] {
  const newest = events.findLast((event) => entriesIn(event, side).length > 0);
  if (!newest) return NONE;
  return entriesIn(newest, side).filter(
    (entry): entry is JsonObject => isObject(entry) && entry.content !== undefined && !isWithheld(entry.content),
  );
}

/** AgentCore can merge the log records of several exchanges into one span. Gives the span as each earlier one left it. */
export function earlierExchanges(span: Span): Span[] {
  const { spanId, parentSpanId, name, start, end, logsOnly, attributes, record } = span;
  const earlier = span.events.filter((event) => entriesIn(event, "output").length > 0).slice(0, -1);
  return earlier.map((log) => ({
    spanId,
    parentSpanId,
    name,
    start,
    end,
    logsOnly,
    attributes,
    record,
    events: [log],
  }));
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
  let items: Map<number, JsonObject> | undefined;
  for (const key in attributes) {
    if (!key.startsWith(prefix) || isWithheld(attributes[key])) continue;
    const dot = key.indexOf(".", prefix.length);
    const index = key.slice(prefix.length, dot < 0 ? undefined : dot);
    if (!INDEX.test(index)) continue;
    items ??= new Map();
    const item = items.get(Number(index)) ?? Object.create(null);
    item[dot < 0 ? "" : key.slice(dot + 1)] = attributes[key];
    items.set(Number(index), item);
  }
  return items ? [...items].sort((a, b) => a[0] - b[0]).map((entry) => entry[1]) : [];
}

/**
 * Flattened messages, or none if the limit on a span's attributes may have taken the ones that matter. Python drops the
 * oldest attributes, which leaves a prompt its end. The other SDKs drop the newest.
 */
export function flattenedMessages({ attributes, record }: Span, prefix: string, side: Side): JsonObject[] {
  const items = flattened(attributes, prefix);
  if (items.length === 0 || record.droppedAttributes === 0) return items;
  const keys = Object.keys(attributes).filter((key) => key !== "session.id");
  const hasFirst = keys.some((key) => key.startsWith(`${prefix}0.`));
  const lostOldest = keys.some((key) => LATER_PROMPT.test(key)) && !keys.some((key) => FIRST_PROMPT.test(key));
  if (side === "input") return hasFirst ? [] : items;
  return !lostOldest && keys.at(-1)?.startsWith(prefix) ? [] : items;
}
