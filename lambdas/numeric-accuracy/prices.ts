import type { Turn } from "../../core/session/session.js";
import { asArray, isObject } from "../../core/values/json.js";
import { type Claim, claimsOf } from "./claims.js";
import type { Name, Origin } from "./facts.js";
import { FactIndex } from "./ledger.js";
import { around } from "./objections.js";
import { DISTANCING, OPERATION_OF } from "./vocabulary.js";
import { isTicker, termOf, type Word } from "./words.js";

interface QuotedPrice {
  symbol: string;
  claim: Claim;
}

/** `AAPL`, `BRK.B`, `PETR4`, and a single letter only as `$F` or `(F)`. */
const TICKER =
  /(?<![\p{L}\d.#-])(?:[A-Z]{2,5}\d{0,2}(?:[.-][A-Z]{1,3})?|(?<=\$)[A-Z]|(?<=\()[A-Z](?=\)))(?![\p{L}\d$])/gu;
/** Beside a figure, these make it something other than the present price of one share. */
const OTHER_FIELDS = new Set(
  "high low open previous target dividend eps earnings cap revenue volume fee commission balance worth position holding portfolio strike stop bought sold paid basis from yesterday ago range"
    .split(" ")
    .map(termOf),
);

/** The symbols that the answer may be about, each with the names that it goes by. */
function symbolsOf(turn: Turn): Record<string, string[]> {
  const symbols: Record<string, string[]> = {};
  for (const [written] of `${turn.output}\n${turn.input}`.matchAll(TICKER)) {
    if (written.length === 1 || isTicker(written.replace(/[\d.-].*/, ""))) symbols[written] = [];
  }
  for (const record of turn.toolCalls.flatMap((call) => [call.arguments, call.result, ...asArray(call.result)])) {
    const symbol = isObject(record) ? (record.symbol ?? record.ticker) : undefined;
    if (!isObject(record) || typeof symbol !== "string" || !/^[A-Z][A-Z\d.-]{0,9}$/.test(symbol)) continue;
    symbols[symbol] = typeof record.name === "string" ? [record.name] : (symbols[symbol] ?? []);
  }
  return symbols;
}

function isPrice(claim: Claim): boolean {
  const { figure, lead, trail, direction, statement } = claim;
  const amount = figure.unit === "money" || (figure.unit === "plain" && figure.precision < 1 && !trail[0]?.content);
  if (!amount || figure.scale !== 1 || figure.signed || direction || (figure.hedge ?? "about") !== "about")
    return false;
  const moved = /^(?:to|at|a|para)$/.test(lead.at(-1)?.plain ?? "");
  const isOther = (word: Word) =>
    OTHER_FIELDS.has(word.term) || (OPERATION_OF.has(word.plain) && !/^(?:per|each)$/.test(word.plain) && !moved);
  if (lead.some(isOther) || trail.slice(0, 2).some((word) => word.content && isOther(word))) return false;
  if (DISTANCING.test(around(claim, 0).slice(-30))) return false;
  // In "10 shares of AAPL cost $1,892" the amount is not for one.
  const counted = statement.claims
    .slice(0, 20)
    .some(
      (other) =>
        other.figure.start < figure.start &&
        other.figure.value > 1 &&
        /^(?:shar|accion|aco|unit)/.test(other.trail[0]?.stem ?? ""),
    );
  return !counted || lead.at(-1)?.plain === "at" || /^(?:per|each)$/.test(trail[0]?.plain ?? "");
}

/** The figures that the answer gives as the price of a symbol. */
export function pricesOf(turn: Turn, answer: string, symbols = symbolsOf(turn)): QuotedPrice[] {
  const ledger = new FactIndex();
  const origin: Origin = { kind: "system", turn: 0, order: 0, scales: new Set(), rows: [] };
  const symbolOf = new Map<Name, string>();
  for (const [symbol, aliases] of Object.entries(symbols)) {
    for (const name of ledger.row(origin, [symbol, ...aliases]).names) symbolOf.set(name, symbol);
  }
  return claimsOf(answer, ledger.names, turn.input).flatMap((claim) => {
    const symbol = symbolOf.get(claim.subjects[0]?.names[0] as Name);
    return symbol && isPrice(claim) ? [{ symbol, claim }] : [];
  });
}
