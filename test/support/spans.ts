const START = 1_767_614_400_000;

export const traceIdOf = (n) => `a${n.toString(16).padStart(31, "0")}`;
export const spanIdOf = (n) => `b${n.toString(16).padStart(15, "0")}`;

const parts = (role, content) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);

/** One turn as CloudWatch spans in the GenAI conventions. Each call is `[name, arguments, result]`. */
export function turnSpans(n, { session = "s1", input = "Hello", answer, calls = [], content = true }) {
  const span = (index, name, [from, to], attributes, recorded) => ({
    traceId: traceIdOf(n),
    spanId: spanIdOf(n * 100_000 + index),
    ...(index > 0 && { parentSpanId: spanIdOf(n * 100_000) }),
    name,
    kind: "INTERNAL",
    scope: { name: "test-agent" },
    startTimeUnixNano: (START + n * 1e6 + from) * 1e6,
    endTimeUnixNano: (START + n * 1e6 + to) * 1e6,
    attributes: { ...(session && { "session.id": session }), ...attributes, ...(content && recorded) },
  });
  const conversation = {
    "gen_ai.input.messages": parts("user", input),
    ...(answer !== undefined && { "gen_ai.output.messages": parts("assistant", answer) }),
  };
  const end = calls.length * 10 + 50;
  return [
    span(0, "invoke_agent", [0, end], { "gen_ai.operation.name": "invoke_agent" }, conversation),
    ...calls.map(([name, args, result], index) =>
      span(
        index + 2,
        `execute_tool ${name}`,
        [index * 10 + 10, index * 10 + 15],
        { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name },
        { "gen_ai.tool.call.arguments": JSON.stringify(args), "gen_ai.tool.call.result": JSON.stringify(result) },
      ),
    ),
    span(1, "chat", [end - 20, end - 1], { "gen_ai.operation.name": "chat" }, conversation),
  ];
}

export const eventOf = (evaluationLevel, sessionSpans, evaluationTarget = null, more = {}) => ({
  schemaVersion: "1.0",
  evaluationLevel,
  evaluationInput: { sessionSpans },
  evaluationTarget,
  ...more,
});
