import { poleOf } from "./opposites.js";
import { isFiller } from "./vocabulary.js";
import type { Words } from "./words.js";

/** Words before a statement that add nothing to it. */
const LEAD_IN =
  /^\s*(?:(?:yes|no|sorry|unfortunately|however|also|s[ií]m?|n[aã]o|lamentablemente|infelizmente|(?:according to|based on|per|seg[uú]n|segundo|de acordo com) [^,]{1,60}), |(?:please )?note that )*/i;
/** With one of these, or with a clause before it, a negation may bear on something else than the statement. */
const INVOLVED = /[,;:]|\b(?:only|unless|except|without|if|but|nor|until|s[oó]lo|si|sin|pero|sem|mas)\b/i;
/** "You can return software" is what a source puts as "software can be returned". */
const ACTIVE = /^(?:you|we)\b/i;
/** What "n't" leaves of its verb. */
const CONTRACTED = /^(?:don|doesn|didn|isn|aren|wasn|weren|won)$/;
const FEWEST_TO_REVERSE = 3;
const MOST_TO_REVERSE = 20;
const LONGEST_GAP = 4;

const poleAt = (words: Words, at: number) => poleOf(words.list[at]?.plain ?? "");
/** A word's stem, or what it shares with its opposite. */
const senseAt = (words: Words, at: number) => poleAt(words, at)?.pair ?? words.stemAt(at);
const isSmall = (words: Words, at: number) =>
  words.negatesAt(at) || (isFiller(words.list[at]?.plain ?? "") && !poleAt(words, at));

/** Where a sense next stands, if that is close by and in the same sentence. */
function nextPlaceOf(sense: string, words: Words, after: number): number | undefined {
  for (let at = after + 1; at <= after + LONGEST_GAP && !words.opensSentenceAt(at); at++) {
    if (senseAt(words, at) === sense) return at;
  }
  return undefined;
}

/** Each row of places where a text has these senses in order. */
function rowsIn(words: Words, [first = "", ...rest]: readonly string[]): number[][] {
  return words.placesOf(first).flatMap((start) => {
    const row = [start];
    for (const sense of rest) {
      const next = nextPlaceOf(sense, words, row.at(-1) ?? start);
      if (next === undefined) return [];
      row.push(next);
    }
    return [row];
  });
}

/** Whether a negation stands among the words at some places or leads up to them. */
function isNegated(words: Words, row: readonly number[]): boolean {
  const start = Math.min(...row);
  let from = start;
  while (start - from < LONGEST_GAP && words.continuesAt(from) && isSmall(words, from - 1)) from--;
  return words.list.slice(from, Math.max(...row)).some((_, at) => words.negatesAt(from + at));
}

/** Whether a row has every word of substance from its first to its last, and so all that a "rose" in it is said of. */
function isUnbroken(words: Words, row: readonly number[]): boolean {
  for (let at = Math.min(...row); at < Math.max(...row); at++)
    if (!row.includes(at) && !isSmall(words, at)) return false;
  return true;
}

/** For each place where a source has the statement's words at `own`, whether it says the same with them. */
function agreementsIn(source: Words, statement: Words, own: readonly number[]): boolean[] {
  const senses = own.map((at) => senseAt(statement, at));
  return rowsIn(source, senses).flatMap((row) => {
    const isOpposite = row.some((at, nth) => poleAt(source, at)?.side !== poleAt(statement, own[nth] ?? -1)?.side);
    if (isOpposite && !isUnbroken(source, row)) return [];
    return isOpposite === (isNegated(source, row) !== isNegated(statement, own));
  });
}

/**
 * "Opened software can be returned" has all the words of a source that says it cannot, and in their order. So has
 * "Revenue fell in March" of one that says it rose.
 */
export function isReversed(text: string, statement: Words, sources: readonly Words[]): boolean {
  const from = LEAD_IN.exec(text)?.[0].length ?? 0;
  const own = statement.list.flatMap(({ plain, start }, at) =>
    start < from || isSmall(statement, at) || CONTRACTED.test(plain) ? [] : at,
  );
  if (own.length < FEWEST_TO_REVERSE || own.length > MOST_TO_REVERSE || INVOLVED.test(text.slice(from))) return false;
  const orders = ACTIVE.test(text.slice(from)) ? [own, [...own.slice(1), ...own.slice(0, 1)]] : [own];
  const agreements = orders.flatMap((order) => sources.flatMap((source) => agreementsIn(source, statement, order)));
  return agreements.length > 0 && !agreements.includes(true);
}

/** How many words around a name, and how many of them that are no fillers, show that it is the same place. */
const SAME_WORDS = 3;
const SAME_TERMS = 2;
const REACH = 6;

/** The last place of the run of one kind that starts at a place: "Anna Brandt" is one name. */
function endOfRun(words: Words, first: number): number {
  let last = first;
  const goesOn = (at: number) => words.continuesAt(at) && words.kindAt(at) === words.kindAt(first);
  while (last - first < REACH && goesOn(last + 1)) last++;
  return last;
}

/** The words that two texts have in common, going one way from a place in each. */
function sharedFrom(statement: Words, own: number, source: Words, theirs: number, step: 1 | -1): string[] {
  const shared: string[] = [];
  for (let away = step; shared.length < REACH; away += step) {
    const word = statement.list[own + away];
    if (word?.stem !== source.stemAt(theirs + away)) break;
    shared.push(word.plain);
  }
  return shared;
}

/**
 * Whether a source has the words around a name, a date or a number, with another in its place: "founded by Anna Brandt in
 * Leeds" against "founded by Peter Walsh in Leeds". `isMissing` tells that no source has the statement's word at a place.
 */
export function isReplaced(
  statement: Words,
  first: number,
  source: Words,
  isMissing: (at: number) => boolean,
): boolean {
  const kind = statement.kindAt(first);
  const last = endOfRun(statement, first);
  if (!kind || statement.kindAt(first - 1) === kind) return false;
  for (let at = first; at <= last; at++) if (!isMissing(at)) return false;
  return source.placesOf(statement.stemAt(first - 1)).some((before) => {
    const rival = before + 1;
    if (source.kindAt(rival) !== kind || statement.has(source.stemAt(rival))) return false;
    // "Canadian" for "Canada", or a name in another spelling.
    if (kind === "name" && source.stemAt(rival).startsWith(statement.stemAt(first).slice(0, 3))) return false;
    const shared = [
      ...sharedFrom(statement, first, source, rival, -1),
      ...sharedFrom(statement, last, source, endOfRun(source, rival), 1),
    ];
    return shared.length >= SAME_WORDS && shared.filter((word) => !isFiller(word)).length >= SAME_TERMS;
  });
}
