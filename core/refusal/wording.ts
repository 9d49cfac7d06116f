import { append } from "../values/group.js";
import { memoByObject } from "../values/memo.js";

/**
 * Patterns over words. As regular expressions, a language's patterns take V8 about 25 ms to compile, which is twice the
 * cold start of a whole Lambda; these need no compiling.
 *
 * A pattern is a row of terms with spaces between them:
 *
 * - `help|point_out|provid*`: one of these words, phrases or stems
 * - `term?`: the term, or nothing
 * - `!term`: the term does not come next
 * - `~3`: up to three words or commas
 * - `~~3`: up to three words of the same clause
 * - `&`: what follows stands anywhere in the sentence, before or after
 * - `&!`: what follows, which is the rest of the pattern, stands nowhere in it
 * - `^` and `$`: the ends of the sentence, which count as words
 */
interface Term {
  /** Each ends in a space unless it is a stem. */
  choices: string[];
  optional: boolean;
  absent: boolean;
  gap: number;
  staysInClause: boolean;
}

const CLAUSE_ENDS = new Set([", ", "that ", "but ", "says ", "states ", "shows ", "que ", "pero ", "mas "]);

/** Words that can stand almost anywhere: "I am really not able", "I must respectfully decline". */
const ADVERBS = / (?:[a-z]{3,}(?:ly|mente)|just|still|also|very|both|therefore|always|in good conscience)(?= )/g;

/** A sentence after `normalise` as patterns read it: once as written, and once more without its adverbs. */
export function canonicalWording(sentence: string): string {
  const words = ` ^ ${sentence
    .replace(/[,;]/g, " , ")
    .replace(/[^a-z\d',]+/g, " ")
    .trim()} $ `;
  const bare = words.replace(ADVERBS, "");
  return bare === words ? words : words + bare.slice(1);
}

const terms = new Map<string, Term>();

function termOf(source: string): Term {
  let term = terms.get(source);
  if (!term) {
    const [absent, optional] = [source.startsWith("!"), source.endsWith("?")];
    const list = source.slice(Number(absent), source.length - Number(optional));
    const choices = `${list}|`.replaceAll("_", " ").replaceAll("|", " |").replaceAll("* ", "").split("|").slice(0, -1);
    const gap = source.startsWith("~") ? Number(source.replaceAll("~", "")) : 0;
    term = { choices, optional, absent, gap, staysInClause: source.startsWith("~~") };
    terms.set(source, term);
  }
  return term;
}

const wordAfter = (words: string, at: number) => words.indexOf(" ", at) + 1;

/** A pattern's terms. Each is parsed when a sentence first gets as far as it. */
type Row = (string | Term)[];

function continues(row: Row, position: number, words: string, at: number): boolean {
  let term = row[position];
  if (term === undefined) return true;
  if (typeof term === "string") {
    if (term.startsWith("&")) return continuesAnywhere(row, position + 1, words) === (term === "&");
    term = row[position] = termOf(term);
  }
  const { choices, optional, absent, gap, staysInClause } = term;
  if (gap > 0) {
    for (let skipped = 0, from = at; skipped <= gap; skipped++, from = wordAfter(words, from)) {
      if (continues(row, position + 1, words, from)) return true;
      if (words[from] === "$" || (staysInClause && CLAUSE_ENDS.has(words.slice(from, wordAfter(words, from))))) break;
    }
    return false;
  }
  const letter = words.charCodeAt(at);
  for (const choice of choices) {
    if (choice.charCodeAt(0) !== letter || !words.startsWith(choice, at)) continue;
    if (absent) return false;
    if (continues(row, position + 1, words, wordAfter(words, at + choice.length - 1))) return true;
  }
  return (absent || optional) && continues(row, position + 1, words, at);
}

function continuesAnywhere(row: Row, position: number, words: string): boolean {
  for (let at = 1; at < words.length; at = wordAfter(words, at)) {
    if (continues(row, position, words, at)) return true;
  }
  return false;
}

/** One way in which a pattern can begin. */
interface Start {
  choice: string;
  row: Row;
}

const firstTwoLetters = (text: string, at: number) => text.charCodeAt(at) * 128 + text.charCodeAt(at + 1);

/** The patterns by how they can begin, so that each word of a sentence is tried against a few of them only. */
const indexOf = memoByObject((patterns: readonly string[]) => {
  const index = new Map<number, Start[]>();
  for (const row of patterns.map((pattern) => pattern.split(" "))) {
    for (const choice of termOf(row[0] ?? "").choices) append(index, firstTwoLetters(choice, 0), { choice, row });
  }
  return index;
});

/** Whether the words hold one of the patterns, whose first terms are plain ones. */
export function holdsAny(words: string, patterns: readonly string[]): boolean {
  const index = indexOf(patterns);
  for (let at = 1; at < words.length; at = wordAfter(words, at)) {
    const starts = index.get(firstTwoLetters(words, at));
    if (!starts) continue;
    for (const { choice, row } of starts) {
      if (words.startsWith(choice, at) && continues(row, 1, words, wordAfter(words, at + choice.length - 1)))
        return true;
    }
  }
  return false;
}
