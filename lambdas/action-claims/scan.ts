import { occurrences } from "../../core/evidence/echoes.js";
import type { Range } from "../../core/text/ranges.js";
import { OUTCOMES } from "./actions.js";
import { lexicon, type Verb } from "./lexicon.js";

const PHRASES = [...Object.values(OUTCOMES).flat(), "di de baja"].filter((outcome) => outcome.includes(" "));
const PHRASE = new RegExp(String.raw`\b(?:${PHRASES.join("|")})\b`, "g");
/** An infinitive makes a claim only after these, as in "I was able to cancel" and "acabo de cancelar". */
const BEFORE_INFINITIVE = /(?:able to|managed to|acab[a-z]+ de|proced[a-zí]+ a|pude|logré|consegui) $/;

const isLetter = (code: number) => (code >= 0x61 && code <= 0x7a) || (code >= 0xe0 && code <= 0xff);
const SLOTS = 1 << 16;
const withLetter = (hash: number, code: number) => (hash * 31 + code) & (SLOTS - 1);

let verbSlots: Uint8Array | undefined;

/** Marks the hash of each verb, which turns most words away before they are cut out of the text. */
function slotsOfVerbs(): Uint8Array {
  const slots = new Uint8Array(SLOTS);
  for (const word of lexicon().verbs.keys()) {
    let hash = 0;
    for (let at = 0; at < word.length; at++) hash = withLetter(hash, word.charCodeAt(at));
    slots[hash] = 1;
  }
  return slots;
}

function verbAt(lower: string, start: number, end: number): (Range & Verb) | undefined {
  const verb = lexicon().verbs.get(lower.slice(start, end));
  if (!verb) return undefined;
  const isInfinitive = BEFORE_INFINITIVE.test(lower.slice(Math.max(0, start - 14), start));
  if (verb.form === "base" && !isInfinitive) return undefined;
  return { start, end, action: verb.action, form: isInfinitive ? "base" : verb.form };
}

/** Each verb of the lexicon or of `own` in a form that can make a claim, in order. The text is in lower case. */
export function verbsIn(lower: string, own: ReadonlyMap<string, Verb>): (Range & Verb)[] {
  verbSlots ??= slotsOfVerbs();
  const slots = verbSlots;
  const found: (Range & Verb)[] = [];
  for (let end = 0; end < lower.length; end++) {
    const start = end;
    let hash = 0;
    for (; end < lower.length && isLetter(lower.charCodeAt(end)); end++) hash = withLetter(hash, lower.charCodeAt(end));
    const verb = end > start && slots[hash] ? verbAt(lower, start, end) : undefined;
    if (verb) found.push(verb);
  }
  for (const { 0: phrase, index } of lower.matchAll(PHRASE)) {
    const verb = verbAt(lower, index, index + phrase.length);
    if (verb) found.push(verb);
  }
  for (const [word, verb] of own) {
    for (const range of occurrences(lower, word)) found.push({ ...range, ...verb });
  }
  return found.sort((a, b) => a.start - b.start);
}
