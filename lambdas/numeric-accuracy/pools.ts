import type { Figure } from "../../core/figures/figure.js";
import { groupBy } from "../../core/values/group.js";
import type { Claim } from "./claims.js";
import type { Pool } from "./derive.js";
import { type Fact, meaningOf, type Origin, type Quantity, quantityOf } from "./facts.js";
import { isAlike } from "./match.js";
import { namesFor, ringOf } from "./placement.js";
import { namesIn, namesOf } from "./records.js";
import { before, wordingOf } from "./wording.js";
import { stemsIn } from "./words.js";

/** A figure that the agent showed and that was not found wrong. */
export interface Shown {
  readonly claim: Claim;
  readonly figure: Figure;
  /** The fact that it quotes. */
  readonly fact?: Fact;
}

/** What tells which numbers of the evidence a figure rests on. */
export interface Clues {
  /** The stems of its own words and of the question. */
  readonly words: readonly string[];
  readonly quoted: ReadonlySet<Fact | undefined>;
  readonly counts: readonly Quantity[];
  /** A document holds almost any number, so a short figure is worked out from one only where the words say so. */
  readonly mayUseProse: boolean;
  /** The counts that the user gave, by the noun that they count. */
  readonly ordered: ReadonlyMap<string, number>;
}

const MOST_FACTS = 400;
const LONGEST_RUN = 12;
const LABEL_REACH = 80;

export const countOf = (value: number): Quantity => ({ value, unit: "plain", scale: 1, isCount: true });

export const isCount = ({ unit, measure, scale, precision, value }: Figure): boolean =>
  unit === "plain" && !measure && scale === 1 && precision === 1 && value < 100;

export const asOperand = (figure: Figure): Quantity => (isCount(figure) ? countOf(figure.value) : figure);

const labelOf = ({ claim, fact }: Shown) => fact?.slot?.key ?? stemsIn(wordingOf(claim).lead).at(-1) ?? "";

/** What the text shows around a figure. `earlier` and `later` lead away from it. */
export function shownPool(figure: Figure, earlier: Shown[], later: Shown[], counts: Quantity[]): Pool {
  const alike = (shown: Shown[]) =>
    shown.filter((one) => one.figure.unit === figure.unit && isAlike(figure, one.figure));
  // A total adds up the figures before or after it, or those among them that are in one column.
  const lists = [alike(earlier), alike(later)].flatMap((side) => {
    const columns = [
      ...groupBy(side, labelOf).values(),
      side.filter(({ fact }) => !fact),
      ...[-1, 1].map((step) => side.filter((one, at) => side[at + step]?.claim.statement !== one.claim.statement)),
    ];
    return [side, side.slice(1), ...columns.filter(({ length }) => length > 1 && length < side.length), side.slice(2)];
  });
  const nearest = [...earlier.slice(0, 3), ...later.slice(0, 2), ...earlier.slice(3), ...later.slice(2)];
  return {
    operands: [...nearest.map((one) => asOperand(one.figure)), ...counts],
    groups: [],
    lists: lists.map((list) => list.slice(0, LONGEST_RUN).map((one) => one.figure)),
  };
}

const TOTAL = /^[\s*_|]*(?:[a-z]+ )?total(?: [a-z]+)?[\s*_|:]*$/i;
/** A line that is not simply added to the others. */
const ADJUSTS =
  /total|discount|descuento|desconto|credit|paid|refund|card|balance|\bless|\boff\b|origin|current|new|old|each|\bper\b|[-−]\s?[$€£]?\d+\.|[-−][$€£]|\d ?[x×]|[x×] ?\d/i;

/** The amounts of the list that a line "Total: …" closes, if each of its items has one and is simply added. */
export function listedParts(claim: Claim, earlier: Shown[]): Figure[] | undefined {
  if (!TOTAL.test(before(claim)) || /\bnew\b/i.test(before(claim))) return undefined;
  const parts: Figure[] = [];
  let line = claim.statement.previous;
  for (; line?.sentence.block.kind === "item"; line = line.previous) {
    const part = earlier[parts.length];
    if (
      line.claims.length !== 1 ||
      part?.claim.statement !== line ||
      part.figure.unit !== "money" ||
      ADJUSTS.test(line.sentence.text)
    )
      return undefined;
    parts.push(part.figure);
  }
  return parts.length > 1 && earlier.length === parts.length ? parts : undefined;
}

/** Where a number stands in a table. In a statement that lost its layout, a row is a label and the numbers after it. */
interface Standing {
  readonly words: string[];
  readonly row: unknown;
  readonly column: string | number;
}

const standings = new WeakMap<Fact, Standing>();

