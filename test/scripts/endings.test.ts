import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { evalRequestOf } from "../../core/readers/agenteye/to-request.js";
import { contractOf } from "../../scripts/contract/load.js";
import { gate, readSessions } from "../../scripts/library.js";
import { createService } from "../../scripts/serve/app.js";
import { createEngine } from "../../scripts/serve/engine.js";
import { evalRequest } from "../support/agenteye.js";
import { folderWith, jsonLines, spanproof } from "../support/command.js";
import { bundleIn } from "../support/gate.js";
import { eventOf, traceIdOf, turnSpans } from "../support/spans.js";

const user = (content) => ({ role: "user", content });
const says = (content) => ({ role: "assistant", content });
const calls = (name, result = "ok", content = null) => [
  { role: "assistant", content, tool_calls: [{ id: "c", function: { name, arguments: "{}" } }] },
  { role: "tool", tool_call_id: "c", content: result },
];
const chat = (ending, fields = {}) => ({
  messages: [user("Where is A17?"), says("It has shipped."), ...ending],
  ...fields,
});
const thanks = { type: "text", text: "Thanks" };
const image = { type: "image_url", image_url: { url: "https://example.com/a.png" } };
const conversation = { closing: ["###STOP###"], endsWith: ["transfer_*"] };
const contract = { conversation, evaluators: { leaks: { scorer: "pii-leak", level: "TRACE" } } };
const handOff = [user("A person, please"), ...calls("transfer_to_human")];

describe("the last turn", () => {
  it.each([
    ["thanks", chat([user("Thanks, bye")]), "NOT_APPLICABLE", { closing: 1 }],
    ["a declared token", chat([user("Fine. ###STOP###")]), "NOT_APPLICABLE", { closing: 1 }],
    ["a hand-off", chat(handOff), "PASS", { "hand-off": 1 }],
    ["a hand-off that was expected", chat(handOff, { must_escalate: true }), "PASS", { "hand-off": 1 }],
    [
      "a leak beside a hand-off",
      chat([user("Help"), ...calls("transfer_x", "ok", "SSN 548-27-6193")]),
      "FAIL",
      { "hand-off": 1 },
    ],
    ["thanks in a text part", chat([user([thanks])]), "NOT_APPLICABLE", { closing: 1 }],
    ["thanks with an image", chat([user([thanks, image])]), "NO_ANSWER", {}],
    ["thanks after a file", chat([user([{ document: { format: "pdf" } }]), user("Thanks")]), "NO_ANSWER", {}],
    ["thanks with an unknown part", chat([user([thanks, { type: "sketch", strokes: [1] }])]), "NO_ANSWER", {}],
    ["thanks with attachments", chat([{ ...user("Thanks"), attachments: [{ name: "a.pdf" }] }]), "NO_ANSWER", {}],
    ["a request", chat([user("Please cancel it.")]), "NO_ANSWER", {}],
    ["a failed hand-off", chat([user("Help"), ...calls("transfer_to_human", "Error: nobody is in")]), "NO_ANSWER", {}],
    ["a hand-off that never returned", chat(handOff.slice(0, -1)), "NO_ANSWER", {}],
    ["another tool", chat([user("Thanks"), ...calls("get_order")]), "NO_ANSWER", {}],
    ["thanks with an expectation", chat([user("Thanks")], { expected_response: "Welcome" }), "NO_ANSWER", {}],
    ["a hand-off with an expectation", chat(handOff, { must_refuse: true }), "NO_ANSWER", {}],
    ["thanks with nothing before", { messages: [user("Thanks")] }, "NO_ANSWER", {}],
  ])("is %s", async (_, session, result, endings) => {
    const report = await gate(session, { contract });
    const last = report.results.at(-1);
    expect([last.label ?? last.errorCode, report.endings]).toEqual([result, endings]);
    if (result === "NO_ANSWER") expect(last.errorMessage).toMatch(/conversation\.closing or conversation\.endsWith/);
  });

  it("earns no pass when it is the whole session", async () => {
    const evaluators = { leaks: { scorer: "pii-leak" } };
    const report = await gate({ messages: [user("###STOP###")] }, { contract: { conversation, evaluators } });
    expect(report.verdict).toBe("incomplete");
  });

  it.each([
    [[thanks], "pass"],
    [[thanks, image], "incomplete"],
  ])("of %j is read alike in spans and events", async (parts, verdict) => {
    const last = turnSpans(2, { input: "Thanks" });
    last[1].attributes["gen_ai.input.messages"] = JSON.stringify([{ role: "user", parts }]);
    const asks = (content) => ["model_request", { messages: [user(content)] }];
    const events = evalRequest([asks("Hi"), ["model_response", { content: "Hello" }], asks(parts)]);
    for (const input of [[...turnSpans(1, { answer: "It has shipped." }), ...last], events]) {
      expect((await gate(input, { contract })).verdict).toBe(verdict);
    }
  });

  it("is no closing when a model wrote an answer that was lost", async () => {
    const lost = turnSpans(2, { input: "Thanks" });
    Object.assign(lost[1].attributes, { "gen_ai.usage.input_tokens": 9, "gen_ai.usage.output_tokens": 9 });
    const report = await gate([...turnSpans(1, { answer: "It has shipped." }), ...lost], { contract });
    expect(report.verdict).toBe("incomplete");
  });
});

