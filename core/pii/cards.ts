import { isEan13, passesLuhn } from "./checksums.js";
import { type Cue, rulesOut } from "./cues.js";

/** Issuer prefixes with the lengths that each issuer uses. */
const ISSUED = new RegExp(
  `^(?:${[
    String.raw`4(?:\d{12}|\d{15}|\d{18})`, // Visa
    String.raw`(?:5[0-8]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720|220[0-4])\d{12}`, // Mastercard, Maestro, Mir
    String.raw`(?:5018|5020|5038|5893|6304|6759|676[1-3])\d{8,15}`, // Maestro's own ranges
    String.raw`3[47]\d{13}`, // American Express
    String.raw`3(?:0[0-59]|[689]\d)\d{11}(?:\d\d)?`, // Diners Club
    String.raw`35\d{14}(?:\d{3})?|(?:1800|2131)\d{11}`, // JCB
    String.raw`6\d{15}(?:\d{3})?`, // Discover, UnionPay, RuPay, Elo
  ].join("|")})$`,
);
const CARD_GROUPS = /^\d{4}(?:[ .-]{1,3}\d{4,6}){1,3}[ .-]{1,3}\d{1,5}$/;
/** Seconds to nanoseconds since 1970 for the years 2014 to 2033. */
const EPOCH_TIME = /^1[4-9]\d{8}(?:\d{3})*$/;

export function isCard(written: string, digits: string, cue: Cue | undefined): boolean {
  if (digits.length < 12 || digits.length > 19 || /^0+$/.test(digits)) return false;
  const bare = written === digits;
  const grouped = bare || CARD_GROUPS.test(written);
  // A mistyped card gives away all its other digits.
  if (!passesLuhn(digits)) return cue?.kind === "CREDIT_DEBIT_NUMBER" && cue.bound && grouped && ISSUED.test(digits);
  // Store cards and older cards have other prefixes and as few as 12 digits.
  if (cue?.kind === "CREDIT_DEBIT_NUMBER") return (cue.bound || grouped) && !EPOCH_TIME.test(digits);
  if (!grouped || !ISSUED.test(digits)) return false;
  if (!bare) return !rulesOut(cue);
  return !rulesOut(cue) && !(cue?.bound && cue.kind === "identifier") && !isEan13(digits);
}
