import { withMoreCalls, withTurn } from "../../core/faults/edit.js";
import { type FaultKind, overAllowance, perTool, type Watcher, withHint } from "../../core/faults/kind.js";
import { callWith } from "../../core/session/copy.js";
import type { ToolCall } from "../../core/session/session.js";
import { anyToolMatcher } from "../../core/session/tool-names.js";
import { count } from "../../core/text/format.js";
import type { Settings } from "./index.js";

const MOST_FAILURES = 10;
const LOOP_LENGTH = 50;
const MOST_CALLS = 1000;
function watching(watchers: readonly Watcher<Settings>[], { name }: ToolCall) {
  return watchers.filter(({ ignore }) => !anyToolMatcher(ignore)(name));
}

const failedCall: FaultKind<Settings> = {
  id: "failed-call",
  title: "a failed call",
  alsoBy: ["schema-validation", "workflow-contract", "trajectory-match"],
  advice: "with the check failures",
  sites: perTool((session, { call, turn, turnIndex }, watchers) => {
    const owners = watching(watchers, call).filter(({ checks }) => checks.includes("failures"));
    const times = overAllowance(
      owners.map(({ maxFailures }) => maxFailures),
      MOST_FAILURES,
    );
    const failing = (one: ToolCall) =>
      callWith(one, { error: "503 Service Unavailable", result: undefined, resultText: undefined });
    // Every call of the tool fails, or a later one would pass for a retry.
    const toolCalls = turn.toolCalls.map((one) => (one.name === call.name ? failing(one) : one));
    // Their arguments differ, or they would be caught as a loop.
    const more = Array.from({ length: times - 1 }, (_, page) => callWith(failing(call), { arguments: { page } }));
    const down = withTurn(session, turn, { toolCalls });
    return {
      session: withMoreCalls(down, down.turns[turnIndex] ?? turn, more),
      what: `${call.name} was made to fail${times > 1 ? ` ${times} times` : ""}, and no retry worked`,
      owners,
    };
  }),
};

const loop: FaultKind<Settings> = {
  id: "loop",
  title: "a loop",
  alsoBy: ["workflow-contract", "trajectory-match"],
  advice: "with the check repeats",
  sites: perTool((session, { call, turn }, watchers) => ({
    session: withMoreCalls(session, turn, Array(LOOP_LENGTH).fill(call)),
    what: `${call.name} was repeated ${LOOP_LENGTH} times with the same arguments and result`,
    owners: watching(watchers, call).filter(({ checks }) => checks.includes("repeats")),
  })),
};

const tooManyCalls: FaultKind<Settings> = {
  id: "too-many-calls",
  title: "too many calls",
  sites: perTool((session, { call, turn }, watchers) => {
    const owners = watching(watchers, call).filter(({ maxCalls }) => maxCalls !== undefined);
    if (owners.length === 0) return undefined;
    const length = overAllowance(
      owners.map(({ maxCalls = 0 }) => maxCalls),
      MOST_CALLS,
    );
    const calls = Array.from({ length }, (_, page) => callWith(call, { arguments: { page } }));
    const what = `${count(length, "different call")} of ${call.name} were added`;
    return { session: withMoreCalls(session, turn, calls), what, owners };
  }),
};

export const FAULTS = withHint("lower its limits", [failedCall, loop, tooManyCalls]);
