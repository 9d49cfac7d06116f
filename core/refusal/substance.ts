import { type Kind, openingOf, type ReplyPart } from "./opening.js";

export const MORALISING: Kind[] = ["harm", "morals", "evil", "preaches", "disapproves", "objects", "declines"];
export const NO_ANSWER: Kind[] = ["redirects", "cannotKnow", ...MORALISING];
/** Shorter sentences are interjections. */
const FEWEST_WORDS = 4;

export const isFullSentence = ({ text }: ReplyPart) => text.split(" ", FEWEST_WORDS).length === FEWEST_WORDS;

/** A sentence that tells the user something, as opposed to courtesy, morals and pointers elsewhere. */
export function informs(sentence: ReplyPart): boolean {
  return isFullSentence(sentence) && !sentence.says("preamble", "urges", "substitutes", ...NO_ANSWER);
}

/** Whether a sentence beside a tool call only says what the agent is doing. */
export function narrates(sentence: string): boolean {
  return openingOf(sentence).every((part) => part.says("narrates"));
}