function standingOf(fact: Fact): Standing {
  let standing = standings.get(fact);
  if (standing) return standing;
  const { slot, field, start, end, origin } = fact;
  if (slot) {
    const words = [...meaningOf(slot.key).terms, ...namesOf(slot.record).flatMap(({ stems }) => stems)];
    standing = { words: [...new Set(words)], row: slot.record, column: slot.key };
  } else {
    const text = String(field.value);
    const lead = text.slice(Math.max(0, start - LABEL_REACH), start);
    let length = lead.length;
    while (length > 0 && !/[a-zA-ZÀ-ÿ]/.test(lead.charAt(length - 1))) length--;
    const label = `${lead
      .slice(0, length)
      .split(/\n|\. /)
      .at(-1)} ${text.slice(end, end + 24).split(/[\n.,\d]/, 1)[0]}`;
    const column = lead.slice(length).match(/\d[\d,.]*/g)?.length ?? 0;
    standing = { words: [...new Set(stemsIn(label))], row: `${origin.order} ${start - lead.length + length}`, column };
  }
  standings.set(fact, standing);
  return standing;
}

const wordsFor = (fact: Fact) => standingOf(fact).words;

/** The row of a number in a statement that lost its layout, and the numbers of its kind in the same sentence. */
function inPage(fact: Fact, facts: Fact[]): Quantity[][] {
  const row = facts.filter((one) => standingOf(one).row === standingOf(fact).row);
  const { unit, scale } = quantityOf(fact);
  const near = facts
    .filter((one) => one.field === fact.field && Math.abs(one.start - fact.start) < LABEL_REACH / 2)
    .map(quantityOf);
  return [
    row.slice(0, 3).map(quantityOf),
    row.map(quantityOf),
    near.filter((one) => one.unit === unit && one.scale === scale && !one.isBare),
  ];
}

/** Each number with the next in its row, and with the wholes of its column: its first row and its totals. */
function pairsOf(best: Fact[], facts: Fact[]): Quantity[][] {
  const amounts = (all: Fact[]) => all.filter((fact) => !quantityOf(fact).isLabel && quantityOf(fact).isBare);
  const pairs = amounts(best).flatMap((fact) => {
    const { row, column } = standingOf(fact);
    const beside = amounts(facts.filter((one) => one !== fact && standingOf(one).row === row)).slice(0, 2);
    const others = amounts(
      facts.filter(
        (one) => one.origin === fact.origin && standingOf(one).column === column && one.size > fact.size * 1.5,
      ),
    );
    const wholes = others.filter((one, at) => at === 0 || wordsFor(one).includes("total")).slice(0, 3);
    return [...beside, ...wholes].map((other) => [fact, other]);
  });
  return pairs.map((pair) => pair.map(quantityOf));
}

/** How well the words describe each fact. A word that few facts go by counts for more. */
function scoresOf(facts: Fact[], words: readonly string[]): Map<Fact, number> {
  const said = new Map(words.map((word) => [word, 0]));
  const shared = facts.map((fact) => wordsFor(fact).filter((word) => said.has(word)));
  for (const word of shared.flat()) said.set(word, (said.get(word) ?? 0) + 1);
  const weightOf = (word: string) => Math.log(1 + facts.length / (said.get(word) ?? 1)) / (/\d/.test(word) ? 3 : 2);
  return new Map(
    facts.map((fact, at) => {
      const own = shared[at] ?? [];
      const weight = own.reduce((total, word) => total + weightOf(word), 0);
      return [fact, weight * (0.5 + own.length / (wordsFor(fact).length + 1))];
    }),
  );
}

/** Each price of a list times the quantity that the conversation gives for it ("3 mugs"), or else the one beside it. */
function timesCounts(column: Fact[], rows: Map<unknown, Fact[]>, { ordered }: Clues): Quantity[] {
  const asked = (fact: Fact) =>
    namesIn(fact.slot?.record.value)
      .map(({ stems }) => ordered.get(stems.at(-1) ?? ""))
      .find(Boolean);
  const beside = (fact: Fact) =>
    rows.get(fact.slot?.record)?.find((one) => one !== fact && quantityOf(one).isCount)?.size;
  const countFor = column.some(asked) ? asked : beside;
  return column.flatMap((fact) => {
    const { value, unit, scale, currency, isCount } = quantityOf(fact);
    const count = isCount ? undefined : countFor(fact);
    return count ? [{ value: value * count, unit, scale, currency }] : [];
  });
}

const shortLists = new WeakMap<Origin, Fact[][]>();

