import { states } from "../../core/figures/compare.js";
import { type Operand, operandOf, Search, sumOf } from "./arithmetic.js";
import type { Claim } from "./claims.js";
import { offerBills } from "./derive-bill.js";
import { followsFromEvidence } from "./derive-tables.js";
import type { Fact } from "./facts.js";
import type { FactIndex } from "./ledger.js";
import type { Scope } from "./scope.js";
import type { Operation } from "./vocabulary.js";
import { termOf, type Word } from "./words.js";

/** A figure of the answer that later ones may be worked out from. */
export interface Shown extends Operand {
  claim: Claim;
  fact?: Fact;
}

/** What a figure may be derived from, besides the ledger. */
export interface Workings {
  /** The sound figures before it in the answer, nearest first, and those after it. */
  before: Shown[];
  after: Shown[];
  /** The numbers in the user's latest messages. */
  given: Fact[];
  question: Word[];
  asked: ReadonlySet<Operation>;
}

/** Each turns a measure into the unit that the pattern finds after a figure. */
const CONVERSIONS: [RegExp, (value: number) => number[]][] = [
  [/^(?:°|degree|grados|graus|[cf]$)/, (value) => [value * 1.8 + 32, (value - 32) / 1.8, value - 273.15]],
  [
    /^(?:km|kph|kilomet|quilomet|mi$|mile|milla|milha|mph)/,
    (value) => [value * 1.609344, value / 1.609344, value / 1000, value * 3.6],
  ],
  [/^(?:kg|kilo|quilo|lb|pound|libra)/, (value) => [value * 2.204623, value / 2.204623, value / 1000]],
  [/^(?:m$|met[er]|ft|feet|pies|pes$)/, (value) => [value * 3.28084, value / 3.28084]],
  [/^(?:cm|mm|centim|inch|pulgada|polegada)/, (value) => [value * 2.54, value / 2.54, value * 25.4, value / 25.4]],
  [/^(?:h$|hr|hour|hora|min)/, (value) => [value * 60, value / 60, Math.floor(value / 60), value % 60, value / 3600]],
  [
    /^(?:day|dia|week|semana|month|mes|year|ano)/,
    (value) => [value * 7, value / 7, value * 12, value / 12, value / 24, value / 30],
  ],
];

const MONTHLY_OR_YEARLY = /^(?:year(?:ly)?|annual(?:ly)?|month(?:ly)?|ano|anual|mes|mensu?al)$/;
const MONTHS: Operand = { value: 12, unit: "plain", factors: [1] };
const LONGEST_LIST = 100;
const BARE_TOTAL = /^(?:(?:refund|reembolso) )?total(?: (?:refund|reembolso))?(?: amount)?$/;

/** Whether simple arithmetic on related figures gives the claim. */
export function isDerived(
  claim: Claim,
  scope: Scope,
  workings: Workings,
  ledger: FactIndex,
  searchesEvidence: boolean,
): boolean {
  const operations =
    scope.operations.size > 0 || scope.tight
      ? new Set([...scope.operations, ...(scope.tight ? [] : workings.asked)])
      : workings.asked;
  const result = resultWritten(claim);
  if (result !== undefined) return states(claim.figure, result);
  const shown = [...workings.before, ...workings.after];
  const convert = CONVERSIONS.find(([unit]) => unit.test(claim.trail[0]?.plain ?? ""))?.[1];
  if (convert) {
    const search = new Search(claim, operations);
    const measures = [
      ...shown.slice(0, 1),
      ...workings.after.slice(0, 1),
      ...scope.expected.slice(0, 12),
      ...workings.given,
    ];
    for (const { value } of measures) for (const converted of convert(value)) search.offer(converted);
    if (search.found) return true;
  }
  if (omitsLine(claim, workings)) return false;
  if (scope.tight) return followsFromField(claim, scope, workings, operations);
  const inAnswer = new Search(claim, operations.has("mean") ? operations : new Set());
  const prices =
    claim.figure.unit === "percent" ? scope.facts.filter((fact) => fact.field.required.join() === termOf("price")) : [];
  fromAnswer(inAnswer, claim, workings, [...scope.expected.slice(0, 2), ...prices.slice(-1)]);
  if (inAnswer.found || !searchesEvidence) return inAnswer.found;
  if (claim.figure.unit === "money") {
    const bills = new Search(claim, operations);
    offerBills(bills, claim, ledger, workings.question, workings.given);
    if (bills.found) return true;
  }
  const counts = shown.filter((each) => each.unit !== "money").slice(0, 3);
  const quantities = [...counts, ...workings.given.map((fact) => operandOf(fact, claim.figure))];
  if (scope.near.some((word) => MONTHLY_OR_YEARLY.test(word.plain))) quantities.push(MONTHS);
  return followsFromEvidence(claim, scope, { ledger, question: workings.question, operations, quantities });
}

