import { type Block, blocksOf, CODE_SPAN, isSpace, LINK_TARGET } from "./markdown.js";
import type { Range } from "./ranges.js";
import { endOfMatch, matchesAt } from "./regexp.js";
import { endsSentence } from "./sentences-abbreviations.js";

/** `text` is the whole text's `slice(start, end)`. */
export interface Sentence extends Range {
  readonly text: string;
  /** The paragraph, list item, heading or table row that holds it. Sentences of one block share the object. */
  readonly block: Block;
}

const NOTABLE = /[.!?…。！？`["“«]/g;
const BRACKETED = String.raw`\[(?:[^\[\]\n]|\[[^\[\]\n]{1,20}\]){1,300}\](?:${LINK_TARGET})?`;
/** Code, brackets, links and short quotations: a full stop inside one ends nothing. */
const ENCLOSED = new RegExp(
  String.raw`${CODE_SPAN}|${BRACKETED}|(?<![^\s(*_:])"[^\s"][^"]{0,400}"(?!\w)|“[^“”]{1,400}”|«[^«»]{1,400}»`,
  "y",
);
const STOP = /[.!?…。！？]*["'”’»)*_]*/y;
const SOURCE_NOTE = String.raw`\((?:(?:[Ss]ources?|[Ff]uentes?|[Ff]ontes?):|(?=\[|https?:))(?:[^()\n]|\([^()\n]{0,500}\)){1,500}\)`;
/** "(Passage 2)", "(see sources 1 and 3)". */
const NUMBERED_NOTE = String.raw`\((?:[A-Za-zà-ÿ]{2,12}\.? ){1,4}#?\d{1,3}(?:[^()\n]{0,60}\d)?\)`;
const MARKER = new RegExp(
  String.raw`${BRACKETED}|【[^【】\n]{1,100}】|[⁰¹²³⁴-⁹]+|<sup>[^<\n]{1,300}</sup>|${SOURCE_NOTE}|${NUMBERED_NOTE}|<?https?://\S+`,
  "y",
);
const CONTINUES = /[\p{Ll},;:]/uy;
/** Streamed text blocks are often joined with no space: "it rose.Then it fell". */
const RUN_TOGETHER = /(?<= [a-zà-ÿ]{3,20})[.!?][A-ZÀ-Ý][a-zà-ÿ]{0,20},? /y;
const CAPITAL = /[\p{Lu}¿¡]/uy;

/**
 * Splits English, Spanish or Portuguese Markdown into sentences, in linear time (Intl.Segmenter is quadratic on
 * Node 20). A heading or a table row is one sentence, fenced code is none, and a citation marker after a full stop
 * stays with the sentence before it. `ownMarker` is a sticky pattern for markers of another form.
 */
export function sentencesOf(text: string, ownMarker?: RegExp): Sentence[] {
  const sentences: Sentence[] = [];
  for (const block of blocksOf(text)) {
    if (block.kind === "code") continue;
    const body = text.slice(block.start, block.end);
    const isProse = block.kind === "paragraph" || block.kind === "item" || block.kind === "quote";
    for (let start = 0; start < body.length; ) {
      const end = isProse ? endOfSentence(body, start, ownMarker) : body.length;
      sentences.push({ text: body.slice(start, end), start: block.start + start, end: block.start + end, block });
      start = skipSpace(body, end);
    }
  }
  return sentences;
}

function skipSpace(text: string, from: number): number {
  let index = from;
  while (isSpace(text.charCodeAt(index))) index++;
  return index;
}

function endOfSentence(body: string, start: number, ownMarker: RegExp | undefined): number {
  for (let from = start; ; ) {
    const at = endOfMatch(NOTABLE, body, from) - 1;
    if (at < 0) return body.length;
    let stop = at;
    if ('`["“«'.includes(body.charAt(at))) {
      from = Math.max(at + 1, endOfMatch(ENCLOSED, body, at));
      // A quotation may bring the sentence's full stop with it.
      stop = from - 2;
      if (stop <= at || !'"”»'.includes(body.charAt(from - 1)) || !".!?".includes(body.charAt(stop))) continue;
    }
    const closed = endOfMatch(STOP, body, stop);
    const end = afterMarkers(body, closed, ownMarker);
    if (end === body.length || isBoundary(body, stop, closed, end)) return end;
    from = end;
  }
}

function afterMarkers(body: string, closed: number, ownMarker: RegExp | undefined): number {
  let glued = closed;
  let end = closed;
  for (;;) {
    const at = skipSpace(body, end > closed && body[end] === "," ? end + 1 : end);
    const next = Math.max(endOfMatch(MARKER, body, at), ownMarker ? endOfMatch(ownMarker, body, at) : -1);
    if (next <= at) break;
    if (at === glued) glued = next;
    end = next;
  }
  if (end === closed) return end;
  if (body[end] === ".") return end + 1;
  // In "It rose. [2] says otherwise", the marker is the subject of the next sentence.
  return matchesAt(CONTINUES, body, skipSpace(body, end)) ? glued : end;
}

function isBoundary(body: string, stop: number, closed: number, end: number): boolean {
  const mark = body.charAt(stop);
  if ("。！？".includes(mark)) return true;
  const next = skipSpace(body, end);
  if (next === end && matchesAt(RUN_TOGETHER, body, stop)) return true;
  if (next === end) return (end > closed || body[stop - 1] === "]") && matchesAt(CAPITAL, body, next);
  if (mark === "." && end === stop + 1) return endsSentence(body, stop, next);
  return !matchesAt(CONTINUES, body, next) || (end > closed && endsSentence(body, stop, next));
}
