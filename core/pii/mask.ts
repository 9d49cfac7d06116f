import type { Target } from "../scoring/scorer.js";
import type { Session } from "../session/session.js";
import { cut } from "../text/format.js";
import { asWritten, detectInPlain, detectUnder } from "./detect.js";
import { rewriteJson } from "./json-walk.js";
import { DISTINCTIVE_LENGTH, KnownValues, knownIn } from "./known.js";
import { type Plain, plainOf } from "./plain.js";
import { type PiiMatch, withoutOverlaps } from "./types.js";

/** What our own messages are full of: ids, prices, dates and measures. */
const OUR_OWN =
  /\b(?:trace|span|offset) [\w-]+|\b(?:[\da-f]{16}){1,4}\b|[$€£][\d,.]+|\b\d{4}-\d\d-\d\d|\b[\d,.]{1,15} ?(?:%|m?s\b|(?:input |output |total )?tokens\b)/g;
/** Quoted text, a number, or a word with a digit or a sign in it. */
const MAY_BE_A_VALUE = /["'`“]|\d{3}|\d\W\d\d\W\d|[A-Za-z][\d!@#$%^&*+=]|\d[A-Za-z]/;
/** No value is made of these alone: a word shorter than any key, a small number that stands apart, or a span's id. */
const USUAL_WORD = [
  "[A-Za-z][a-z_-]{0,16}",
  "[A-Z]{2,16}",
  String.raw`\d\d?(?:\.\d\d?)?%?(?!\W{0,4}\d)`,
  String.raw`(?<=(?:span|trace) )(?:(?:[\da-f]{16}){1,2}|[a-z]{1,4}[_-]?\d{1,3})`,
].join("|");
/** Most messages have none, and are spared the detector. "(at)" spells out an e-mail address. */
const UNUSUAL_WORD = new RegExp(String.raw`(?:^| )(?!(?:\((?!at\)))?(?:${USUAL_WORD})\)?[,;:.]?(?: |$))`);

const JOINER = /[_-](?:(?<=[A-Za-z].)(?=\d{3}[\d-]{8})|(?<=\d{4}.)(?=[A-Za-z]))/g;
const SPLIT_HEAD = /(?:\d[\d .()-]*|[A-Za-z][\w-]*)$/;
const LONGEST_SPLIT = 40;
/** A long text is masked only this far past the cut, so that quoting it often stays cheap. */
const LONGEST_VALUE = 1000;

function replaced(text: string, plain: Plain, matches: PiiMatch[]): string {
  let masked = "";
  let from = 0;
  for (const { type, start, end } of asWritten(plain, withoutOverlaps(matches))) {
    masked += `${text.slice(from, start)}[${type}]`;
    from = end;
  }
  return masked + text.slice(from);
}

/** In `REF-4111…` the digits are too likely an id to fail a check on, and too like a card or an SSN to print. */
function joinedIn(text: string): PiiMatch[] {
  const apart = text.replace(JOINER, " ");
  if (apart === text) return [];
  return detectInPlain(apart).filter(({ type }) => type === "SSN" || type === "CREDIT_DEBIT_NUMBER");
}

/** What the detector finds, and where the text repeats it without a label. */
function valuesIn(text: string): PiiMatch[] {
  const matches = detectInPlain(text).concat(joinedIn(text));
  if (matches.length === 0) return matches;
  return [...matches, ...new KnownValues().addMatches(text, matches).findIn(text)];
}

/** Replaces everything that the detector finds with its type: `[SSN]`. */
export function mask(text: string): string {
  if (!UNUSUAL_WORD.test(text)) return text;
  const plain = plainOf(text);
  return replaced(text, plain, valuesIn(plain.text));
}

/**
 * The mask for whatever is said about a session. It also hides values that only their context in some turn gives away,
 * such as a passport number. The turns are read only when a message could repeat a value from them.
 */
export function maskForSession(session: Session): (text: string) => string {
  return (text) => {
    if (!UNUSUAL_WORD.test(text)) return text;
    const plain = plainOf(text);
    const matches = valuesIn(plain.text);
    if (!MAY_BE_A_VALUE.test(plain.text.replace(OUR_OWN, ""))) return replaced(text, plain, matches);
    return replaced(text, plain, [...matches, ...knownIn(session.turns).findIn(plain.text)]);
  };
}

/** The mask for a target is its session's at every level, because an answer can repeat what an earlier turn labelled. */
export function maskFor(target: Target): (text: string) => string {
  return maskForSession(target.session);
}

/** A masked copy of a JSON value, keys and numbers included. A key such as `ssn` tells what its value is. */
export function maskValue(value: unknown): unknown {
  const known = new KnownValues();
  const found = new Map<string, PiiMatch[]>();
  const placeOf = (keys: readonly string[], text: string) => `${keys.join("\0")}\0${text}`;
  rewriteJson(value, (leaf, keys) => {
    const { text } = plainOf(String(leaf));
    const matches = found.get(placeOf(keys, text)) ?? detectUnder(keys, text).concat(joinedIn(text));
    found.set(placeOf(keys, text), matches);
    known.addMatches(text, matches);
    return leaf;
  });
  return rewriteJson(value, (leaf, keys) => {
    const plain = plainOf(String(leaf));
    const repeated = plain.text.length < DISTINCTIVE_LENGTH ? [] : known.findIn(plain.text);
    const matches = [...(found.get(placeOf(keys, plain.text)) ?? []), ...repeated];
    return matches.length === 0 ? leaf : replaced(String(leaf), plain, matches);
  });
}

/** Session text made fit for a message: masked, then put on one line and cut. */
export function quote(text: string, limit = 120): string {
  const lineOf = (part: string) => mask(part).replace(/\s+/g, " ").trim();
  const start = lineOf(text.slice(0, limit + 2 * LONGEST_VALUE));
  const enough = text.length <= limit + 2 * LONGEST_VALUE || start.length > limit + LONGEST_VALUE;
  const line = enough ? start : lineOf(text);
  const short = cut(line, limit);
  if (short === line) return line;
  // `maskFor` cannot know half of a value, so a number or a code that the cut splits is left out.
  const kept = short.slice(0, -1);
  const head = SPLIT_HEAD.exec(kept.slice(-LONGEST_SPLIT))?.[0] ?? "";
  const tail = /^(?:[\w-]+|[ .)]{1,2}\d)/.exec(line.slice(kept.length, kept.length + LONGEST_SPLIT))?.[0];
  return tail && /\d/.test(head) ? `${kept.slice(0, -head.length)}…` : short;
}