const OPERATORS: [RegExp, (a: number, b: number) => number][] = [
  [/^[×x*]$/, (a, b) => a * b],
  [/^[÷/]$/, (a, b) => a / b],
  [/^\+$/, (a, b) => a + b],
  [/^[-−–]$/, (a, b) => a - b],
];

/** The result of `a × b =` or the like, when the answer writes just that before the claim. */
export function resultWritten(claim: Claim): number | undefined {
  const { claims, sentence } = claim.statement;
  const [a, b, c] = claims.slice(0, 3).map(({ figure }) => figure);
  if (!a || !b || c !== claim.figure || [a, b, c].some((figure) => figure.unit === "percent" || figure.alternative))
    return undefined;
  const between = (from: number, to: number) => sentence.text.slice(from - sentence.start, to - sentence.start).trim();
  // An operand that is no claim, such as 2000, may come first.
  if (!/^\**\s*=[\s*]*$/.test(between(b.end, c.start)) || /\d\W*$|√/.test(between(sentence.start, a.start).slice(-8)))
    return undefined;
  return OPERATORS.find(([sign]) => sign.test(between(a.end, b.start)))?.[1](a.value, b.value);
}

/** A bare "Total" under a list of named amounts that adds all of them but one, or adds items that are not listed. */
function omitsLine({ figure, lead, neighbours }: Claim, { before }: Workings): boolean {
  const label = lead.flatMap((word) => (word.content ? word.plain : [])).join(" ");
  if (neighbours.length > 0 || !BARE_TOTAL.test(label)) return false;
  const lines = before.filter(
    (each, index) => each.unit === figure.unit && each.claim.statement !== before[index - 1]?.claim.statement,
  );
  const isEntry = ({ claim }: Shown) =>
    claim.neighbours.length > 0 && /item|table-row/.test(claim.statement.sentence.block.kind);
  const sum = sumOf(lines);
  if (lines.length < 2 || !lines.every(isEntry) || states(figure, sum)) return false;
  const { row, field } = lines[0]?.fact ?? {};
  const column =
    row?.siblings?.slice(0, LONGEST_LIST).flatMap(({ facts }) => facts.filter((fact) => fact.field === field)) ?? [];
  // "…and 3 more" says that the list is only a part.
  const isWhole = before.every(({ claim }) => claim.neighbours.length > 0);
  if (isWhole && states(figure, sumOf(column))) return true;
  return lines.length > 2 && lines.some(({ value }) => states(figure, sum - value));
}