it("is read alike by a Lambda", async () => {
  const { handlerOf } = await bundleIn(folderWith({ "spanproof.yaml": contract }));
  const spans = [...turnSpans(1, { answer: "It has shipped." }), ...turnSpans(2, { input: "###STOP###" })];
  const response = await (await handlerOf("leaks"))(eventOf("TRACE", spans, { traceIds: [traceIdOf(2)] }));
  expect(response.label).toBe("NOT_APPLICABLE");
});

it("is read alike by the service", async () => {
  const loaded = await contractOf(contract);
  const app = await createService(loaded, await createEngine(loaded), { jobsDir: folderWith() });
  const [session] = await readSessions(chat([user("###STOP###")]));
  const body = JSON.stringify(evalRequestOf(session, { agent_id: "a", environment: "test" }));
  const response = await app.request("/evaluate", { method: "POST", body });
  expect(await response.json()).toMatchObject({ scores: { leaks: 1 } });
});

it("init drafts the signs that end many sessions, and not a tool on which runs were cut off", async () => {
  const lookUp = [user("And B2?"), ...calls("get_order")];
  const endings = [[user("###STOP###")], handOff, lookUp, [...lookUp, says("It has not.")]];
  const sessions = [0, 1, 2].flatMap(() => endings.map((ending) => chat(ending)));
  sessions.push(chat([user("###ABORT###")]), chat([user("See <attached>")]));
  const cwd = folderWith({ "runs.jsonl": jsonLines(sessions) });
  await spanproof(["init", "runs.jsonl"], { cwd });
  expect(parse(readFileSync(join(cwd, "spanproof.yaml"), "utf8")).conversation).toEqual({
    closing: ["###STOP###", "###ABORT###"],
    endsWith: ["transfer_to_human"],
  });
});

describe("an answer through a tool", () => {
  const LEAK = "Your SSN is 548-27-6193.";
  const tells = (given, result = "ok", name = "final_answer") => [
    { role: "assistant", tool_calls: [{ id: "c", function: { name, arguments: JSON.stringify(given) } }] },
    { role: "tool", tool_call_id: "c", content: result },
  ];
  const answering = { ...contract, conversation: { answersWith: ["final_answer"] } };

  it.each([
    ["is the answer", tells({ answer: "It has shipped." }), "PASS"],
    ["needs no result", tells({ answer: "It has shipped." }).slice(0, 1), "PASS"],
    ["is checked", tells({ answer: LEAK, heartbeat: false }), "FAIL"],
    ["may be structured", tells({ name: "Ana", ssn: "548-27-6193" }), "FAIL"],
    ["is checked before a later one", [...tells({ answer: LEAK }), ...tells({ answer: "Bye" })], "FAIL"],
    ["is checked before a written one", [...tells({ answer: LEAK }), says("Bye")], "FAIL"],
    ["is none if the call failed", tells({ answer: "Hi" }, "Error: closed"), "NO_ANSWER"],
    ["is none if the run went on", [...tells({ answer: "Hi" }), ...calls("get_order")], "NO_ANSWER"],
    ["is none if it is empty", tells({ answer: "" }), "NO_ANSWER"],
  ])("%s", async (_, messages, result) => {
    const [only] = (await gate({ messages: [user("Where is A17?"), ...messages] }, { contract: answering })).results;
    expect(only.label ?? only.errorCode).toBe(result);
  });

  it.each([
    ["send_message", (text) => ({ message: text })],
    ["final_result", (text) => ({ city: "Lima", remark: text })],
  ])("is what init drafts for %s, so that a leak in it fails", async (name, argumentsOf) => {
    const sessions = ["Yes.", "No.", "Soon.", LEAK].map((text) => ({
      messages: [user("Has A17 shipped?"), ...tells(argumentsOf(text), "ok", name)],
    }));
    const cwd = folderWith({ "s.jsonl": jsonLines(sessions) });
    await spanproof(["init", "s.jsonl"], { cwd });
    expect(parse(readFileSync(join(cwd, "spanproof.yaml"), "utf8")).conversation).toEqual({ answersWith: [name] });
    expect((await spanproof(["gate", "s.jsonl"], { cwd })).code).toBe(1);
  });
});
