import type { Name } from "./facts.js";
import { contracts, file, isCapitalised, isTicker, type Word, wordsOf } from "./words.js";

/** A place in the answer that names one entity, or several that share the name. */
export interface Mention {
  start: number;
  end: number;
  names: Name[];
}

/** Whether it names a record itself, and not one of its qualities. */
export function isLabel({ names }: Mention): boolean {
  return names.some((name) => name.rows.at(-1)?.label === name);
}

const LONGEST_NAME = 10;
/** A word that is part of more names than this tells none of them apart. */
const MOST_SHARERS = 24;
const MOST_TICKERS_TRIED = 200;

/** The names in the evidence, and where a text uses them. */
export class Names {
  private readonly whole = new Map<string, Name>();
  private readonly prefixes = new Set<string>();
  private readonly byStem = new Map<string, Name[]>();
  private readonly tickers = new Map<string, Name[]>();

  /** The name that a text value is, unless it is too long or says nothing. */
  add(written: string): Name | undefined {
    if (written.length > 100) return undefined;
    const words = wordsOf(written);
    if (words.length > LONGEST_NAME || !words.some((word) => word.content)) return undefined;
    const stems = words.map((word) => word.stem);
    const key = stems.join(" ");
    let name = this.whole.get(key);
    if (name) return name;
    name = { written, stems, rows: [] };
    this.whole.set(key, name);
    for (let length = 1; length < stems.length; length++) this.prefixes.add(stems.slice(0, length).join(" "));
    // A date is found by its year.
    const parts = /^\d{4}-\d\d/.test(written) ? words.slice(0, 1) : words;
    for (const word of parts) if (word.content && word.plain.length > 2) file(this.byStem, word.stem, name);
    if (isTicker(written) && written.length > 2) file(this.tickers, key.charAt(0), name);
    return name;
  }

  has(stem: string): boolean {
    return this.whole.has(stem);
  }

  /** `words` holds no figures. */
  mentionsIn(words: Word[]): Mention[] {
    const mentions: Mention[] = [];
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as Word;
      const { name, length } = this.longestAt(words, index);
      const names = name ? [name] : this.partlyNamedBy(word);
      if (names.length === 0) continue;
      index += length - 1;
      const end = words[index]?.end ?? word.end;
      const last = mentions.at(-1);
      const shared = last && word.start - last.end <= 1 ? last.names.filter((other) => names.includes(other)) : [];
      if (last && shared.length > 0) Object.assign(last, { end, names: shared });
      else mentions.push({ start: word.start, end, names });
    }
    return mentions;
  }

  private longestAt(words: Word[], from: number): { name?: Name; length: number } {
    let found: { name?: Name; length: number } = { length: 1 };
    let key = "";
    for (let index = from; index < words.length; index++) {
      const word = words[index] as Word;
      key += key ? ` ${word.stem}` : word.stem;
      const name = this.whole.get(key);
      // `ALL`, `NOW` and `F` are also words.
      const cased = name && name.stems.length === 1 && /^[A-Z]{1,3}$/.test(name.written);
      if (name && (!cased || word.written === name.written)) found = { name, length: index - from + 1 };
      if (!this.prefixes.has(key)) break;
    }
    return found;
  }

  /** A surname names a person, "keyboard" a "Mechanical Keyboard", and "Microsoft" the ticker that contracts it. */
  private partlyNamedBy(word: Word): Name[] {
    if (!word.content) return [];
    const proper = isCapitalised(word) || /\d{4}/.test(word.written);
    const sharers = this.byStem.get(word.stem) ?? [];
    if (sharers.length > MOST_SHARERS) return [];
    if (!proper) return sharers.filter((name) => name.stems.length <= 3 && name.stems.at(-1) === word.stem);
    if (sharers.length > 0 || isTicker(word.written) || word.term !== word.stem) return sharers;
    const tickers = this.tickers.get(word.plain.charAt(0))?.slice(-MOST_TICKERS_TRIED) ?? [];
    const shortened = (name: Name) => name.written.toLowerCase().replace(/^(.)\1/, "$1");
    return tickers.filter((name) => name.written.length > 3 && contracts(shortened(name), word.plain));
  }
}
