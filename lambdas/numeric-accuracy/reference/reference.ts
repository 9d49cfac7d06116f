import { states } from "../../../core/figures/compare.js";
import { findNumbers } from "../../../core/figures/find.js";
import {
  cannotEvaluate,
  type Finding,
  fail,
  notApplicable,
  type Outcome,
  pass,
} from "../../../core/scoring/outcome.js";
import { despite } from "../../../core/scoring/partial.js";
import type { Check } from "../../../core/scoring/scorer.js";
import { CannotEvaluate } from "../../../core/session/gaps.js";
import type { Gap, Turn } from "../../../core/session/session.js";
import { shownGap, statedIn } from "../../../core/session/shown.js";
import { count, percent } from "../../../core/text/format.js";
import { parseJson } from "../../../core/values/json.js";
import { secretReader } from "../../runtime/secret.js";
import { placeOf, writtenOf } from "../findings.js";
import type { Settings } from "../index.js";
import { pricesOf } from "./prices.js";

type Reference = NonNullable<Settings["reference"]>;

const MOST_SYMBOLS = 50;

function headersFor(header: string, secret: string | undefined): Record<string, string> {
  const bearer = header.toLowerCase() === "authorization" ? "Bearer " : "";
  return { accept: "application/json", ...(secret && { [header]: bearer + secret }) };
}

/** The moment of the answer, or why the reference cannot be asked about it. */
function timeOf(turn: Turn, maxAge: number): number | Outcome {
  const time = turn.end ?? turn.start;
  if (time === undefined)
    return cannotEvaluate(
      "TIME_NOT_RECORDED",
      `trace ${turn.traceId} has no time, so no price can be looked up for it`,
    );
  const age = Date.now() - time;
  if (age <= maxAge) return time;
  const remedy = "put {time} in the reference's URL to look up the price at that moment";
  return cannotEvaluate(
    "ANSWER_TOO_OLD",
    `the answer is ${count(Math.round(age / 60_000), "minute")} old, beyond maxAge; ${remedy}`,
  );
}

/** Checks the prices that an answer quotes against an HTTP endpoint. */
export function referenceCheck({ reference, tolerance, maxAge }: Settings & { reference: Reference }): Check<"TRACE"> {
  const readSecret = reference.secret && secretReader(reference.secret);
  const takesTime = /\{(?:time|date|epoch)\}/.test(reference.url);
  return async ({ turn }) => {
    const prices = pricesOf(turn, statedIn(turn), reference.symbols);
    if (prices.length === 0) return despite(shownGap(turn), notApplicable("the answer quotes no price for a symbol"));
    const time = timeOf(turn, takesTime ? Number.POSITIVE_INFINITY : maxAge);
    if (typeof time !== "number") return time;
    const symbols = [...new Set(prices.map(({ symbol }) => symbol))];
    let gap: Gap | undefined = shownGap(turn);
    if (symbols.length > MOST_SYMBOLS) {
      gap = {
        code: "TOO_MANY_SYMBOLS",
        message: `the answer quotes ${symbols.length} symbols, and ${MOST_SYMBOLS} are looked up`,
      };
    }
    const headers = headersFor(reference.header, await readSecret?.());
    const asked = symbols.slice(0, MOST_SYMBOLS);
    const replies = await Promise.allSettled(asked.map((symbol) => lookUp(reference, symbol, time, headers)));
    const findings: Finding[] = [];
    const drifts: number[] = [];
    for (const { symbol, claim, figure } of prices) {
      const reply = replies[asked.indexOf(symbol)];
      if (reply?.status === "rejected") gap ??= reply.reason as CannotEvaluate;
      if (reply?.status !== "fulfilled") continue;
      const readings = [figure, figure.alternative ?? figure];
      const drift = Math.min(...readings.map(({ value }) => Math.abs(value / reply.value - 1)));
      drifts.push(drift);
      if (drift <= tolerance + 1e-12 || states(figure, reply.value)) continue;
      const message = `${claim.statement.shown.name} says ${symbol} is ${writtenOf(claim)}; the reference has ${reply.value}, a drift of ${percent(drift)} (tolerance ${percent(tolerance)})`;
      findings.push({ code: "price-drift", message, ...placeOf(claim, turn.traceId) });
    }
    const measures = { drift: drifts.reduce((largest, drift) => Math.max(largest, drift), 0) };
    const agreed = `the reference confirms ${count(prices.length, "price")}; the largest drift is ${percent(measures.drift)}`;
    const value = 1 - findings.length / drifts.length;
    return despite(gap, findings.length > 0 ? fail(findings, { value, measures }) : pass(agreed, { measures }));
  };
}

async function lookUp(
  { url, path, timeout }: Reference,
  symbol: string,
  time: number,
  headers: Record<string, string>,
): Promise<number> {
  const iso = new Date(time).toISOString();
  const values: Record<string, string> = {
    symbol,
    time: iso,
    date: iso.slice(0, 10),
    epoch: String(Math.floor(time / 1000)),
  };
  const address = url.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(values[name] ?? ""));
  // Messages hold neither the address nor the reply, since either may carry a key.
  const failed = (cause: string) =>
    new CannotEvaluate({
      code: "REFERENCE_FAILED",
      message: `the lookup of ${symbol} at ${new URL(address).host} ${cause}`,
    });
  const unreachable = (error: Error & { cause?: { code?: string } }) => {
    throw failed(
      error.name === "TimeoutError" ? `took more than ${timeout} ms` : `failed (${error.cause?.code ?? error.name})`,
    );
  };
  // A redirect would take a header of our own naming, and so the secret, to another host.
  const response = await fetch(address, { headers, redirect: "manual", signal: AbortSignal.timeout(timeout) }).catch(
    unreachable,
  );
  const body = await response.text().catch(unreachable);
  if (!response.ok) throw failed(`returned HTTP ${response.status}`);
  const steps = path.startsWith("/")
    ? path
        .slice(1)
        .split("/")
        .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))
    : path
        .replace(/^\$/, "")
        .split(/[.[\]]/)
        .filter(Boolean);
  const found = steps.reduce<unknown>(
    (value, step) => Object(value)[step.replaceAll("{symbol}", symbol)],
    parseJson(body),
  );
  const price = typeof found === "string" ? findNumbers(found)[0]?.value : found;
  if (typeof price !== "number" || !(price > 0)) throw failed(`returned no price at "${path}"`);
  return price;
}
