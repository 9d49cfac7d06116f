import { type Holder, nameOf, type Place, type Scalar, walk } from "../../core/evidence/walk.js";
import { type Wanted, wantedAddress, wantedLink, wantedNumber, wantedText } from "../../core/evidence/wanted.js";
import { isRounded } from "../../core/values/json.js";
import { type ArgumentRole, argumentRoleOf, namesPerson, namesPublicId, namesRecord } from "./argument-names.js";

/** A value in a call's arguments that needs a source. */
export interface Argument {
  readonly kind: "id" | "email" | "url" | "value";
  readonly value: Scalar;
  readonly place: Place;
  /** It could as well be one of the tool's choices, so it counts only if the session holds ids of the same form, or the tool finds nothing for it. */
  readonly isDoubtful?: boolean;
}

const EMAIL = /^[\p{L}\p{N}._%+'-]{1,64}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*\.\p{L}{2,}$/u;
const URL = /^(?:(?:https?|s?ftp|wss?|s3|gs):\/\/|www\.)\S+$/i;
/** An agent knows where the servers that it starts are. */
const LOCAL_URL = /^\w+:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?![\w.-])/i;
/** What a cloud provides to every account. */
const BUILT_IN = /^arn:aws:\w+::aws:/;
const CODE = /^[#+]?[A-Za-z\d][\w.:/=+-]*$/;
/** An account or a phone number, written in groups. */
const GROUPED = /^(?:[A-Z]{2}\d\d(?: [A-Z\d]{1,4}){3,8}|\+?\(?\d{1,5}\)?(?:[ .-]\(?\d{2,6}\)?){1,6})$/;
const LONGEST = 2048;

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|ene|abr|ago|dic|fev|mai|set|out|dez)[a-z]*";
const UNIT =
  "(?:[kmgt]i?b(?:ps)?|[kmcµ]?[gmlsw]|[kmg]?hz|[dhkpxy]|min|hrs?|mo|px|pt|am|pm|usd|eur|gbp|brl|mxn|lbs?|oz|ft|in)";
const SPAN = "(?:minute|hour|day|week|month|year|dia|mese|ano|hora)s?";
const TIME_OR_QUANTITY = new RegExp(
  [
    String.raw`^(?:19|20)\d\d[-/.](?:[01]?\d(?:[-/.][0-3]?\d(?:[T_/].*)?)?|[QHW]\d\d?|(?:19|20)\d\d)$`,
    String.raw`^[0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)?\d\d$|^\d\d?/(?:20)?\d\d$|^\d{8}T\d{4}`,
    String.raw`^(?:\d\d?[-/]?)?${MONTH}[-/_]?(?:\d\d?[-/_])?(?:20)?\d\d$`,
    String.raw`^\d\d?:\d\d|^(?:FY|CY|[QH]\d)[-_]?(?:FY)?(?:20)?\d\d(?:[-_]?Q\d)?$|^PT?(?:\d+[YMWDHS]T?)+$|^(?:UTC|GMT)[+-]`,
    String.raw`^\+?\d+\.\d+$|^v?\d+\.\d+\.\d+(?:-\w[\w.]*)?$|^\d+x\d+$|^\d{1,4}(?:\.\d+)?${UNIT}$|\d[-_]?${SPAN}(?![a-z])`,
  ].join("|"),
  "i",
);
/** Names of standards and formats, which look like codes. */
const STANDARD =
  /^(?:(?:sha|aes|rsa|[hre]s|md|crc|utf|iso|rfc|base|u?int|float|fp|[hx]\.?|cp|win(?:dows)?|ed|ecdsa|tls|pkcs|ipv|mp|python|node|java|office|[om](?=365))[-_]?(?:8|16|32|64|86|128|256|26[45]|36[45]|384|512|1252|2048|4096|509|25519|8601|8859-\d+|3339)|[a-z]{2}[-_]419)$/i;
/** A file, a path, a version of something, a range of cells, this machine, its router or a public resolver. */
const TECHNICAL =
  /\.[a-z][a-z\d]{0,4}$|\/|[a-z][-=]+v?\d+\.\d|^[A-Z]+\d+:[A-Z]+\d+$|^x86|^(?:127|0)\.0\.0\.[01]|^([189])(?:\.\1){3}$|^(?:192\.168|10\.0)\.\d\.1$|^(?:usd|eur|gbp|brl|mxn)\d/i;
