import { randomBytes } from "node:crypto";
import { onTestFinished } from "vitest";
import { folderWith, jsonLines, spanproof } from "../../support/command.js";
import { loopback } from "../../support/loopback.js";
import { turnSpans } from "../../support/spans.js";

export const SSN = "536-90-4399";
export const LEAKS = { leaks: { scorer: "pii-leak" } };
export const TOOLS = { tools: { scorer: "trajectory-match" } };

export const caseOf = (id, prompts = id, more = {}) => ({
  id,
  turns: [prompts].flat().map((content) => ({ role: "user", content })),
  ...more,
});

async function freePort() {
  const server = await loopback(() => {});
  server.close();
  return Number(new URL(server.url).port);
}

/** A folder with a contract and cases, and the commands to run in it. Each resolves with its JSON report too. */
export function project({ agent, cases, evaluators = LEAKS, files = {} }) {
  const cwd = folderWith({ "spanproof.json": { agent, evaluators }, "cases.jsonl": jsonLines(cases), ...files });
  async function command(args, env) {
    const ran = await spanproof([...args, "--format", "json"], { cwd, env });
    return { ...ran, report: ran.stdout ? JSON.parse(ran.stdout) : undefined };
  }
  return {
    cwd,
    run: (args = [], env = {}) => command(["run", "cases.jsonl", ...args], env),
    gate: (input) => command(["gate", input]),
  };
}

/** `{"session evaluator": label or error code}`, with a turn's results joined by spaces. */
export function labelsOf({ results }) {
  const labels = {};
  for (const { sessionId, evaluator, label, errorCode } of results) {
    const key = `${sessionId} ${evaluator}`;
    labels[key] = [labels[key] ?? [], label ?? errorCode].flat().join(" ");
  }
  return labels;
}

/** A turn's spans as an agent makes them now, the agent's own first. `linked` says how they can be known for that turn. */
export function spansFor({ headers, prompt }, { linked = "traceparent", ...turn }) {
  const [, sentTraceId, parentSpanId] = headers.traceparent.split("-");
  const session = linked === "session" ? headers["x-amzn-bedrock-agentcore-runtime-session-id"] : null;
  const traceId = linked === "traceparent" ? sentTraceId : randomBytes(16).toString("hex");
  const spans = turnSpans(1, { input: prompt, session, ...turn });
  const squeezed = (time) => Date.now() * 1e6 + (time - spans[0].startTimeUnixNano) / 100;
  return spans.map((span) => ({
    ...(linked === "traceparent" && { parentSpanId }),
    ...span,
    traceId,
    startTimeUnixNano: squeezed(span.startTimeUnixNano),
    endTimeUnixNano: squeezed(span.endTimeUnixNano),
  }));
}

/** An agent that is already running, for one test. `answer(turn)` returns its reply, or answers through `turn.response`. */
export async function runningAgent(answer, settings = {}) {
  const otlpPort = await freePort();
  const turns = [];
  const send = (spans) =>
    fetch(`http://127.0.0.1:${otlpPort}/v1/traces`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(spans),
    });
  const server = await loopback(async ({ headers }, body, response) => {
    const turn = { headers, body: JSON.parse(body), prompt: JSON.parse(body).prompt, response, send };
    turns.push(turn);
    const reply = await answer(turn);
    if (typeof reply === "string") response.end(reply);
  });
  onTestFinished(() => server.close());
  return { turns, agent: { url: `${server.url}/invocations`, otlpPort, spanTimeout: "0s", ...settings } };
}
