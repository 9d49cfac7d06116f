import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { unzipSync } from "node:zlib";
import type { TelemetryRecord } from "../../../core/readers/spans/record.js";
import { unpack } from "../../../core/readers/spans/unpack.js";
import { UNPLACED } from "../../../core/readers/spans/unplaced.js";
import { errorCodeOf } from "../../errors.js";
import { MIB } from "../../input/limits.js";

/** For one request, packed and unpacked. A Collector takes 20 MiB. */
const BODY_LIMIT = 32 * MIB;
/** For all the requests that are being read or are waiting for their turn. */
const IN_FLIGHT_LIMIT = 2 * BODY_LIMIT;
const ROUTE = /^(?:\/([\w-]+))?\/v1\/(traces|logs|metrics)\/?(?:\?|$)/;
const isJson = (request: IncomingMessage) => /json/i.test(request.headers["content-type"] ?? "");

const REFUSALS = {
  400: "its body, or a part of it, is not OTLP",
  404: "it is not a POST to /v1/traces or /v1/logs",
  413: `its body is over ${BODY_LIMIT / MIB} MiB`,
  // An exporter sends the batch again on this one, so nothing is lost.
  429: "too much is waiting",
};

class Refusal extends Error {
  constructor(readonly status: keyof typeof REFUSALS) {
    super(REFUSALS[status]);
  }
}

export interface Receiver {
  url: string;
  /** How many requests could not be used. */
  rejected: number;
  close(): void;
}

/** `sessionId` is set if the endpoint ended in one. The exporter is answered once the handler is done. */
type OnRecords = (records: TelemetryRecord[], sessionId: string | undefined, bytes: number) => void | Promise<void>;

async function recordsIn(request: IncomingMessage, signal: string, sent: Buffer) {
  try {
    const packed = /gzip|deflate/i.test(request.headers["content-encoding"] ?? "");
    const body = packed ? unzipSync(sent, { maxOutputLength: BODY_LIMIT }) : sent;
    const value = isJson(request)
      ? JSON.parse(String(body))
      : (await import("./protobuf.js")).decodeExport(signal, body);
    const skipped = new Set<string>();
    const records = unpack(value, (reason) => skipped.add(reason));
    return { records, bytes: body.length, isWhole: !skipped.has(UNPLACED) };
  } catch (error) {
    throw new Refusal(errorCodeOf(error) === "ERR_BUFFER_TOO_LARGE" ? 413 : 400);
  }
}

/** An OTLP/HTTP receiver on loopback. */
export async function startReceiver(
  port: number,
  onRecords: OnRecords,
  onRejected: (reason: string) => void = () => {},
): Promise<Receiver> {
  let inFlight = 0;

  async function receive(request: IncomingMessage): Promise<void> {
    const [, sessionId, signal] = ROUTE.exec(request.url ?? "") ?? [];
    if (signal === undefined || request.method !== "POST") throw new Refusal(404);
    const chunks: Buffer[] = [];
    let size = 0;
    try {
      for await (const chunk of request.iterator({ destroyOnReturn: false })) {
        size += chunk.length;
        inFlight += chunk.length;
        if (size > BODY_LIMIT) throw new Refusal(413);
        if (inFlight > IN_FLIGHT_LIMIT) throw new Refusal(429);
        chunks.push(chunk);
      }
      if (signal === "metrics") return;
      const { records, bytes, isWhole } = await recordsIn(request, signal, Buffer.concat(chunks.splice(0)));
      await onRecords(records, sessionId, bytes);
      // What could be read is kept, and the run must not pass on that alone.
      if (!isWhole) throw new Refusal(400);
    } finally {
      inFlight -= size;
    }
  }

  const server = createServer(async (request, response) => {
    try {
      await receive(request);
      // The empty response message, in the encoding of the request.
      if (isJson(request)) response.writeHead(200, { "content-type": "application/json" }).end("{}");
      else response.writeHead(200, { "content-type": "application/x-protobuf" }).end();
    } catch (error) {
      const { status, message } = error instanceof Refusal ? error : new Refusal(400);
      if (request.method === "POST" && status !== 429) {
        receiver.rejected++;
        onRejected(message);
      }
      // The rest of the body is discarded as it comes: a client that is still sending would miss the answer.
      request.resume();
      response.writeHead(status).end();
    }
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
