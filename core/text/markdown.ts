import type { Range } from "./ranges.js";
import { endOfMatch, matchesAt } from "./regexp.js";

type BlockKind = "paragraph" | "heading" | "item" | "quote" | "table-header" | "table-row" | "code";

/** A piece of a Markdown text, without its bullet, list number, `#` or `>`. */
export interface Block extends Range {
  readonly kind: BlockKind;
  /** Where its first line starts, before any bullet. */
  readonly lineStart: number;
}

const PREFIX = /[ \t\ufeff]*(>[> \t]*)?(?:(#{1,6})[ \t]+|([-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?)?/y;
// CommonMark 4.5: the info string of a backtick fence holds no backtick, so ```a``` on one line opens nothing.
const FENCE = /`{3,}(?=[^`\n]*(?:\n|$))|~{3,}/y;
const RULE = /^[-=*_|: \t]+$/;
const LOWER_CASE = /\p{Ll}/uy;

export function isSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13) || code === 0xa0 || code === 0x202f || code === 0x3000;
}

function endOfLine(text: string, index: number): number {
  const end = text.indexOf("\n", index);
  return end < 0 ? text.length : end;
}

/** The start of the line that closes a fence: the same character, at least as many, and nothing else. */
function closingLine(text: string, fence: string, from: number): number {
  const closing = /\n[ \t>]*(`{3,}|~{3,})[ \t\r]*(?=\n|$)/g;
  closing.lastIndex = from;
  for (let match = closing.exec(text); match; match = closing.exec(text)) {
    if (match[1]?.startsWith(fence)) return match.index + 1;
  }
  return -1;
}

/**
 * Splits Markdown into blocks in one pass. It departs from CommonMark where that would hide text from a check: a
 * fence that is never closed and indented lines are prose, and a line break ends a block unless it wraps a sentence.
 */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  const unclosed = new Set<string>();
  let previous: Block | undefined;
  let inTable = false;
  for (let lineStart = 0, lineEnd = 0; lineStart < text.length; lineStart = lineEnd + 1) {
    lineEnd = endOfLine(text, lineStart);
    const line = lineBetween(text, lineStart, lineEnd);
    const above = previous;
    previous = undefined;
    if (!line) {
      inTable = false;
      continue;
    }
    const closing = closingOfFence(text, line.start, lineEnd, unclosed);
    if (closing >= 0) {
      blocks.push({ kind: "code", lineStart, start: lineEnd + 1, end: Math.max(lineEnd + 1, closing - 1) });
      lineEnd = endOfLine(text, closing);
      continue;
    }
    const words = text.slice(line.start, line.end);
    if (RULE.test(words)) {
      inTable = words.includes("|");
      if (above) blocks[blocks.length - 1] = underlined(above, words);
      continue;
    }
    const kind = words[0] === "|" || (inTable && words.includes("|")) ? "table-row" : line.kind;
    const continues = above && wraps(text, above, kind, line.start);
    if (continues) blocks.pop();
    previous = continues ? { ...above, end: line.end } : { ...line, kind };
    blocks.push(previous);
  }
  return blocks;
}

/** A line without its prefix and its trailing spaces, unless nothing is left of it. */
function lineBetween(text: string, lineStart: number, lineEnd: number): Block | undefined {
  let end = lineEnd;
  while (end > lineStart && isSpace(text.charCodeAt(end - 1))) end--;
  PREFIX.lastIndex = lineStart;
  const prefix = end > lineStart ? PREFIX.exec(text) : null;
  const start = PREFIX.lastIndex;
  return prefix && start < end ? { kind: kindOf(prefix), lineStart, start, end } : undefined;
}

/** Where the fence that opens at `start` is closed, else -1. A character in `unclosed` is not searched for again. */
function closingOfFence(text: string, start: number, lineEnd: number, unclosed: Set<string>): number {
  const first = text.charAt(start);
  const fenceEnd = (first === "`" || first === "~") && !unclosed.has(first) ? endOfMatch(FENCE, text, start) : -1;
  if (fenceEnd < 0) return -1;
  const closing = closingLine(text, text.slice(start, fenceEnd), lineEnd);
  if (closing < 0) unclosed.add(first);
  return closing;
}

/** A rule makes the line above it a table's header or a heading. */
function underlined(above: Block, rule: string): Block {
  if (rule.includes("|")) return { ...above, kind: "table-header" };
  return rule[0] === "=" ? { ...above, kind: "heading" } : above;
}

function kindOf([, quote, heading, bullet]: RegExpExecArray): BlockKind {
  if (heading) return "heading";
  if (bullet) return "item";
  return quote ? "quote" : "paragraph";
}

function wraps(text: string, above: Block, kind: BlockKind, start: number): boolean {
  if (kind === "quote") return above.kind === "quote";
  if (kind !== "paragraph" || (above.kind !== "paragraph" && above.kind !== "item")) return false;
  if (".!?:".includes(text.charAt(above.end - 1)) || text.startsWith("http", start)) return false;
  return matchesAt(LOWER_CASE, text, start);
}

/** Inline code (CommonMark 6.1) on one line. The bounds keep the search linear; a longer span is read as prose. */
export const CODE_SPAN = "(?<!`)(?:`[^`\\n]{1,300}`|``(?:[^`\\n]|`(?!`)){1,300}``|```[^`\\n]{1,300}```)(?!`)";

/** What follows a link's text: `(url "title")`, where the URL may hold balanced parentheses, as Wikipedia's do. */
export const LINK_TARGET = String.raw`\((?:[^()\[\n]|\[(?=\w{0,20}\]=)|\([^()\n]{0,200}\)){1,2000}\)`;
