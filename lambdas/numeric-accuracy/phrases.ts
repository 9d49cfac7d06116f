import type { Figure } from "../../core/figures/find.js";
import type { Range } from "../../core/text/markdown.js";
import { ATTACHING, CLAUSE_BREAKS, FALLING, LINKING, RISING } from "./vocabulary.js";
import { isCapitalised, type Word } from "./words.js";

/** The words on either side of a figure. */
export interface Phrase {
  figure: Figure;
  /** From the start of its clause, or from the figure before. */
  lead: Word[];
  /** Up to the end of its clause, or to the next figure. */
  trail: Word[];
  /** 1 for "rose 2%" and "a 2% gain", -1 for their opposites. */
  direction?: 1 | -1;
  /** The noun before it is not what it gives: "the total before tax is $5". */
  embedded?: boolean;
}

const LONGEST_LEAD = 24;
const LONGEST_TRAIL = 6;
const ENDS_LEAD = /[,;]\s|[,;]"/;
const ENDS_TRAIL = /[,;:()[|=.!?\n–—]/;
const EMBEDDING = /^(?:and|with|without|before|after|including|excluding|plus|y|con|sin|com|sem)$/;
const BEFORE_AMOUNT = /^(?:by|of|a|an|about|around|nearly|roughly|approximately|over|un|um|de|del|en|em)$/;

/** Splits sorted items among ranges that are asked for in rising order. */
export function taker<T extends Range>(items: readonly T[]): (range: Range) => T[] {
  let next = 0;
  return ({ start, end }) => {
    while ((items[next]?.start ?? end) < start) next++;
    const from = next;
    while ((items[next]?.start ?? end) < end) next++;
    return items.slice(from, next);
  };
}

/** The words that are part of no figure. */
export function outside(words: Word[], figures: Figure[]): Word[] {
  let next = 0;
  return words.filter((word) => {
    while ((figures[next]?.end ?? Number.POSITIVE_INFINITY) <= word.start) next++;
    return word.start < (figures[next]?.start ?? Number.POSITIVE_INFINITY);
  });
}

/** `words` and `figures` are those of one sentence of `text`. */
export function phrasesOf(text: string, words: Word[], figures: Figure[]): Phrase[] {
  const take = taker(words);
  const gaps = [...figures, undefined].map((figure, index) =>
    take({ start: figures[index - 1]?.end ?? 0, end: figure?.start ?? text.length }),
  );
  return figures.map((figure, index) => {
    const lead = leadOf(text, gaps[index] ?? [], figure);
    const gap = gaps[index + 1] ?? [];
    let trail = trailOf(text, gap, figure);
    // In "$5 on volume of 9 million" the noun is the second figure's.
    const last = trail.at(-1);
    if (figures[index + 1] && last === gap.at(-1) && /^(?:of|de)$/.test(last?.plain ?? "")) trail = trail.slice(0, -2);
    // In "3 nights $240" the noun is the first figure's.
    const previous = figures[index - 1];
    const follows = previous?.unit === "plain" && lead[0]?.content === true && lead[0].start - previous.end <= 3;
    if (follows) lead.shift();
    const embedded =
      (follows && /^(?:at|for|a|por)$/.test(lead.at(-1)?.plain ?? "")) || isEmbedded(text, gaps[index] ?? []);
    return { figure, lead, trail, direction: directionOf(lead, trail), embedded };
  });
}

function isEmbedded(text: string, gap: Word[]): boolean {
  const words = gap.slice(-7);
  const at = words.findLastIndex((word) => EMBEDDING.test(word.plain));
  const [outer, joint] = [words[at - 1], words[at]];
  // "with a tax of $5" gives the tax, where "con envío es de $5" does not.
  const isOf = /^(?:of|de)$/.test(words.at(-1)?.plain ?? "") && words.at(-2)?.content;
  if (!outer?.content || !joint || isOf) return false;
  const inner = words.slice(at + 1).filter((word) => word.content);
  return inner.length > 0 && !inner.some(isCapitalised) && !ENDS_LEAD.test(text.slice(outer.end, joint.start));
}

function leadOf(text: string, words: Word[], figure: Figure): Word[] {
  let from = words.length;
  for (let edge = figure.start; from > 0 && words.length - from < LONGEST_LEAD; from--) {
    const word = words[from - 1] as Word;
    const joinsYears = /^\d{4}$/.test(words[from]?.plain ?? "");
    if (!joinsYears && (CLAUSE_BREAKS.has(word.plain) || ENDS_LEAD.test(text.slice(word.end, edge)))) break;
    edge = word.start;
  }
  return words.slice(from);
}

function trailOf(text: string, words: Word[], figure: Figure): Word[] {
  let length = 0;
  for (let edge = figure.end; length < Math.min(words.length, LONGEST_TRAIL); length++) {
    const word = words[length] as Word;
    if (CLAUSE_BREAKS.has(word.plain) || ENDS_TRAIL.test(text.slice(edge, word.start))) break;
    edge = word.end;
  }
  return words.slice(0, length);
}

/** "$5 higher than B" is about two entities, and about no field of either. */
export function compares(trail: Word[]): boolean {
  return trail.slice(0, 4).some((word, index) => index > 0 && /^(?:than|que)$/.test(word.plain));
}

function directionOf(lead: Word[], trail: Word[]): 1 | -1 | undefined {
  if (compares(trail)) return undefined;
  for (const word of [lead.findLast(({ plain }) => !BEFORE_AMOUNT.test(plain)), trail[0]]) {
    if (word && RISING.has(word.plain)) return 1;
    if (word && FALLING.has(word.plain)) return -1;
  }
  return undefined;
}

function runFrom(words: Word[], from: number, skipped: (word: Word) => boolean): Word[] {
  const run: Word[] = [];
  for (const word of words.slice(from, from + 3)) {
    if (!word.content || skipped(word)) break;
    run.push(word);
  }
  return run;
}

/** What the figure counts or measures, nearest word first: "nights" in "3 nights", "tax" in "$4 in tax". */
export function nounAfter({ trail }: Phrase, isName: (word: Word) => boolean = () => false): Word[] {
  // In "4 Widgets in stock" the name comes first.
  const named = trail.findIndex((word) => !isName(word));
  const rest = ATTACHING.has(trail[named]?.plain ?? "") ? trail.slice(named) : trail;
  const first = rest[0]?.plain ?? "";
  return runFrom(rest, (ATTACHING.has(first) && first !== "at") || first === "de" ? 1 : 0, isName);
}

/** What the figure is said to be, nearest word first: "high", "week" in "the week high of AAPL is $5". */
export function nounBefore({ lead }: Phrase, isName: (word: Word) => boolean = () => false): Word[] {
  const backwards = lead.toReversed();
  // "comes to $5" links, where "rose to $5" does not.
  if (backwards[0]?.plain === "to" && /^(?:comes?|came|amounts?)$/.test(backwards[1]?.plain ?? ""))
    backwards.splice(0, 2);
  const from = backwards.findIndex((word) => !LINKING.has(word.plain) && !isName(word));
  return from < 0 ? [] : runFrom(backwards, from, isName);
}
