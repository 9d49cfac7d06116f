import { countWhile } from "../../core/citations/sorted.js";
import { foldAccents } from "../../core/text/fold.js";
import type { Range } from "../../core/text/markdown.js";
import { type Sentence, sentencesOf } from "../../core/text/sentences.js";
import { type Action, ANYTHING } from "./actions.js";
import {
  ADMITS_FAILURE,
  CLAUSE_BREAK,
  type Firmness,
  type Frame,
  frameOf,
  GOES_ON,
  isHedged,
  OBJECT,
  opensWithCondition,
  tellsRuleOrHistory,
} from "./grammar.js";
import { lexicon, type Verb, wordsOf } from "./lexicon.js";

/** Words that say that something was done. The offsets are those of the clause. */
export interface Claim extends Range {
  readonly action: Action;
  readonly firmness: Firmness;
  /** The clause in lower case. */
  readonly clause: string;
  /** The words that say what it was done to. */
  readonly words: readonly string[];
  /** The ids of the records that it was done to. */
  readonly records: readonly string[];
  /** For a wording from `claims`, the tool that it is about. */
  readonly tool?: string;
}

/** A wording from `claims`. */
export interface Wording {
  readonly tool: string;
  readonly pattern: RegExp;
}

/** The ends of the verb forms that can make a claim. Looking for these is far quicker than reading every word. */
const VERB_END =
  /(?:ed|[aií]d[oa]s?|[éíó]|ei|[rvdub]i|mos|ron|[ts]ent|set|aid|ade|one|ozen?|ught|sold|tten|rote|rawn|rew|lete|sful|(?:ech|eit|ert|elt|pag|rit|tos|ens)[oa]s?|hice|fiz)(?![a-zà-ÿ])|(?:able to|managed to|acab[a-z]+ de|pude) (?=[a-z])/g;
const LETTER = /[a-zà-ÿ]/;
const REACH = 60;

