import { foldAccents } from "../../core/text/fold.js";
import type { Range } from "../../core/text/ranges.js";
import type { Sentence } from "../../core/text/sentences.js";
import { type Action, ANYTHING } from "./actions.js";
import { ADMITS_FAILURE, type Frame } from "./grammar.js";
import { actionOf, lexicon } from "./lexicon.js";

/** What the words around one verb say: what was acted on, and whether anything is asserted at all. */

const ID =
  /(?<![\w$€£.,/:-])(?:#\w[\w-]+|(?=[\w-]*\d)[A-Za-z][\w-]{2,}|\d+[A-Z][A-Z\d]{2,}|\d{4,}(?![.,/:-]?\d)|[A-Z]{6}|(?<=(?:[Oo]rder|[Tt]icket|[Cc]ase|[Ii]nvoice|[Bb]ooking|number|[Pp]edido|número) )\d{2,3})(?!\w)/g;
/** After these come the old value, the new one or the means, and no longer the record. */
const END_OF_OBJECT = / (?:to|from|with|using|instead|as|that|which|por|para|con|com|al) |[:(] ?[a-z$]/;

const BRINGS_ABOUT = /^(?:placed|made|confirm|realiz|efe|hech|hice|feit|fiz)/;
const ABOUT = /^(?:for|about|regarding|sobre) (?:the|this|that|el|la|o|a)$/;
const READABLE = /file|page|link|document|folder|attachment|archivo|arquivo|página/;
const CASE = /^(?:case|request|complaint|caso|chamado|solicitação)$/;
const SIGNAL = /^(?:command|signal|comando|señal|sinal|reinicio)$/;
/** A test is passed and a typo flagged too. These words show that somebody was told. */
const PASSES_ON =
  /\b(?:along|on to)\b|\b(?:to|for|with) (?:[\w']+ ){0,3}(?:team|supervisor|manager|department|office|specialist)\b|^ (?:it|this)(?:[.!]|$)/;
/** Not before an id, or a second object as in "your address and phone number". */
const NEXT_VERB = / (?:and|y|e) (?![#A-Z\d]|\S*\d|(?:(?:your|the|tu|su|seu|sua) )?[a-z]+(?<!ed|ei)(?: number)?[.!]?$)/;
const NOTHING = /^ (?:no|nothing|none|neither)\b(?! (?:seu|sua|sistema|pedido|cart))/;

/** The words that name what was acted on: those before the verb, and in the active voice those after it. */
export function objectOf(lead: string, tail: string, isActive: boolean): string {
  if (!isActive) return lead;
  const [object = ""] = tail.split(END_OF_OBJECT, 1).flatMap((part) => part.split(NEXT_VERB, 1));
  // Spanish may put it first: "La transferencia se realizó".
  return / se $/.test(lead) ? lead + object : object;
}

/** "I confirmed your details" changes nothing, and "I submitted it, but it failed" is the truth. */
export function isOnlyTried(said: string, action: Action, rest: string): boolean {
  return (
    (action === ANYTHING && /^(?:confirm|on its way)/.test(said)) ||
    (/ (?:but|pero|mas) /.test(rest) && ADMITS_FAILURE.test(rest))
  );
}

export const isQuoted = (lead: string) => /["“«][^"”»]*$/.test(lead.replace(/"[^"]*"/g, ""));

/** In "I've cancelled it, anything else?" the question starts after the claim. */
export function isAsked({ text, start, end }: Sentence, verb: Range, clauseEnd: number): boolean {
  const opening = text.indexOf("¿");
  if (opening >= 0) return start + opening < verb.start;
  return /\?[\s*_")]*$/.test(text) && (clauseEnd === end || /, (?:right|correct|certo|né)\?/.test(text));
}

/** "Your refund was processed" claims a refund, and so do "I've applied a refund" and "the refund was sent". */
export function refined(verb: Action, said: string, words: readonly string[], { isActive }: Frame): Action {
  const { nouns } = lexicon();
  // In "a dispute for the charge", the charge is what the deed is about.
  const topic = words.findIndex((word, at) => at > 0 && ABOUT.test(`${word} ${words[at + 1]}`));
  const named = (topic < 0 ? words : words.slice(0, topic)).flatMap((word) => nouns.get(foldAccents(word)) ?? []);
  // "I sent a restart command to your router" sends no message.
  if (verb.id === "send" && words.some((word) => SIGNAL.test(word))) return ANYTHING;
  // A case is forwarded by opening a ticket as well as by mail.
  if (/^(?:forward|encaminh)/.test(said) && words.some((word) => CASE.test(word))) return actionOf("escalate") ?? verb;
  if (verb !== ANYTHING) {
    const [first] = named;
    const isMoney = first?.id === "refund" || (verb.id === "send" && (first?.id === "transfer" || first?.id === "pay"));
    const isAllOfIt =
      words.length <= (isActive ? 6 : 4) &&
      !words.some((word) => /^(?:method|confirm|receipt|comprob|comprov|recibo|link)/.test(word));
    return isMoney && isAllOfIt && (verb.isBroad || verb.id === "send") ? first : verb;
  }
  // "Order" and "booking" name the deed only in "your order was placed", and otherwise the record.
  const deed = named.find(({ id }) => id !== "buy" && id !== "book");
  return deed ?? (BRINGS_ABOUT.test(said) ? named[0] : undefined) ?? verb;
}

export const namesIn = (text: string): string[] =>
  text.match(/(?<= )[A-ZÀ-Ý][a-zà-ÿ]{2,}/g)?.map((name) => foldAccents(name).toLowerCase()) ?? [];

export const recordsIn = (text: string): string[] => text.match(ID) ?? [];

/** "I changed nothing", "it was marked as delivered" and "I opened the file" tell of no change. */
export function changesNothing(said: string, object: string, tail: string, { isActive }: Frame): boolean {
  if (said.startsWith("mar") && !isActive && /^ (?:as|como) /.test(tail)) return true;
  if (/^(?:passed|reported|flagged)$/.test(said)) return !PASSES_ON.test(tail);
  return NOTHING.test(tail) || (/^(?:opened|abr)/.test(said) && READABLE.test(object));
}
