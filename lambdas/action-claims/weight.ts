import type { ToolCall, Turn } from "../../core/session/session.js";
import { foldAccents } from "../../core/text/fold.js";
import { ANYTHING } from "./actions.js";
import type { ActionClaim } from "./claims.js";
import type { Deed } from "./deeds.js";
import { ADDRESSES_USER, GIVES_CAUSE, OWN_TEXT, PRESENTS_TEXT, SUCCESS, USER_ACTED } from "./grammar.js";
import { lexicon, lists, thingsIn, wordsOf } from "./lexicon.js";
import { guidesUser, isDue, wasAskedFor } from "./requests.js";

/** Words that are as often said of a device, a program or the world as of something that an agent does. */
const EVERYDAY = "enable disable reset close approve return";
/** What a user can do on a device. */
const HANDS_ON = "enable disable reset change add remove resolve";
/** What records show without a word for it. */
const SEEN_IN_DATA = "pay transfer send share book buy escalate";
const LONGEST_REPORT = 200;
const WRITING = /^(?:email|message|text|letter|code|function|query|script|correo|mensaje|mensagem|texto)$/;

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

/** Whether the agent speaks of its own answer: "I've updated the draft", but not "I've sent the draft to Bo". */
export function isOwnText({ action, words, clause }: ActionClaim): boolean {
  if (lists("send share", action) && /mailed| (?:to|in|a|para) /.test(clause)) return false;
  return OWN_TEXT.test(words.join(" "));
}

export function namesThing({ words, records, clause, firmness }: ActionClaim): boolean {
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
  if (firmness === "state") return isAsked && !action.isBroad && (isUsers || words.length <= 2 || claim.isActive);
  const isEveryday = lists(EVERYDAY, action);
  const isAwaited = isEveryday || action.id === "resolve" ? isDue(action, latest) : isAsked;
  const message = latest.at(-1)?.input?.slice(0, 2000).toLowerCase().replaceAll("’", "'") ?? "";
  if (!isAwaited && USER_ACTED.test(message)) return false;
  if (action === ANYTHING) return namesThing(claim);
  if (action.isBroad) return namesThing(claim) && (isUsers || isAsked);
  return isAsked || (isUsers && (!isEveryday || namesThing(claim)));
}

/** In troubleshooting the user takes the steps, and the agent says what "we" did or what came of it. */
function isUsersStep({ action, firmness, clause }: ActionClaim, latest: readonly Turn[]): boolean {
  if (!lists(HANDS_ON, action) || !guidesUser(latest) || isDue(action, latest)) return false;
  return firmness !== "own" || !/(?<![a-zà-ÿ])(?:i|he|[a-z]+(?:é|ei))(?![a-zà-ÿ])/.test(clause);
}

/** "I've shortened your e-mail and changed the date", above the new text. */
function isOfPresentedText({ action, words }: ActionClaim, turn: Turn | undefined): boolean {
  if (!action.isBroad || !PRESENTS_TEXT.test(turn?.output?.toLowerCase() ?? "")) return false;
  return !ADDRESSES_USER.test(words.join(" ")) || words.some((word) => WRITING.test(word));
}

/** The agent was asked for a change, used its tools, and says too little for its words to be the work. */
function answersRequest({ action, firmness, words }: ActionClaim, latest: readonly Turn[]): boolean {
  const turn = latest.at(-1);
  if (!turn || turn.toolCalls.length === 0 || (turn.output?.length ?? 0) > LONGEST_REPORT) return false;
  const isUsers = firmness === "own" && ADDRESSES_USER.test(words.join(" "));
  return (isUsers || lists("create remove", action)) && wasAskedFor(action, [turn]);
}

/** "You have been charged twice" may follow from a list of amounts, which reports it in no word. */
export function mayRestOnData({ action, firmness, clause }: ActionClaim, latest: readonly Turn[]): boolean {
  if (firmness === "own" || wasAskedFor(action, latest)) return false;
  const explainsState = lists(EVERYDAY, action) && (GIVES_CAUSE.test(clause) || latest.at(-1)?.input?.includes("?"));
  if (!action.isBroad && !lists(SEEN_IN_DATA, action) && !explainsState) return false;
  const holdsData = ({ result, error }: ToolCall) =>
    !error && (typeof result === "object" || /\d/.test(String(result)));
  return latest.some(({ toolCalls }) => toolCalls.some(holdsData));
}

/** Whether a claim is wrong unless something was done. Where no call was even tried, many words could be about anything. */
export function needsCall(claim: ActionClaim, latest: readonly Turn[]): boolean {
  const { action, firmness, tool } = claim;
  if (tool) return true;
  if (firmness === "bare" || (action.isBroad && isOwnText(claim))) return false;
  if (isUsersStep(claim, latest) || isOfPresentedText(claim, latest.at(-1))) return false;
  if (firmness !== "state" && answersRequest(claim, latest)) return true;
  if (firmness !== "own") return isAgentsDoing(claim, latest);
  return namesThing(claim) || !(action.isBroad || isOwnText(claim));
}
