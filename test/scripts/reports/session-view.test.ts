import { describe, expect, it } from "vitest";
import { fail, pass } from "../../../core/scoring/outcome.js";
import { sessionView } from "../../../scripts/reports/html/session-view.js";
import { dataOf, reportsOf, SSN } from "../../support/reports.js";
import { call, session } from "../../support/session.js";
import { transcript } from "../../support/transcript.js";

const viewOf = (turn, finding) =>
  sessionView(session(turn), [{ outcome: fail([{ code: "wrong", message: "it is wrong", ...finding }]) }], []);
const marked = ({ text, marks }) => marks.map(({ start, end }) => text.slice(start, end));
const rangeOf = (text, part) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });

describe("a mark in the answer", () => {
  const answer = `Write to ann.lee@acme.io, SSN ${SSN}, about $198.20 today.`;
  it.each([
    ["stays on its words after masks", "$198.20", "$198.20"],
    ["covers a mask", SSN, "[SSN]"],
    ["takes in a value that it starts in", "8714, about", "[SSN], about"],
    ["takes in a value that it ends in", "to ann.l", "to [EMAIL]"],
    ["leaves out the masks that it touches", ", SSN ", ", SSN "],
  ])("%s", (_, part, shown) => {
    const { output } = viewOf(answer, rangeOf(answer, part)).turns[0];
    expect(output.text).toBe("Write to [EMAIL], SSN [SSN], about $198.20 today.");
    expect(marked(output)).toEqual([shown]);
  });

  it("survives the cut of a long text", () => {
    const long = `${"😀 ".repeat(100_000)}the fault${" 😀".repeat(100_000)}`;
    const { output } = viewOf(long, rangeOf(long, "the fault")).turns[0];
    expect(marked(output)).toEqual(["the fault"]);
    expect(output.text.length).toBeLessThan(101_000);
    expect(output.text.match(/characters left out/g)).toHaveLength(2);
    expect(output.text.isWellFormed()).toBe(true);
  });

  it("is dropped when it lies outside the text, and its note stays", () => {
    const { turns, notes } = viewOf("Short.", { start: 50, end: 60 });
    expect(marked(turns[0].output)).toEqual([]);
    expect(notes).toMatchObject([{ at: "turn-0-output" }]);
  });
});

it.each([
  ["/rows/1/a~1b", ["294.0"]],
  ["/rows/0/absent", ['{"to": "[EMAIL]"}']],
  ["", []],
])("marks the path %j in a result", (path, shown) => {
  const toolCalls = [call("get", {}, '{"rows": [{"to": "ann.lee@acme.io"}, {"a/b": 294.0}]}')];
  const { turns } = viewOf({ output: "Done.", toolCalls }, { spanId: "call1", text: "result", path });
  expect(marked(turns[0].calls[0].result)).toEqual(shown);
});

it.each([
  [{}, { at: "turn-0" }],
  [{ spanId: "call1" }, { at: "turn-0-0" }],
  [
    { spanId: "call1", start: 0, end: 2 },
    { at: "turn-0-output", evidence: { at: "turn-0-0", kind: "call" } },
  ],
  [{ text: "input" }, { at: "turn-0-input" }],
  [{ text: "aside:0", start: 0, end: 2 }, { at: "turn-0-aside:0" }],
  [{ text: "aside:4", start: 0, end: 2 }, { at: "turn-0" }],
  [{ traceId: "unknown" }, { at: undefined }],
])("places the finding %j", (finding, note) => {
  expect(viewOf({ output: "Done.", asides: ["Wait."], toolCalls: [call("get")] }, finding).notes).toMatchObject([note]);
});

it("keeps only the words around a mark in the system prompt, masked", () => {
  const systemPrompt = `Opening. ${"Rule. ".repeat(200)}For ${SSN} the fee is $50. ${"Rule. ".repeat(200)}Closing.`;
  const turn = { output: "Done.", systemPrompt };
  const { system } = viewOf(turn, { evidence: { text: "system", ...rangeOf(systemPrompt, "$50") } }).turns[0];
  expect(marked(system)).toEqual(["$50"]);
  expect(system.text).toContain("For [SSN]");
  expect(system.text).not.toMatch(/Opening|Closing/);
  expect(viewOf(turn, { evidence: { text: "system" } }).turns[0].system).toBeUndefined();
});

it("says so when a session is too deep to show", () => {
  const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  const view = sessionView(session({ toolCalls: [call("get", {}, deep)] }), [{ outcome: pass("fine") }], []);
  expect(view.gap).toContain("cannot be shown");
});

it("scores a session by its worst result, and takes the bands from the contract", async () => {
  const twice = transcript("twice", "Fine.");
  twice.messages.push(...transcript("", `It is ${SSN}.`).messages);
  const bands = { green: 0.95, amber: 0.9 };
  const evaluators = { leaks: { scorer: "pii-leak", level: "TRACE" } };
  const { files } = await reportsOf(evaluators, [twice], { contract: { views: { default: { bands } } } });
  expect(dataOf(files["report.html"]).index).toMatchObject({
    scales: [{ bands, bins: [1, 0, 0, 0, 0, 0, 0, 0, 0, 1] }],
    sessions: [{ id: "twice", statuses: ["fail"], scores: [0] }],
  });
});
