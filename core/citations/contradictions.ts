import { isFiller } from "./vocabulary.js";
import type { Words } from "./words.js";

/** With one of these, or with a clause before it, a negation may bear on something else than the statement. */
const INVOLVED = /[,;:]|\b(?:only|unless|except|without|if|but|nor|until|s[oó]lo|si|sin|pero|sem|mas)\b/i;
/** What "n't" leaves of its verb. */
const CONTRACTED = /^(?:don|doesn|didn|isn|aren|wasn|weren|won)$/;
const FEWEST_TO_REVERSE = 3;
const MOST_TO_REVERSE = 20;
const LONGEST_GAP = 4;

/** For each place where a text has these words in a row, whether a negation stands among them or leads up to them. */
function polaritiesIn(words: Words, [first = "", ...rest]: readonly string[]): boolean[] {
  return words.placesOf(first).flatMap((start) => {
    let end = start;
    for (const stem of rest) {
      const gap = words.list.slice(end + 1, end + 1 + LONGEST_GAP).findIndex((word) => word.stem === stem);
      if (gap < 0) return [];
      end += gap + 1;
    }
    let from = start;
    while (start - from < LONGEST_GAP && words.continuesAt(from) && isSmall(words, from - 1)) from--;
    return words.list.slice(from, end).some((_, at) => words.negatesAt(from + at));
  });
}

const isSmall = (words: Words, at: number) => words.negatesAt(at) || isFiller(words.list[at]?.plain ?? "");

/** "Opened software can be returned" has all the words of a source that says it cannot, and in their order. */
export function isReversed(text: string, statement: Words, sources: readonly Words[]): boolean {
  const stems = statement.list
    .filter(({ plain }, at) => !isSmall(statement, at) && !CONTRACTED.test(plain))
    .map(({ stem }) => stem);
  if (stems.length < FEWEST_TO_REVERSE || stems.length > MOST_TO_REVERSE || INVOLVED.test(text)) return false;
  const [own] = polaritiesIn(statement, stems);
  const theirs = sources.flatMap((source) => polaritiesIn(source, stems));
  return own !== undefined && theirs.length > 0 && !theirs.includes(own);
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
