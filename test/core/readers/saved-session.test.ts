import { expect, it } from "vitest";
import { readTurns } from "../../../core/readers/spans/turns.js";
import { savedSession } from "../../../core/readers/transcripts/saved-session.js";
import { traceIdOf, turnSpans } from "../../support/spans.js";

const read = (value) => savedSession.read(value, { fallbackId: "", skip() {} });
const played = { spanId: "00000000000000aa", start: 1767614400000, end: 1767614400250 };
const expected = {
  mustCiteOneOf: ["fees"],
  mustRefuse: true,
  mustEscalate: false,
  template: "advice",
  response: "No.",
};
const reply = { kind: "refusal", citations: ["fees"], template: "advice" };

// Users keep files like this one. Add to it, and never change it.
const VERSION_1 = {
  spanproofSession: 1,
  id: "advice#2",
  agentSessionId: "0b6a3c0e-6f0b-4a51-9d53-7f1d7c3b8a10",
  case: { id: "advice", locale: "en", category: "golden", tags: ["i18n"], metadata: { source: "synthetic" } },
  expected: { trajectory: ["search"], assertions: ["It declines."] },
  partial: { code: "AGENT_FAILED", message: "turn 4: HTTP 500" },
  turns: [
    { ...played, traceId: traceIdOf(1), input: "Buy?", output: "No.", streamed: "Well", reply, expected },
    { ...played, traceId: traceIdOf(2), input: "Why?", output: "Rules.", spansIncomplete: true },
    { ...played, traceId: traceIdOf(3), input: "Sure?", output: "Yes." },
    { ...played, traceId: traceIdOf(4), input: "Bye", error: "HTTP 500" },
  ],
  spans: [
    ...turnSpans(1, { answer: "A draft", calls: [["search", { q: "fees" }, "None"]] }),
    ...turnSpans(2, { answer: "Rules." }).slice(1),
  ],
};

const TURNS = [
  { input: "Buy?", output: "No.", asides: ["Well"], reply, toolsObserved: true, calls: ["search"] },
  { input: "Why?", output: "Rules.", asides: [], toolsObserved: false, calls: [] },
  { input: "Sure?", output: "Yes.", asides: [], toolsObserved: false, calls: [] },
  { input: "Bye", error: "HTTP 500", asides: [], toolsObserved: false, calls: [] },
];
const plain = ({ input, output, asides, reply, error, toolsObserved, toolCalls }) => ({
  ...{ input, output, asides, reply, error, toolsObserved },
  calls: toolCalls.map(({ name }) => name),
});

it("reads version 1, whatever fields a later release adds", () => {
  const { session } = read({ ...VERSION_1, added: true });
  const { id, case: golden, partial } = VERSION_1;
  expect(session).toMatchObject({ id, case: golden, partial, expected: VERSION_1.expected });
  expect(session.turns.map(plain)).toEqual(TURNS);
  expect(session.turns[0].expected).toEqual(expected);
  expect(session.turns.map(({ start, end }) => Math.round(end - start))).toEqual([60, 250, 250, Number.NaN]);
});

it("gives records from which a deployed evaluator reads the same turns", () => {
  const turns = readTurns(read(VERSION_1).records).sort((a, b) => a.traceId.localeCompare(b.traceId));
  expect(turns.map(plain)).toEqual(TURNS);
});

it.each([
  [{ spanproofSession: 2 }, "a later release"],
  [{ turns: [{ input: "Hi" }] }, "turns.0.traceId"],
])("refuses %j", (change, message) => {
  expect(() => read({ ...VERSION_1, ...change })).toThrow(message);
});
