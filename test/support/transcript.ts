/** A one-turn transcript in OpenAI's shape. Each call is `[name, arguments, result]`, and they run one after another. */
export function transcript(id, answer, { calls = [], input = "Hello", ...fields } = {}) {
  const steps = calls.flatMap(([name, args, result], index) => [
    {
      role: "assistant",
      tool_calls: [{ id: `c${index + 1}`, type: "function", function: { name, arguments: JSON.stringify(args) } }],
    },
    { role: "tool", tool_call_id: `c${index + 1}`, content: JSON.stringify(result) },
  ]);
  const reply = answer === undefined ? [] : [{ role: "assistant", content: answer }];
  return { id, messages: [{ role: "user", content: input }, ...steps, ...reply], ...fields };
}
