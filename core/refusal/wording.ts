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
 * - `^` and `$`: the ends of the sentence, which count as words
 */
interface Term {
  /** Each ends in a space unless it is a stem. */
  choices: string[];
  optional: boolean;
  absent: boolean;
  gap: number;
}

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
const patterns = new Map<string, string[]>();

function termOf(source: string): Term {
  let term = terms.get(source);
  if (!term) {
    const [absent, optional] = [source.startsWith("!"), source.endsWith("?")];
    const list = source.slice(Number(absent), source.length - Number(optional));
    const choices = `${list}|`.replaceAll("_", " ").replaceAll("|", " |").replaceAll("* ", "").split("|").slice(0, -1);
    term = { choices, optional, absent, gap: source.startsWith("~") ? Number(source.slice(1)) : 0 };
    terms.set(source, term);
  }
  return term;
}

const wordAfter = (words: string, at: number) => words.indexOf(" ", at) + 1;

function continues(row: string[], position: number, words: string, at: number): boolean {
  const source = row[position];
  if (source === undefined) return true;
  const { choices, optional, absent, gap } = termOf(source);
  if (gap > 0) {
    for (let skipped = 0, from = at; skipped <= gap; skipped++, from = wordAfter(words, from)) {
      if (continues(row, position + 1, words, from)) return true;
      if (words[from] === "$") break;
    }
    return false;
  }
  for (const choice of choices) {
    if (!words.startsWith(choice, at)) continue;
    if (absent) return false;
    if (continues(row, position + 1, words, wordAfter(words, at + choice.length - 1))) return true;
  }
  return (absent || optional) && continues(row, position + 1, words, at);
}

/** Whether the words hold the pattern, whose first term is a plain one. */
export function holds(words: string, pattern: string): boolean {
  let row = patterns.get(pattern);
  if (!row) {
    row = pattern.split(" ");
    patterns.set(pattern, row);
  }
  for (const choice of termOf(row[0] ?? "").choices) {
    for (let at = words.indexOf(choice); at >= 0; at = words.indexOf(choice, at + 1)) {
      if (words[at - 1] === " " && continues(row, 1, words, wordAfter(words, at + choice.length - 1))) return true;
    }
  }
  return false;
}