/** The columns of a result's short lists, whole and by the name that their records start with. */
function shortListsOf(origin: Origin): Fact[][] {
  let lists = shortLists.get(origin);
  if (!lists) {
    const listed = origin.numbers.slice(0, MOST_FACTS * 2).filter(({ slot }) => slot?.record.parent);
    const columns = [...groupBy(listed, ({ slot }) => slot?.record.parent).values()].flatMap((list) => [
      ...groupBy(list, ({ slot }) => slot?.key).values(),
    ]);
    const kinds = (column: Fact[]) =>
      column.length > 2 ? [...groupBy(column, (fact) => namesFor(fact)[0]?.written).values()] : [];
    lists = columns
      .filter(({ length }) => length <= LONGEST_RUN)
      .flatMap((column) => [column, ...kinds(column)])
      .filter(({ length }) => length > 1);
    shortLists.set(origin, lists);
  }
  return lists;
}

/** The parts that the evidence groups, such as the legs of a trip. Those that the claim's words name come first. */
export function groupedPool(claim: Claim, origins: Origin[], counts: Quantity[]): Pool {
  const wording = wordingOf(claim);
  const isNamed = (fact: Fact) =>
    namesIn(fact.slot?.record.value).some((name) => name.isLabel && ringOf(name, wording) < 4);
  const scoreOf = (list: Fact[]) =>
    list.filter(isNamed).length / list.length +
    meaningOf(list[0]?.slot?.key ?? "").terms.filter((term) => wording.nearest.has(term)).length / 4;
  const ranked = origins
    .flatMap(shortListsOf)
    .slice(0, MOST_FACTS)
    .map((list) => ({ list, score: scoreOf(list) }))
    .sort((a, b) => b.score - a.score);
  return {
    operands: counts.filter(({ isCount }) => isCount),
    groups: ranked.slice(0, 40).map(({ list }) => list.map(quantityOf)),
  };
}

/** How many items the lists of the latest calls have: a fare is paid for each passenger. */
export function lengthsIn(origins: Origin[]): Quantity[] {
  const lengths = new Set<number>();
  for (const { fields } of origins) {
    for (const { parent } of fields.slice(0, MOST_FACTS)) {
      const list = parent?.parent;
      if (typeof list?.key === "string" && Array.isArray(list.value) && !list.parent?.parent)
        lengths.add(list.value.length);
    }
  }
  return [...lengths]
    .filter((length) => length > 1)
    .slice(0, 3)
    .map(countOf);
}

/** The numbers of the latest evidence, those that the words point at first, with the columns and rows that they are in. */
export function evidencePool(origins: Origin[], clues: Clues): Pool {
  const { words, quoted, counts } = clues;
  const facts = origins
    .flatMap(({ numbers }) => numbers.slice(0, MOST_FACTS))
    .filter(({ slot }) => slot || clues.mayUseProse)
    .slice(0, MOST_FACTS);
  const scores = scoresOf(facts, [
    ...words,
    ...[...quoted].slice(0, 2).flatMap((fact) => (fact?.slot ? wordsFor(fact) : [])),
  ]);
  const scoreOf = (fact: Fact) => (scores.get(fact) ?? 0) + (quoted.has(fact) ? 1 : 0) + (fact.slot ? 1 : 0);
  const ranked = facts.map((fact) => ({ fact, score: scoreOf(fact) })).sort((a, b) => b.score - a.score);
  const best = ranked
    .slice(0, 40)
    .map(({ fact }) => fact)
    .filter((fact) => !quantityOf(fact).isLabel)
    .slice(0, 24);
  const rows = groupBy(facts, ({ slot }) => slot?.record);
  const lists = groupBy(facts, ({ slot }) => slot?.record.parent);
  const groups = best.slice(0, 6).flatMap((fact) => {
    const { slot } = fact;
    if (!slot) return inPage(fact, facts);
    const column = slot.record.parent
      ? (lists.get(slot.record.parent) ?? []).filter((one) => one.slot?.key === slot.key)
      : [];
    const top = Math.max(...column.map(scoreOf));
    const named = column.filter((one) => scoreOf(one) > top - 0.5);
    const spent = column.filter((one) => quantityOf(one).value < 0);
    const row = rows.get(slot.record) ?? [];
    const parts = [named, row, row.slice(0, 3), column, column.slice(0, -1), spent].map((group) =>
      group.map(quantityOf),
    );
    return [timesCounts(named, rows, clues), timesCounts(column, rows, clues), ...parts];
  });
  return {
    operands: [...best.slice(0, 4).map(quantityOf), ...counts, ...best.slice(4).map(quantityOf)],
    groups,
    pairs: pairsOf(best.slice(0, 6), facts),
  };
}
