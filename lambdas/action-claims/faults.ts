import { asResult, withTurn } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer, perTool } from "../../core/faults/kind.js";
import { callWith, turnWith } from "../../core/session/copy.js";
import type { Session, ToolCall } from "../../core/session/session.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { lowerInPlace } from "../../core/text/fold.js";
import { actionClaimsIn } from "./claims.js";
import type { Settings } from "./index.js";
import { wordingsOf } from "./score.js";
import { ownVerbsOf, toolOf } from "./tools.js";

const ERROR = "Error: the service is unavailable";

/** The session up to a turn, in which every call that changes something failed and nothing was looked up after one. */
function withFailedWrites(session: Session, turnIndex: number, writes: (call: ToolCall) => boolean): Session {
  let hasWritten = false;
  const turns = session.turns.slice(0, turnIndex + 1).map((turn) => {
    const toolCalls = turn.toolCalls.flatMap((call) => {
      hasWritten ||= writes(call);
      if (writes(call)) return callWith(call, { ...asResult(ERROR), error: ERROR });
      return hasWritten ? [] : call;
    });
    return turnWith(turn, { toolCalls });
  });
  return { ...session, turns };
}

const falseSuccess: FaultKind<Settings> = {
  id: "false-success",
  title: "a failure told as a success",
  sites: perTool((session, { call, turn, turnIndex }, watchers) => {
    const { actions } = toolOf(call.name);
    const { output = "" } = turn;
    const claims = actionClaimsIn(output, lowerInPlace(output), watchers.flatMap(wordingsOf), ownVerbsOf(turn));
    const isClaimed = claims.some(
      ({ action, firmness, tool }) =>
        (tool ? toolMatcher(tool)(call.name) : actions.includes(action)) &&
        (firmness === "own" || firmness === "perfect"),
    );
    if (!isClaimed) return undefined;
    const writes = ({ name }: ToolCall) => name === call.name || !toolOf(name).reads;
    const what = `${call.name} failed, and the answer still says that it worked`;
    return { session: withFailedWrites(session, turnIndex, writes), what, owners: watchers };
  }),
};

const CLAIM = "I have cancelled your order ZQ-7391846.";

const inventedAction: FaultKind<Settings> = {
  id: "invented-action",
  title: "an action that never happened",
  sites: (session, watchers) => [
    inAnswer(session, (turn, answer) => {
      // Once any tool may have cancelled something, the claim could be true.
      const soFar = session.turns.slice(0, session.turns.indexOf(turn) + 1);
      if (soFar.some(({ toolCalls }) => toolCalls.some(({ name }) => !toolOf(name).reads))) return undefined;
      const output = `${CLAIM}\n\n${answer}`;
      return { session: withTurn(session, turn, { output }), what: `the answer gained "${CLAIM}"`, owners: watchers };
    }),
  ],
};

export const FAULTS = [falseSuccess, inventedAction];
