import { describe, expect, it } from "vitest";
import { turnsIn } from "../../support/telemetry.js";
import { json, span, turnOf } from "../../support/trace.js";

const human = { type: "human", content: "Close locker 12." };
const asking = { type: "ai", content: "", tool_calls: [{ name: "close_locker", args: { locker: 12 }, id: "c1" }] };
const result = { type: "tool", content: "closed", tool_call_id: "c1", name: "close_locker" };
const graph = (input, output) => ({ "openinference.span.kind": "CHAIN", "input.value": input, "output.value": output });
const closing = { "openinference.span.kind": "TOOL", "tool.name": "close_locker", "input.value": '{"locker": 12}' };
const failed = (message) => ({ status: { code: "ERROR", message } });
const raised = (type) => ({ events: [{ name: "exception", attributes: { "exception.type": type } }] });

const waiting = (state = {}) =>
  span("run", [0, 90], graph(json({ messages: [human] }), json({ messages: [human, asking], ...state })));
const resumed = (input) =>
  [
    span(
      "run2",
      [100, 190],
      graph(input, json({ messages: [human, asking, result, { type: "ai", content: "Done." }] })),
    ),
    span("run2/call2", [110, 120], { ...closing, "output.value": json(result) }),
  ].map((record) => ({ ...record, traceId: "t2" }));

describe("a pause for approval", () => {
  it.each([
    ["Python's repr", failed("GraphInterrupt((Interrupt(value='Approve?'),))")],
    ["Python's str", failed("(Interrupt(value='Approve?', id='1'),)")],
    ["a JavaScript stack", failed('[{"value": "Approve?"}]\n\nGraphInterrupt: [{"value": "Approve?"}]\n    at x')],
    ["NodeInterrupt", failed("NodeInterrupt('human')")],
    ["an exception on a span that is OK", raised("langgraph.errors.GraphInterrupt")],
    ["PydanticAI's exception", { ...failed(""), ...raised("pydantic_ai.exceptions.ApprovalRequired") }],
  ])("is read from %s, and leaves the call unfinished", (_, how) => {
    expect(turnOf(waiting(), span("run/call", [10, 20], closing, how))).toMatchObject({
      ending: "pause",
      error: undefined,
      recordingHint: undefined,
      toolsObserved: true,
      toolCalls: [{ name: "close_locker", unfinished: true, error: undefined }],
    });
  });

  it.each(["KeyboardInterrupt()", "InterruptedError: [Errno 4]", "ValueError: expected a GraphInterrupt"])(
    "is not read from %s",
    (message) => {
      const turn = turnOf(waiting(), span("run/call", [10, 20], closing, failed(message)));
      expect(turn).toMatchObject({ ending: undefined, toolCalls: [{ error: message }] });
    },
  );

  it("is read from the graph's state", () => {
    expect(turnOf(waiting({ __interrupt__: [{ value: "Approve?" }] })).ending).toBe("pause");
  });

  it.each([
    "Command(resume='yes')",
    json({ inputs: "Command(resume='yes')", tags: [] }),
    json({ lg_name: "Command", resume: "yes", goto: [] }),
  ])("and the run that resumes with %s hold one call", (input) => {
    const turns = turnsIn([waiting(), span("run/call", [10, 20], closing, failed("GraphInterrupt()")), resumed(input)]);
    expect(turns).toMatchObject([
      { ending: "pause", toolCalls: [], toolsObserved: true },
      { input: "yes", output: "Done.", toolCalls: [{ resultText: "closed" }], toolsObserved: true },
    ]);
  });

  it("is known from the next turn when no span shows it", () => {
    expect(turnsIn([waiting(), resumed("Command(resume=True)")])[0].ending).toBe("pause");
    expect(turnsIn([waiting(), resumed('{"input":null}')])[0].ending).toBe("pause");
    expect(turnOf(waiting()).ending).toBeUndefined();
  });

  it("does not excuse a turn without content", () => {
    const bare = span("run", [0, 90], { "openinference.span.kind": "CHAIN" }, failed("GraphInterrupt()"));
    expect(turnOf(bare).ending).toBeUndefined();
  });
});

it("a jump to the parent graph is no failed call", () => {
  const turn = turnOf(waiting(), span("run/call", [10, 20], closing, failed("ParentCommand(Command(graph='a'))")));
  expect(turn.toolCalls[0].error).toBeUndefined();
});
