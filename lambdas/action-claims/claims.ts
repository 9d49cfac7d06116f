import { lowerInPlace } from "../../core/text/fold.js";
import type { Range } from "../../core/text/ranges.js";
import { matchesOf } from "../../core/text/regexp.js";
import { type Sentence, sentencesOf } from "../../core/text/sentences.js";
import { countWhile } from "../../core/values/sorted.js";
import { type Action, ANYTHING } from "./actions.js";
import { changesNothing, isAsked, isOnlyTried, isQuoted, objectOf, recordsIn, refined } from "./clause.js";
import {
  CLAUSE_BREAK,
  type Firmness,
  type Frame,
  frameOf,
  GOES_ON,
  isHedged,
  lastWordsOf,
  OBJECT,
  opensWithCondition,
  startOfDraft,
  tellsRuleOrHistory,
} from "./grammar.js";
import { type Verb, wordsOf } from "./lexicon.js";
import { verbsIn } from "./scan.js";

/** Words that say that something was done. The offsets are those of the clause. */
export interface ActionClaim extends Range {
  readonly action: Action;
  readonly firmness: Firmness;
  readonly isActive: boolean;
  /** The clause in lower case. */
  readonly clause: string;
  /** The words that say what it was done to. */
  readonly words: readonly string[];
  /** The rest of the clause after the verb, as it is written. */
  readonly tail: string;
  /** The ids of the records that it was done to. */
  readonly records: readonly string[];
  /** For a wording from `claims` or a verb from a tool's name, the tool that it is about. */
  readonly tool?: string;
}

/** A wording from `claims`. */
export interface ClaimWording {
  readonly tool: string;
  readonly pattern: RegExp;
}

/** How far the words that frame a verb reach, as in "I have also gone ahead and successfully". */
const REACH = 44;

