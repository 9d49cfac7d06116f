import type { Session } from "../../session/session.js";
import type { JsonObject } from "../../values/json.js";
import type { Skip, TelemetryRecord } from "../spans/record.js";

/** A session, with the records that it was read from if it came from spans. */
export interface LoadedSession {
  session: Session;
  records?: readonly TelemetryRecord[];
}

/** A JSON shape that holds one whole session, unlike spans, which are gathered from anywhere. */
export interface SessionFormat {
  recognises(value: JsonObject): boolean;
  /** `fallbackId` serves when the value has no id. Throws `FormatError` if the value is malformed. */
  read(value: JsonObject, context: { fallbackId: string; skip: Skip }): LoadedSession;
}

/** The message names the place inside the value and the cause; the reader adds the file and line. */
export class FormatError extends Error {
  override readonly name = "FormatError";
}

/** From a schema's issues, which name places and never quote values. */
export function formatErrorOf(issues: readonly { path: PropertyKey[]; message: string }[]): FormatError {
  const causes = issues.slice(0, 3).map(({ path, message }) => `${path.join(".")}: ${message}`);
  return new FormatError(causes.join("; "));
}
