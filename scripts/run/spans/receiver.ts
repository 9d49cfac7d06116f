import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { unzipSync } from "node:zlib";
import type { TelemetryRecord } from "../../../core/readers/spans/record.js";
import { unpack } from "../../../core/readers/spans/unpack.js";
import { DOCUMENT_LIMIT } from "../../input/limits.js";

const ROUTE = /^(?:\/([\w-]+))?\/v1\/(traces|logs|metrics)\/?(?:\?|$)/;
const isJson = (request: IncomingMessage) => /json/i.test(request.headers["content-type"] ?? "");

export interface Receiver {
  url: string;
  /** How many requests could not be used. */
  rejected: number;
  close(): void;
}

async function recordsIn(request: IncomingMessage, signal: string): Promise<TelemetryRecord[]> {
  const sent = await buffer(request);
  if (signal === "metrics") return [];
  const packed = /gzip|deflate/i.test(request.headers["content-encoding"] ?? "");
  const body = packed ? unzipSync(sent, { maxOutputLength: DOCUMENT_LIMIT }) : sent;
  const value = isJson(request) ? JSON.parse(String(body)) : (await import("./protobuf.js")).decodeExport(signal, body);
  return unpack(value, () => {});
}

/** An OTLP/HTTP receiver on loopback. An endpoint may end in a session's id, which is passed on with its records. */
export async function startReceiver(
  port: number,
  onRecords: (records: TelemetryRecord[], sessionId?: string) => void,
): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    const [, sessionId, signal] = ROUTE.exec(request.url ?? "") ?? [];
    const reject = (status: number) => {
      if (request.method === "POST") receiver.rejected++;
      response.writeHead(status).end();
    };
    if (signal === undefined || request.method !== "POST") return reject(404);
    const records = await recordsIn(request, signal).catch(() => undefined);
    if (!records) return reject(400);
    onRecords(records, sessionId);
    // The empty response message, in the encoding of the request.
    if (isJson(request)) response.writeHead(200, { "content-type": "application/json" }).end("{}");
    else response.writeHead(200, { "content-type": "application/x-protobuf" }).end();
  });
  // An exporter that finds its kept connection closed may drop the batch.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, "127.0.0.1"), "listening");
  const receiver: Receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    rejected: 0,
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}

/** The standard variables that make an OpenTelemetry SDK send everything to `endpoint`, and promptly. */
export function exporterEnv(endpoint: string, inherited = process.env): NodeJS.ProcessEnv {
  const protocol = inherited.OTEL_EXPORTER_OTLP_PROTOCOL === "http/json" ? "http/json" : "http/protobuf";
  return {
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_PROTOCOL: protocol,
    // A signal's own variables outrank the general ones, and the shell's may name a production collector.
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${endpoint}/v1/traces`,
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: protocol,
    OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: `${endpoint}/v1/logs`,
    OTEL_EXPORTER_OTLP_LOGS_PROTOCOL: protocol,
    OTEL_TRACES_EXPORTER: "otlp",
    OTEL_LOGS_EXPORTER: "otlp",
    OTEL_METRICS_EXPORTER: "none",
    OTEL_TRACES_SAMPLER: "always_on",
    OTEL_BSP_SCHEDULE_DELAY: "100",
    OTEL_BLRP_SCHEDULE_DELAY: "100",
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT:
      inherited.OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT ??
      (inherited.OTEL_SEMCONV_STABILITY_OPT_IN?.includes("gen_ai_latest") ? "SPAN_ONLY" : "true"),
  };
}
