import type { Range } from "../text/ranges.js";
import { countWhile } from "../values/sorted.js";
import { isReplaced, isReversed } from "./contradictions.js";
import { isFiller } from "./vocabulary.js";
import { Words } from "./words.js";

/** A word of a statement that carries some of its meaning. */
interface Term extends Range {
  readonly stem: string;
  /** Its place among all the statement's words. */
  readonly place: number;
  /** A name, a number or a month, which a paraphrase keeps. A source may give a date in place of a weekday. */
  readonly isSpecific: boolean;
}

/** The capitals of a label such as "**Return Window**:" show no name. */
const LABEL = /^(?:[^:.]{1,60}:|\*\*[^*]{1,60}\*\*)/;
/** "In your 20s" and "the 1960s" are loose words for ages and years that a source gives exactly. */
const DECADE = /^\d+0['’]?s\b/;

function termsOf(text: string, words: Words): Term[] {
  const labelEnd = LABEL.exec(text)?.[0].length ?? 0;
  return words.list.flatMap(({ start, end, plain, stem }, place) => {
    const kind = words.kindAt(place);
    if ((isFiller(plain) && kind !== "month") || words.placesOf(stem)[0] !== place) return [];
    const isNumber = kind === "number" && !DECADE.test(text.slice(start, end + 3));
    const isSpecific = isNumber || kind === "month" || (kind === "name" && start >= labelEnd);
    return { start, end, stem, place, isSpecific };
  });
}

const NATIONALITY = /^(.{4})(?:.?ian|ese|ish)$/;

/**
 * The places of what a source has in another form: a name by its initials or as one word, initials spelt out, a month in
 * digits, a nationality by its country.
 */
function rewrittenIn(words: Words, sources: readonly Words[]): Set<number> {
  const places = new Set<number>();
  words.list.forEach(({ plain, stem }, first) => {
    const month = words.monthAt(first);
    if (month && sources.some((source) => source.hasMonth(month))) places.add(first);
    const isSpelledOut = (source: Words) => !source.has(stem) && source.spellsOut(plain);
    if (words.isAcronymAt(first) && sources.some(isSpelledOut)) places.add(first);
    const root = words.kindAt(first) === "name" && NATIONALITY.exec(plain)?.[1];
    if (root && sources.some((source) => source.hasNameFrom(root))) places.add(first);
    const joined = plain + (words.list[first + 1]?.plain ?? " ");
    if (words.continuesAt(first + 1) && sources.some((source) => source.hasWord(joined)))
      places.add(first).add(first + 1);
    for (const { letters, last } of words.initialsFrom(first)) {
      if (!sources.some((source) => source.hasAcronym(letters))) continue;
      for (let place = first; place <= last; place++) places.add(place);
    }
  });
  return places;
}

/** How much a word counts against a statement, where a word that is found counts 1 for it. */
const AGAINST = {
  /** A name, a number or a month that no source has. */
  specific: 12,
  /** One of several missing words in a row, which say something of their own. */
  inRun: 1,
  /** A missing word between two that were found is mostly a synonym. */
  alone: 0.4,
  /** The word is in a source, but in other company. The rest of it counts for the statement. */
  displaced: 0.3,
};
/** A statement starts with some words in its favour, since a few words prove little: fewer if it shares none. */
const BENEFIT_OF_DOUBT = { related: 3, unrelated: 1 };

interface Context {
  /** Parts of the statement that another check has accepted, such as a rounded figure. */
  readonly accepted: readonly Range[];
  /** Figures that it has rejected, although their digits may stand somewhere in a source. */
  readonly rejected: readonly Range[];
  /** Whether the user or the system prompt brought a word up, so that it is no invented name. */
  isGiven(stem: string): boolean;
}

/** The ranges are in order. */
function isWithin(ranges: readonly Range[], word: Range): boolean {
  const range = ranges[countWhile(ranges, ({ end }) => end < word.end)];
  return range !== undefined && range.start <= word.start;
}

/** `found` tells for each term whether a source has it. */
function isTranslated({ language: spoken }: Words, sources: readonly Words[], found: boolean[]): boolean {
  // A row of names and dates shows no known language either, but most of its words are found.
  if (!spoken || (spoken === "other" && found.filter(Boolean).length * 2 > found.length)) return false;
  return sources.some(({ language }) => language && language !== spoken);
}

/** Whether a source has the word beside the same word as the statement has, on either side. */
function isInPlace({ stem, place }: Term, words: Words, source: Words): boolean {
  return source
    .placesOf(stem)
    .some((at) => [-1, 1].some((side) => source.stemAt(at + side) === words.stemAt(place + side)));
}

export interface Support {
  /** From 0 to 1. */
  readonly share: number;
  /** A source has the statement's words, but with a negation more or less, an opposite, or another name, date or number. */
  readonly isContradicted: boolean;
}

/** How much of a statement its sources bear out. Words cannot be compared with a source in another language. */
export function supportOf(statement: string, sources: readonly Words[], context: Context): Support | undefined {
  const words = new Words(statement);
  const terms = termsOf(statement, words);
  const rewritten = rewrittenIn(words, sources);
  const isAccepted = words.list.map((word, place) => rewritten.has(place) || isWithin(context.accepted, word));
  const isHeld = words.list.map(
    (word, place) =>
      isAccepted[place] || (sources.some((source) => source.has(word.stem)) && !isWithin(context.rejected, word)),
  );
  const found = terms.map(({ place }) => isHeld[place] === true);
  if (isTranslated(words, sources, found)) return undefined;
  const isSwapped = ({ place }: Term) =>
    !isHeld[place] && sources.some((source) => isReplaced(words, place, source, (at) => !isHeld[at]));
  if (isReversed(statement, words, sources) || terms.some(isSwapped)) return { share: 0, isContradicted: true };

  let inFavour = found.includes(true) ? BENEFIT_OF_DOUBT.related : BENEFIT_OF_DOUBT.unrelated;
  let against = 0;
  terms.forEach((term, at) => {
    if (found[at]) {
      const isSure = isAccepted[term.place] || sources.some((source) => isInPlace(term, words, source));
      const doubt = isSure ? 0 : AGAINST.displaced;
      inFavour += 1 - doubt;
      against += doubt;
    } else if (term.isSpecific && !context.isGiven(term.stem)) {
      // "New York Times" is one name, and "1,250" one number.
      const continues = found[at - 1] === false && terms[at - 1]?.isSpecific && terms[at - 1]?.end === term.start - 1;
      against += continues ? AGAINST.inRun : AGAINST.specific;
    } else {
      against += found[at - 1] === false || found[at + 1] === false ? AGAINST.inRun : AGAINST.alone;
    }
  });
  return { share: inFavour / (inFavour + against), isContradicted: false };
}
