import { toolMatcher } from "../../core/session/tool-names.js";
import { wordsOfName } from "../../core/text/name-words.js";
import { isObject } from "../../core/values/json.js";
import { ANYTHING } from "./actions.js";
import type { ActionClaim } from "./claims.js";
import { editsCode } from "./commands.js";
import type { Deed } from "./deeds.js";
import { ADDRESSES_USER } from "./grammar.js";
import { actionOf, lists, thingsIn } from "./lexicon.js";
import { namesThing } from "./weight.js";

/** How well a call fits a claim. Only the calls that fit best decide it. */
export const FIT = {
  none: 0,
  /** The tool's name does not say what it does. */
  unknown: 1,
  /** It often brings about what is claimed. */
  sideEffect: 2,
  /** It does that under another name. */
  akin: 3,
  named: 4,
} as const;

/** A general tool such as `update_ticket` may close, block or approve by a code or a flag, but it does none of these. */
const NEEDS_ITS_OWN_TOOL = "cancel refund pay transfer send buy";
const MAIL = ["mail"];
const ACCOUNT = /^(?:account|profile|cuenta|conta|perfil)$/;
const MONEY = /refund|pay|amount|price|total|charge|credit|reembols|estorn|pago|pagamento|monto|valor|importe/i;
/** What systems send by themselves after a change. */
const NOTICE =
  /confirm|team|support|equip|s[ou]porte|receipt|instruc|label|link|code|details|invit|password|recibo|comprob|comprov|enlace|c[oó]digo|convite|etiqueta|senha|contraseña/;

function isSideEffect({ action, firmness, clause }: ActionClaim, deed: Deed): boolean {
  if (!deed.tool.actions.some((done) => lists(action.follows, done))) return false;
  if (action.id === "send") return NOTICE.test(clause) || firmness !== "own";
  return firmness !== "own" || MONEY.test(deed.call.resultText ?? "") || deed.failed;
}

const isOnlyDraft = ({ tool: { words, actions } }: Deed) =>
  words.includes("draft") && actions.every(({ isBroad }) => isBroad);

/**
 * After an edit, "the order is now cancelled" describes the code. An `apply_adjustment` with an amount may be how one
 * refunds, and `auto_renew: false` how one cancels.
 */
function mayDoAllTheSame(claim: ActionClaim, deed: Deed): boolean {
  if (editsCode(deed.call)) return claim.firmness !== "own" || !namesThing(claim);
  if (lists("refund pay transfer", claim.action) || (claim.action.id === "send" && deed.hasAmount))
    return deed.hasAmount && deed.tool.things.size === 0;
  const setsState = deed.argumentWords.some((word) => /^(?:status|state|false)$/.test(word));
  return claim.action.id === "cancel" && setsState && sharesThing(claim, deed);
}

const PASSED_ON =
  /\b(?:you|request|case|ticket|issue|call|chat|conversation|solicit\w+|caso|chamad[oa])\b|team|agent|equip/;

/** A hand-off bears out only that the user, or their request, was passed on. */
function fitOfHandOff({ action, clause }: ActionClaim): number {
  if (action.id === "escalate") return FIT.named;
  if (/[$€£]/.test(clause) || !lists("transfer send share create do", action)) return FIT.none;
  return action.id === "transfer" || PASSED_ON.test(clause) ? FIT.akin : FIT.none;
}

export function fitOfDeed(claim: ActionClaim, deed: Deed): number {
  if (claim.tool) return toolMatcher(claim.tool)(deed.call.name) ? FIT.named : FIT.none;
  const { action } = claim;
  const { reads, actions } = deed.tool;
  if (reads || (action !== ANYTHING && deed.onlyLooks)) return FIT.none;
  if (deed.handsOff) return fitOfHandOff(claim);
  if (lists("send share", action) && isOnlyDraft(deed)) return FIT.none;
  return actions.includes(action) ? FIT.named : fitUnderOtherName(claim, deed);
}