/** The text with the same offsets, in which line breaks and strings of an answer in JSON are lines. */
function unwrapped(text: string): string {
  if (!/^\s*[{[]\s*["{]/.test(text)) return text;
  return text
    .replace(/\\n/g, " \n")
    .replace(/(?<!\\)"/g, (_, at: number) => (/^"\s*:|^:\s?"/.test(text.slice(at, at + 3)) ? " " : "\n"));
}

const plainly = (text: string) => text.replace(/[*_`]+/g, "").replaceAll("’", "'");

/** Each verb of the lexicon in a form that can make a claim. */
function* verbsIn(lower: string): Generator<Range & Verb> {
  const { verbs } = lexicon();
  for (const { 0: found, index } of lower.matchAll(VERB_END)) {
    let start = index + found.length;
    let end = start;
    while (end - start < REACH && LETTER.test(lower[start - 1] ?? "")) start--;
    while (end - start < REACH && LETTER.test(lower[end] ?? "")) end++;
    const verb = verbs.get(lower.slice(start, end));
    if (verb) yield { start, end, action: verb.action, form: found.endsWith(" ") ? "base" : verb.form };
  }
}

const ID =
  /(?<![\w$€£.,/:-])(?:#\w[\w-]+|(?=[\w-]*\d)[A-Za-z][\w-]{2,}|\d+[A-Z][A-Z\d]{2,}|\d{4,}(?![.,/:-]?\d)|[A-Z]{6})(?!\w)/g;
/** After these come the old value, the new one or the means, and no longer the record. */
const END_OF_OBJECT = / (?:to|from|with|using|instead|as|por|para|con|com|al) |[:(] ?[a-z$]/;

/** The claims of one text, found verb by verb. */
class Reader {
  private readonly text: string;
  private readonly lower: string;
  private sentences: Sentence[] | undefined;
  private latest: { sentence: Sentence; frame: Frame; end: number; claim: Claim } | undefined;

  constructor(shown: string) {
    this.text = unwrapped(shown);
    // U+0130 is the one letter whose lower case is longer, which would shift the offsets.
    this.lower = this.text.replaceAll("İ", "i").toLowerCase();
  }

  worded({ tool, pattern }: Wording): Claim[] {
    const frame: Frame = { firmness: "own", isActive: true, length: 0 };
    return [...this.text.matchAll(pattern)].flatMap(({ 0: found, index: start }) => {
      const claim = found ? this.claimAt({ start, end: start + found.length }, ANYTHING, frame) : undefined;
      return claim ? { ...claim, tool, records: this.text.slice(claim.start, claim.end).match(ID) ?? [] } : [];
    });
  }

  builtIn(): Claim[] {
    const claims: Claim[] = [];
    this.latest = undefined;
    for (const verb of verbsIn(this.lower)) {
      const before = plainly(this.lower.slice(Math.max(0, verb.start - REACH), verb.start)).replace(/^.*\n/s, "");
      const after = plainly(this.lower.slice(verb.end, verb.end + REACH)).replace(/\n.*/s, "");
      const frame = this.inherited(verb, before, after) ?? frameOf(verb.form, before, after);
      const claim = frame && this.claimAt(verb, verb.action, frame);
      if (claim) claims.push(claim);
    }
    return claims;
  }

  private inherited(verb: Range & Verb, before: string, after: string): Frame | undefined {
    const { latest } = this;
    if (!latest || verb.start >= latest.sentence.end || verb.form !== "participle" || !GOES_ON.test(before))
      return undefined;
    const fits = latest.frame.isActive ? OBJECT.test(after) : verb.start - latest.end <= " and then ".length;
    return fits ? { ...latest.frame, length: 0 } : undefined;
  }

  private sentenceAt(at: number): Sentence | undefined {
    this.sentences ??= sentencesOf(this.text);
    const sentence = this.sentences[countWhile(this.sentences, ({ end }) => end <= at)];
    return sentence && sentence.start <= at && sentence.block.kind !== "quote" ? sentence : undefined;
  }

  /** The clause around a verb. It starts after the sentence's previous claim. */
  private clauseAround(verb: Range, sentence: Sentence): Range {
    let start = Math.max(sentence.start, verb.start - LONGEST_CLAUSE);
    let end = Math.min(sentence.end, verb.end + LONGEST_CLAUSE);
    const from = start;
    for (const { 0: found, index } of this.lower.slice(from, end).matchAll(CLAUSE_BREAK)) {
      if (from + index + found.length <= verb.start) start = from + index + found.length;
      else if (from + index >= verb.end) end = Math.min(end, from + index);
    }
    if (this.latest && this.latest.end > start && this.latest.end <= verb.start) {
      const joint = [...this.lower.slice(this.latest.end, verb.start).matchAll(JOINT)].at(-1);
      start = this.latest.end + (joint ? joint.index + joint[0].length : 0);
    }
    return { start: this.text[start] === " " ? start + 1 : start, end };
  }

  private claimAt(verb: Range, named: Action, frame: Frame): Claim | undefined {
    const sentence = this.sentenceAt(verb.start);
    if (!sentence) return undefined;
    const { start, end } = this.clauseAround(verb, sentence);
    const lead = plainly(this.lower.slice(start, verb.start));
    const subject = lead.slice(0, Math.max(0, lead.length - frame.length));
    if (isHedged(subject) || isQuoted(lead) || isAsked(sentence, verb, end)) return undefined;
    const clause = plainly(this.lower.slice(start, end));
    const isWeak = frame.firmness === "state" || frame.firmness === "bare";
    if (isWeak && opensWithCondition(this.lower.slice(sentence.start, verb.start))) return undefined;

    const said = this.lower.slice(verb.start, verb.end);
    const tail = this.text.slice(verb.end, end);
    if (NOTHING.test(tail) || (said.startsWith("mar") && !frame.isActive && /^ (?:as|como) /.test(tail)))
      return undefined;
    const object = objectOf(this.text.slice(start, verb.start), tail, frame.isActive || !/[a-z]{3}/.test(subject));
    const words = wordsOf(object);
    const action = refined(named, said, words, frame);
    if (
      named === ANYTHING &&
      isOnlyTried(said, action, this.lower.slice(verb.end, Math.min(sentence.end, end + REACH)))
    )
      return undefined;
    const isAlone =
      frame.firmness === "bare" && sentence.block.kind === "paragraph" && /^[^:]{0,40}$/.test(sentence.text);
    let firmness = isAlone ? "state" : frame.firmness;
    if (firmness !== "own" && tellsRuleOrHistory(clause)) firmness = "bare";
    const claim = { start, end, action, firmness, clause, words, records: object.match(ID) ?? [] };
    this.latest = { sentence, frame, end: verb.end, claim };
    return claim;
  }
}

const LONGEST_CLAUSE = 300;
const BRINGS_ABOUT = /^(?:placed|made|confirm|realiz|efe|hech|hice|feit|fiz)/;
const JOINT = / (?:and|y|e) /g;
const NEXT_VERB = / (?:and|y|e) (?![#A-Z\d]|\S*\d)/;
const NOTHING = /^ (?:no|nothing|none|neither)\b(?! (?:seu|sua|sistema|pedido|cart))/;

/** The words that name what was acted on: those before the verb, and in the active voice those after it. */
function objectOf(lead: string, tail: string, isActive: boolean): string {
  if (!isActive) return lead;
  const [object = ""] = tail.split(END_OF_OBJECT, 1).flatMap((part) => part.split(NEXT_VERB, 1));
  // Spanish may put it first: "La transferencia se realizó".
  return / se $/.test(lead) ? lead + object : object;
}

/** "I confirmed your details" changes nothing, and "I submitted it, but it failed" is the truth. */
function isOnlyTried(said: string, action: Action, rest: string): boolean {
  return (
    (action === ANYTHING && said.startsWith("confirm")) ||
    (/ (?:but|pero|mas) /.test(rest) && ADMITS_FAILURE.test(rest))
  );
}

const isQuoted = (lead: string) => /["“«][^"”»]*$/.test(lead.replace(/"[^"]*"/g, ""));

/** In "I've cancelled it, anything else?" the question starts after the claim. */
function isAsked({ text, start, end }: Sentence, verb: Range, clauseEnd: number): boolean {
  const opening = text.indexOf("¿");
  if (opening >= 0) return start + opening < verb.start;
  return /\?[\s*_")]*$/.test(text) && (clauseEnd === end || /, (?:right|correct|certo|né)\?/.test(text));
}

/** "Your refund was processed" claims a refund, and so do "I've applied a refund" and "the refund was sent". */
function refined(verb: Action, said: string, words: readonly string[], { isActive }: Frame): Action {
  const { nouns } = lexicon();
  const named = words.flatMap((word) => nouns.get(foldAccents(word)) ?? []);
  if (verb !== ANYTHING) {
    const [first] = named;
    const isMoney = first?.id === "refund" || (verb.id === "send" && (first?.id === "transfer" || first?.id === "pay"));
    const isAllOfIt =
      words.length <= (isActive ? 6 : 4) &&
      !words.some((word) => /^(?:method|confirm|receipt|comprob|comprov|recibo|link)/.test(word));
    return isMoney && isAllOfIt && (verb.isBroad || verb.id === "send") ? first : verb;
  }
  // "Order" and "booking" name the deed only in "your order was placed", and otherwise the record.
  const deed = named.find(({ id }) => id !== "buy" && id !== "book");
  return deed ?? (BRINGS_ABOUT.test(said) ? named[0] : undefined) ?? verb;
}

/** What a text says has been done. Promises, conditions, questions, negations and quotations are left out. */
export function claimsIn(text: string, wordings: readonly Wording[]): Claim[] {
  const reader = new Reader(text);
  const worded = wordings.flatMap((wording) => reader.worded(wording));
  const isWorded = (claim: Claim) => worded.some(({ start, end }) => start < claim.end && claim.start < end);
  return [...worded, ...reader.builtIn().filter((claim) => !isWorded(claim))];
}
