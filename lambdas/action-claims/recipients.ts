import { mentionsIn } from "../../core/evidence/mentions.js";
import { keysOf, walk } from "../../core/evidence/walk.js";
import { wantedText } from "../../core/evidence/wanted.js";
import type { Session, Turn } from "../../core/session/session.js";
import { foldCaseAndAccents } from "../../core/text/fold.js";
import type { ActionClaim } from "./claims.js";
import { namesIn } from "./clause.js";
import type { Deed } from "./deeds.js";
import { lists } from "./lexicon.js";

// A message to Ann does not bear out "I've sent it to Bob".

const ADDRESS = String.raw`[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+`;
const PARTY = String.raw`(?:${ADDRESS}|[A-ZÀ-Ý][a-zà-ÿ]{2,}(?: [A-ZÀ-Ý][a-zà-ÿ]+)?(?!['’\wà-ÿ]))`;
const RECIPIENTS = new RegExp(`(?:^| (?:to|a|para)) (${PARTY}(?:(?:,|,? (?:and|y|e)) (?:(?:to|a|para) )?${PARTY})*)`);
const BETWEEN = /(?:,? (?:and|y|e)|,) (?:(?:to|a|para) )?/;
const ADDRESSEE = /^(?:to|recipients?|attendees|invitees|payee|destinatarios?)$/i;
/** In "Ann in Finance" the second name is no other person. */
const PLACE = / (?:in|at|from|of|de|do|da|en) \p{Lu}\p{L}+/gu;

function addresseesOf({ call }: Deed): string[] {
  const found: string[] = [];
  walk(call.arguments, (value, key, parent) => {
    if (keysOf({ key, parent }).some((name) => ADDRESSEE.test(String(name)))) found.push(String(value));
  });
  return found;
}

/** Bob's address need not hold his name. It is another's if it starts with the name of another whom the user spoke of. */
function areOthers(
  addressees: readonly string[],
  recipient: string,
  session: Session,
  latest: readonly Turn[],
): boolean {
  if (recipient.includes("@")) return addressees.some((addressee) => addressee.includes("@"));
  const people = latest.flatMap(({ input = "" }) => namesIn(input.replace(PLACE, "")));
  const [name = ""] = namesIn(` ${recipient}`);
  const isOthers = (addressee: string) => people.some((other) => foldCaseAndAccents(addressee).startsWith(other));
  if (!people.includes(name) || !addressees.every(isOthers)) return false;
  return mentionsIn(session)
    .holding(wantedText(name))
    .every(({ kind }) => kind === "user");
}

/** A recipient in the claim whom none of these calls had, since all of them went to others. */
export function missedRecipient(
  { action, tail }: ActionClaim,
  done: readonly Deed[],
  session: Session,
  latest: readonly Turn[],
): string | undefined {
  const list = lists("send share transfer", action) ? RECIPIENTS.exec(tail.replaceAll("*", ""))?.[1] : undefined;
  if (!list) return undefined;
  const addressees = done.flatMap(addresseesOf);
  if (addressees.length === 0) return undefined;
  return list.split(BETWEEN).find((recipient) => {
    const isHad = recipient.split(" ").some((part) => done.some((deed) => deed.touches(foldCaseAndAccents(part))));
    return !isHad && areOthers(addressees, recipient, session, latest);
  });
}
