import { withToolAnswers } from "./answer-tools.js";
import { isClosing } from "./closing.js";
import { turnWith } from "./copy.js";
import { hasAnswer } from "./gaps.js";
import type { Ending, Session, ToolCall, Turn } from "./session.js";
import { anyToolMatcher } from "./tool-names.js";

/** The contract's `conversation`: how this agent's conversations may end without an answer. */
export interface Conversation {
  readonly closing?: readonly string[];
  readonly endsWith?: readonly string[];
  readonly answersWith?: readonly string[];
}

/** The successful calls that a turn ends on, if it has no answer and did not crash. Parallel calls share a step. */
export function finalCallsOf(turn: Turn): ToolCall[] {
  const last = turn.toolCalls.at(-1);
  if (!last || hasAnswer(turn) || turn.error !== undefined || turn.toolCalls.some((call) => call.unfinished)) return [];
  const isFinal = (call: ToolCall) => call === last || (call.step !== undefined && call.step === last.step);
  return turn.toolCalls.filter((call) => isFinal(call) && call.error === undefined);
}

/** Whether the agent did nothing at all. If a model wrote something that the record lacks, an answer was lost. */
export function isSilent(turn: Turn): boolean {
  if (hasAnswer(turn) || turn.error !== undefined || turn.toolCalls.length + turn.asides.length > 0) return false;
  return turn.asidesGap === undefined && (turn.output !== undefined || !turn.tokens?.output);
}

/** A golden case that expects something of the answer needs one. A hand-off or a pause is itself the escalation that one may expect. */
function expectsAnswer({ expected = {} }: Turn, ending: Ending): boolean {
  const { mustCiteOneOf = [], mustRefuse, mustEscalate, template, response } = expected;
  if (mustCiteOneOf.length > 0 || (template ?? response) !== undefined) return true;
  if (ending !== "closing" && mustEscalate) return false;
  return (mustRefuse ?? mustEscalate) !== undefined;
}

/**
 * Gives a function that marks the turns of a session that need no answer, and fills in the answers that were given through
 * a tool. Every interface scores what it returns.
 */
export function endingsMarker(conversation: Conversation = {}): (session: Session) => Session {
  const { closing = [], endsWith = [], answersWith = [] } = conversation;
  const isHandOff = anyToolMatcher(endsWith);
  const isAnswerTool = anyToolMatcher(answersWith);
  const handsOff = (turn: Turn) => endsWith.length > 0 && finalCallsOf(turn).some(({ name }) => isHandOff(name));

  function answered(turn: Turn): Turn {
    const calls = turn.toolCalls.filter(({ name, error }) => isAnswerTool(name) && error === undefined);
    if (calls.length === 0) return turn;
    // The run is over with this call, so many records have no result for it.
    const last = turn.toolCalls.at(-1);
    const endsOnIt = last === calls.at(-1) && !hasAnswer(turn) && turn.error === undefined;
    return withToolAnswers(turn, calls, endsOnIt ? last : undefined);
  }

  function closes(turn: Turn, previous: Turn | undefined): boolean {
    if (!isSilent(turn)) return false;
    const { input = "" } = turn;
    if (closing.some((token) => input.includes(token))) return true;
    return previous !== undefined && isClosing(input, previous.output) && !turn.inputHasAttachment;
  }

  function endingOf(turn: Turn, at: number, turns: readonly Turn[]): Ending | undefined {
    if (handsOff(turn)) return "hand-off";
    return at === turns.length - 1 && closes(turn, turns[at - 1]) ? "closing" : undefined;
  }

  return (session) => {
    const given = answersWith.length > 0 ? session.turns.map(answered) : session.turns;
    const turns = given.map((turn, at, all) => {
      // A reader knows a pause from the spans, and not that a golden case wants an answer.
      if (turn.expected && turn.ending === "pause" && expectsAnswer(turn, "pause")) {
        return turnWith(turn, { ending: undefined });
      }
      const ending = endingOf(turn, at, all);
      return ending && !expectsAnswer(turn, ending) ? turnWith(turn, { ending }) : turn;
    });
    return turns.every((turn, at) => turn === session.turns[at]) ? session : { ...session, turns };
  };
}
