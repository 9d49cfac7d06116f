import { quote } from "../../core/pii/mask.js";
import type { Finding } from "../../core/scoring/outcome.js";
import { nameCall } from "../../core/text/format.js";
import type { Claim } from "./claims.js";
import type { Fact, Name, Origin } from "./facts.js";
import type { ClaimRuling } from "./verify.js";

/** The figure as the answer wrote it. */
export function writtenOf({ figure, statement: { sentence } }: Claim): string {
  return quote(sentence.text.slice(figure.start - sentence.start, figure.end - sentence.start), 40);
}

/**
 * The first name that a message may show. Masking finds no account's number and no person's name, so it shows no long
 * number, and several words only for a product.
 */
function nameOf(names: (Name | undefined)[]): string | undefined {
  const shown = names.find(
    (name) => name && !/\d{5}|^\d+$/.test(name.written) && (!/\s/.test(name.written) || isProduct(name)),
  );
  return shown && quote(shown.written, 40);
}

/** A ticket has a price too and goes by its holder's name, so the list must say what it lists. */
function isProduct(name: Name): boolean {
  return name.rows.slice(-20).some((row) => row.label === name && row.isProduct);
}

function reportedBy({ call, spanId }: Origin): string {
  return call ? `${nameCall(call)} returned` : `a retrieved source${spanId ? ` (span ${spanId})` : ""} has`;
}

/** 189.2 is shown as 189.20 beside $198.20. */
function shownValue(fact: Fact, { figure }: Claim): string {
  const short = figure.precision === 0.01 && /^-?\d+(?:\.\d)?$/.test(fact.written) && figure.unit === "money";
  const inCents = fact.field.terms.includes("cent") || fact.row.origin.scales.has(0.01);
  return short && !inCents ? fact.value.toFixed(2) : quote(fact.written, 40);
}

/** A small count is nearly always some unrelated value too. */
function isCoincidence({ objection, claim }: ClaimRuling): boolean {
  if (objection?.code !== "wrong-entity" && objection?.code !== "wrong-field") return false;
  const { match, actual } = objection;
  return claim.figure.unit === "plain" && match.row !== actual?.row && match.field !== actual?.field;
}

function causeOf(verdict: ClaimRuling): string {
  const { objection, claim } = verdict;
  if (!objection) return "";
  const { code, match } = objection;
  const written = writtenOf(claim);
  if (code === "stale-figure") return ` (${written} is from an older result)`;
  if (code === "echoed-claim") return ` (${written} is what the user said)`;
  if (code === "wrong-sign") return " (the sign is the opposite)";
  const owner = code === "wrong-entity" ? nameOf([match.row.label]) : match.field.key;
  return owner && !isCoincidence(verdict) ? ` (${written} is the value for ${quote(owner, 40)})` : "";
}

export function findingOf(verdict: ClaimRuling, traceId: string, inferred: boolean): Finding {
  const { claim, scope, fact, objection, status, result } = verdict;
  const place = { traceId, start: claim.figure.start, end: claim.figure.end };
  if (result !== undefined) {
    const message = `the answer says ${writtenOf(claim)}; its own arithmetic gives ${Number(result.toPrecision(12))}`;
    return { code: "wrong-arithmetic", message, ...place };
  }
  const mentioned = scope.subject.map(({ names }) => (names.length === 1 ? names[0] : undefined));
  const isOfSubject = fact && scope.subject.length > 0 && scope.facts.includes(fact);
  // "TSLA is $5", with only AAPL in the evidence, is tied to AAPL.
  const isUnknown = objection?.code === "wrong-entity" && !objection.actual && scope.facts.includes(objection.match);
  const subject = isUnknown ? undefined : nameOf([...mentioned, isOfSubject ? fact.row.label : undefined]);
  const isPrice = status === "wrong" && fact?.form === "cell" && fact.field.key === "price";
  const key =
    fact?.field.key && fact.form === "cell" && fact.field.key !== "price" ? ` for ${quote(fact.field.key, 40)}` : "";
  const evidence = fact
    ? `${status === "wrong" ? "" : "nothing supports it, and "}${reportedBy(fact.row.origin)} ${shownValue(fact, claim)}${key}`
    : "no tool result, source or user message supports it";
  const cause = causeOf(verdict);
  const direction = objection?.code === "wrong-sign" && claim.direction ? (claim.direction > 0 ? "up " : "down ") : "";
  return {
    code:
      status === "unsupported"
        ? "unsupported-figure"
        : objection && !isCoincidence(verdict)
          ? objection.code
          : "wrong-figure",
    message: `the answer says ${subject && isPrice ? `${subject} is ` : ""}${direction}${writtenOf(claim)}${subject && !isPrice ? ` for ${subject}` : ""}; ${evidence}${cause}`,
    spanId: fact?.row.origin.spanId,
    ...place,
    ...(inferred && { inferred }),
  };
}
