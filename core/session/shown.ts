import { answerGap, hasAnswer } from "./gaps.js";
import type { Gap, Turn } from "./session.js";

/** One text that the user read. */
export interface ShownText {
  readonly content: string;
  /** Names it in a message: "the answer". */
  readonly name: string;
  /** The `text` of a finding whose offsets lead into it. The answer has none. */
  readonly place?: `aside:${number}`;
}

/** All that the user read in a turn, in order: what the agent said on its way, and then its answer. */
export function shownIn(turn: Turn): ShownText[] {
  const shown = turn.asides.map(
    (content, at): ShownText => ({ content, name: "a message before the answer", place: `aside:${at}` }),
  );
  if (hasAnswer(turn)) shown.push({ content: turn.output ?? "", name: "the answer" });
  return shown;
}

/** What the agent itself stated: `shownIn` without the citations and data that came attached. */
export function statedIn(turn: Turn): ShownText[] {
  const attached = new Set(turn.attached);
  return shownIn(turn).filter(({ content, place }) => place === undefined || !attached.has(content));
}

/** Why `shownIn` may not be all that the user read. A check that finds nothing wrong must then not pass. */
export function shownGap(turn: Turn): Gap | undefined {
  return answerGap(turn) ?? turn.asidesGap;
}
