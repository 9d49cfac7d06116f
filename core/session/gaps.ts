import type { Target } from "../scoring/scorer.js";
import type { Ending, Gap, ToolCall, Turn } from "./session.js";

/** Thrown inside a check, it becomes an error result with this code. */
export class CannotEvaluate extends Error implements Gap {
  override readonly name = "CannotEvaluate";
  readonly code: string;

  constructor({ code, message }: Gap, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Thrown inside a check, it becomes NOT_APPLICABLE with this explanation. */
export class NothingToCheck extends Error {
  override readonly name = "NothingToCheck";
}

export const ENDINGS: Record<Ending, string> = {
  closing: "the user's closing message needs no reply",
  "hand-off": "the turn ended with a hand-off, which needs no answer",
  pause: "the run paused for a person's approval",
};

export function notRecorded(what: string, turn: Pick<Turn, "traceId" | "recordingHint">): Gap {
  const remedy = turn.recordingHint ? `; ${turn.recordingHint}` : "";
  return { code: "CONTENT_NOT_RECORDED", message: `${what} was not recorded in trace ${turn.traceId}${remedy}` };
}

const causeOf = ({ error }: Turn) => (error === undefined ? "" : `: ${error}`);

export const hasAnswer = ({ output }: Turn): boolean => output !== undefined && /\S/.test(output);

/** Why the turn has no answer to check, or `undefined` if it has one or needs none. */
export function answerGap(turn: Turn): Gap | undefined {
  if (hasAnswer(turn) || turn.ending) return undefined;
  if (turn.output === undefined && turn.input === undefined && turn.error === undefined) {
    return notRecorded("the conversation", turn);
  }
  const cause =
    causeOf(turn) ||
    "; if conversations may end so, say so in conversation.closing or conversation.endsWith, " +
      "and if a tool gives the answer, in conversation.answersWith";
  return { code: "NO_ANSWER", message: `the run in trace ${turn.traceId} gave no answer${cause}` };
}

/** Why the turn's tool calls prove no absence, or `undefined` if they do. */
export function toolsGap(turn: Turn): Gap | undefined {
  if (turn.toolsObserved) return undefined;
  const message = `tool calls were not observed in trace ${turn.traceId}${causeOf(turn)}`;
  return { code: "TOOLS_NOT_OBSERVED", message };
}

/** The final response. Without one it ends the check: as not applicable if none was due, else with an error. */
export function answerOf(turn: Turn): string {
  const gap = answerGap(turn);
  if (gap) throw new CannotEvaluate(gap);
  if (turn.ending) throw new NothingToCheck(ENDINGS[turn.ending]);
  return turn.output ?? "";
}

/** The turn's tool calls. Ends the check with an error if they could not be seen. */
export function callsOf(turn: Turn): readonly ToolCall[] {
  const gap = toolsGap(turn);
  if (gap) throw new CannotEvaluate(gap);
  return turn.toolCalls;
}

/** The turns that a target covers. */
export function turnsOf(target: Target): readonly Turn[] {
  return target.level === "SESSION" ? target.session.turns : [target.turn];
}
