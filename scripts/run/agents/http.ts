import { type IncomingMessage, request as plainRequest } from "node:http";
import { request as secureRequest } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import type { AgentSettings } from "../../../core/contract/agent.js";
import { quote } from "../../../core/pii/mask.js";
import { messageOf } from "../../../core/text/format.js";
import { secretReader } from "../../../lambdas/runtime/secret.js";
import { errorCodeOf, InputError } from "../../errors.js";
import { bytesOf, type Invocation, type PlayTurn } from "./agent.js";
import { answerIn, ReportedError } from "./reply.js";

const SESSION_HEADER = "X-Amzn-Bedrock-AgentCore-Runtime-Session-Id";
const BACKOFF = { retries: 6, minTimeout: 250, maxTimeout: 10_000, randomize: true };

export interface Headers {
  values: Record<string, string>;
  secrets: string[];
}

/** No whole reply came, as when the agent has crashed. */
export class ConnectionError extends Error {}

/** Only a throttled turn is sent again: after any other failure the agent may have acted on it. */
class Throttled extends Error {}

export async function headersOf({ headers = {} }: AgentSettings): Promise<Headers> {
  const resolved: Headers = { values: {}, secrets: [] };
  for (const [name, given] of Object.entries(headers)) {
    if (typeof given === "string") {
      resolved.values[name] = given;
      continue;
    }
    const secret = await secretReader(given)().catch((error) => {
      throw new InputError(`agent.headers.${name}: ${messageOf(error)}`);
    });
    const bare = name.toLowerCase() === "authorization" && !secret.includes(" ");
    resolved.values[name] = bare ? `Bearer ${secret}` : secret;
    resolved.secrets.push(secret.slice(secret.indexOf(" ") + 1));
  }
  return resolved;
}

// Not `fetch`, which gives up after five minutes and follows a redirect with the caller's headers.
async function post(url: URL, headers: Record<string, string>, { payload, signal, received }: Invocation) {
  const request = url.protocol === "https:" ? secureRequest : plainRequest;
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      // A kept connection may be closed just as it is reused, and a turn cannot safely be sent twice.
      request(url, { method: "POST", headers, signal, agent: false }, resolve)
        .on("error", reject)
        .end(JSON.stringify(payload));
    });
    const status = response.statusCode ?? 0;
    const ok = status >= 200 && status < 300;
    return { status, ok, headers: response.headers, body: await bytesOf(response, ok ? received : []) };
  } catch (error) {
    const code = errorCodeOf(error);
    throw code === undefined ? error : new ConnectionError(`the request to ${url.origin} failed with ${code}`);
  }
}

/** A session with an agent that keeps to AgentCore Runtime's HTTP contract. */
export function httpConversation(url: URL, { values, secrets }: Headers, sessionId: string): PlayTurn {
  const withoutSecrets = (text: string) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "[SECRET]"), text);
  async function attempt(invocation: Invocation) {
    const { traceparent, baggage, signal } = invocation;
    const headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream, */*",
      ...values,
      [SESSION_HEADER]: sessionId,
      traceparent,
      baggage,
    };
    const reply = await post(url, headers, invocation);
    if (reply.ok) {
      try {
        return answerIn(reply.body, reply.headers["content-type"]);
      } catch (error) {
        throw error instanceof ReportedError ? new ReportedError(withoutSecrets(error.said)) : error;
      }
    }
    const said = quote(withoutSecrets(reply.body.toString()), 300);
    const message = `the agent answered with HTTP ${reply.status}${said && `: ${said}`}`;
    if (reply.status !== 429) throw new Error(message);
    await sleep(Number(reply.headers["retry-after"]) * 1000 || 0, undefined, { signal });
    throw new Throttled(message);
  }
  return (invocation) =>
    pRetry(() => attempt(invocation), {
      ...BACKOFF,
      signal: invocation.signal,
      shouldRetry: ({ error }) => error instanceof Throttled,
    });
}
