import { describe, expect, it } from "vitest";
import { toCloudWatchForm } from "../../../core/readers/spans/cloudwatch-form.js";
import { readTurns } from "../../../core/readers/spans/turns.js";
import { pass } from "../../../core/scoring/outcome.js";
import { createHandler } from "../../../lambdas/runtime/handler.js";
import { accountsFor } from "../../support/accounting.js";
import { SPAN_SHAPES, TURN } from "../../support/span-shapes.js";
import { eventOf } from "../../support/spans.js";
import { plainTurn, recordsIn, turnsIn } from "../../support/telemetry.js";

const WITHOUT_ASIDES = /Bedrock|CrewAI|BeeAI|hosted/;
const asFile = (value) => JSON.parse(JSON.stringify(value));

describe.each(Object.entries(SPAN_SHAPES))("%s", (name, shape) => {
  const capture = asFile(shape(TURN));

  it("is one turn with its question, its answer and its call, and no gap", () => {
    const [turn, ...others] = readTurns(recordsIn(capture));
    expect([turn.asidesGap, others]).toEqual([undefined, []]);
    expect(plainTurn(turn)).toMatchObject({
      input: TURN.question,
      output: TURN.answer,
      asides: WITHOUT_ASIDES.test(name) ? [] : [TURN.aside],
      toolsObserved: true,
      recordingHint: undefined,
      toolCalls: [{ name: "close_locker", arguments: { locker: 12 }, resultText: "closed", error: undefined }],
    });
  });

  it("sees an error inside the result's wrapper", () => {
    const [{ toolCalls }] = turnsIn(asFile(shape({ ...TURN, result: '{"error": "jammed"}' })));
    expect(toolCalls.map(({ error }) => error)).toEqual([expect.stringContaining("jammed")]);
  });

  it("reads the same through the Lambda's handler", async () => {
    let seen;
    const check = ({ turn }) => {
      seen = plainTurn(turn);
      return pass("read");
    };
    const handler = createHandler({ createCheck: () => check, levels: ["TRACE"], optionsHash: "0" });
    await handler(asFile(eventOf("TRACE", toCloudWatchForm(recordsIn(capture), "s1"), { traceIds: ["t1"] })));
    expect([seen]).toEqual(turnsIn(capture));
  });

  // Their calls have no ids, so the model's request is the only sign of one.
  if (/Bedrock|CrewAI|BeeAI|Llama|LangSmith|Mastra/.test(name)) {
    it("does not claim to have observed its tools without their spans", () => {
      const left = capture.filter(({ spanId }) => !["call", "inner", "done"].includes(spanId));
      expect(turnsIn(left)).toMatchObject([{ toolCalls: [], toolsObserved: false }]);
    });
  }

  accountsFor(capture);
});

it("counts the cached tokens that Langfuse lists apart", () => {
  expect(turnsIn(SPAN_SHAPES["a Langfuse download"](TURN))[0].tokens).toEqual({ input: 200, output: 10 });
});
