import { interleaved } from "../text/ranges.js";
import { type Sentence, sentencesOf } from "../text/sentences.js";
import { groupBy } from "../values/group.js";
import { type IsSourceName, type Marker, markersIn, ownMarkersIn } from "./markers.js";
import { isUrl } from "./names.js";

export interface CitableStatement extends Sentence {
  readonly markers: readonly Marker[];
  /** For a table row, a quotation or a short list item with no marker: those of the line that introduces it. */
  readonly inherited: readonly Marker[];
}

/** A line of the answer's own list of references. */
export interface Reference {
  readonly label?: string;
  readonly text: string;
  readonly markers: readonly Marker[];
}

export interface CitedAnswer {
  /** Every sentence but those of the reference list. */
  readonly statements: readonly CitableStatement[];
  readonly references: readonly Reference[];
}

const NONE: readonly Marker[] = [];
const LIST_TITLE =
  /^[*_]{0,2}(?:sources?(?: (?:used|cited|consulted))?|references?|citations?|bibliography|footnotes|works cited|further reading|learn more|fuentes?|referencias?|bibliograf[ií]a|fontes?|referências?)[*_]{0,2}(?::[*_]{0,2}|$)/i;
const ONE_SOURCE = /^[*_]{0,2}(?:source|fuente|fonte)[*_]{0,2}:[*_]{0,2} ?/i;
const OPENS_JSON = /^\s{0,9}\{\s{0,20}"/;
const SHORT_ITEM_WORDS = 4;

/** Makes the function that finds an answer's sentences, markers and references. `pattern` adds a form of marker. */
export function answerReader(pattern?: string): (text: string, isSourceName: IsSourceName) => CitedAnswer {
  const [own, ownSticky] = pattern === undefined ? [] : [new RegExp(pattern, "g"), new RegExp(pattern, "y")];
  return (written, isSourceName) => {
    // The lines of a JSON answer are lines to the user too. Two characters replace two, so that offsets hold.
    const text = OPENS_JSON.test(written)
      ? written.replace(/\\(.)/g, (pair, letter) => (letter === "n" ? " \n" : pair))
      : written;
    const usual = markersIn(text, isSourceName);
    const markers = own ? interleaved(ownMarkersIn(text, own), usual) : usual;
    return separated(text, withMarkers(sentencesOf(text, ownSticky), markers));
  };
}

/** Every marker of the answer, those of its reference list last. */
export function markersOf({ statements, references }: CitedAnswer): Marker[] {
  return [...statements, ...references].flatMap(({ markers }) => markers);
}

function withMarkers(sentences: Sentence[], all: Marker[]): CitableStatement[] {
  let next = 0;
  let leadIn = NONE;
  const statements: CitableStatement[] = [];
  for (const { text, start, end, block } of sentences) {
    while ((all[next]?.start ?? Infinity) < start) next++;
    const first = next;
    while ((all[next]?.start ?? Infinity) < end) next++;
    const markers = next > first ? all.slice(first, next) : NONE;
    const statement = { text, start, end, block, markers, inherited: NONE };
    const above = statements.at(-1);
    if (above && isAttributionFor(above, statement)) {
      // An attribution cites the sentence before it, and no more than that.
      const joined = above.text.padEnd(start - above.start) + text;
      statements[statements.length - 1] = { ...above, text: joined, end, markers };
      continue;
    }
    leadIn = leadInAfter(statement, leadIn);
    statements.push(inherits(statement) ? { ...statement, inherited: leadIn } : statement);
  }
  return statements;
}

function isAttributionFor(above: CitableStatement, { text, start, block, markers }: CitableStatement): boolean {
  const isOpen = above.markers.length === 0 && !LIST_TITLE.test(above.text);
  return isOpen && block.kind === "paragraph" && isAttribution(text, start, markers);
}

/** The markers that cover the table, quotation or list that may follow a statement. */
function leadInAfter({ text, start, block, markers }: CitableStatement, current: readonly Marker[]): readonly Marker[] {
  if (block.kind === "table-header") return markers.length > 0 ? markers : current;
  if (block.kind !== "paragraph" && block.kind !== "heading") return current;
  return markers.length > 0 && introduces(text, start, markers) ? markers : NONE;
}

function inherits({ text, block: { kind }, markers }: CitableStatement): boolean {
  if (markers.length > 0 || kind === "paragraph" || kind === "heading" || kind === "table-header") return false;
  return kind !== "item" || isShortItem(text);
}

/** `[1]` or `Source: [Handbook](…)`, with no words of its own. */
function isAttribution(text: string, start: number, markers: readonly Marker[]): boolean {
  if (markers.length === 0) return false;
  const label = ONE_SOURCE.exec(text)?.[0].length ?? 0;
  if (markers[0]?.start !== start + label) return false;
  return markers.every(
    ({ linkText, end }, index) =>
      (label > 0 || !linkText) && (markers[index + 1]?.start ?? start + text.length) - end <= 2,
  );
}

function introduces(text: string, start: number, markers: readonly Marker[]): boolean {
  const last = (markers.at(-1)?.start ?? 0) - start;
  return text.endsWith(":") || text.endsWith(":**") || text[last - 1] === ":" || text[last - 2] === ":";
}

function isShortItem(text: string): boolean {
  return !text.endsWith(".") && text.split(" ", SHORT_ITEM_WORDS + 1).length <= SHORT_ITEM_WORDS;
}

/** The statements of each block. */
function linesOf(statements: CitableStatement[]): CitableStatement[][] {
  return [...groupBy(statements, ({ block }) => block).values()];
}

/** What a line cites after its start, where a reference has its label. */
function citedInside(line: CitableStatement[]): string[] {
  return line.flatMap(({ markers, block }) =>
    markers.flatMap(({ start, names }) => (start > block.start ? names : [])),
  );
}

function referenceOn(answer: string, line: CitableStatement[], label: Marker | undefined): Reference {
  const { block } = line[0] as CitableStatement;
  const number = /\d+/.exec(answer.slice(block.lineStart, block.start))?.[0];
  return {
    label: label && !isUrl(label.names[0] ?? "") ? label.names[0] : number,
    text: answer.slice(block.start, block.end),
    markers: line.flatMap(({ markers }) => markers),
  };
}

/** Parts an answer's statements from its list of references. */
function separated(answer: string, all: CitableStatement[]): CitedAnswer {
  const mayList = ({ text, markers }: CitableStatement) => markers.length > 0 || LIST_TITLE.test(text);
  if (!all.some(mayList)) return { statements: all, references: [] };
  const statements: CitableStatement[][] = [];
  const references: Reference[][] = [];
  let underTitle = false;
  const cited = new Set<string | undefined>();
  for (const line of linesOf(all)) {
    const {
      block,
      markers: [opening],
    } = line[0] as CitableStatement;
    const text = answer.slice(block.start, block.end);
    const title = LIST_TITLE.exec(text)?.[0];
    const label = opening?.start === block.start && text[0] === "[" ? opening : undefined;
    if (title === text) underTitle = true;
    else if (title && block.kind !== "item" && listsInline(text, title, block.start, opening)) {
      references.push(inlineEntries(answer, line));
    } else if ((label || underTitle) && isEntry(answer, line, label, underTitle, cited)) {
      references.push([referenceOn(answer, line, label)]);
    } else {
      underTitle = false;
      statements.push(line);
      for (const name of citedInside(line)) cited.add(name);
    }
  }
  return { statements: statements.flat(), references: references.flat() };
}

/** Tells "Sources: [1] Handbook." from "Sources: fish and eggs are the richest in it [1]." */
function listsInline(text: string, title: string, start: number, first: Marker | undefined): boolean {
  return (first && first.start - start <= title.length + 1) || !text.endsWith(".") || text.split(" ", 8).length < 8;
}

/** `Sources: [1] Handbook, [2] https://…` on one line. */
function inlineEntries(answer: string, line: CitableStatement[]): Reference[] {
  const entries: { label?: string; start: number; markers: Marker[] }[] = [];
  for (const marker of line.flatMap((statement) => statement.markers)) {
    const [name = ""] = marker.names;
    const open = entries.at(-1);
    if (isUrl(name) && open?.label !== undefined && open.markers.length === 1) open.markers.push(marker);
    else entries.push({ label: isUrl(name) ? undefined : name, start: marker.start, markers: [marker] });
  }
  return entries.map(({ label, start, markers }, index) => {
    return { label, markers, text: answer.slice(start, entries[index + 1]?.start ?? line.at(-1)?.end) };
  });
}

/** Whether a line is a reference, and not a claim that opens with its marker or stands under a title like "Sources". */
function isEntry(
  answer: string,
  line: CitableStatement[],
  label: Marker | undefined,
  underTitle: boolean,
  cited: Set<string | undefined>,
) {
  const { block } = line[0] as CitableStatement;
  if (block.kind === "heading") return false;
  const rest = answer.slice(label?.end ?? block.start, block.end);
  const links = line.some(({ markers }) => markers.some((marker) => isUrl(marker.names[0] ?? "")));
  if (underTitle) {
    if (label || links) return true;
    if (block.kind === "paragraph") return false;
    return !rest.endsWith(".") || /\b(?:19|20)\d\d[).,;]/.test(rest) || rest.split(" ", 6).length < 6;
  }
  if (!label || isUrl(label.names[0] ?? "")) return false;
  const isListed = cited.has(label.names[0]) || (cited.size > 0 && !rest.endsWith("."));
  return rest.startsWith(":") || (isListed && !/^ \p{Ll}/u.test(rest)) || (links && /^ <?http/.test(rest));
}

/** The sentence with spaces in place of its markers, so that offsets hold. A link leaves its words. */
export function withoutMarkers({ text, start, markers }: CitableStatement): string {
  let words = "";
  let from = 0;
  for (const marker of markers) {
    const kept = marker.linkText === undefined ? "" : ` ${marker.linkText}`;
    words += text.slice(from, marker.start - start) + kept.padEnd(marker.end - marker.start);
    from = marker.end - start;
  }
  return words + text.slice(from);
}
