import { CODE_SPAN, LINK_TARGET } from "../text/markdown.js";
import { interleaved, type Range } from "../text/ranges.js";
import { matchesAt } from "../text/regexp.js";
import { bareUrl } from "./names.js";
import { proseMarkersIn, SOURCE_NOUN } from "./prose.js";

export interface Marker extends Range {
  /** The numbers, ids or URL that it cites: `[1-3]` has three. */
  readonly names: readonly string[];
  /** The words of a link, which are part of the sentence. */
  readonly linkText?: string;
}

/** Tells whether a word in brackets, such as `kb-12`, is written like the name of a source. */
export type IsSourceName = (word: string) => boolean;

const NOUN = `(?:${SOURCE_NOUN}|ref)`;
const CANDIDATE = new RegExp(
  [
    String.raw`\[((?:[^\[\]\n]|\[[^\[\]\n]{1,20}\]){1,300})\](${LINK_TARGET})?`,
    String.raw`https?://[^\s<>"\x60|\[\]【]+`,
    CODE_SPAN,
    // OpenAI's file search writes 【4:0†handbook.pdf】.
    "【([^【】\\n]{1,100})】",
    String.raw`<sup>(\d[\d, –-]{0,40})</sup>`,
    "[⁰¹²³⁴-⁹]+",
    String.raw`\((?:[Ss]ources?|[Ff]uentes?|[Ff]ontes?|Doc(?:umento?)?): ?([^()\[\]\n]{1,200})\)`,
  ].join("|"),
  "g",
);
/** `CANDIDATE` is tried at every character, and most texts have none of these. */
const MAY_HOLD_MARKER = /[[【<⁰¹²³⁴-⁹]|:\/\/|\([SsFfD]/;
const ADDRESS = /^\(<?(?:[^\s]*[/.#:][^\s]*)(?: ["'].*)?\)$/;
const PLAIN_NUMBER = /^[1-9]\d{0,2}$/;
const NUMBERS = /^\d{1,3}(?: ?(?:[,;–—-]|,? (?:and|y|e) ) ?\^?\d{1,3})*$/;
const LOCATOR = /[,:] ?(?:pp?\.|pages?|p[aá]gs?\.|sec(?:tion|\.)|§) ?\d[\d.–-]*$/;
const NAMED = new RegExp(`^(?:cite|citation|${NOUN}) ?: ?(.+)`, "i");
const NOUNS = new RegExp(String.raw`\b${NOUN}[ _#]{0,2}(?=\d)`, "gi");
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LONGEST_RANGE = 20;

/** An index into something that is named like a variable: `x[1]`, `row_ids[2]`, `myList[3]`, `f()[1]`. */
const AFTER_VARIABLE =
  /(?<=(?:(?:[\s(=,]|^)(?:[a-z]|arr|dict|buf|args|argv|nums|[a-z]{2,20}[A-Z][a-z]{1,20})|[a-z]_[a-z\d]{1,20}|\(\)|\w\[[0a-z]\])(?:\[\w{1,9}\]){0,3})/y;
/** With no article or adjective, these are variables too: "read matrix[3]", but "the extracellular matrix[3]". */
const AFTER_BARE_NOUN =
  /(?<=(?:^|[\n(=,] ?|\b(?:[Uu]se|[Rr]ead|[Aa]ccess|[Ss]et|[Gg]et|[Pp]rint|in|at|to|from|is|or|and|then|with) )(?:array|matrix|vector|tensor|tuple|list|buffer|row|items|values)(?:\[\w{1,9}\]){0,3})/y;
const AFTER_COLLECTION = /(?<=(?:\b(?:interval|intervalo|array|vector|tuple|returns)|[=∈]) )/y;
/** `m²` and `10³` are powers. */
const AFTER_WORD = /(?<=\p{L}{4}|\p{L}[.,;:!?]["”]?|\d\.|[%"”])/uy;

/** The citation markers of a text, in order. Inline code holds none; the caller leaves out fenced code. */
export function markersIn(text: string, isSourceName: IsSourceName): Marker[] {
  const inProse = proseMarkersIn(text).map(({ list, ...range }) => ({ ...range, names: numbersIn(list) ?? [] }));
  return interleaved(typesetMarkersIn(text, isSourceName), inProse);
}

function typesetMarkersIn(text: string, isSourceName: IsSourceName): Marker[] {
  const markers: Marker[] = [];
  if (!MAY_HOLD_MARKER.test(text)) return markers;
  CANDIDATE.lastIndex = 0;
  for (let match = CANDIDATE.exec(text); match; match = CANDIDATE.exec(text)) {
    const [, bracketed, target = ""] = match;
    let marker: Marker | undefined;
    if (bracketed === undefined) marker = unbracketedMarker(match);
    else if (ADDRESS.test(target)) marker = linkMarker(match, isSourceName);
    else {
      marker = bracketedMarker(text, match.index, bracketed, isSourceName);
      // What is no marker may still hold one: "[see [2]]".
      CANDIDATE.lastIndex = marker?.end ?? match.index + 1;
    }
    if (marker) markers.push(marker);
  }
  return markers;
}

function unbracketedMarker(match: RegExpExecArray): Marker | undefined {
  const { 0: written, index: start } = match;
  const names = otherNames(match);
  return names && { start, end: start + (written[0] === "h" ? (names[0] ?? "") : written).length, names };
}

function linkMarker(match: RegExpExecArray, isSourceName: IsSourceName): Marker | undefined {
  const { 0: written, 1: words = "", 2: target = "", index: start, input } = match;
  const link = input[start - 1] === "!" ? undefined : linkOf(words, target, isSourceName);
  return link && { start, end: start + written.length, ...link };
}

function bracketedMarker(text: string, start: number, inside: string, isSourceName: IsSourceName): Marker | undefined {
  const names = isCode(text, start, inside) ? undefined : bracketedNames(unescaped(inside), isSourceName);
  return names && { start, end: start + inside.length + 2, names };
}

/** The matches of the user's own pattern, which has the `g` flag. Its first group, if it has one, is the name. */
export function ownMarkersIn(text: string, pattern: RegExp): Marker[] {
  return [...text.matchAll(pattern)]
    .filter(([written]) => written !== "")
    .map(({ 0: written, 1: name = written, index }) => ({
      start: index,
      end: index + written.length,
      names: numbersIn(name) ?? [name],
    }));
}

/** Some models escape the brackets for Markdown: `\[1\]`. */
function unescaped(inside: string): string {
  return (inside.endsWith("\\") ? inside.slice(0, -1) : inside).trim();
}

function isCode(text: string, start: number, inside: string): boolean {
  if (inside.startsWith('{"')) return true;
  if (text[start - 1] === " ") return inside.length > 3 && matchesAt(AFTER_COLLECTION, text, start);
  if (!/^\d/.test(inside)) return false;
  if (inside === "0" && /[\w\]]/.test(text.charAt(start - 1))) return true;
  return [AFTER_VARIABLE, AFTER_BARE_NOUN].some((variable) => matchesAt(variable, text, start));
}

function bracketedNames(inside: string, isSourceName: IsSourceName): string[] | undefined {
  if (PLAIN_NUMBER.test(inside)) return [inside];
  if (inside.startsWith("^")) {
    const label = inside.replace(/^\^|\^$/g, "");
    return numbersIn(label) ?? (/^\S+$/.test(label) ? [label] : undefined);
  }
  const named = NAMED.exec(inside)?.[1];
  if (named) return listedNames(named);
  const numbers = numbersIn(inside.replace(LOCATOR, ""));
  // `[0, 1]` is an interval.
  if (numbers) return numbers.length > 1 && numbers[0] === "0" ? undefined : numbers;
  const words = isSourceName(inside) ? [inside] : inside.split(/[,;] ?/);
  return words.some(isSourceName) ? words : numbersIn(inside.replace(NOUNS, ""));
}

function listedNames(list: string): string[] | undefined {
  const bare = list.replace(LOCATOR, "").trim();
  const parts = bare.split(/[,;] ?(?:cite: ?)?/).filter(Boolean);
  if (parts.length === 0) return undefined;
  // Commas part ids, but a title may hold one.
  return numbersIn(bare) ?? (parts.some((part) => part.includes(" ")) ? [bare] : parts);
}

function numbersIn(list: string): string[] | undefined {
  if (!NUMBERS.test(list)) return undefined;
  return [...list.matchAll(/(\d+)(?: ?[–—-] ?(\d+))?/g)].flatMap(([, first = "", last = first]) => {
    const length = Number(last) - Number(first) + 1;
    if (length < 1 || length > LONGEST_RANGE) return [first, last];
    return Array.from({ length }, (_, step) => String(Number(first) + step));
  });
}

function linkOf(words: string, target: string, isSourceName: IsSourceName): Omit<Marker, keyof Range> | undefined {
  const url = /^\(<?([^\s>]*?)>?(?: .*)?\)$/.exec(target)?.[1] ?? "";
  const label = bracketedNames(words.replace(/^\[(.*)\]$/, "$1"), isSourceName);
  if (!/^(?:#|mailto:|tel:)/.test(url)) return { names: [url], linkText: label ? undefined : words };
  return label && { names: label };
}

function otherNames({ 0: written, 3: lenticular, 4: raised, 5: note, index, input }: RegExpExecArray) {
  if (written.startsWith("`")) return undefined;
  if (written.startsWith("h")) return [bareUrl(written)];
  if (note !== undefined) return listedNames(note.replace(NOUNS, ""));
  if (lenticular !== undefined) {
    const [, place = "", file] = /^(?:\d+:)?([^†]*)(?:†(.*))?$/.exec(lenticular) ?? [];
    if (file && /\.\w+$/.test(file)) return [file];
    // The place after the colon counts from 0.
    return /^\d+:\d+†/.test(lenticular) ? [String(Number(place) + 1)] : numbersIn(place);
  }
  if (!matchesAt(AFTER_WORD, input, index)) return undefined;
  return numbersIn(raised ?? [...written].map((digit) => SUPERSCRIPTS.indexOf(digit)).join(""));
}
