import type { Claim } from "../claims/claims.js";
import { around, COMPUTED, wordingOf } from "../claims/wording.js";
import { spaced, stemsIn } from "../claims/words.js";
import { meaningOf, namesFor, quantityOf } from "../evidence/facts.js";
import type { Cell, Row } from "../evidence/rows.js";
import { labelOf } from "../lookup/accounts.js";
import { digitsOf } from "../lookup/match.js";
import { expectedFor, headsOf } from "../lookup/placement.js";
import { cellsFor, evidencePool } from "./cells.js";
import { Derivation } from "./derive.js";
import {
  counterpartPool,
  countsFor,
  groupedPool,
  isCount,
  isPricedByUnit,
  isTariffed,
  listedParts,
  type Setting,
  shownPool,
} from "./pools.js";
import { followsFromTable } from "./table-arithmetic.js";

/** Decides how far to search for a figure that nothing holds, and searches. */

/** The chance of a stray hit that the search may run. */
function luckFor({ figure, known }: Setting): number {
  // With no results to quote, every figure is worked out, and often unseen.
  if (known.reported.length === 0) return 1.2;
  // A percentage has few digits, and an amount in millions gets a search of its own in its table.
  return figure.unit === "percent" ? 0.36 : figure.scale > 1 ? 0.03 : 0.12;
}

/** Whether its words name one field of this turn's results and nothing else, or only the record that has it. */
function namesItsField(setting: Setting): boolean {
  const { claim, figure, known } = setting;
  const { lead, trail } = wordingOf(claim);
  if (trail.length > 3 || /\b(?:new|would|will|with(?:out)?|after|including|nuev[oa]|nov[oa])\b/i.test(lead))
    return false;
  const [fact, other] = expectedFor(setting).filter(({ origin }) => origin.turn === known.turn);
  if (!fact || other) return false;
  const { terms } = meaningOf(fact.slot?.key ?? "");
  const topic = stemsIn(spaced(fact.origin.exhibit.call?.name ?? ""));
  const heads = headsOf(claim, namesFor(fact)).filter((head) => terms.includes(head) || !topic.includes(head));
  // "Lamp: $49.98" may be for two, unless it only just misses the price of one.
  if (heads.length === 0 && terms.length > 0)
    return /\bis(?: at)?[ *]*$/.test(lead) || Math.abs(figure.value / quantityOf(fact).value - 1) < 0.01;
  return heads.length === terms.length && terms.every((term) => heads.includes(term));
}

/** Whether its words are all in the label of a row, as they are when it copies one. */
function isQuotingRow(claim: Claim, cells: Cell[]): boolean {
  const words = labelOf(claim);
  if (words.length === 0 || COMPUTED.test(`${words.filter((word) => word !== "total")} ${wordingOf(claim).trail}`))
    return false;
  const labels = (row: Row) => row.facts.length > 1 && words.every((word) => row.words.includes(word));
  return words.join() !== "total" && cells.slice(0, 12).some(({ row }) => labels(row));
}

/** A temperature, or a short figure for a field, is read off and not worked out, unless the words say so. */
function isReading(setting: Setting, isShort: boolean): boolean {
  const isOfField = setting.figure.measure?.dimension === "temperature" || (isShort && expectedFor(setting).length > 0);
  return isOfField && !COMPUTED.test(around(setting.claim));
}

/**
 * Searches what the text shows, then the evidence, then the latest turns. `isHeld` says that the evidence holds the
 * value as something else.
 */
export function isWorkedOut(setting: Setting, isHeld: boolean): boolean {
  const { claim, figure, earlier, later } = setting;
  const { reported, question } = setting.known;
  const isShort = figure.unit !== "money" && digitsOf(figure) < 4;
  if (isReading(setting, isShort)) return false;

  const derivation = new Derivation(setting, luckFor(setting));
  const parts = listedParts(claim, earlier);
  if (derivation.inOneStep(parts ? { operands: [], groups: [parts] } : shownPool(figure, earlier, later, [])))
    return true;

  const counts = countsFor(setting);
  const inEvidence = () => evidencePool(setting, counts);
  if (parts) {
    const rates = inEvidence().operands.filter(({ unit, value }) => unit === "percent" || value < 1);
    return derivation.inOneStep({ operands: [...counts, ...rates], groups: [parts] }) || derivation.inSeveralSteps();
  }
  if (isPricedByUnit(setting)) return true;
  // A figure for a field that holds another value is more likely wrong than worked out unseen.
  if (isHeld || namesItsField(setting))
    return earlier.some((one) => isCount(one.figure)) && derivation.inOneStep(inEvidence());
  // A short count or measurement is worked out from results only where the words say so.
  const isPlain = isShort && figure.unit === "plain" && (figure.measure || figure.precision >= 1);
  if (isPlain && reported.length > 0 && !COMPUTED.test(`${around(claim)} ${question}`)) return false;
  if (figure.scale > 1 && isQuotingRow(claim, cellsFor(setting))) return false;

  const hasOnlyProse = reported.length > 0 && !reported.some(({ numbers }) => numbers[0]?.slot);
  const isBill = figure.unit === "money" && (!hasOnlyProse || COMPUTED.test(around(claim)));
  return (
    derivation.inOneStep(groupedPool(setting, counts)) ||
    derivation.inOneStep(counterpartPool(setting, counts)) ||
    derivation.inOneStep(inEvidence()) ||
    derivation.inOneStep(shownPool(figure, [...earlier.slice(0, 6), ...setting.past()], [], counts)) ||
    ((isBill || digitsOf(figure) > 2) && derivation.inSeveralSteps()) ||
    isTariffed(setting, counts) ||
    followsFromTable(setting)
  );
}