function fitUnderOtherName(claim: ActionClaim, deed: Deed): number {
  const { action } = claim;
  const { actions, isGeneral } = deed.tool;
  // `update_order(status: "cancelled")` and `bash("git push")` say in their arguments what they do.
  const isOpen = isGeneral || actions.every(({ isBroad }) => isBroad);
  if (isOpen && action !== ANYTHING && deed.argumentWords.some((word) => actionOf(word) === action)) return FIT.akin;
  if (actions.length === 0) return FIT.unknown;
  if (action.id === "remove" && claim.words.some((word) => ACCOUNT.test(word))) {
    return actions.some((done) => lists("close cancel disable", done)) ? FIT.akin : FIT.none;
  }
  if (action.isBroad || actions.some((done) => lists(action.alsoBy, done))) return FIT.akin;
  if (isSideEffect(claim, deed)) return FIT.sideEffect;
  if (!isOpen) return FIT.none;
  if (lists(NEEDS_ITS_OWN_TOOL, action)) return mayDoAllTheSame(claim, deed) ? FIT.unknown : FIT.none;
  return sharesThing(claim, deed) ? FIT.akin : FIT.unknown;
}

const overlaps = (a: ReadonlySet<number>, b: ReadonlySet<number>) => [...a].some((kind) => b.has(kind));

function sharesThing({ words }: ActionClaim, { tool, argumentWords }: Deed): boolean {
  const given = [...tool.words, ...argumentWords];
  return words.some((word) => word.length > 3 && given.includes(word)) || overlaps(thingsIn(words), thingsIn(given));
}

/** Whether the claim is about something that only the call's result tells of, in a field of its own. */
export function isOfSideMatter(claim: ActionClaim, deed: Deed): boolean {
  const { result } = deed.call;
  if (claim.action === ANYTHING || !isObject(result) || sharesThing(claim, deed)) return false;
  const fields = wordsOfName(Object.keys(result).join(" "));
  return (
    !deed.tool.actions.includes(claim.action) && claim.words.some((word) => word.length > 3 && fields.includes(word))
  );
}

/** How many of the things that a claim names the tool's name has too: `update_address` beats `update_email`. */
export function thingsShared({ words }: ActionClaim, { tool }: Deed): number {
  return [...thingsIn(words)].filter((kind) => tool.things.has(kind)).length;
}

/** Whether the call was plainly about another kind of thing: it cancelled a subscription, and the claim is of an order. */
export function isOfOtherThing(claim: ActionClaim, deed: Deed): boolean {
  // Anything can be paid for, shared or sent by mail.
  if (lists("pay refund transfer share", claim.action)) return false;
  if (claim.action.id === "send" && overlaps(deed.tool.things, thingsIn(MAIL))) return false;
  // "I added e-mail validation" is no claim about an e-mail.
  if (claim.action.isBroad && !ADDRESSES_USER.test(claim.words.join(" "))) return false;
  const claimed = thingsIn(claim.words);
  if (claim.tool || claimed.size === 0 || deed.tool.things.size === 0 || overlaps(claimed, deed.tool.things))
    return false;
  return (
    !sharesThing(claim, deed) && !overlaps(claimed, thingsIn(wordsOfName(deed.call.resultText?.slice(0, 4000) ?? "")))
  );
}

/** `#W123` and `#W98765` are ids of one form, and so are `ZFA04Y` and `IFOYYZ`. */
export function formOf(id: string): string {
  const bare = id.replace(/^#/, "");
  if (/^\d+$/.test(bare)) return `${bare.length} digits`;
  return /^[A-Z\d]{6}$/.test(bare) && !/^[A-Z]{1,3}\d+$/.test(bare)
    ? "locator"
    : bare.toLowerCase().replace(/\d+/g, "9");
}

/** Whether the call was on another record of the same sort, and not on this one. */
export function isOnOtherRecord(deed: Deed, record: string): boolean {
  return deed.records.some((id) => formOf(id) === formOf(record)) && !deed.names(record);
}
