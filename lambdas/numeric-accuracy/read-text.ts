import { csvParseRows } from "d3-dsv";
import { type Figure, findNumbers } from "../../core/figures/find.js";
import { passagesOf } from "../../core/figures/topic.js";
import { type Sentence, sentencesOf } from "../../core/text/sentences.js";
import type { Origin, Row } from "./facts.js";
import type { FactIndex } from "./ledger.js";
import { nounAfter, nounBefore, outside, type Phrase, phrasesOf, taker } from "./phrases.js";
import { addFigure, noteScales, readTable } from "./read-table.js";
import { ASSERTING, NO_AMOUNT, PRONOUNS } from "./vocabulary.js";
import { isCapitalised, isTicker, type Word, wordsOf } from "./words.js";

/** A tool's text up to this length reports on what was asked, like a record. Longer text is a document. */
const LONGEST_NOTE = 1500;
const NAMED_LINE = /^[*_\s]*([a-zA-ZÀ-ÿ ]{2,30})[*_]*:[*_\s]+([^\d:]{1,60})$/;
const CSV = /^[^\n,|:]{0,60}(?:(?<!\d),[^\s,|][^\n,|]{0,60}){1,40}\n(?:[^\n,|]{0,200},[^ \n][^\n|]{0,2000}(?:\n|$))+/gm;
const KEYED_CELLS = /:\s[^|]{1,80}\|[^|:]{1,80}:\s[^|]/;

