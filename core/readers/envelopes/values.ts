import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import type { Nanos, TelemetryRecord } from "../spans/record.js";

const HEX = /^(?:0x)?([\da-f]+)$/i;
const PLAIN_HEX = /^0*[1-9a-f][\da-f]*$/;
const BASE64_ID = /^(?:[\w+/-]{11}=|[\w+/-]{22}==)$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:?\d\d)?$/;
const KINDS = ["INTERNAL", "INTERNAL", "SERVER", "CLIENT", "PRODUCER", "CONSUMER"] as const;
const MAX_DEPTH = 64;

/** Lowercase hex from hex, `0x…` or base64; other ids stay as they are. An id of zeros means "none". */
export function hexIdOf(value: unknown): string | undefined {
  if (typeof value !== "string" || value === "") return undefined;
  if (PLAIN_HEX.test(value)) return value;
  const hex = BASE64_ID.test(value) ? base64ToHex(value) : HEX.exec(value)?.[1]?.toLowerCase();
  if (hex === undefined) return value;
  return PLAIN_HEX.test(hex) ? hex : undefined;
}

function base64ToHex(id: string): string {
  const bytes = atob(id.replaceAll("-", "+").replaceAll("_", "/"));
  return Array.from(bytes, (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join("");
}

/** From nanoseconds, ISO 8601 (UTC if it names no zone) or the JavaScript SDK's `[seconds, nanoseconds]`. */
export function nanosOf(value: unknown): Nanos | undefined {
  if (typeof value === "number") return value > 0 ? value : undefined;
  if (typeof value === "bigint") return nanosOf(String(value));
  if (Array.isArray(value)) {
    return value.every(Number.isInteger) ? nanosOf(`${value[0]}${String(value[1]).padStart(9, "0")}`) : undefined;
  }
  if (typeof value !== "string") return undefined;
  if (Number(value) > 0) return value;
  const [, day, time, fraction = "", zone = "Z"] = ISO_TIME.exec(value) ?? [];
  const seconds = day === undefined ? 0 : Date.parse(`${day}T${time}${zone}`) / 1000;
  return seconds > 0 ? `${seconds}${fraction.padEnd(9, "0").slice(0, 9)}` : undefined;
}

export function nanosOfMicros(micros: unknown): Nanos | undefined {
  return typeof micros === "number" ? `${Math.round(micros)}000` : undefined;
}

/** LangSmith writes its JSON as bytes. Bytes that are no text stay in base64. */
export function textOfBytes(base64: string): string {
  try {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return base64;
  }
}

/** The plain form of an OTLP `AnyValue`. */
export function plainValue(value: unknown, depth = 0): unknown {
  if (!isObject(value)) return value;
  const scalar = value.stringValue ?? value.boolValue ?? value.string_value ?? value.bool_value;
  if (scalar !== undefined) return scalar;
  const bytes = asString(value.bytesValue ?? value.bytes_value);
  if (bytes !== undefined) return textOfBytes(bytes);
  const number = value.intValue ?? value.doubleValue ?? value.int_value ?? value.double_value;
  if (number !== undefined) return typeof number === "string" ? Number(number) : number;
  if (depth > MAX_DEPTH) return undefined;
  const list = value.arrayValue ?? value.array_value;
  if (isObject(list)) return asArray(list.values).map((item) => plainValue(item, depth + 1));
  const map = value.kvlistValue ?? value.kvlist_value;
  return isObject(map) ? attributesOf(asArray(map.values), depth + 1) : undefined;
}

/** From a plain object, or from the `[{key, value}]` of OTLP and Jaeger. */
export function attributesOf(value: unknown, depth = 0): JsonObject {
  if (isObject(value)) return value;
  const attributes: JsonObject = {};
  for (const entry of asArray(value)) {
    if (isObject(entry) && typeof entry.key === "string" && entry.key !== "__proto__") {
      attributes[entry.key] = plainValue(entry.value, depth);
    }
  }
  return attributes;
}

/** From OTLP's number, `SPAN_KIND_SERVER`, `SpanKind.SERVER` or `server`. */
export function spanKindOf(value: unknown): TelemetryRecord["kind"] {
  const name = asString(value)?.toUpperCase();
  return (typeof value === "number" ? KINDS[value] : KINDS.find((kind) => name?.endsWith(kind))) ?? "INTERNAL";
}

export function spanStatusOf(value: unknown): TelemetryRecord["status"] {
  const given = isObject(value) ? (value.code ?? value.status_code ?? value.statusCode) : value;
  const name = typeof given === "number" ? String(given) : (asString(given)?.toUpperCase() ?? "");
  if (name !== "2" && !name.endsWith("ERROR")) return { code: name === "1" || name.endsWith("OK") ? "OK" : "UNSET" };
  const message = isObject(value) ? asString(value.message ?? value.description) : undefined;
  return message ? { code: "ERROR", message } : { code: "ERROR" };
}

export function instrumentationScopeOf(value: unknown): TelemetryRecord["scope"] {
  if (!isObject(value) || typeof value.name !== "string" || value.name === "") return undefined;
  const version = asString(value.version);
  return version ? { name: value.name, version } : { name: value.name };
}