/** A year, a day without dashes, seconds or milliseconds since 1970, or a round amount. */
const TIME_OR_ROUND = /^(?:19|20)\d\d(?:(?:0[1-9]|1[0-2])[0-3]\d)?$|^1[6-9]\d{8}(?:\d{3})?$|^\d\d0{2,}$|^\d{3}0{4,}$/;
/** A prefix and random letters, as in `cus_NffrFeUfNV`. */
const OPAQUE = /^[a-z]{2,5}_(?=(?:[a-z]*[A-Z]){4})[A-Za-z]{8,}$/;
/** What a model writes for an id that it does not have: `<account_id>`, `user_account_id`. */
const PLACEHOLDER = /^(?:[<[]|\{\{?)[\w -]+(?:[>\]]|\}\}?)$|^[a-z_]+_(?:id|number|here)$|^(?:unknown|placeholder)$/i;
const YOURS = /^<?your[_-][a-z_-]*(?:id|key|token|number|here)>?$|^[a-z_]+_(?:id|key)_here$/i;
/** The path of a request, in which ids stand between the slashes. */
const API_PATH = /^\/(?:api|rest|v\d+)\/[^\s.?]+$/;
const NOBODY = /^(?:me|self|current|primary|default|all|any|none|null|new|latest|last|auto|original)(?:$|[-_])/i;

type Verdict = "id" | "doubtful" | undefined;

function judgeDigits(text: string, role: ArgumentRole, name: string): Verdict {
  if (role === "id") return text.length >= 2 || (text !== "0" && namesPerson(name)) ? "id" : "doubtful";
  if (TIME_OR_ROUND.test(text) && (role !== "record" || text.length <= 4)) return undefined;
  return text.length >= (role === "record" ? 4 : 7) ? "id" : undefined;
}

/** Without a digit, little but the argument's name tells a code from one of the tool's choices. */
function judgeLetters(text: string, role: ArgumentRole, name: string): Verdict {
  if (OPAQUE.test(text) && role !== "unknown") return "id";
  if (role !== "id" || NOBODY.test(text)) return undefined;
  if (/^[A-Z]{6}$/.test(text)) return namesRecord(name) || /^(?:id|pnr)$|locator/i.test(name) ? "id" : undefined;
  if (!/ids?$/i.test(name) || !/^[a-z]+[_.-][a-z]/i.test(text)) return undefined;
  return namesPerson(name) ? "id" : "doubtful";
}

function judgeCode(text: string, role: ArgumentRole, name: string): Verdict {
  if (/^\d+$/.test(text)) return judgeDigits(text, role, name);
  if (!/\d/.test(text)) return judgeLetters(text, role, name);
  if (/^(?:19|20)\d\d-\d\d-\d\d(?:$|T|\.\.)/.test(text)) return undefined;
  if (role === "id") return namesRecord(name) || /\d.*\d/.test(text) ? "id" : "doubtful";
  if (role === "record" && /^[A-Z][a-z]+\/\d+$/.test(text)) return "id";
  if (TIME_OR_QUANTITY.test(text) || STANDARD.test(text) || TECHNICAL.test(text)) return undefined;
  // A year or a day is part of many names that are no ids: `es2022`, `logs-2026-03-04`.
  const digits = text.replace(/(?<!\d)20[1-3]\d(?:-[01]\d(?:-[0-3]\d)?)?(?!\d)|\D/g, "").length;
  const isRecord = role === "record" && !/key$|ref$/i.test(name);
  if (digits >= (isRecord ? 2 : 4)) return "id";
  return isRecord || /\d.*\d/.test(text) ? "doubtful" : undefined;
}

