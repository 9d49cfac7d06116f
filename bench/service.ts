import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { evalRequestOf } from "../core/readers/agenteye/to-request.js";
import { collect, fileSource } from "../scripts/input/source.js";
import { packagePath } from "../scripts/package-root.js";
import { EXAMPLE_SESSIONS, times } from "./generate.js";
import { CLI, ms, report } from "./measure.js";

const CONNECTIONS = 32;
const REQUESTS = 10_000;
const ROUNDS = 4;

export async function service(): Promise<void> {
  const { sessions } = await collect(fileSource(EXAMPLE_SESSIONS));
  const bodies = sessions.map(({ session }) =>
    JSON.stringify(evalRequestOf(session, { agent_id: "a", environment: "bench" })),
  );
  const env = { ...process.env, EVALUATOR_TOKEN: "bench" };
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0"], { cwd: packagePath("."), env });
  try {
    const url = /http:\S+/.exec(String((await once(server.stderr, "data"))[0]))?.[0];
    for (let round = 1; round <= ROUNDS; round++) {
      let [sent, done] = [0, 0];
      const connection = async () => {
        while (sent < REQUESTS) {
          const request = {
            method: "POST",
            body: bodies[sent++ % bodies.length],
            headers: { authorization: "Bearer bench" },
          };
          const reply = (await (await fetch(`${url}/evaluate`, request)).json()) as { status?: string };
          if (reply.status === "done") done++;
        }
      };
      const began = performance.now();
      await Promise.all(times(CONNECTIONS, connection));
      const time = ms(performance.now() - began);
      const mebibytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)])) / 1024;
      const figure = `${done} done in ${time}; the server holds ${mebibytes.toFixed(0)} MiB`;
      report(`10,000 requests on 32 connections, round ${round}`, figure, {
        text: "all succeed",
        met: done === REQUESTS,
      });
    }
  } finally {
    server.kill();
  }
}
