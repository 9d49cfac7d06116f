import { type Cue, cueAfter, cueAtEndOf } from "./cues.js";
import { endsWithHeadings } from "./entries.js";

const WINDOW = 96;
const LONGEST_ROW = 2000;

/** An account is a bank's when the words around it are about moving money. */
const ACCOUNT = /\b(?:account|cuenta|conta)[ #:*]{1,5}$/i;
const BANKING = /\b(?:ban[kc]|wire|transfer|routing|deposit|sort code|ag[eê]ncia)/i;
/** Contact details come together: "ann@example.org or 4155550132". */
const BESIDE_EMAIL = /@[\w.-]+(?:, | or | o | ou | [/|] )$/;

/** A mask has used up the words before it, as its value did, so masking twice changes nothing. */
const THROUGH_MASK = /^.*\[[A-Z_]{3,}\]/s;
/** A Markdown table from its rule on. In JSON text its heading does not start a line. */
const TABLE_BODY = /\n\|[ :]*-.*(?:\r?\n\|.*){1,100000}/g;

function rowBefore(text: string, offset: number): string[] {
  const before = text.slice(Math.max(0, offset - LONGEST_ROW), offset);
  return before.slice(before.lastIndexOf("\n") + 1).split("|");
}

/** Reads the cues of one text. Ask in rising order of offset. */
export class Cues {
  readonly text: string;
  private lastEnd = 0;
  private lastCue: Cue | undefined;
  private tables: { start: number; end: number; headings: string[] }[] | undefined;

  constructor(text: string) {
    this.text = text;
  }

  around(start: number, end: number): Cue | undefined {
    const window = this.text.slice(Math.max(this.lastEnd, start - WINDOW), start);
    const before = window.includes("]") ? window.replace(THROUGH_MASK, "") : window;
    const listed =
      this.lastCue &&
      start - this.lastEnd === before.length &&
      /^[\s"'\\,;/*–-]*(?:(?:or|and|y|o|e|ou) )?$/.test(before);
    if (listed) return cueAfter(this.text, end) ?? this.lastCue;
    const heading = before.includes("|") ? this.headingOver(start) : undefined;
    const cue = endsWithHeadings(before) ? undefined : cueAtEndOf(before);
    if (heading !== undefined && (!cue?.bound || /\|[ *`]*$/.test(before))) return cueAtEndOf(`${heading}:`) ?? cue;
    if (cue?.bound) return cue;
    if (
      ACCOUNT.test(before.slice(-16)) &&
      BANKING.test(this.text.slice(Math.max(0, start - WINDOW), end + WINDOW / 2))
    ) {
      return { kind: "BANK_ACCOUNT_NUMBER", bound: true };
    }
    if (before.includes("@") && BESIDE_EMAIL.test(before)) return { kind: "calling", bound: true };
    return cueAfter(this.text, end) ?? cue;
  }

  /** A value uses up the words before it, and passes their meaning only to the next item of a list. */
  usedBy(end: number, cue: Cue | undefined): void {
    this.lastEnd = end;
    this.lastCue = cue;
  }

  /** The heading of the Markdown table column that holds this offset. */
  private headingOver(offset: number): string | undefined {
    this.tables ??= Array.from(this.text.matchAll(TABLE_BODY), ({ 0: body, index }) => ({
      start: index,
      end: index + body.length,
      headings: rowBefore(this.text, index),
    })).reverse();
    while ((this.tables.at(-1)?.end ?? offset) < offset) this.tables.pop();
    const table = this.tables.at(-1);
    if (!table || table.start > offset) return undefined;
    return table.headings[rowBefore(this.text, offset).length - 1]?.slice(-WINDOW);
  }
}
