import type { Target } from "../../core/scoring/scorer.js";
import { CannotEvaluate, ENDINGS, NothingToCheck, notRecorded, toolsGap, turnsOf } from "../../core/session/gaps.js";
import type { Gap, Turn } from "../../core/session/session.js";
import { shownGap, shownIn } from "../../core/session/shown.js";
import { count, nameCall } from "../../core/text/format.js";
import { memoByObject } from "../../core/values/memo.js";

/** JSON keeps the session's text inside strings, where it cannot pose as a turn, a role or the end of the data. */
const turnJson = memoByObject((turn: Turn) =>
  JSON.stringify({
    user: turn.input,
    toolCalls: turn.toolCalls.map((call) => ({
      name: call.name,
      arguments: call.arguments,
      result: call.resultText,
      error: call.error,
    })),
    sources: turn.sources.map(({ id, title, url, text }) => ({ id, title, url, text })),
    alsoSaid: turn.asides,
    answer: turn.output,
    answerKind: turn.reply?.kind,
    whyNoAnswer: turn.ending && ENDINGS[turn.ending],
  }),
);

/** Why the judge would take an answer that had support for one that had none. */
function contextGap(turn: Turn): Gap | undefined {
  if (turn.sources.some(({ text }) => text === undefined)) return notRecorded("the text of a source", turn);
  const blank = turn.toolCalls.find((call) => call.resultText === undefined && !call.error && !call.unfinished);
  if (blank) return notRecorded(`the result of ${nameCall(blank)}`, turn);
  return turn.sources.length > 0 ? undefined : toolsGap(turn);
}

/** What the judge reads: the target's turns and those before them. It is never cut, since any part may be the evidence. */
export function transcriptOf(target: Target, needsContext: boolean, maxCharacters: number): string {
  const judged = turnsOf(target);
  for (const turn of judged) {
    const gap = shownGap(turn);
    if (gap) throw new CannotEvaluate(gap);
    if (turn.input === undefined) throw new CannotEvaluate(notRecorded("the user's message", turn));
  }
  const ending = judged.at(-1)?.ending;
  if (ending && judged.every((turn) => shownIn(turn).length === 0)) throw new NothingToCheck(ENDINGS[ending]);
  const instructions = JSON.stringify(judged.findLast((turn) => turn.systemPrompt)?.systemPrompt ?? null);
  const turns: string[] = [];
  let length = instructions.length;
  for (const turn of target.session.turns) {
    const gap = needsContext ? contextGap(turn) : undefined;
    if (gap) throw new CannotEvaluate(gap);
    turns.push(turnJson(turn));
    length += turnJson(turn).length;
    if (length > maxCharacters) {
      const message = `the transcript is longer than maxInputCharacters (${count(maxCharacters, "character")})`;
      throw new CannotEvaluate({ code: "TRANSCRIPT_TOO_LONG", message });
    }
    if (turn === judged.at(-1)) break;
  }
  const earlier = turns.splice(0, turns.length - judged.length);
  return `{"agentInstructions":${instructions},"earlierTurns":[${earlier.join()}],"turnsToJudge":[${turns.join()}]}`;
}