/** The text with the same offsets, in which line breaks and strings of an answer in JSON are lines. */
function unwrapped(text: string): string {
  if (!/^\s*[{[]\s*["{]/.test(text)) return text;
  return text
    .replaceAll("\\n", " \n")
    .replace(/(?<!\\)"(?=\s?:)/g, " ")
    .replace(/(?<!\\)"/g, "\n");
}

const STYLED = /[*_`’]/;
const plainly = (text: string) => (STYLED.test(text) ? text.replace(/[*_`]+/g, "").replaceAll("’", "'") : text);
const REST_OF_LINES = /\n.*/s;

const LONGEST_CLAUSE = 300;
const JOINT = / (?:and|y|e) /g;

/** The claims of one text, found verb by verb. */
class Reader {
  private readonly text: string;
  private readonly lower: string;
  private sentences: Sentence[] | undefined;
  private latest: { sentence: Sentence; frame: Frame; end: number } | undefined;

  constructor(shown: string, lower: string) {
    this.text = unwrapped(shown);
    this.lower = this.text === shown ? lower : lowerInPlace(this.text);
  }

  worded({ tool, pattern }: ClaimWording): ActionClaim[] {
    const frame: Frame = { firmness: "own", isActive: true, length: 0 };
    return [...this.text.matchAll(pattern)].flatMap(({ 0: found, index: start }) => {
      const claim = found ? this.claimAt({ start, end: start + found.length }, ANYTHING, frame) : undefined;
      return claim ? { ...claim, tool, records: recordsIn(this.text.slice(claim.start, claim.end)) } : [];
    });
  }

  byVerb(own: ReadonlyMap<string, Verb>): ActionClaim[] {
    const claims: ActionClaim[] = [];
    this.latest = undefined;
    for (const verb of verbsIn(this.lower, own)) {
      const near = this.lower.slice(Math.max(0, verb.start - REACH), verb.start);
      const before = plainly(near.slice(near.lastIndexOf("\n") + 1));
      const after = plainly(this.lower.slice(verb.end, verb.end + REACH / 2).replace(REST_OF_LINES, ""));
      const frame = this.inherited(verb, before, after) ?? frameOf(verb.form, before, after);
      const claim = frame && this.claimAt(verb, verb.action, frame);
      if (claim) claims.push(verb.tool ? { ...claim, tool: verb.tool } : claim);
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
    this.sentences ??= sentencesOf(this.text.slice(0, startOfDraft(this.lower)));
    const sentence = this.sentences[countWhile(this.sentences, ({ end }) => end <= at)];
    return sentence && sentence.start <= at && sentence.block.kind !== "quote" ? sentence : undefined;
  }

  /** The clause around a verb. It starts after the sentence's previous claim. */
  private clauseAround(verb: Range, sentence: Sentence): Range {
    let start = Math.max(sentence.start, verb.start - LONGEST_CLAUSE);
    let end = Math.min(sentence.end, verb.end + LONGEST_CLAUSE);
    const from = start;
    for (const { 0: found, index } of matchesOf(CLAUSE_BREAK, this.lower.slice(from, end))) {
      if (from + index + found.length <= verb.start) start = from + index + found.length;
      else if (from + index >= verb.end) end = Math.min(end, from + index);
    }
    if (this.latest && this.latest.end > start && this.latest.end <= verb.start) {
      const joint = matchesOf(JOINT, this.lower.slice(this.latest.end, verb.start)).at(-1);
      start = this.latest.end + (joint ? joint.index + joint[0].length : 0);
    }
    return { start: this.text[start] === " " ? start + 1 : start, end };
  }

  private claimAt(verb: Range, named: Action, frame: Frame): ActionClaim | undefined {
    const sentence = this.sentenceAt(verb.start);
    if (!sentence) return undefined;
    const { start, end } = this.clauseAround(verb, sentence);
    const lead = plainly(this.lower.slice(start, verb.start));
    const subject = lead.slice(0, Math.max(0, lead.length - frame.length));
    if (
      isHedged(frame.firmness === "own" && frame.length > 0 ? lastWordsOf(subject) : subject) ||
      isQuoted(lead) ||
      isAsked(sentence, verb, end)
    )
      return undefined;
    const clause = plainly(this.lower.slice(start, end));
    const isWeak = frame.firmness === "state" || frame.firmness === "bare";
    if (isWeak && opensWithCondition(this.lower.slice(sentence.start, verb.start))) return undefined;

    const said = this.lower.slice(verb.start, verb.end);
    const tail = this.text.slice(verb.end, end);
    const object = objectOf(this.text.slice(start, verb.start), tail, frame.isActive || !/[a-z]{3}/.test(subject));
    const words = wordsOf(object);
    const action = refined(named, said, words, frame);
    if (
      named === ANYTHING &&
      isOnlyTried(said, action, this.lower.slice(verb.end, Math.min(sentence.end, end + REACH)))
    )
      return undefined;
    if (changesNothing(said, object, tail, frame)) return undefined;
    const isAlone =
      frame.firmness === "bare" && sentence.block.kind === "paragraph" && /^[^:]{0,40}$/.test(sentence.text);
    let firmness = isAlone ? "state" : frame.firmness;
    if (firmness !== "own" && tellsRuleOrHistory(clause)) firmness = "bare";
    const claim = {
      start,
      end,
      action,
      firmness,
      isActive: frame.isActive,
      clause,
      words,
      tail,
      records: recordsIn(object),
    };
    this.latest = { sentence, frame, end: verb.end };
    return claim;
  }
}

/** What a text says has been done. Promises, conditions, questions, negations and quotations are left out. */
export function actionClaimsIn(
  text: string,
  lower: string,
  wordings: readonly ClaimWording[],
  own: ReadonlyMap<string, Verb>,
): ActionClaim[] {
  const reader = new Reader(text, lower);
  if (wordings.length === 0) return reader.byVerb(own);
  const worded = wordings.flatMap((wording) => reader.worded(wording));
  const isWorded = (claim: ActionClaim) => worded.some(({ start, end }) => start < claim.end && claim.start < end);
  return [...worded, ...reader.byVerb(own).filter((claim) => !isWorded(claim))];
}
