import type { Session, Turn } from "../../core/session/session.js";
import { memoByObject } from "../../core/values/memo.js";
import type { Action } from "./actions.js";
import { actionOf, lexicon, wordsOf } from "./lexicon.js";

// Who asked whom to do what. That tells a deed of the agent from a state that it describes.

/** "Did they approve it?" and "why was it closed?" ask for a fact, and not for a deed. */
const QUESTION_OF_FACT =
  /(?<=^|[.!?\n] ?)¿?(?:did|has|was|were|is|why|where|what happened|status|por ?qu[eéê]|dónde|cadê|qual|cuál)(?![a-zà-ÿ])[^.!?\n]{0,200}\?/gi;
const OFFER =
  /\b(?:me to|shall i|should i|i can|i['’]ll|i will|quieres que|desea que|puedo|posso|quer que eu) ([a-zà-ÿ]+)/gi;
/** The agent has the user take a step on a device. */
const INSTRUCTION =
  /(?:^|[.:,] |please |\byou (?:to |please )?|\btry |por favor,? )[-*\d. ]{0,6}(?:turn|toggl|switch|restart|reboot|reset|enabl|disabl|tap|unplug|reseat|grant|go to|open (?:the |your )?settings|reinici[ae]|(?:des)?ac?tiv[ae]|apag[au]|enciend|(?:des)?ligue)(?:e|ing)?\b/im;

/** The actions that the user's message has as a wish, and not as a thing that exists: "a refund", but not "this charge". */
const wishesIn = memoByObject((turn: Turn): ReadonlySet<Action | undefined> => {
  const wished = wordsOf((turn.input ?? "").replace(QUESTION_OF_FACT, "")).filter((word, at, words) => {
    const isWish = /set$|^pag[oa]$/.test(word) || (lexicon().verbs.get(word)?.form ?? "base") === "base";
    return (
      isWish &&
      !/^(?:my|this|that|last|latest|recent|últim[oa]|mis?|est[ea]|ess?[ea]|meu|minha)$/.test(words[at - 1] ?? "")
    );
  });
  return new Set(wished.map(actionOf));
});

/** How many of the user's messages are searched for the request that a claim answers. */
const RECENT_MESSAGES = 4;

export const latestTurns = ({ turns }: Session, turnIndex: number): readonly Turn[] =>
  turns.slice(Math.max(0, turnIndex + 1 - RECENT_MESSAGES), turnIndex + 1);

export function wasAskedFor(action: Action, turns: readonly Turn[]): boolean {
  return turns.some((turn) => wishesIn(turn).has(action));
}

/** Whether the last of these turns is the one for the action: its message asks for it, or answers an offer of it. */
export function isDue(action: Action, turns: readonly Turn[]): boolean {
  const offers = [...(turns.at(-2)?.output ?? "").matchAll(OFFER)];
  return (
    wasAskedFor(action, turns.slice(-1)) || offers.some(([, verb = ""]) => actionOf(verb.toLowerCase()) === action)
  );
}

const instructs = memoByObject((turn: Turn) => INSTRUCTION.test(turn.output ?? ""));

/** Whether the agent, before the last of these turns, was talking the user through steps of their own. */
export const guidesUser = (turns: readonly Turn[]): boolean => turns.slice(0, -1).some(instructs);
