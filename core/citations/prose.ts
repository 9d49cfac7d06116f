import { CODE_SPAN } from "../text/markdown.js";
import type { Range } from "../text/ranges.js";
import { endOfMatch, matchAt, matchesAt } from "../text/regexp.js";

/** What models call a numbered source, in English, Spanish and Portuguese. */
export const SOURCE_NOUN =
  "(?:passages?|sources?|doc(?:ument)?s?|excerpts?|snippets?|chunks?|contexts?|search results?|pasajes?|fuentes?|fragmentos?|documentos?|fontes?|trechos?|passage[mn]s?)";

/** A citation in words. */
interface ProseMarker extends Range {
  /** Its numbers, as in `1, 3-4`. */
  readonly list: string;
}

const NUMBER = String.raw`#?\d{1,3}(?![\w%]|[.,:]\d{2}|\.\d)`;
/** A booking has a reference too, but a longer one. */
const VAGUE_NOUN = String.raw`(?:refs?|references?|refer[eê]ncias?|results?|resultados?)(?=\.? \d\d?\b)`;
const NOUN = String.raw`(?:${SOURCE_NOUN}|${VAGUE_NOUN})\.?(?: (?:id|no\.|number|n\.?[º°]))? ?`;
const JOINT = "(?: ?[,;&–-] ?|,? (?:and|or|to|y|e|&) )";
/** In "passage 2, 30 days are allowed" the list ends at 2. */
const NEXT = String.raw`${JOINT}(?:${NOUN}${NUMBER}|${NUMBER}(?! ?(?!(?:and|or|y|e|both|also|do|[a-z]{0,9}(?:state|say|mention|suggest|provide|describe|explain|indicate|note|discuss|agree))\b)[a-zà-ÿ]))`;
const ORDINALS = [
  "first|primer[ao]?|primeir[ao]",
  "second|segund[ao]",
  "third|tercer[ao]?|terceir[ao]",
  "fourth|[cq]uart[ao]",
  "fifth|quint[ao]",
];
/** "The second source of income" cites nothing. */
const BY_ORDINAL = String.raw`\b(?:${ORDINALS.map((words) => `(${words})`).join("|")}) ${SOURCE_NOUN}\b(?! (?:of|de|d[oa]s?|del|#?\d))`;
/** Inline code is matched so as to be stepped over. */
const MENTION = String.raw`${CODE_SPAN}|\b${NOUN}${NUMBER}(?:${NEXT}){0,20}|${BY_ORDINAL}`;
/** Every mention has one of these words. */
const NAMES_SOURCE =
  /passage|pasaje|sourc|doc|excerpt|snippet|chunk|context|result|ref(?:s?[^a-z]|er[eê]nc)|fuent|fragment|font|trecho/i;
const MAY_MENTION = /[a-zº°]\.? #?\d|(?:first|second|third|fourth|fifth|primer|(?:eir|er|und|art|int)[ao]) [cdefpst]/i;

const INTRODUCERS =
  "according to|based on|per|see|cf\\.|(?:mentioned|stated|described|noted|explained|shown|found|provided|given|outlined|indicated|suggested|discussed|listed|reported|supported|information|details) (?:in|by|from)|refer to|seg[uú]n|de acuerdo con|conforme|segundo|de acordo com|v[eé]ase|ver|veja|(?:indica|menciona|descrit|explica)[a-z]{0,3} (?:en|n[oa]s?)";
const REPORTS =
  "states?|says?|agree|mentions?|notes?|explains?|describes?|suggests?|indicates?|provides?|reports?|discuss(?:es)?|confirms?|highlights?|recommends?|adds?|dicen?|indican?|mencionan?|explican?|señalan?|afirman?|diz(?:em)?|informa";
const OPENS = String.raw`\((?:(?:as |also )?(?:${INTRODUCERS}|from|in) (?:also |the |el |la |[oa] )?)?`;
const CLOSES = String.raw`(?:[,:] ?(?:pp?\.|pages?|sec(?:tion|\.)|step|§) ?\d[\d.–-]{0,9})?\)`;

/** Most texts never need these, and they are slow to compile. */
let patterns: Record<"mention" | "opens" | "closes" | "introduced" | "reports", RegExp> | undefined;

function compiled() {
  patterns ??= {
    mention: new RegExp(MENTION, "gi"),
    opens: new RegExp(`(?<=(${OPENS}))`, "iy"),
    closes: new RegExp(CLOSES, "iy"),
    introduced: new RegExp(
      String.raw`(?<=(?:\b(?:${INTRODUCERS})|^(?:in|from)|[.!?\n] ?(?:in|from)) (?:both |the |el |la |l[oa]s |[oa]s? )?\**)`,
      "iy",
    ),
    reports: new RegExp(String.raw`\** (?:(?:also|both|further|only|también|também) )?(?:${REPORTS})(?![a-z])`, "iy"),
  };
  return patterns;
}

/** A passage is hardly ever anything but a source, where "power source 2" is not, and a "pasaje" may be a ticket. */
const ALWAYS_A_SOURCE = /^(?:passages?\b|excerpt)/i;
const MEASURED = /^ (?:second|minute|hour|day|week|month|year|time|km|m|mile|feet|foot|met(?:er|re))s?\b/;

/** The citations that a text makes in words: "(Passage 2)", "according to source 1", "Document 3 states". */
export function proseMarkersIn(text: string): ProseMarker[] {
  if (!NAMES_SOURCE.test(text) || !MAY_MENTION.test(text)) return [];
  return [...text.matchAll(compiled().mention)].flatMap((match) => {
    const { 0: written, index: start } = match;
    const range = written.startsWith("`") ? undefined : extentOf(text, { start, end: start + written.length });
    if (!range) return [];
    const rank = match.slice(-ORDINALS.length).findIndex(Boolean) + 1;
    const numbers = written.replace(/ to /gi, "-").match(/\d+(?: ?[–-] ?\d+)?/g) ?? [rank];
    return { ...range, list: numbers.join(", ") };
  });
}

/** The mention with the brackets around it, or `undefined` if it cites nothing. */
function extentOf(text: string, { start, end }: Range): Range | undefined {
  const { opens, closes, introduced, reports } = compiled();
  const opening = matchAt(opens, text, start)?.[1];
  const closed = endOfMatch(closes, text, end);
  if (opening && closed >= 0) return { start: start - opening.length, end: closed };
  // "doc1" and "chunk_2" in running text are ids or variables.
  if (!text.slice(start, end).includes(" ") || MEASURED.test(text.slice(end, end + 10))) return undefined;
  const cites =
    ALWAYS_A_SOURCE.test(text.slice(start, end)) || matchesAt(introduced, text, start) || matchesAt(reports, text, end);
  return cites ? { start, end } : undefined;
}
