import { characterEntities } from "character-entities";
import { type Edit, edited, type Plain, unedited } from "./edits.js";
import { LINK_TARGET } from "./markdown.js";
import { matchesOf } from "./regexp.js";

/** What a pattern's matches become for the reader. Every match holds one of `marks`, which are far quicker to look for. */
type Layer = readonly [
  pattern: RegExp,
  editsOf: (match: RegExpMatchArray & { index: number }) => Edit[],
  marks?: readonly string[],
];

const whole =
  (by: (written: string) => string): Layer[1] =>
  ({ 0: written, index }) => [[index, index + written.length, by(written)]];

/** For a link, whose first group is what opens it and whose second is its words. */
const keepingWords: Layer[1] = ({ 0: written, 1: opening = "", 2: words = "", index }) => [
  [index, index + opening.length, ""],
  [index + opening.length + words.length, index + written.length, ""],
];

const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", f: " ", b: "" };
const LAST_CODE_POINT = 0x10ffff;
/** Elements that start a new line or cell. Any other tag may stand in the middle of a word. */
const BREAKS = /^<\/?(?:br|p|div|li|[uod]l|d[dt]|t[dhr]|table|h[1-6r]|blockquote|pre|section|summary|details)\b/i;

function unescaped(written: string): string {
  const sequence = written.replace(/^\\+/, "");
  if (sequence.length > 1) return String.fromCharCode(Number.parseInt(sequence.slice(1), 16));
  return CONTROLS[sequence] ?? sequence;
}

function entity(written: string): string {
  const name = written.replace(/^&(?:amp;(?=.))?|;$/g, "");
  if (!name.startsWith("#")) return (Object.hasOwn(characterEntities, name) && characterEntities[name]) || written;
  const code = Number(name.replace("#", "0"));
  return code <= LAST_CODE_POINT ? String.fromCodePoint(code) : written;
}

/** In the order in which a client undoes them: JSON, then markup, then the characters that markup spells out. */
export const LAYERS: readonly Layer[] = [
  // JSON's escapes at any depth of nesting, and Markdown's.
  [/\\{1,8}(?:u[\da-fA-F]{4}|[nrt\n!-/:-@[\]-`{-~])/g, whole(unescaped), ["\\"]],
  [/<!--(?:[^<-]|-(?!->)|<(?!!--)){0,5000}-->/g, whole(() => ""), ["<!--"]],
  // Slack writes a link as `<address|words>`.
  [/(<(?:https?|mailto):[^\s<>|]{1,2000}\|)([^<>]{0,500})>/g, keepingWords, ["<"]],
  // A footnote's mark is raised beside the words.
  [/\[\^[\w-]{1,40}\](?!:)/g, whole(() => ""), ["[^"]],
  [/<\/?[a-zA-Z][a-zA-Z\d-]{0,30}(?:\s[^<>]{0,2000})?\/?>/g, whole((tag) => (BREAKS.test(tag) ? "\n" : "")), ["<"]],
  [
    // A link leaves its words. `[1][2]` is two citations, and no link by reference.
    new RegExp(
      String.raw`(!?\[)([^\[\]]{0,500})\](?:${LINK_TARGET}|(?<!\d\])\[[^\[\]\n]{0,100}\]|(?<=[a-zà-ÿ]{2}\]))`,
      "g",
    ),
    keepingWords,
    ["["],
  ],
  // Emphasis, code and the marks of a block quote. A star between spaces or digits and `snake_case` are text.
  [
    /(?<=[^\s\d*`])[*`]{1,3}|[*`]{1,3}(?=[^\s\d*`])|\*\*|~~|(?<![^\W_])_{1,3}|_{1,3}(?![^\W_])|^[ \t]{0,3}>[> ]{0,20}/gm,
    whole(() => ""),
    ["*", "`", "~~", "_", ">"],
  ],
  [/&(?:amp;)?(?:#\d{1,7};?|#[xX][\da-fA-F]{1,6};?|[a-zA-Z][a-zA-Z\d]{1,31};|nbsp)/g, whole(entity), ["&"]],
  [/[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, whole(() => "")],
  // Typeset spaces and hyphens, wide letters, and the bold and italic letters of mathematics.
  [/[\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff5e]|\ud835[\udc00-\udfff]/g, whole((odd) => odd.normalize("NFKC"))],
  [/[‐-–−]/g, whole(() => "-")],
];

function editsFor(pattern: RegExp, editsOf: Layer[1], text: string): Edit[] {
  const edits: Edit[] = [];
  for (const match of matchesOf(pattern, text)) edits.push(...editsOf(match));
  return edits;
}

/** The text as its reader sees it: without links' addresses, tags, emphasis, entities and escapes. */
export function rendered(text: string): Plain {
  let plain = unedited(text);
  for (const [pattern, editsOf, marks] of LAYERS) {
    const mayMatch = marks ? marks.some((mark) => plain.text.includes(mark)) : plain.text.search(pattern) >= 0;
    if (mayMatch) plain = edited(plain, editsFor(pattern, editsOf, plain.text));
  }
  return plain;
}

const PLAIN_WORDS = /^[a-zA-Zà-ÿ\d ,.']+$/;
/** What opens a tag, an entity, a footnote or a link's address, or may do so once it is unescaped. */
const MAY_HIDE = /[<&]|\\(?:u|$)|\[\\*\^|\](?:\\*\(|(?<!\d\])\\*\[)/;

/** Whether `rendered` is sure to keep these words, which stand at `start`. It is far quicker to tell than to render. */
export function isShownAsWritten(text: string, start: number, words: string): boolean {
  return PLAIN_WORDS.test(words) && !MAY_HIDE.test(text.slice(0, start));
}
