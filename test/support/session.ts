import { parseJson } from "../../core/values/json.js";

/** A tool call. `result` may be text or a value. Calls run one after another unless given `start` and `end`. */
export function call(name, args = {}, result = "ok", more = {}) {
  const resultText = typeof result === "string" ? result : JSON.stringify(result);
  return { name, arguments: args, resultText, result: parseJson(resultText) ?? resultText, ...more };
}

/** A session from partial turns. A string stands for a turn with that answer. */
export function session(...turns) {
  let clock = Date.UTC(2026, 0, 5, 12);
  let spans = 0;
  return {
    id: "s1",
    turns: turns.map((given, index) => {
      const turn = typeof given === "string" ? { output: given } : given;
      const start = clock;
      const toolCalls = (turn.toolCalls ?? []).map((made) => {
        clock += 100;
        return { spanId: `call${++spans}`, start: clock, end: clock + 50, ...made };
      });
      clock += 1000;
      const defaults = { input: "Hello", asides: [], sources: [], toolsObserved: true, start, end: clock };
      return { traceId: `trace${index + 1}`, ...defaults, ...turn, toolCalls };
    }),
  };
}
