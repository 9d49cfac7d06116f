import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packagePath } from "../scripts/package-root.js";
import { HEADLINE } from "./contracts.js";
import { jsonLines, prose, quoteCall, times, transcript } from "./generate.js";
import {
  ANY_VERDICT,
  drafting,
  ms,
  node,
  peakMemory,
  report,
  reportRatio,
  save,
  sideBySide,
  spanproof,
  WORK,
  wall,
} from "./measure.js";

/** On a thread of its own, because this one is blocked while a command runs. */
const INSTANT_AGENT = `
  import("node:http").then(async ({ createServer }) => {
    const { parentPort } = await import("node:worker_threads");
    const server = createServer((request, response) => request.resume().on("end", () => response.end("All is well.")));
    server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));
  });`;

export async function otherCommands(): Promise<void> {
  const config = ["--config", save("headline.json", { evaluators: HEADLINE })];
  const session = (n: number) => transcript(`s${n}`, prose(500), [["identify_broker", {}, "ok"], quoteCall(n)]);
  const inputs = [10_000, 1000].map((n) => save(`sessions-${n}.jsonl`, jsonLines(times(n, session))));
  const compare = async (title: string, measurements: (() => number)[]) =>
    reportRatio(title, await sideBySide(3, ...measurements), 12);
  const onSessions = (command: string, ...flags: string[]) =>
    inputs.map((input) => wall(spanproof(command, input, ...config, ...flags), ANY_VERDICT));

  await compare("gate --format html, 10,000 sessions", onSessions("gate", "--format", "html"));
  await compare("selftest, 10,000 sessions", onSessions("selftest"));
  await compare("init, 10,000 sessions", inputs.map(drafting));

  const agent = new Worker(INSTANT_AGENT, { eval: true });
  const [port] = await once(agent, "message");
  const contract = save("run.json", {
    evaluators: { leaks: { scorer: "pii-leak" } },
    agent: { url: `http://127.0.0.1:${port}` },
  });
  const golden = (n: number) => ({ id: `c${n}`, turns: [{ role: "user", content: prose(80) }] });
  const play = (n: number) =>
    wall(spanproof("run", save(`cases-${n}.jsonl`, jsonLines(times(n, golden))), "--config", contract));
  await compare("run, 1,000 cases, an instant agent with no spans", [1000, 100].map(play));
  await agent.terminate();

  const synth = wall(node(packagePath("dist/cdk-app.js")), {
    cwd: packagePath("."),
    env: { CDK_OUTDIR: join(WORK, "cdk.out") },
  });
  const emptyApp =
    'const cdk = require("aws-cdk-lib"); const app = new cdk.App(); new cdk.Stack(app, "S"); app.synth()';
  const [ours = 0, empty = 0] = await sideBySide(3, synth, wall(node("-e", emptyApp), { cwd: packagePath(".") }));
  report(
    "the CDK app on the example, beside an empty stack",
    `${(ours / empty).toFixed(2)}× (${ms(ours)} / ${ms(empty)})`,
  );
}

/** What a broken agent may repeat without end. */
const FLOODS = {
  "one line": "more ",
  "short lines": "no\n",
  events: 'data: {"type":"text-delta","delta":"more "}\n\n',
};

export async function floods(): Promise<void> {
  const cases = save("flood.jsonl", jsonLines([{ id: "c", turns: [{ role: "user", content: "Hello" }] }]));
  for (const [kind, piece] of Object.entries(FLOODS)) {
    const flood = `const more = () => process.stdout.write(${JSON.stringify(piece)}.repeat(1e4), more); more()`;
    const agent = { command: node("-e", flood), spanTimeout: "0s" };
    const contract = save("flood.json", { evaluators: { leaks: { scorer: "pii-leak" } }, agent });
    const memory = peakMemory(spanproof("run", cases, "--config", contract), { codes: [3] });
    report(kind, `${memory.toFixed(0)} MiB`, { text: "< 300 MiB", met: memory < 300 });
  }
}
