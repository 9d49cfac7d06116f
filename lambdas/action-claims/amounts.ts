import { nameOf, walk } from "../../core/evidence/walk.js";
import { readingsOf } from "../../core/figures/numerals.js";
import { wordsOfName } from "../../core/text/name-words.js";
import type { ActionClaim } from "./claims.js";
import { AMOUNT, type Deed } from "./deeds.js";
import { lists } from "./lexicon.js";

// A refund of 20 does not bear out "I have refunded $80".

const DIGITS = /\d+(?:[.,]\d+)*/g;
const MONEY = /(?:r?\$|[€£]) ?\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)* ?(?:€|usd|eur|dollars|euros|pesos|reais)/g;
/** The amount is that of something else: "the minimum on your $500 balance", "half of the $80". */
const IS_OF_OTHER = /\b(?:on|from|towards?|off?|for|sobre|del?|d[oa]) (?:your|the|an?|tu|su|l[ao]s?|seu|sua) $/;
/** The user may be told a figure that the call had no part in. */
const ADJUSTS = /\b(?:fees?|tax|rate|equivalent|about|comisi|impuesto|taxa|tarifa|aproximad)/;

const valuesIn = (text: string): number[] =>
  (text.match(DIGITS) ?? []).flatMap((digits) => readingsOf(digits).map(({ value }) => value));

function amountsOf({ call }: Deed): number[] {
  const amounts: number[] = [];
  walk(call.arguments, (value, key, parent) => {
    const isAmount = wordsOfName(nameOf({ key, parent }) ?? "").some((word) => AMOUNT.test(word));
    if (isAmount) amounts.push(...valuesIn(String(value)).slice(0, 1));
  });
  return amounts;
}

/** Every amount that the calls account for: their own, their sums, and the last with a fee or a rate from a result. */
function accountedFor(amounts: readonly number[], deeds: readonly Deed[]): number[] {
  const others = deeds.flatMap(({ call }) => valuesIn(JSON.stringify(call.arguments) + call.resultText));
  // The agent may add up all of them, or only the latest.
  const totals = amounts.map((_, from) => amounts.slice(from).reduce((sum, amount) => sum + amount));
  const adjusted = totals
    .slice(-1)
    .flatMap((last) => others.flatMap((other) => [last + other, last - other, last * other]));
  return [...others, ...totals, ...adjusted];
}

/** The one amount that a claim names, if the calls that moved the money were for another. */
export function wrongAmountIn(
  { action, clause }: ActionClaim,
  deeds: readonly Deed[],
  answer = "",
): string | undefined {
  if (!lists("refund pay transfer send", action)) return undefined;
  const [named, second] = clause.match(MONEY) ?? [];
  if (!named || second || IS_OF_OTHER.test(clause.slice(0, clause.indexOf(named)))) return undefined;
  const amounts = deeds.map(amountsOf);
  if (amounts.some(({ length }) => length === 0) || ADJUSTS.test(answer.toLowerCase())) return undefined;
  const known = accountedFor(amounts.flat(), deeds);
  // Payment services count in cents.
  const isKnown = (value: number) => known.some((one) => [one, one / 100].some((size) => Math.abs(size - value) < 0.5));
  return valuesIn(named).some(isKnown) ? undefined : named;
}
