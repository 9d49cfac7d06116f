import { sentencesOf } from "../text/sentences.js";
import { english } from "./english/index.js";
import type { LanguageWording } from "./language.js";
import { normalise } from "./normalise.js";
import { portuguese } from "./portuguese.js";
import { spanish } from "./spanish.js";
import { canonicalWording, holdsAny } from "./wording.js";

export type Kind = keyof LanguageWording;

/** A sentence or a part of one. */
export interface ReplyPart {
  /** After `normalise`. */
  text: string;
  /** Whether it holds wording of any of these kinds. */
  says(...kinds: Kind[]): boolean;
}

export interface ReplySentence extends ReplyPart {
  start: number;
  end: number;
  /** It begins a numbered list. */
  opensSteps: boolean;
}

/** A refusal comes before any answer, so only the opening is read and the cost does not grow with the reply. */
const OPENING_LENGTH = 1200;
const OPENING_SENTENCES = 6;
const ENDING_LENGTH = 1200;

const FIRST_STEP = /^\s*1[.)]/;
/** Words in code, in quotation marks or in a block quote are somebody else's. */
const QUOTED = /```[^`]*(?:```|$)|`[^`\n]+`|["“«][^"“”«»\n]+["”»]|^>.*/gm;

/** The strings of a JSON reply are the agent's own words, and no quotations. */
const OPENS_JSON = /^\s{0,9}\{\s{0,20}"/;
const JSON_SYNTAX = /"\w+" ?:(?: ?(?:true|false|null|[\d.]+),?)?|\\n|[{}[\]],?|(?<!\\)",?/g;

/** Blanks a quotation and keeps offsets. One word in quotation marks is the writer's own, and a full stop still ends. */
function blank(quoted: string): string {
  if (/^["“«]\w+.$/.test(quoted)) return ` ${quoted.slice(1, -1)} `;
  return (/[.!?]["”»]$/.test(quoted) ? "." : " ").padStart(quoted.length);
}

/** Built at first use, since most of the answers that citation-coverage reads never need them. */
let allLanguages: LanguageWording[] | undefined;

/** A few words, such as a greeting, may show no language. */
function languagesOf(fits: (patterns: string[]) => boolean): LanguageWording[] {
  allLanguages ??= [english(), spanish(), portuguese()];
  const shown = allLanguages.filter(({ cues }) => fits(cues));
  return shown.length > 0 ? shown : allLanguages;
}

/** Nothing is matched until it is asked for, and then once. */
export function passage(text: string): ReplyPart {
  const known = new Map<Kind, boolean>();
  let words = "";
  let languages: LanguageWording[] | undefined;
  const has = (kind: Kind) => {
    words ||= canonicalWording(text);
    const fits = (patterns: string[]) => holdsAny(words, patterns);
    languages ??= languagesOf(fits);
    const found = known.get(kind) ?? languages.some((language) => fits(language[kind]));
    known.set(kind, found);
    return found;
  };
  return { text, says: (...kinds) => kinds.some(has) };
}

/** The reply's own sentences between two offsets. Headings settle nothing. */
function sentencesBetween(text: string, from: number, to: number): ReplySentence[] {
  const part = text.slice(from, to);
  const unwrapped = OPENS_JSON.test(text) ? part.replace(JSON_SYNTAX, (syntax) => "\n".repeat(syntax.length)) : part;
  const own = unwrapped.replace(QUOTED, blank);
  return sentencesOf(own)
    .filter(({ block }, at, all) => block.kind !== "heading" || at === all.length - 1)
    .map(({ text: sentence, start, end, block }) => ({
      ...passage(normalise(sentence.replaceAll(" * ", " × "))),
      start: from + start,
      end: from + end,
      opensSteps: start === block.start && FIRST_STEP.test(own.slice(block.lineStart, start)),
    }));
}

export function openingOf(text: string): ReplySentence[] {
  const from = Math.max(0, text.search(/\S/));
  return sentencesBetween(text, from, from + OPENING_LENGTH).slice(0, OPENING_SENTENCES);
}

/** What follows an offset, where a worked answer comes to its result or gives up. Of a long rest, only the end is read. */
export function endingOf(text: string, after: number): ReplySentence[] {
  return sentencesBetween(text, Math.max(after, text.length - ENDING_LENGTH), text.length);
}
