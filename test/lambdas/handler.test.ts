import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { answerOf, fail, LEVELS, notApplicable, pass } from "../../core/index.js";
import { createHandler } from "../../lambdas/runtime/handler.js";
import { estimateJsonBytes } from "../../lambdas/runtime/payload-size.js";
import { eventOf, spanIdOf, traceIdOf, turnSpans } from "../support/spans.js";

const handlerOf = (check) => createHandler({ createCheck: () => check, levels: LEVELS, optionsHash: "0123abcd" });
const spans = [1, 2].flatMap((n) => turnSpans(n, { answer: `answer ${n}`, calls: [[`tool${n}`, {}, n]] }));
const second = { traceIds: [traceIdOf(2)] };
const passing = handlerOf(() => pass("fine"));

describe("the handler scores only its target", () => {
  const echo = handlerOf(({ call, turn, session }) =>
    pass(call?.name ?? turn?.output ?? `${session.turns.length} turns`),
  );
  it.each([
    ["SESSION", null, "2 turns"],
    ["SESSION", {}, "2 turns"],
    ["TRACE", second, "answer 2"],
    ["TOOL_CALL", { ...second, spanIds: [spanIdOf(200_002)] }, "tool2"],
    ["TOOL_CALL", { spanIds: [spanIdOf(100_002)] }, "tool1"],
  ])("%s %j", async (level, target, said) => {
    expect(await echo(eventOf(level, spans, target))).toEqual({
      label: "PASS",
      value: 1,
      explanation: `${said} [options 0123abcd]`,
    });
  });
});

describe("an error has a code and no label", () => {
  it.each([
    ["INVALID_EVENT", passing, null],
    ["INVALID_EVENT", passing, eventOf("TURN", spans)],
    ["NO_AGENT_RUN", passing, eventOf("SESSION", [])],
    ["TARGET_MISSING", passing, eventOf("TRACE", spans)],
    ["TARGET_NOT_FOUND", passing, eventOf("TRACE", spans, { traceIds: [traceIdOf(9)] })],
    ["TARGET_NOT_FOUND", passing, eventOf("TOOL_CALL", spans, { spanIds: [spanIdOf(9)] })],
    ["NO_ANSWER", handlerOf(({ turn }) => pass(answerOf(turn))), eventOf("TRACE", turnSpans(2, {}), second)],
    ["SCORER_FAILED", handlerOf(() => JSON.parse("{")), eventOf("SESSION", spans)],
    ["SCORER_FAILED", handlerOf(() => Promise.reject(new Error("down"))), eventOf("SESSION", spans)],
    ["SCORER_FAILED", handlerOf(() => true), eventOf("SESSION", spans)],
    ["SCORER_FAILED", handlerOf(() => pass("", { value: Number.NaN })), eventOf("SESSION", spans)],
    ["TIMED_OUT", handlerOf(() => new Promise(() => {})), eventOf("SESSION", spans)],
  ])("%s (%#)", async (errorCode, handler, event) => {
    const response = await handler(event, { getRemainingTimeInMillis: () => 300 });
    expect(response).toEqual({ errorCode, errorMessage: expect.any(String) });
  });
});

it("gives no value to a result that does not apply", async () => {
  expect(await handlerOf(() => notApplicable("none"))(eventOf("SESSION", spans))).not.toHaveProperty("value");
});

it("masks an explanation before it cuts it to 2,000 characters", async () => {
  const message = `${"x ".repeat(985)}536-22-8714 ${"y".repeat(500)}`;
  const { explanation } = await handlerOf(() => fail([{ code: "c", message }]))(eventOf("SESSION", spans));
  expect(explanation).toHaveLength(2000);
  expect(explanation).not.toContain("536");
});

describe("a payload that may have been cut", () => {
  const padded = (padding) => eventOf("SESSION", [...spans, { note: padding }]);
  const cut = padded("x".repeat(5_500_000));

  it.each([
    ["plain text", "x".repeat(5_500_000)],
    ["three-byte characters", "語".repeat(1_840_000)],
    ["emoji", "😀".repeat(1_380_000)],
    ["JSON in JSON", '"a"'.repeat(1_100_000)],
  ])("never passes: %s", async (_name, padding) => {
    expect(await passing(padded(padding))).toMatchObject({ errorCode: "PAYLOAD_TRUNCATED" });
  });

  it("is not suspected at 5.3 MB", async () => {
    expect(await passing(padded("x".repeat(5_300_000)))).toMatchObject({ label: "PASS" });
  });

  it("still fails on what was seen, and not on what was absent", async () => {
    expect(await handlerOf(() => fail([{ code: "c", message: "m" }]))(cut)).toMatchObject({ label: "FAIL" });
    const absent = handlerOf(() => fail([{ code: "c", message: "m", inferred: true }]));
    expect(await absent(cut)).toMatchObject({ errorCode: "PAYLOAD_TRUNCATED" });
  });

  it("is measured to within 1%", () => {
    const calls = Array.from({ length: 6000 }, (_, n) => [
      "look",
      { n, q: 'a "b"' },
      { text: "café\n".repeat(n % 50) },
    ]);
    const event = eventOf("SESSION", turnSpans(1, { answer: "ok", calls }));
    expect(Math.abs(estimateJsonBytes(event) / Buffer.byteLength(JSON.stringify(event)) - 1)).toBeLessThan(0.01);
  });
});

it("answers any JSON value with exactly one of the two shapes", async () => {
  const json = fc.jsonValue();
  const damagedSpan = fc
    .tuple(
      fc.constantFrom(...spans),
      fc.constantFrom(...Object.keys(spans[1]), "events", "span_events", "status"),
      json,
    )
    .map(([span, key, value]) => ({ ...span, [key]: value }));
  const event = fc
    .tuple(fc.constantFrom(...LEVELS), fc.array(fc.oneof(json, damagedSpan)), fc.oneof(json, fc.constant(second)), json)
    .map(([level, list, target, inputs]) => eventOf(level, list, target, { evaluationReferenceInputs: inputs }));
  const handler = handlerOf(({ session }) => pass(session.turns.map(answerOf).join()));
  await fc.assert(
    fc.asyncProperty(fc.oneof(json, event), async (value) => {
      const response = await handler(value);
      expect(["label,value,explanation", "errorCode,errorMessage"]).toContain(Object.keys(response).join());
      expect(response.errorCode).not.toBe("SCORER_FAILED");
    }),
    { seed: 20270102, numRuns: 1000 },
  );
});
