import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll } from "vitest";
import { CLI } from "./command.js";

export const TOKEN = "a-test-token";

/** An AgentEye transcript. Each event is `[type, fields]`, a second after the one before. */
export function evalRequest(events, fields = {}) {
  const at = (second) => new Date(Date.UTC(2026, 5, 1, 8, 0, second)).toISOString();
  return {
    schema_version: "1",
    session_id: "visit-1",
    agent_id: "desk",
    environment: "test",
    started_at: at(0),
    ended_at: null,
    events: events.map(([type, payload], index) => ({
      id: index,
      ts: at(index),
      event_type: type,
      payload: payload && { type, agent_id: "desk", ...payload },
    })),
    ...fields,
  };
}

export const asks = (...texts) => ["model_request", { messages: texts.map((content) => ({ role: "user", content })) }];
export const says = (content, more = {}) => ["model_response", { content, ...more }];

const children = [];
afterAll(() => {
  for (const child of children) child.kill("SIGKILL");
});

/** Starts `spanproof serve` in `cwd` and resolves once it listens. */
export async function startServe(cwd, { port = 0, env = {}, args = [] } = {}) {
  const environment = { ...process.env, EVALUATOR_TOKEN: TOKEN, ...env };
  const child = spawn(process.execPath, [CLI, "serve", "--port", String(port), ...args], { cwd, env: environment });
  children.push(child);
  let log = "";
  const url = await new Promise((resolve, reject) => {
    child.once("exit", () => reject(new Error(log)));
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        log += chunk;
        const listening = /Listening on (\S+)\n/.exec(log);
        if (listening) resolve(listening[1]);
      });
    }
  });
  const stop = async (signal) => {
    child.kill(signal);
    return (await once(child, "exit"))[0];
  };
  return { url, stop, log: () => log };
}
