import { occurrences } from "../../core/evidence/echoes.js";
import type { Range } from "../../core/text/ranges.js";
import { matchAt, matchesAt } from "../../core/text/regexp.js";
import { OUTCOMES } from "./actions.js";
import { lexicon, type Verb } from "./lexicon.js";

const PHRASES = [...Object.values(OUTCOMES).flat(), "di de baja"].filter((outcome) => outcome.includes(" "));
const PHRASE = new RegExp(String.raw`(?:${PHRASES.join("|")})\b`, "y");
/** An infinitive makes a claim only after these, as in "I was able to cancel" and "acabo de cancelar". */
const AFTER_MANAGED = /(?<=(?:able to|managed to|acab[a-z]+ de|proced[a-zí]+ a|pude|logré|consegui) )/y;

const isLetter = (code: number) => (code >= 0x61 && code <= 0x7a) || (code >= 0xe0 && code <= 0xff);
const SLOTS = 1 << 16;
const withLetter = (hash: number, code: number) => (hash * 31 + code) & (SLOTS - 1);
/** What the words with one hash may be. */
const MAY_BE = { infinitive: 1, pastForm: 2, startOfPhrase: 4 };

let verbSlots: Uint8Array | undefined;

/** Marks the hash of each verb, which turns most words away before they are cut out of the text. */
function slotsOfVerbs(): Uint8Array {
  const slots = new Uint8Array(SLOTS);
  for (const [verb, { form }] of lexicon().verbs) {
    let [hash, at] = [0, 0];
    for (; isLetter(verb.charCodeAt(at)); at++) hash = withLetter(hash, verb.charCodeAt(at));
    const single = form === "base" ? MAY_BE.infinitive : MAY_BE.pastForm;
    slots[hash] = (slots[hash] ?? 0) | (at < verb.length ? MAY_BE.startOfPhrase : single);
  }
  return slots;
}

/** The verb that starts with this word. */
function verbAt(lower: string, start: number, endOfWord: number, mayBe: number): (Range & Verb) | undefined {
  const phrase = mayBe & MAY_BE.startOfPhrase ? matchAt(PHRASE, lower, start)?.[0] : undefined;
  if (!phrase && mayBe === MAY_BE.startOfPhrase) return undefined;
  const isInfinitive = matchesAt(AFTER_MANAGED, lower, start);
  if (!isInfinitive && mayBe === MAY_BE.infinitive) return undefined;
  const said = phrase ?? lower.slice(start, endOfWord);
  const verb = lexicon().verbs.get(said);
  if (!verb || (verb.form === "base" && !isInfinitive)) return undefined;
  return { start, end: start + said.length, action: verb.action, form: isInfinitive ? "base" : verb.form };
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
    const mayBe = end > start && slots[hash];
    const verb = mayBe && verbAt(lower, start, end, mayBe);
    if (verb) found.push(verb);
  }
  if (own.size === 0) return found;
  for (const [word, verb] of own) {
    for (const range of occurrences(lower, word)) found.push({ ...range, ...verb });
  }
  return found.sort((a, b) => a.start - b.start);
}