/** `Ann <ann@x.example>, bo@x.example` gives both addresses, and `A17,A18` both ids. Prose gives nothing. */
export function itemsOf(text: string): string[] {
  if (URL.test(text) || !/[,;<]|^mailto:/.test(text)) return [text];
  const items = text
    .split(/[,;]/)
    .map((item) => (/<([^<>\s]+)>\s*$/.exec(item)?.[1] ?? item).trim().replace(/^mailto:/, ""));
  const addresses = items.filter((item) => EMAIL.test(item));
  if (addresses.length > 0) return addresses;
  const isList = !/^[\d,.]+$/.test(text) || items.every((item) => item.length > 3 && !item.includes("."));
  return isList && items.every((item) => CODE.test(item) && /\d/.test(item)) ? items : [text];
}

/** The addresses among the terms of a search, as in `from:ann@x.example invoice`. */
const addressesSought = (query: string) => query.split(/[\s:]+/).filter((term) => formOf(term) === "email");

export function formOf(text: string): "email" | "url" | undefined {
  if (text.includes("@") && EMAIL.test(text)) return "email";
  return URL.test(text) ? "url" : undefined;
}

function identifierOf(text: string, place: Place, name: string): Argument | undefined {
  const role = argumentRoleOf(name);
  const kind = formOf(text);
  if (kind) return LOCAL_URL.test(text) ? undefined : { kind, value: text, place };
  if (role === "setting" || BUILT_IN.test(text)) return undefined;
  const isPlaceholder = role === "id" && namesRecord(name) ? PLACEHOLDER.test(text) : YOURS.test(text);
  if (isPlaceholder) return { kind: "id", value: text, place };
  const isGrouped = () => text.length >= 9 && GROUPED.test(text);
  const verdict = CODE.test(text) ? judgeCode(text, role, name) : isGrouped() && "id";
  return verdict
    ? { kind: "id", value: text, place, isDoubtful: verdict === "doubtful" || namesPublicId(name) }
    : undefined;
}

function identifiersOfText(text: string, place: Place, name: string): Argument[] {
  const isPath = API_PATH.test(text);
  const split = argumentRoleOf(name) === "search" ? addressesSought : itemsOf;
  const items = isPath ? text.split("/").filter((segment) => /\d{3}/.test(segment)) : split(text);
  return items.map((item) => identifierOf(item, place, isPath ? "ref" : name)).filter((found) => found !== undefined);
}

/** JSON that is the content of a file is text that the agent composes, unlike the body of a request. */
function isInDocument(holder: Holder | undefined): boolean {
  if (!holder) return false;
  const name = holder.isEncoded ? (nameOf(holder) ?? "") : "";
  return (name !== "body" && argumentRoleOf(name) === "text") || isInDocument(holder.parent);
}

/** The ids, account numbers, codes, e-mail addresses and URLs among a call's arguments. */
export function identifiersIn(args: unknown): Argument[] {
  const found: Argument[] = [];
  walk(args, (value, key, parent) => {
    const place = { key, parent };
    const name = nameOf(place) ?? "";
    const role = argumentRoleOf(name);
    if (role === "text" || typeof value === "boolean" || isInDocument(parent)) return;
    // A number under any other name is a quantity.
    if (typeof value === "number" && !(Number.isInteger(value) && (role === "id" || role === "record"))) return;
    const text = String(value).trim();
    if (text.length > LONGEST) return;
    for (const identifier of identifiersOfText(text, place, name)) {
      found.push(isRounded(value) ? { ...identifier, value } : identifier);
    }
  });
  return found;
}

/** JSON parsing has rounded this number, so any that rounds to the same may be its source. */
function wantedRounded(value: number): Wanted {
  const written = String(value);
  const isIn = (text: string) => text.match(/\d{16,}/g)?.some((digits) => Number(digits) === value) ?? false;
  return { written, core: written.slice(0, 10), isIn };
}

/** An argument as something to look for. */
export function wantedOf({ kind, value }: Pick<Argument, "kind" | "value">): Wanted {
  const text = String(value);
  if (isRounded(value)) return wantedRounded(Number(value));
  if (kind === "email") return wantedAddress(text);
  if (kind === "url") return wantedLink(text);
  const isQuantity =
    kind === "value" && (typeof value === "number" || /^-?(?:0|[1-9]\d{0,5})(?:\.\d+)?$|^\d+\.\d+$/.test(text));
  return isQuantity ? wantedNumber(Number(value)) : wantedText(text);
}