/** The named field holds another value, so the figure must be built on that value: a multiple, a sum or a new total. */
function followsFromField(
  claim: Claim,
  { expected, subject }: Scope,
  workings: Workings,
  operations: ReadonlySet<Operation>,
): boolean {
  const search = new Search(claim, new Set());
  const values = expected.map((fact) => operandOf(fact, claim.figure));
  if (subject.length === 0 || operations.has("sum") || operations.has("mean")) search.total(values);
  if (claim.figure.unit === "plain" && operations.size === 0) return search.found;
  const shown = [...workings.before, ...workings.after];
  const nearby = shown.filter(
    (each) => each.claim.statement === claim.statement || workings.before.slice(0, 2).includes(each),
  );
  const given = workings.given.map((fact) => operandOf(fact, claim.figure));
  const quantities = [...nearby, ...given].filter(
    (each) => each.unit === "plain" || (each.unit === "money" && values[0]?.unit === "plain"),
  );
  // "Lamp: $50" may be the line's amount, where "the price is $50" may not.
  const isUnitPrice =
    claim.lead.some((word) => /^(?:price|precio|preco)/.test(word.plain)) ||
    /^(?:each|per|cada)$/.test(claim.trail[0]?.plain ?? "");
  const own = isUnitPrice
    ? undefined
    : expected[0]?.row.facts.slice(0, 50).find((fact) => fact.unit === "count" && !fact.incidental);
  if (own) quantities.push(operandOf(own, claim.figure));
  for (const value of values.slice(0, 4))
    for (const quantity of quantities) search.offer(value.value * quantity.value, value.factors);
  const isShown = shown.some(({ fact }) => fact && expected.includes(fact));
  const isOld = expected.every((fact) => fact.row.origin.order < (workings.given[0]?.row.origin.order ?? 0));
  if (isShown || (operations.size > 0 && expected.length > 1) || isOld) fromAnswer(search, claim, workings, []);
  return search.found;
}

/** Arithmetic on the figures that the answer and the user wrote, nearest first. */
function fromAnswer(search: Search, claim: Claim, { before, after, given }: Workings, named: Fact[]): void {
  const { unit } = claim.figure;
  for (const side of [before, after]) {
    const amounts = side.filter((each) => each.unit === unit);
    const lastOfLine = amounts.filter((each, index) => each.claim.statement !== amounts[index - 1]?.claim.statement);
    const alike = amounts.filter((each) => each.fact?.field === amounts[0]?.fact?.field);
    for (const line of [amounts, lastOfLine, alike]) {
      for (let length = line.length; length > 1; length--) search.total(line.slice(0, length));
    }
    // Quantities times prices, and a subtotal less a discount plus the rest.
    const lines = side.flatMap((each, index) => {
      const quantity = [side[index + 1], side[index - 1]].find(
        (other) => other?.unit === "plain" && other.claim.statement === each.claim.statement,
      );
      return each.unit === unit
        ? [{ ...each, value: each.value * (unit === "money" ? (quantity?.value ?? 1) : 1) }]
        : [];
    });
    let sum = 0;
    for (const [index, { value }] of lines.entries()) {
      sum += value;
      if (index > 0) search.offer(sum);
      if (index > 1 && index < 5) for (const taken of lines.slice(0, index + 1)) search.offer(sum - 2 * taken.value);
    }
  }
  const distance = ({ claim: { figure } }: Shown) => Math.abs(figure.start - claim.figure.start);
  const nearest = [...before, ...after].sort((a, b) => distance(a) - distance(b));
  const pool = [
    ...nearest.slice(0, 3),
    ...named.map((fact) => ({ ...operandOf(fact, claim.figure), unit: fact.unit === "plain" ? unit : fact.unit })),
    ...given.map((fact) => operandOf(fact, claim.figure)),
    ...nearest.slice(3, 10),
  ];
  pool.forEach((a, index) => {
    for (const b of pool.slice(0, index)) {
      if (a.unit === b.unit) search.compare(a, b);
      search.scale(a, b);
      search.scale(b, a);
    }
  });
  // Interest over several periods, or tax on several units.
  const [amount, rate, count] = ["money", "percent", "plain"].map((kind) => pool.find((each) => each.unit === kind));
  if (amount && rate && count) search.scale({ ...amount, value: amount.value * count.value }, rate);
}
