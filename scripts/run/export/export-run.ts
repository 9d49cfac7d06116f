import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import type { Report } from "../../../core/gate/report.js";
import { publicId } from "../../../core/gate/rows.js";
import { mask } from "../../../core/pii/mask.js";
import type { SavedSession } from "../../../core/readers/transcripts/saved-session.js";
import { messageOf } from "../../../core/text/format.js";
import { groupBy } from "../../../core/values/group.js";
import { withoutUndefined } from "../../../core/values/json.js";
import { type TextFreeSpan, textFreeSpans } from "./text-free.js";

type ReadableSpan = Parameters<OTLPTraceExporter["export"]>[0][number];
type Resource = ReadableSpan["resource"];

/** The SDK's own batch size. */
const BATCH_SPANS = 512;
const SCOPE = { name: "spanproof" };
const STATUS = { unset: 0, error: 2 };
const INTERNAL = 0;
const SAMPLED = 1;

const hrTime = (ms: number): [number, number] => [Math.floor(ms / 1000), Math.floor((ms % 1000) * 1e6)];

function resourceOf({ name, contractHash, lane }: Report): Resource {
  const attributes = {
    "service.name": name,
    "openinference.project.name": name,
    "spanproof.contract.hash": contractHash,
    "spanproof.lane": lane,
  };
  const resource: Resource = { attributes, merge: () => resource, getRawAttributes: () => Object.entries(attributes) };
  return resource;
}

// A tracer would give the spans new ids, and the report names them by the agent's.
function readable(span: TextFreeSpan, resource: Resource): ReadableSpan {
  const contextOf = (spanId: string) => ({ traceId: span.traceId, spanId, traceFlags: SAMPLED });
  return {
    name: span.name,
    kind: INTERNAL,
    spanContext: () => contextOf(span.spanId),
    parentSpanContext: span.parentSpanId === undefined ? undefined : contextOf(span.parentSpanId),
    startTime: hrTime(span.start),
    endTime: hrTime(span.end),
    duration: hrTime(span.end - span.start),
    status: { code: span.failed ? STATUS.error : STATUS.unset },
    attributes: withoutUndefined(span.attributes),
    links: [],
    events: [],
    ended: true,
    resource,
    instrumentationScope: SCOPE,
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}

export interface Destination {
  otlp: URL;
  /** A link to one trace, with `{traceId}` in it. Unless set, it is Phoenix's. */
  traceUrl?: string;
}

/** Sends a run's spans and scores to a collector, and links them in the report. A failure there decides nothing. */
export async function exportRun(sessions: readonly SavedSession[], report: Report, destination: Destination) {
  const { otlp, traceUrl = `${otlp.origin}/redirects/traces/{traceId}` } = destination;
  const rows = groupBy(report.results, (row) => row.sessionId);
  const resource = resourceOf(report);
  const spans = sessions.flatMap((session) => textFreeSpans(session, rows.get(publicId(session.id)) ?? []));
  const exporter = new OTLPTraceExporter({ url: String(otlp.pathname === "/" ? new URL("/v1/traces", otlp) : otlp) });
  try {
    for (let from = 0; from < spans.length; from += BATCH_SPANS) {
      const batch = spans.slice(from, from + BATCH_SPANS).map((span) => readable(span, resource));
      await new Promise<void>((resolve, reject) => {
        exporter.export(batch, ({ code, error }) => (code === 0 ? resolve() : reject(error ?? "it was refused")));
      });
    }
    report.links = sessions.flatMap(({ id, turns }) =>
      turns.map(({ traceId }) => ({
        sessionId: publicId(id),
        traceId,
        url: traceUrl.replaceAll("{traceId}", traceId),
      })),
    );
  } catch (error) {
    report.notices.push(mask(`the traces could not be exported to ${otlp.origin}: ${messageOf(error)}`));
  } finally {
    await exporter.shutdown();
  }
}