/** Reads the numbers of a text into rows under `parent`: a row for each sentence, named entity or line of a table. */
export function readText(ledger: FactIndex, origin: Origin, whole: string, parent?: Row): void {
  noteScales(origin, whole);
  const text = whole.replace(/^[ \t]*(?:```|~~~).*$/gm, "").replace(CSV, (table) => {
    const grid = csvParseRows(table);
    if (grid.some((cells) => cells.length !== grid[0]?.length)) return table;
    readTable(ledger, origin, grid, parent);
    return "\n";
  });
  const numbers = findNumbers(text);
  if (numbers.length === 0) return;
  const numbersIn = taker(numbers);
  const reader = new ProseReader(ledger, origin, text, parent);
  let table: string[][] = [];
  const lines = linesOf(text);
  const passages = passagesOf(lines);
  for (const [index, sentence] of [...lines, undefined].entries()) {
    if (sentence?.text.includes("|") && (sentence.block.kind.startsWith("table") || !KEYED_CELLS.test(sentence.text))) {
      table.push(sentence.text.replace(/^\||\|$/g, "").split("|"));
      continue;
    }
    if (table.length > 0) readTable(ledger, origin, table, parent);
    table = [];
    if (sentence) reader.read(sentence, numbersIn(sentence), passages[index]);
  }
}

/** Sentences, except that each line with a pipe stays whole: tools print tables without Markdown's rule. */
function linesOf(text: string): Sentence[] {
  const lines: Sentence[] = [];
  let [block, piped]: [Sentence["block"] | undefined, boolean] = [undefined, false];
  for (const sentence of sentencesOf(text)) {
    if (sentence.block !== block) {
      block = sentence.block;
      const body = text.slice(block.start, block.end);
      piped = body.includes("|");
      let start = block.start;
      for (const line of piped ? body.split("\n") : []) {
        lines.push({ text: line, start, end: start + line.length, block });
        start += line.length + 1;
      }
    }
    if (!piped) lines.push(sentence);
  }
  return lines;
}

class ProseReader {
  private readonly isNote: boolean;
  private readonly siblings: Row[] = [];
  /** The row that the lines of a note are adding to, and the keys that have named it. */
  private open?: Row;
  private keys = new Set<string>();

  constructor(
    private readonly ledger: FactIndex,
    private readonly origin: Origin,
    private readonly text: string,
    private readonly parent: Row | undefined,
  ) {
    this.isNote = origin.kind === "result" && text.length <= LONGEST_NOTE;
  }

  read(sentence: Sentence, numbers: Figure[], passage: string | undefined): void {
    if (this.isNote && this.readNamedLine(sentence.text)) return;
    if (numbers.length === 0 && !this.isNote) return;
    const claims = numbers.filter((number) => number.claim);
    const words = outside(wordsOf(sentence.text, sentence.start), claims);
    const topic = words.filter((word) => word.content).map((word) => word.stem);
    // Lines fill one record, but the next sentence of a paragraph may be about anything.
    if (!this.isNote || (sentence.start > sentence.block.start && !PRONOUNS.has(words[0]?.plain ?? "")))
      this.open = undefined;
    const names = this.isNote ? words.filter((word, index) => isName(word, words[index + 1])) : [];
    const namesIn = taker(names);
    const phrases = new Map(phrasesOf(this.text, words, claims).map((phrase) => [phrase.figure, phrase]));
    let [from, named] = [sentence.start, false];
    for (const figure of numbers) {
      const phrase = phrases.get(figure) ?? { figure, lead: [], trail: [] };
      const before = namesIn({ start: from, end: figure.start });
      named ||= before.length > 0;
      // "$5 for AAPL, $6 for MSFT".
      const after = named ? [] : namesIn({ start: figure.end, end: phrase.trail.at(-1)?.end ?? figure.end });
      this.start([...before, ...after]);
      from = figure.end;
      this.open ??= this.ledger.row(this.origin, [], this.parent);
      if (this.open.facts.length === 0) this.open.topic = this.open.topic.concat(topic.slice(0, 60));
      this.add(this.open, phrase, names, passage);
    }
    const rest = namesIn({ start: from, end: sentence.end });
    if (numbers.length === 0) this.start(rest);
    else for (const word of rest) if (this.open) this.ledger.name(this.open, word.written);
  }

  /** `Symbol: AAPL` names the record that the next lines fill, and the same key again starts another. */
  private readNamedLine(line: string): boolean {
    const [, key, value] = NAMED_LINE.exec(line) ?? [];
    if (!key || !value) return false;
    if (!this.open || this.keys.has(key)) {
      this.open = this.ledger.row(this.origin, [], this.parent, this.siblings);
      this.open.label = undefined;
      this.keys = new Set();
    }
    this.keys.add(key);
    this.ledger.name(this.open, value);
    return true;
  }

  private start(names: Word[]): void {
    if (names.length === 0) return;
    const written = names.map((word) => word.written);
    this.open = this.ledger.row(this.origin, written, this.parent, this.siblings);
  }

  private add(row: Row, phrase: Phrase, names: Word[], passage: string | undefined): void {
    const { figure, lead, direction } = phrase;
    const isNamed = (word: Word) => names.includes(word);
    const [after, before] = [nounAfter(phrase, isNamed), nounBefore(phrase, isNamed)];
    const keyed = before.length > 0 && /[:=][\s*"']*$/.test(this.text.slice(lead.at(-1)?.end, figure.start));
    const counted = figure.unit === "plain" && !keyed && after.length > 0;
    const needed = keyed ? before.toReversed() : (counted || before.length === 0 ? after : before).slice(0, 1);
    const words = [...new Set([...needed, ...before, ...after.slice(0, 2)])];
    const field = this.ledger.field(needed.map((word) => word.written).join(" "), words, needed);
    const linked = lead.slice(-3).some((word) => ASSERTING.has(word.plain));
    addFigure(this.ledger, figure, {
      row,
      field,
      written: this.text.slice(figure.start, figure.end),
      passage,
      form: this.isNote ? "note" : "prose",
      incidental: !figure.claim || (figure.unit === "plain" && keyed && NO_AMOUNT.test(field.key)),
      asserted: this.origin.kind === "user" && linked && !figure.hedge,
      ...(direction && !figure.signed && { value: figure.value * direction, directed: true }),
    });
  }
}

/** A ticker, or a capitalised word that something is said of. A key before a colon is more often a field's name. */
function isName(word: Word, next: Word | undefined): boolean {
  if (isTicker(word.written)) return true;
  return (
    word.content &&
    isCapitalised(word) &&
    word.plain.length > 2 &&
    word.term === word.stem &&
    ASSERTING.has(next?.plain ?? "")
  );
}
