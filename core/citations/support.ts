import { foldCaseAndAccents } from "../text/fold.js";
import type { Range } from "../text/ranges.js";
import { countWhile } from "../values/sorted.js";
import { isFiller, isNumeral, languageOf, plainWordsOf, stemOf, WORD } from "./vocabulary.js";

/** The words of a source, prepared once for all the statements that cite it. */
export class SourceWording {
  readonly language: ReturnType<typeof languageOf>;
  private readonly stems: string[];
  private readonly places = new Map<string, number[]>();

  constructor(text: string) {
    const words = plainWordsOf(text);
    this.language = languageOf(text, words);
    this.stems = words.map(stemOf);
    this.stems.forEach((stem, at) => {
      const places = this.places.get(stem);
      if (!places) this.places.set(stem, [at]);
      else if (places.length < MOST_PLACES) places.push(at);
    });
  }

  has(stem: string): boolean {
    return this.places.has(stem);
  }

  /** Whether the word stands beside the same word as in the statement, on either side. */
  hasInPlace({ stem, before, after }: Term): boolean {
    const fits = (at: number) => this.stems[at - 1] === before || this.stems[at + 1] === after;
    return this.places.get(stem)?.some(fits) ?? false;
  }

  /** For each place where it has these content words in a row, whether a negation stands among them or just before. */
  polaritiesOf([first = "", ...rest]: readonly string[]): boolean[] {
    return (this.places.get(first) ?? []).flatMap((start) => {
      let at = start;
      for (const stem of rest) {
        const gap = this.stems.slice(at + 1, at + 1 + LONGEST_GAP).indexOf(stem);
        if (gap < 0) return [];
        at += gap + 1;
      }
      return this.stems.slice(Math.max(0, start - 1), at).some(isNegation);
    });
  }
}

/** Bounds the work for a word that a long source repeats. */
const MOST_PLACES = 200;
const LONGEST_GAP = 4;
/** As stems. The `t` is what is left of "n't". */
const NEGATIONS = new Set(["not", "canno", "t", "never", "no", "non", "nunca", "nao"]);
const isNegation = (stem: string) => NEGATIONS.has(stem);
/** With one of these, or with a clause before it, a negation may bear on something else than the statement. */
const INVOLVED = /[,;:]|\b(?:only|unless|except|without|if|but|nor|until|s[oó]lo|si|sin|pero|sem|mas)\b/i;
/** What "n't" leaves of its verb. */
const CONTRACTED = /^(?:don|doesn|didn|isn|aren|wasn|weren|won)$/;
const FEWEST_TO_REVERSE = 3;
const MOST_TO_REVERSE = 20;

/** A word of a statement that carries some of its meaning. */
interface Term extends Range {
  readonly stem: string;
  /** The stems of its neighbours, fillers included. */
  readonly before: string;
  readonly after: string;
  /** A name or a number, which a paraphrase keeps. */
  readonly isSpecific: boolean;
}

/** A capital shows a name only inside a sentence, and not in a label such as "**Return Window**:". */
const INSIDE_SENTENCE = /[a-zà-ÿA-Z\d,] [("“]?\*{0,2}$|[a-z]-$/;
const LABEL = /^(?:[^:.]{1,60}:|\*\*[^*]{1,60}\*\*)/;
/** A source may write these as digits. */
const CALENDAR = /^(?:january|february|march|april|june|july|august|(?:septem|octo|novem|decem)ber|[a-z]{3,6}day)$/;

function termsOf(statement: string): Term[] {
  const words = [...statement.matchAll(WORD)].map(({ 0: written, index: start }) => {
    const plain = foldCaseAndAccents(written);
    return { written, start, plain, stem: stemOf(plain) };
  });
  const labelEnd = LABEL.exec(statement)?.[0].length ?? 0;
  const terms = new Map<string, Term>();
  words.forEach(({ written, start, plain, stem }, at) => {
    if (isFiller(plain) || terms.has(stem)) return;
    const isCapital = written[0] !== written[0]?.toLowerCase() && start >= labelEnd && !CALENDAR.test(plain);
    const isSpecific =
      isNumeral(plain) || (isCapital && INSIDE_SENTENCE.test(statement.slice(Math.max(0, start - 5), start)));
    const [before, after] = [words[at - 1]?.stem ?? "", words[at + 1]?.stem ?? ""];
    terms.set(stem, { start, end: start + written.length, stem, before, after, isSpecific });
  });
  return [...terms.values()];
}

/** How much a word counts against a statement, where a word that is found counts 1 for it. */
const AGAINST = {
  /** A name or a number that no source has. */
  specific: 8,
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
function isWithin(ranges: readonly Range[], term: Term): boolean {
  const range = ranges[countWhile(ranges, ({ end }) => end < term.end)];
  return range !== undefined && range.start <= term.start;
}

/** `found` tells for each term whether a source has it. */
function isTranslated(statement: string, sources: readonly SourceWording[], found: boolean[]): boolean {
  const spoken = languageOf(statement, plainWordsOf(statement));
  // A row of names and dates shows no known language either, but most of its words are found.
  if (!spoken || (spoken === "other" && found.filter(Boolean).length * 2 > found.length)) return false;
  return sources.some(({ language }) => language && language !== spoken);
}

/** "Opened software can be returned" has all the words of a source that says it cannot, and in their order. */
function isReversed(statement: string, terms: Term[], sources: readonly SourceWording[]): boolean {
  if (terms.length > MOST_TO_REVERSE || INVOLVED.test(statement)) return false;
  const stems = terms.map(({ stem }) => stem).filter((stem) => !isNegation(stem) && !CONTRACTED.test(stem));
  const polarities = stems.length < FEWEST_TO_REVERSE ? [] : sources.flatMap((source) => source.polaritiesOf(stems));
  return polarities.length > 0 && !polarities.includes(plainWordsOf(statement).map(stemOf).some(isNegation));
}

/** How much of a statement its sources bear out, from 0 to 1. Words cannot be compared with a source in another language. */
export function supportOf(statement: string, sources: readonly SourceWording[], context: Context): number | undefined {
  const terms = termsOf(statement);
  const isAccepted = (term: Term) => isWithin(context.accepted, term);
  const isHeld = (term: Term) => sources.some((source) => source.has(term.stem)) && !isWithin(context.rejected, term);
  const found = terms.map((term) => isHeld(term) || isAccepted(term));
  if (isTranslated(statement, sources, found)) return undefined;
  if (isReversed(statement, terms, sources)) return 0;

  let inFavour = found.includes(true) ? BENEFIT_OF_DOUBT.related : BENEFIT_OF_DOUBT.unrelated;
  let against = 0;
  terms.forEach((term, at) => {
    if (found[at]) {
      const doubt = sources.some((source) => source.hasInPlace(term)) || isAccepted(term) ? 0 : AGAINST.displaced;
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
  return inFavour / (inFavour + against);
}
