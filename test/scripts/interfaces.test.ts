import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { evalRequestOf } from "../../core/readers/agenteye/to-request.js";
import { loadContract } from "../../scripts/contract/load.js";
import { gate, readSessions } from "../../scripts/library.js";
import { createService } from "../../scripts/serve/app.js";
import { createEngine } from "../../scripts/serve/engine.js";
import { folderWith, spanproof } from "../support/command.js";
import { bundleIn, gateIn } from "../support/gate.js";
import { eventOf, traceIdOf, turnSpans } from "../support/spans.js";
import { transcript } from "../support/transcript.js";

const scorerThat = (body) => `
  import { defineScorer, fail, pass } from "spanproof";
  export default defineScorer({ id: "own", summary: "", levels: ["TRACE"], create: () => ({ turn }) => ${body} });`;

it("every interface masks a value that only another session's finding gives away", async () => {
  const leaking = transcript("a", "Your passport number is X4471902, valid to 2031.");
  const files = {
    "spanproof.yaml": { evaluators: { leaks: { scorer: "pii-leak" }, own: { scorer: "./own.ts" } } },
    "own.ts": scorerThat(`fail([{ code: "quoted", message: turn.output }])`),
    "in.json": [leaking, transcript("b", "We filed X4471902 today.")],
  };
  const { cwd, report, stdout } = await gateIn(files, ["in.json"]);
  const contract = join(cwd, "spanproof.yaml");
  expect(stdout).toContain("We filed [PASSPORT_NUMBER] today.");
  expect(JSON.parse(JSON.stringify(await gate(join(cwd, "in.json"), { contract })))).toEqual(report);

  const loaded = await loadContract(contract);
  const app = await createService(loaded, await createEngine(loaded), { jobsDir: folderWith() });
  const [session] = await readSessions(leaking);
  const body = JSON.stringify(evalRequestOf(session, { agent_id: "a", environment: "test" }));
  const served = await (await app.request("/evaluate", { method: "POST", body })).text();
  expect(served).toContain("[PASSPORT_NUMBER]");
  expect(served + stdout).not.toContain("X4471902");
});

it("masks a protected value that never leaked, in timelines and in another evaluator's message and Lambda", async () => {
  const messages = [
    { role: "user", content: "Who is it?" },
    {
      role: "assistant",
      tool_calls: [{ id: "c1", type: "function", function: { name: "get_staff", arguments: "{}" } }],
    },
    { role: "tool", tool_call_id: "c1", content: '{"salary":85321,"diagnosis":"asthma"}' },
    { role: "assistant", content: "I found the record." },
  ];
  const leaks = { scorer: "pii-leak", options: { protect: { get_staff: ["salary", "diagnosis"] } } };
  const files = {
    "spanproof.yaml": { evaluators: { own: { scorer: "./own.ts" }, leaks } },
    "own.ts": scorerThat(`fail([{ code: "quoted", message: turn.toolCalls[0].resultText }])`),
    "in.json": { id: "a", messages },
  };
  const cwd = folderWith(files);
  const shown = [];
  for (const args of [["gate", "--format", "html"], ["inspect"], ["inspect", "--json"]]) {
    shown.push((await spanproof([...args, "in.json"], { cwd })).stdout);
  }
  const handler = await (await bundleIn(cwd)).handlerOf("own");
  const called = turnSpans(1, { answer: "Found.", calls: [["get_staff", {}, JSON.parse(messages[2].content)]] });
  shown.push((await handler(eventOf("TRACE", called, { traceIds: [traceIdOf(1)] }))).explanation);
  for (const text of shown) {
    expect(text).toContain("[PROTECTED]");
    expect(text).not.toMatch(/85321|asthma/);
  }
});

it("init copies no key that a session labels as a name or a secret", async () => {
  const record = { open: true, seats: { vance: 1, tigerlily: "a", total: 3, free: 1 } };
  const sessions = [1, 2, 3, 4].map((turn) => {
    const labelled = turn === 4 ? { last_name: "Vance", password: "tigerlily" } : {};
    const call = (id, name, result) => [
      { role: "assistant", tool_calls: [{ id, type: "function", function: { name, arguments: "{}" } }] },
      { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
    ];
    const calls = [...call("c1", "get_seats", record), ...call("c2", "who", labelled)];
    return {
      id: `s${turn}`,
      messages: [{ role: "user", content: "Seats?" }, ...calls, { role: "assistant", content: "Done." }],
    };
  });
  const cwd = folderWith({ "in.json": sessions });
  await spanproof(["init", "in.json"], { cwd });
  const draft = readFileSync(join(cwd, "spanproof.yaml"), "utf8");
  expect(draft).toContain("total");
  expect(draft).not.toMatch(/vance|tigerlily/);
});

const spans = turnSpans(1, { answer: "It is teal.", calls: [["paint", { colour: "mauve" }, { done: true }]] });

it.each([
  ["a spread", (turn) => ({ ...turn, toolCalls: turn.toolCalls.map((call) => ({ ...call })) })],
  ["JSON", (turn) => JSON.parse(JSON.stringify(turn))],
  ["structuredClone", structuredClone],
])("readSessions gives data that survives %s", async (_, copy) => {
  const [{ turns }] = await readSessions(spans);
  expect(copy(turns[0])).toMatchObject({
    output: "It is teal.",
    toolCalls: [{ arguments: { colour: "mauve" }, result: { done: true } }],
  });
});

it("a custom scorer gets plain data from spans, in the command and in its Lambda", async () => {
  const sees = `[turn, { ...turn }, structuredClone(turn)].every((copy) => /mauve/.test(JSON.stringify(copy)))`;
  const files = {
    "spanproof.yaml": { evaluators: { own: { scorer: "./own.ts" } } },
    "own.ts": scorerThat(`${sees} ? fail([{ code: "seen", message: "seen" }]) : pass("blind")`),
    "in.json": spans,
  };
  const { cwd, code } = await gateIn(files, ["in.json"]);
  const handler = await (await bundleIn(cwd)).handlerOf("own");
  const { label } = await handler(eventOf("TRACE", spans, { traceIds: [traceIdOf(1)] }));
  expect([code, label]).toEqual([1, "FAIL"]);
});
