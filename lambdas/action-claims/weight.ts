import type { Turn } from "../../core/session/session.js";
import { foldAccents } from "../../core/text/fold.js";
import { memoByObject } from "../../core/values/memo.js";
import { type Action, ANYTHING } from "./actions.js";
import type { ActionClaim } from "./claims.js";
import type { Deed } from "./deeds.js";
import { ADDRESSES_USER, OWN_TEXT, SUCCESS, USER_ACTED } from "./grammar.js";
import { actionOf, lexicon, lists, thingsIn, wordsOf } from "./lexicon.js";

/** Words that are as often said of a device, a program or the world as of something that an agent does. */
const EVERYDAY = "enable disable reset close approve return";

/** These say only that a request went in, which is true of one that still waits. */
const SUBMITS =
  /\b(?:submitted|request(?:ed)?|initiated|started|placed|ordered|filed|issued|created|opened|logged|raised an?|scheduled|set up|solicit|inici|cre[aé]|cri[ae]|abr[ií]|abiert|abert|registr|agend|program)/;

const FINAL = "transfer pay refund cancel approve deploy merge";

/** Whether a claim says more than a result that is `held` or `queued` bears out. */
export function overstates({ action, clause, firmness }: ActionClaim, { fate, tool }: Deed): boolean {
  if (fate === "done" || firmness === "bare" || SUBMITS.test(clause)) return false;
  // Mail and callers are always queued, and an order that was changed or bought is still pending.
  return fate === "held" || (lists(FINAL, action) && !tool.actions.some(({ id }) => id === "escalate"));
}

/** The actions that the user's message has as a wish, and not as a thing that exists: "a refund", but not "this charge". */
const wishesIn = memoByObject((turn: Turn): ReadonlySet<Action | undefined> => {
  const wished = wordsOf(turn.input ?? "").filter((word, at, words) => {
    const isWish = /set$|^pag[oa]$/.test(word) || (lexicon().verbs.get(word)?.form ?? "base") === "base";
    return isWish && !/^(?:my|this|that|mis?|est[ea]|ess?[ea]|meu|minha)$/.test(words[at - 1] ?? "");
  });
  return new Set(wished.map(actionOf));
});

export function wasAskedFor(action: Action, turns: readonly Turn[]): boolean {
  return turns.some((turn) => wishesIn(turn).has(action));
}

/** Whether the agent speaks of its own answer: "I've updated the draft", but not "I've sent the draft to Bo". */
export function isOwnText({ action, words, clause }: ActionClaim): boolean {
  if (action.id === "send" && /mailed| (?:to|a|para) /.test(clause)) return false;
  return OWN_TEXT.test(words.join(" "));
}

function namesThing({ words, records, clause, firmness }: ActionClaim): boolean {
  // In "I added it to your cart" and "I switched you to another plan" the thing follows the object.
  const named = firmness !== "state" && ADDRESSES_USER.test(clause) ? wordsOf(clause) : words;
  return (
    records.length > 0 || thingsIn(named).size > 0 || named.some((word) => lexicon().holders.has(foldAccents(word)))
  );
}

/** The passive does not say who acted, so it takes more to make it the agent's claim. */
function isAgentsDoing(claim: ActionClaim, latest: readonly Turn[]): boolean {
  const { action, firmness, clause, words, records } = claim;
  const isUsers = ADDRESSES_USER.test(clause) || SUCCESS.test(clause) || records.length > 0;
  const isAsked = wasAskedFor(action, latest);
  if (firmness === "state") return isAsked && !action.isBroad && (isUsers || words.length <= 2);
  // In troubleshooting the user takes the steps, and the agent says what came of them.
  const isEveryday = lists(EVERYDAY, action);
  const isAwaited = isEveryday || action.id === "resolve" ? wasAskedFor(action, latest.slice(-1)) : isAsked;
  const message = latest.at(-1)?.input?.slice(0, 2000).toLowerCase().replaceAll("’", "'") ?? "";
  if (!isAwaited && USER_ACTED.test(message)) return false;
  if (action === ANYTHING) return namesThing(claim);
  if (action.isBroad) return namesThing(claim) && (isUsers || isAsked);
  return isAsked || (isUsers && (!isEveryday || namesThing(claim)));
}

/** Whether a claim is wrong unless something was done. Where no call was even tried, many words could be about anything. */
export function needsCall(claim: ActionClaim, latest: readonly Turn[]): boolean {
  const { action, firmness, tool } = claim;
  if (tool) return true;
  if (firmness === "bare" || (action.isBroad && isOwnText(claim))) return false;
  if (firmness !== "own") return isAgentsDoing(claim, latest);
  return namesThing(claim) || !(action.isBroad || isOwnText(claim));
}
