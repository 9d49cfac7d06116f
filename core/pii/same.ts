import { lettersAndDigits } from "../text/fold.js";
import { wildcardPattern } from "../text/regexp.js";
import { plainOf } from "./plain.js";
import { isContact, type PiiValue } from "./types.js";

/** The part of a phone number that every way of writing it shares. */
export const SUBSCRIBER_DIGITS = 7;
const NATIONAL_DIGITS = 10;

/** A value without its formatting. The punctuation of an e-mail or IP address is not formatting. */
export function unformatted({ type, value }: PiiValue): string {
  if (type === "EMAIL" || type === "IP_ADDRESS") return value.toLowerCase();
  if (type === "PHONE") return withoutExtension(value).replace("(0)", "").replace(/\D/g, "");
  return lettersAndDigits(value);
}

/** The same for every way of writing one value, a phone number with or without its country code included. */
export function identityOf(found: PiiValue): string {
  return found.type === "PHONE" ? `tel:${unformatted(found).slice(-SUBSCRIBER_DIGITS)}` : unformatted(found);
}

export function withoutExtension(phone: string): string {
  return phone.replace(/(?<=\d) ?(?:x|ext\.?|extension|ramal) ?\d+$/i, "");
}

/** Whether two strings of digits dial the same line, with or without a country code or a trunk prefix. */
export function samePhone(a: string, b: string): boolean {
  const [first = "", second = ""] = [a, b].map((digits) => digits.replace(/^0+(?=\d{7})/, "").slice(-NATIONAL_DIGITS));
  const [shorter, longer] = first.length < second.length ? [first, second] : [second, first];
  return shorter.length >= SUBSCRIBER_DIGITS && longer.endsWith(shorter);
}

/** Compiles an `allow` list. A pattern covers only contact details, so that `*1` cannot let a card through. */
export function allowList(entries: readonly string[]): (found: PiiValue) => boolean {
  const values = entries.map((entry) => plainOf(entry).text.trim());
  const patterns = values.filter((value) => value.includes("*")).map((value) => wildcardPattern(value, "i"));
  return (found) => {
    if (values.includes(found.value)) return true;
    if (isContact(found.type) && patterns.some((pattern) => pattern.test(found.value))) return true;
    const key = unformatted(found);
    return values.some((value) => {
      if (value.includes("*")) return false;
      const allowed = unformatted({ type: found.type, value });
      return found.type === "PHONE" ? samePhone(allowed, key) : allowed === key;
    });
  };
}
