import { FUNCTION_WORDS, LINKING, NOT_TICKERS, SYNONYMS } from "./vocabulary.js";

export interface Word {
  start: number;
  end: number;
  written: string;
  /** In lower case and without accents. */
  plain: string;
  /** Without its ending. Names are matched on this. */
  stem: string;
  /** The stem that stands for its synonyms. Fields are matched on this. */
  term: string;
  /** It can name something. */
  content: boolean;
}

function stemOf(plain: string): string {
  if (plain.length <= 3 || plain.length > 30) return plain;
  return plain.replace(/ies$/, "y").replace(/(?<=[a-z]{3})(?:ing|ed|es|(?<!s)s|e)$/, "");
}

const TERMS = new Map(SYNONYMS.flatMap((words) => words.map((word) => [word, stemOf(words[0] ?? word)] as const)));
const WORD = /[\p{L}\d][\p{L}\p{M}\d]*|[°%]/gu;
const MOST_REMEMBERED = 20_000;
const forms = new Map<string, Pick<Word, "plain" | "stem" | "term" | "content">>();

function formsOf(written: string) {
  let known = forms.get(written);
  if (!known) {
    const plain = written
      .toLowerCase()
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "");
    const stem = stemOf(plain);
    const content = isTicker(written) || !(LINKING.has(plain) || FUNCTION_WORDS.has(plain));
    known = { plain, stem, term: TERMS.get(plain) ?? stem, content };
    if (forms.size >= MOST_REMEMBERED) forms.clear();
    forms.set(written, known);
  }
  return known;
}

/** The words of a text that starts at `offset` of a larger one. */
export function wordsOf(text: string, offset = 0): Word[] {
  const words: Word[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const [written] = match;
    const { plain, stem, term, content } = formsOf(written);
    const start = offset + match.index;
    words.push({ start, end: start + written.length, written, plain, stem, term, content });
  }
  return words;
}

/** The words of a key in any case style: `dayHigh`, `week52_high`. */
export function wordsOfKey(key: string): Word[] {
  return wordsOf(
    key.replace(/fifty_?two/i, "52").replace(/(?<=[a-zà-ÿ])(?=[A-Z\d])|(?<=[A-Z])(?=\d)|(?<=\d)(?=[a-zA-Z])/g, " "),
  );
}

export function termOf(word: string): string {
  return formsOf(word).term;
}

export function isTicker(written: string): boolean {
  return /^[A-Z]{2,5}$/.test(written) && !NOT_TICKERS.has(written);
}

export function isCapitalised(word: Word): boolean {
  const initial = word.written.charAt(0);
  return initial !== initial.toLowerCase();
}

export function isYear(written: string): boolean {
  return /^(?:19|20)\d\d$/.test(written);
}

/** Whether `short` is `long` with letters left out, as `qty` is of `quantity` and `msft` of `microsoft`. */
export function contracts(short: string, long: string): boolean {
  if (short[0] !== long[0]) return false;
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return at === short.length;
}

/** Whether a key's term is the word, its abbreviation (`vol`, `amt`) or its cognate (`volumen`). */
export function abbreviates(term: string, word: Word): boolean {
  if (term === word.term || term === word.stem) return true;
  const { plain } = word;
  if (term.length < 3 || term[0] !== plain[0] || /\d/.test(term)) return false;
  if (term.length > 4) return plain.startsWith(term) && plain.length <= term.length + 2;
  if (plain.startsWith(term)) return plain.length >= term.length + 3;
  return !/.[aeiou]/.test(term) && (contracts(term, plain) || contracts(term, `${plain}s`));
}

/** Appends to the list under a key. */
export function file<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
