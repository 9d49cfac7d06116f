import { locationOf } from "../../core/evidence/fields.js";
import { measureAt } from "../../core/figures/units.js";
import { quote } from "../../core/pii/mask.js";
import type { Finding, Location } from "../../core/scoring/outcome.js";
import { nameCall } from "../../core/text/format.js";
import type { Range } from "../../core/text/ranges.js";
import { parseJson } from "../../core/values/json.js";
import type { Claim } from "./claims/claims.js";
import { wordingOf } from "./claims/wording.js";
import type { Fact, Origin } from "./evidence/facts.js";
import { namesFor } from "./evidence/facts.js";
import type { Name } from "./evidence/records.js";
import { ringOf } from "./lookup/placement.js";
import type { Ruling } from "./ruling.js";

const LONGEST = 40;
/** A date may be someone's birthday, which masking does not find. */
const PERSONAL = /birth|dob|nacimiento|nascimento/i;

/** The claim as it was written, with its unit. */
export function writtenOf({ start, end, figure, statement: { text } }: Claim): string {
  return quote(text.slice(start, (figure?.measure && measureAt(text, end)?.end) || end), LONGEST);
}

export function placeOf({ start, end, statement: { shown } }: Claim, traceId: string): Location {
  return { traceId, start, end, ...(shown.place && { text: shown.place }) };
}

/** The name by which the claim calls a fact's record. Masking finds no person's name, so only a code or a product's is shown. */
function subjectOf(claim: Claim, fact: Fact): string | undefined {
  const isProduct = /^(?:items|products)$/i.test(String(fact.slot?.record.parent?.key));
  const isSafe = ({ written }: Name) => !/\d{5}/.test(written) && (isProduct || /^[A-Z][A-Z\d.-]+$/.test(written));
  const name = namesFor(fact)
    .slice(0, isProduct ? 1 : undefined)
    .find((one) => isSafe(one) && ringOf(one, wordingOf(claim)) < 4);
  return name && quote(name.written, LONGEST);
}

function reportedBy({ kind, exhibit }: Origin): string {
  const { call } = exhibit;
  if (call) return `${nameCall(call)} ${kind === "arguments" ? "was given" : "returned"}`;
  return { system: "the system prompt has", user: "the user gave" }[exhibit.kind as string] ?? "a retrieved source has";
}

/** 189.2 is shown as 189.20 beside $198.20. */
function shownValue({ field: { value }, start, end }: Fact, { figure }: Claim): string {
  if (typeof value === "string") return quote(value.slice(start, end), LONGEST);
  const isShort = figure?.unit === "money" && figure.precision === 0.01 && /\.\d$/.test(String(value));
  return quote(isShort ? `${value}0` : String(value), LONGEST);
}

function causeOf({ code, fact, match, claim, note }: Ruling): string {
  if (note) return ` (${note})`;
  const written = writtenOf(claim);
  if (code === "stale-figure") return ` (${written} is from an older result)`;
  if (code === "echoed-claim") return ` (${written} is what the user said)`;
  if (code === "wrong-sign") return " (the sign is the opposite)";
  if (code === "wrong-entity") return ` (${written} belongs to another record)`;
  if (code !== "wrong-field" || !match) return "";
  const key = match.slot?.key;
  return key && key !== fact?.slot?.key
    ? ` (${written} is the value for ${quote(key, LONGEST)})`
    : ` (${written} is in another row or column)`;
}

function messageOf(ruling: Ruling): string {
  const { claim, fact, status } = ruling;
  const says = `${claim.statement.shown.name} says`;
  if (claim.step)
    return `${says} ${writtenOf(claim)}, and the sum that it writes comes to ${Number(claim.step.value.toPrecision(10))}`;
  if (!fact && ruling.code === "wrong-sign")
    return `${says} ${writtenOf(claim)}, which is a move in the other direction`;
  if (!fact && status === "wrong") return `${says} ${writtenOf(claim)} of a day for which the evidence gives no hours`;
  if (!fact) return `${says} ${writtenOf(claim)}; no tool result, source or user message supports it`;
  const key = fact.slot?.key ?? "";
  if (claim.moments && PERSONAL.test(key)) return `${says} a date that differs from what ${reportedBy(fact.origin)}`;
  const subject = subjectOf(claim, fact);
  const isPrice = key === "price" && status === "wrong";
  const said = `${says} ${subject && isPrice ? `${subject} is ` : ""}${writtenOf(claim)}${subject && !isPrice ? ` for ${subject}` : ""}`;
  const known = `${reportedBy(fact.origin)} ${shownValue(fact, claim)}${key && !isPrice ? ` for ${quote(key, LONGEST)}` : ""}`;
  return status === "wrong" ? `${said}; ${known}${causeOf(ruling)}` : `${said}; nothing supports it, and ${known}`;
}

const SCALAR = /"(?:[^"\\]|\\.)*"(\s*:)?|-?\d[\d.eE+-]*/g;
const LONGEST_SEARCHED = 200_000;

/** Where a value of a JSON result is written in the result's text. Equal values are told apart by their order. */
function offsetsOf({ field, origin, start, end }: Fact): Range | undefined {
  const { text } = origin.exhibit;
  if (text.length > LONGEST_SEARCHED) return undefined;
  const { value } = field;
  const equals = origin.fields.filter((one) => one.value === value);
  const tokens = [...text.matchAll(SCALAR)].filter(([written, colon]) => !colon && parseJson(written) === value);
  const token = tokens.length === equals.length ? tokens[equals.indexOf(field)] : undefined;
  if (!token || typeof value !== "string") return token && { start: token.index, end: token.index + token[0].length };
  // Escapes make the text longer than the value, so the stretch is found by how often it came before.
  const written = value.slice(start, end);
  const earlier = token[0].split(written).slice(0, value.slice(0, start).split(written).length);
  const from = token.index + earlier.join(written).length;
  return text.startsWith(written, from) ? { start: from, end: from + written.length } : undefined;
}

function evidenceOf(fact: Fact): Location {
  const { field, start, end } = fact;
  return field.parent ? { ...locationOf(field), ...offsetsOf(fact) } : locationOf(field, { start, end });
}

export function findingOf(ruling: Ruling, traceId: string, inferred: boolean): Finding {
  const { claim, fact, code = "unsupported-figure" } = ruling;
  const evidence = fact && evidenceOf(fact);
  return {
    code,
    message: messageOf(ruling),
    ...placeOf(claim, traceId),
    ...(evidence && { evidence }),
    ...(evidence?.spanId && evidence.traceId === traceId && { spanId: evidence.spanId }),
    ...(inferred && { inferred }),
  };
}
