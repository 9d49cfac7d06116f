import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { quote } from "../../core/pii/mask.js";
import type { EvalRequest } from "../../core/readers/agenteye/protocol.js";
import { CannotEvaluate } from "../../core/session/gaps.js";
import { asNumber, asString, isObject, type JsonObject, parseJson } from "../../core/values/json.js";
import { secretReader } from "../runtime/secret.js";
import type { Settings } from "./index.js";

// The figures of AgentEye's own caller.
const BACKOFF = { retries: 4, factor: 2, minTimeout: 2000, maxTimeout: 1_800_000 };
const POLL_SECONDS = { fallback: 10, min: 1, max: 3600 };
const CONFIG_REFRESH_MS = 300_000;

const failure = (code: string, message: string) => new CannotEvaluate({ code, message });
const violation = (what: string) => failure("REMOTE_PROTOCOL", `the evaluator service broke the protocol: ${what}`);

/** The wait before a poll: the reply's own figure, else the service's default, else ours. */
export function pollSeconds(fromReply: number | undefined, fromConfig: number | undefined): number {
  return Math.min(POLL_SECONDS.max, Math.max(POLL_SECONDS.min, fromReply ?? fromConfig ?? POLL_SECONDS.fallback));
}

/** Gives a function that resolves to the service's `done` reply, or throws `CannotEvaluate`. */
export function createClient({ url, token, deadline, requestTimeout }: Settings) {
  const base = url.replace(/\/+$/, "");
  const readToken = token && secretReader(token);
  let config: { seconds: Promise<number | undefined>; until: number } | undefined;

  /** One attempt. A `CannotEvaluate` is final; any other error is worth a retry. */
  async function send(path: string, endsAt: number, body?: string): Promise<JsonObject> {
    const response = await fetch(base + path, {
      method: body === undefined ? "GET" : "POST",
      body,
      headers: {
        "content-type": "application/json",
        ...(readToken && { authorization: `Bearer ${await readToken()}` }),
      },
      // A redirect would send the transcript to a place that the contract does not name.
      redirect: "manual",
      signal: AbortSignal.timeout(Math.ceil(Math.max(1, Math.min(requestTimeout, endsAt - Date.now())))),
    });
    const text = await response.text();
    const { status } = response;
    if (status === 429 || status >= 500) throw new Error(`HTTP ${status}`);
    if (!response.ok) throw failure("REMOTE_REFUSED", `the evaluator service answered HTTP ${status}`);
    const reply = parseJson(text);
    if (!isObject(reply)) throw violation("its reply is not a JSON object");
    return reply;
  }

  function sendWithRetries(path: string, endsAt: number, body?: string): Promise<JsonObject> {
    return pRetry(() => send(path, endsAt, body).catch(retriable), {
      ...BACKOFF,
      maxRetryTime: Math.max(0, endsAt - Date.now()),
      shouldRetry: ({ error }) => !(error instanceof CannotEvaluate),
    }).catch((error: Error) => {
      if (error instanceof CannotEvaluate) throw error;
      throw failure("REMOTE_UNAVAILABLE", `the evaluator service did not answer: ${error.message}`);
    });
  }

  function configuredSeconds(endsAt: number): Promise<number | undefined> {
    if (!config || Date.now() > config.until) {
      const seconds = send("/config", endsAt).then(
        (reply) => asNumber(reply.default_poll_interval_secs),
        () => undefined,
      );
      config = { seconds, until: Date.now() + CONFIG_REFRESH_MS };
    }
    return config.seconds;
  }

  return async (request: EvalRequest): Promise<JsonObject> => {
    const endsAt = Date.now() + deadline;
    let reply = await sendWithRetries("/evaluate", endsAt, JSON.stringify(request));
    const jobId = asString(reply.job_id);
    while (reply.status === "pending") {
      if (!jobId) throw violation("a pending reply has no job_id");
      const asked = asNumber(reply.next_poll_secs);
      const waitMs = 1000 * pollSeconds(asked, asked === undefined ? await configuredSeconds(endsAt) : undefined);
      if (Date.now() + waitMs >= endsAt) {
        throw failure(
          "REMOTE_TIMEOUT",
          `the job was still pending, and its next poll lies past the deadline of ${deadline / 1000} s`,
        );
      }
      await sleep(waitMs);
      reply = await sendWithRetries(`/evaluate/${encodeURIComponent(jobId)}`, endsAt);
    }
    if (reply.status === "done") return reply;
    const error = reply.status === "error" && asString(reply.error);
    throw error
      ? failure("REMOTE_ERROR", `the evaluator service said: ${quote(error, 1000)}`)
      : violation("no valid status");
  };
}

/** `fetch` hides the cause of a network failure behind "fetch failed". */
function retriable(error: Error): never {
  if (error instanceof CannotEvaluate) throw error;
  throw new Error((isObject(error.cause) && asString(error.cause.code)) || error.message);
}
