import { readTurns } from "../../core/readers/spans/turns.js";
import { unpack } from "../../core/readers/spans/unpack.js";

export const recordsIn = (value) => unpack(value, () => {});

/** Every field of a turn as plain data, since the reader's are getters. */
export function plainTurn(turn) {
  const pick = (source, keys) => Object.fromEntries(keys.split(" ").map((key) => [key, source[key]]));
  const call = (made) => pick(made, "name spanId arguments resultText result error unfinished start end step agent");
  const fields =
    "traceId spanId input output reply ending asides systemPrompt error recordingHint toolsObserved sources";
  return { ...pick(turn, `${fields} tokens start end`), toolCalls: turn.toolCalls.map(call) };
}

export const turnsIn = (value) => readTurns(recordsIn(value)).map(plainTurn);

/** What AgentCore does between Evaluate and the Lambda: it merges each log record into its span. */
export function merged(records) {
  const logs = records.filter((record) => "body" in record);
  return records
    .filter((record) => !("body" in record))
    .map((span) => ({
      ...span,
      trace_id: span.traceId,
      span_id: span.spanId,
      span_events: logs
        .filter((log) => log.traceId === span.traceId && log.spanId === span.spanId)
        .map((log) => ({ event_name: log.attributes["event.name"], body: log.body })),
    }));
}
