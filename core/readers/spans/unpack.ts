import { isObject } from "../../values/json.js";
import { cloudWatch } from "../envelopes/cloudwatch.js";
import type { Contents, Envelope } from "../envelopes/envelope.js";
import { jaeger } from "../envelopes/jaeger.js";
import { jsSdk } from "../envelopes/js-sdk.js";
import { langfuseExport } from "../envelopes/langfuse.js";
import { LazyRecord } from "../envelopes/lazy-record.js";
import { logExport } from "../envelopes/log-export.js";
import { logsInsights } from "../envelopes/logs-insights.js";
import { otlp } from "../envelopes/otlp.js";
import { pythonSdk } from "../envelopes/python-sdk.js";
import { snakeCaseSpans } from "../envelopes/snake-case.js";
import { hexIdOf } from "../envelopes/values.js";
import { wrapper } from "../envelopes/wrapper.js";
import type { Skip, TelemetryRecord } from "./record.js";
import { mayWrapSpans, UNPLACED } from "./unplaced.js";

/** Records come before wrappers, because a span has `events` and `logs` of its own. */
const ENVELOPES: readonly Envelope[] = [
  cloudWatch,
  snakeCaseSpans,
  pythonSdk,
  otlp,
  jaeger,
  langfuseExport,
  jsSdk,
  logsInsights,
  wrapper,
  logExport,
];

/** The spans and log records in any parsed JSON value, in file order. Never throws, and decodes no content. */
export function unpack(value: unknown, skip: Skip): TelemetryRecord[] {
  const records: TelemetryRecord[] = [];
  // A stack and not recursion, so that no nesting can overflow.
  const pending = [{ items: [value].values(), sessionId: undefined as unknown }];
  const contents: Contents = {
    skip: (reason, left) => skip(mayWrapSpans(left) ? UNPLACED : reason),
    nested(inner, sessionId) {
      const items: unknown[] = Array.isArray(inner) ? inner : [inner];
      pending.push({ items: items.values(), sessionId: sessionId ?? pending.at(-1)?.sessionId });
    },
    record(raw) {
      const traceId = hexIdOf(raw.traceId);
      const spanId = hexIdOf(raw.spanId);
      raw.sessionId ??= pending.at(-1)?.sessionId;
      if (traceId !== undefined && spanId !== undefined) records.push(new LazyRecord(traceId, spanId, raw));
      else contents.skip(raw.type === "log" ? "from application logs" : "without a trace id or a span id", raw);
    },
  };
  for (let top = pending.at(-1); top; top = pending.at(-1)) {
    const { done, value: item } = top.items.next();
    if (done) pending.pop();
    else if (Array.isArray(item)) contents.nested(item);
    else if (!isObject(item)) contents.skip("with no JSON object", item);
    else if (!ENVELOPES.some((open) => open(item, contents))) contents.skip("in no known span or log format", item);
  }
  return records;
}
