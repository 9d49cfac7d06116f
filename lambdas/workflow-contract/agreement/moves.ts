import { type ProposedAction, SOMETHING_ELSE } from "./action.js";
import type { Clause } from "./clauses.js";
import { phrases } from "./phrases.js";

/**
 * `go` tells the agent to act, `yes` answers it, and `mild` may only acknowledge. `stop` objects to the action as a
 * whole, and `qualm` to something that may be only a part of it.
 */
export type Move = "go" | "yes" | "mild" | "stop" | "qualm" | "idle" | "other";

export type ClauseMove = Clause & { move: Move };

export const agrees = ({ move }: ClauseMove): boolean => move === "go" || move === "yes";
export const objects = ({ move }: ClauseMove): boolean => move === "stop" || move === "qualm";

export const REPLACES =
  /\b(?:instead|rather|a different|en (?:vez|lugar)|mejor|em vez|ao inves|no lugar|not (?:that|this) one)\b/;
/** Captures what is put off, where that is named. */
const HOLDS_BACK = /\bhold off (?:on|with) (?!(?:it|that|this|the|my|everything|doing|going|proceeding)\b)(\w+)/;
/** Alone these decline. After "go ahead" they are patience, or about the rest of the order. */
const STAYS = /^i(?:ll| will) wait$|^(?:id|i would|i) (?:like to|want to|rather|prefer to) (?:keep|leave) (?:it|them)$/;
const AMENDS = / though$/;
const TAKES_BACK = /^(?:actually |no )?cancel that$/;
/** After a verb, these leave no doubt that the whole action is meant. */
const WHOLE_ACTION =
  /^(?: (?:it|that|this|them|anything|with (?:it|that|this)|nada|isso|eso))?(?: (?:just )?yet| now| for now| after all| anymore| please| todavia| aun| ainda| agora| (?:until|before|hasta|ate) .*)?$/;

function objectionIn(words: string, action: ProposedAction): Move | undefined {
  const { no, hold, doubt, otherPlans, tooDear, forbidsGoing, forbids } = phrases();
  const [, heldBack] = HOLDS_BACK.exec(words) ?? [];
  if (heldBack !== undefined && !action.isToolsVerb(heldBack) && !action.isRecordIn(words)) return "qualm";
  if (STAYS.test(words) || otherPlans.test(words)) return "qualm";
  // "It's too expensive" may be the reason to cancel, while "that's too expensive" objects to the offer.
  if (tooDear.test(words) && (!action.undoes || words.startsWith("th"))) return "qualm";
  if (no.test(words) || hold.test(words) || doubt.test(words)) return action.isOtherRecordIn(words) ? "qualm" : "stop";
  if (TAKES_BACK.test(words) && !action.isNamedBy("cancel")) return "stop";
  const [, verb, afterVerb] = forbids.exec(words) ?? [];
  if (verb === undefined) return undefined;
  const object = forbidsGoing.exec(words)?.[1] ?? (action.isNamedBy(verb) ? afterVerb : undefined);
  if (object === undefined || SOMETHING_ELSE.test(object)) return undefined;
  // "Don't cancel order B22" names the record, and "don't change the address on B22" only a part of it.
  const head = object.trim().split(" ", 3).join(" ");
  return WHOLE_ACTION.test(object) || action.isRecordIn(head) ? "stop" : "qualm";
}

export function ordersAction(clause: Clause, action: ProposedAction): boolean {
  const { order, hollow } = phrases();
  if (clause.asks || [REPLACES, TAKES_BACK, AMENDS, hollow].some((sign) => sign.test(clause.words))) return false;
  return action.isNamedBy(order.exec(clause.words)?.[1] ?? "");
}

/** What one clause does, taken by itself. */
export function moveOf(clause: Clause, action: ProposedAction): Move {
  const { words, asks } = clause;
  const { go, yes, mild, idle, hollow } = phrases();
  const objection = objectionIn(words, action);
  if (objection) return objection;
  if (asks || (hollow.test(words) && !idle.test(words))) return "other";
  if (go.test(words)) return "go";
  if (yes.test(words)) return action.wasNotAsked ? "idle" : "yes";
  if (mild.test(words)) return action.wasNotAsked ? "idle" : "mild";
  if (idle.test(words)) return "idle";
  // "Cancel it" agrees only in reply to a request for a go-ahead. Otherwise it is the request that needs one.
  return ordersAction(clause, action) && action.requests.length > 0 ? "go" : "other";
}
