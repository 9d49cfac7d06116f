import { asArray, asId, asString, isObject, type JsonObject, parseJson } from "../../values/json.js";
import type { Nanos, SpanEvent, TelemetryRecord } from "../spans/record.js";
import type { RawRecord } from "./envelope.js";
import {
  attributesOf,
  hexIdOf,
  instrumentationScopeOf,
  nanosOf,
  plainValue,
  spanKindOf,
  spanStatusOf,
} from "./values.js";

/** Attributes that name the session, most trusted first. */
const SESSION_KEYS = [
  "session.id",
  "gen_ai.conversation.id",
  "gcp.vertex.agent.session_id",
  "ai.telemetry.metadata.sessionId",
  "traceloop.association.properties.session_id",
  "traceloop.association.properties.thread_id",
  "langfuse.session.id",
  "langsmith.metadata.session_id",
  "langsmith.metadata.thread_id",
  "langsmith.metadata.conversation_id",
];

/** Exporters without structured bodies write the body as JSON text. An application's own JSON log stays text. */
const BODY_AS_TEXT = /^\s*\{\s*"(?:(?:in|out)put"\s*:\s*\{\s*"messages|gen_ai\.)/;

function bodyOf(body: unknown, name: string): unknown {
  const isStructure = typeof body === "string" && (name.startsWith("gen_ai.") || BODY_AS_TEXT.test(body));
  return (isStructure ? parseJson(body) : undefined) ?? body ?? undefined;
}

function eventOf(raw: JsonObject): SpanEvent {
  const attributes = attributesOf(raw.attributes ?? raw.fields);
  const name =
    asString(raw.name ?? raw.event_name ?? raw.eventName ?? attributes["event.name"] ?? attributes.event) ?? "";
  return {
    name,
    time: nanosOf(raw.timeUnixNano ?? raw.time_unix_nano ?? raw.timestamp ?? raw.time),
    attributes,
    body: bodyOf(raw.body, name),
  };
}

export class LazyRecord implements TelemetryRecord {
  readonly type: "span" | "log";
  readonly name: string;
  readonly startNanos: Nanos | undefined;
  readonly endNanos: Nanos | undefined;
  #raw: RawRecord;
  #attributes: JsonObject | undefined;
  #events: SpanEvent[] | undefined;

  constructor(
    readonly traceId: string,
    readonly spanId: string,
    raw: RawRecord,
  ) {
    this.type = raw.type;
    this.name = asString(raw.name) ?? "";
    this.startNanos = nanosOf(raw.start);
    this.endNanos = nanosOf(raw.end);
    this.#raw = raw;
  }

  get parentSpanId() {
    return hexIdOf(this.#raw.parentSpanId);
  }

  get sessionId() {
    for (const key of SESSION_KEYS) {
      const id = asId(this.attributes[key]);
      if (id !== undefined) return id;
    }
    return asId(this.#raw.sessionId) ?? asId(this.resource["session.id"]);
  }

  // Jaeger keeps the scope, the kind and the status among the tags.
  get scope() {
    if (this.#raw.scope) return instrumentationScopeOf(this.#raw.scope);
    const { attributes } = this;
    const name = attributes["otel.scope.name"] ?? attributes["otel.library.name"];
    return instrumentationScopeOf({ name, version: attributes["otel.scope.version"] });
  }

  get kind() {
    return spanKindOf(this.#raw.kind ?? this.attributes["span.kind"]);
  }

  get status() {
    if (this.#raw.status !== undefined) return spanStatusOf(this.#raw.status);
    const { error, "otel.status_code": code, "otel.status_description": message } = this.attributes;
    return spanStatusOf({ code: error === true || error === "true" ? "ERROR" : code, message });
  }

  get attributes() {
    this.#attributes ??= attributesOf(this.#raw.attributes);
    return this.#attributes;
  }

  get droppedAttributes() {
    return Number(this.#raw.droppedAttributes ?? this.attributes["otel.dropped_attributes_count"]) || 0;
  }

  get events() {
    const { name, end, body, typedBody, events, logs } = this.#raw;
    this.#events ??=
      this.type === "log"
        ? [eventOf({ name, time: end, attributes: this.attributes, body: typedBody ? plainValue(body) : body })]
        : [...asArray(events), ...asArray(logs)].filter(isObject).map(eventOf);
    return this.#events;
  }

  get resource() {
    const { resource } = this.#raw;
    return attributesOf(isObject(resource) ? (resource.attributes ?? resource.tags ?? resource) : undefined);
  }
}
