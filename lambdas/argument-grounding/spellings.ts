import { type Wanted, wantedText } from "../../core/evidence/wanted.js";
import { escapeRegExp, matchesOf } from "../../core/text/regexp.js";
import { typed } from "./dictation.js";
import type { Argument } from "./identifiers.js";
import { partsOfLink } from "./links.js";

/** A part of a value, which needs a source of its own. */
export interface WantedPart extends Wanted {
  /** Only the user can have given it. */
  readonly needsUser?: boolean;
}

/** Digits with no letter or prefix of their own: the `5521` of "order 5521", and not that of `X-5521` or `$5521`. */
function bareDigits(digits: string): WantedPart {
  const pattern = new RegExp(`(?<![\\w$€£.]|\\w-)0*${digits}(?!\\w|[.,-]\\d)`);
  // A result is full of short numbers, such as prices.
  return { core: digits, written: digits, isIn: (text) => pattern.test(text), needsUser: digits.length < 5 };
}

/** A tool's description often gives the prefix of its ids, so the user's "ticket 4312" becomes `INC0004312`. */
function withoutPrefix(id: string): WantedPart[][] {
  const [, prefix = "", digits = ""] = /^#?([a-z_-]*?)[_-]?0*([1-9]\d{2,})$/i.exec(id) ?? [];
  // The last four digits of a card do not make `credit_card_4242`.
  const isEnough = digits.length >= 5 || (digits !== "" && prefix.length <= 4 && !/card|cc/i.test(prefix));
  return isEnough ? [[bareDigits(digits)], [inRange(digits)], ...spoken(digits)] : [];
}

/** Commits and containers go by the start of their hash. */
function startOfHash(start: string): Wanted {
  const pattern = new RegExp(`(?<![a-z\\d])${start}[\\da-f]{20}`);
  return { core: start, written: start, isIn: (text) => pattern.test(text) };
}

/** A phone number in the international form, from one without its country code or with a trunk zero. */
function withoutCountry(phone: string): WantedPart[][] {
  const digits = phone.replace(/\D/g, "");
  const national = [1, 2, 3].map((length) => digits.slice(length)).filter(({ length }) => length >= 8);
  return national.flatMap((number) => [[wantedText(number)], [wantedText(`0${number}`)], ...spoken(number)]);
}

/** A phone number as messaging services write it. */
const CHAT_ADDRESS = /^(?=[a-z]+:|\d+@)(?:(?:tel|sms|whatsapp):)?\+?(\d{10,15})(?:@c\.us|@s\.whatsapp\.net)?$/;
/** An ARN, a URN or a path such as `projects/p1/jobs/4417` or `Patient/88`, which is put together by a fixed pattern. */
const RESOURCE_NAME = /^(?:arn:|urn:|gid:|[A-Z][a-z]+\/|\/?[a-z]+s\/)[^\s]+[^:/]$/;

/** Its last part and its numbers name the thing, and the rest is the pattern. */
function partsOfName(name: string): Wanted[] {
  const parts = name.split(/[:/]+/);
  return parts.filter((part, at) => at === parts.length - 1 || /\d.*\d/.test(part)).map(wantedText);
}

const RANGE = /(?<!\d)(\d+) (?:to|through|thru|al?|ate|hasta) [a-z]{0,4}[#-]?(\d+)/g;
/** "From 1041 to 8830" moves something between two records. */
const WIDEST_RANGE = 50;

/** The user's "invoices 1041 to 1043" names the one between them too. */
function inRange(digits: string): WantedPart {
  const covers = ({ 1: low = "", 2: high = "" }: RegExpExecArray) =>
    low.length === digits.length &&
    high.length === digits.length &&
    low < digits &&
    digits < high &&
    Number(high) - Number(low) <= WIDEST_RANGE;
  return { core: "", written: digits, isIn: (text) => matchesOf(RANGE, text).some(covers), needsUser: true };
}

/** An e-mail address with spaces anywhere, as in `j smith 42@x.example`. */
function spacedAddress(address: string): Omit<Wanted, "core"> {
  const characters = [...address.toLowerCase()].map(escapeRegExp).join(" ?");
  const pattern = new RegExp(`(?<![\\w.+-])${characters}(?![.-]?\\w)`);
  return { written: address, isIn: (text) => pattern.test(text) };
}

/** A value as a caller dictates it. */
function spoken(value: string): WantedPart[][] {
  const wanted = value.includes("@") ? spacedAddress(value) : wantedText(value);
  // What was typed in the first place is held to the stricter spellings: `W2378156` does not give `X2378156`.
  const isIn = (text: string) => wanted.isIn(typed(text)) && !wanted.isIn(text);
  return [[{ core: "", written: wanted.written, isIn, needsUser: true }]];
}

/** The other ways in which a value can follow from its sources. Each is a list of parts that all need one. */
export function derivationsOf({ kind, value }: Argument): WantedPart[][] {
  const text = String(value);
  if (kind === "url") return partsOfLink(text);
  const [, phone] = CHAT_ADDRESS.exec(text) ?? [];
  if (phone) return [[wantedText(phone)], ...withoutCountry(phone)];
  if (kind === "email") return spoken(text);
  // A result that was recorded as data has lost the last digits of such a number.
  if (/^\d{17,20}$/.test(text)) return [[wantedText(String(Number(text)))], ...spoken(text)];
  if (RESOURCE_NAME.test(text)) return [partsOfName(text)];
  if (/^(?=.*[a-f])[\da-f]{7,12}$/.test(text)) return [[startOfHash(text)]];
  if (/^\+[\d ().-]+$|^\d{11,13}$/.test(text) && (text.startsWith("+") || /^(?:1|5[2-7]|34|351|44)/.test(text))) {
    return [...withoutCountry(text), ...spoken(text)];
  }
  return [...(typeof value === "string" ? withoutPrefix(text) : [[inRange(text)]]), ...spoken(text)];
}
