import { isDeepStrictEqual } from "node:util";
import { readTurns } from "../../core/readers/spans/turns.js";
import { unpack } from "../../core/readers/spans/unpack.js";
import { callWith, turnWith } from "../../core/session/copy.js";
import { turnSpans } from "./spans.js";

const TURN_CONTENT = ["input", "output", "toolsObserved"];
const CALL_CONTENT = ["name", "arguments", "result", "resultText"];

/** `read` with what the row gives, except for the content on which they agree, which stays behind the reader's getters. */
function overlaid(read, given, content, derive) {
  const kept = content.filter((key) => isDeepStrictEqual(read[key], given[key]));
  const keys = new Set([
    ...Object.keys(given),
    ...content,
    "error",
    "tokens",
    "recordingHint",
    "asidesGap",
    "spanId",
    "step",
  ]);
  return derive(
    read,
    Object.fromEntries([...keys].filter((key) => !kept.includes(key)).map((key) => [key, given[key]])),
  );
}

/** A session that was built by hand, written as spans and read back, so that a scorer meets a real reader's objects. */
export function rereadFromSpans(session) {
  const turns = session.turns.map((turn, at) => {
    const calls = turn.toolCalls.map((call) => [call.name, call.arguments, call.result]);
    const [read] = readTurns(unpack(turnSpans(at + 1, { input: turn.input, answer: turn.output, calls }), () => {}));
    const toolCalls = turn.toolCalls.map((call, index) =>
      overlaid(read.toolCalls[index], call, CALL_CONTENT, callWith),
    );
    return overlaid(read, { ...turn, toolCalls }, TURN_CONTENT, turnWith);
  });
  return { ...session, turns };
}
