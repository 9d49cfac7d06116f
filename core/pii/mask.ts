import type { Target } from "../scorer.js";
import type { Session, Turn } from "../session.js";
import { cut } from "../text/format.js";
import { asWritten, detectInPlain, detectUnder } from "./detect.js";
import { rewriteJson } from "./json-walk.js";
import { DISTINCTIVE_LENGTH, KnownValues, knownIn, scopeOf } from "./known.js";
import { type Plain, plainOf } from "./plain.js";
import { type PiiMatch, withoutOverlaps } from "./types.js";

/** What our own messages are full of: ids, prices, dates and measures. */
const OUR_OWN =
  /\b(?:trace|span|offset) [\w-]+|\b(?:[\da-f]{16}){1,4}\b|[$€£][\d,.]+|\b\d{4}-\d\d-\d\d|\b[\d,.]{1,15} ?(?:%|ms\b|tokens\b)/g;
/** Quoted text, a number, or a word with a digit or a sign in it. */
const MAY_BE_A_VALUE = /["'`“]|\d{3}|\d\W\d\d\W\d|[A-Za-z][\d!@#$%^&*+=]|\d[A-Za-z]/;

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

/** What the detector finds, and where the text repeats it without a label. */
function valuesIn(text: string): PiiMatch[] {
  const matches = detectInPlain(text);
  if (matches.length === 0) return matches;
  return [...matches, ...new KnownValues().addMatches(text, matches).findIn(text)];
}

/** Replaces everything that the detector finds with its type: `[SSN]`. */
export function mask(text: string): string {
  const plain = plainOf(text);
  return replaced(text, plain, valuesIn(plain.text));
}

/** The turns are read only when a message could repeat a value from them. */
function maskWithin(scope: Turn | readonly Turn[]): (text: string) => string {
  return (text) => {
    const plain = plainOf(text);
    const matches = valuesIn(plain.text);
    if (!MAY_BE_A_VALUE.test(plain.text.replace(OUR_OWN, ""))) return replaced(text, plain, matches);
    return replaced(text, plain, [...matches, ...knownIn(scope).findIn(plain.text)]);
  };
}

/**
 * The mask for whatever is said about a target. It also hides values that only their context in the target's turns
 * gives away, such as a passport number.
 */
export function maskFor(target: Target): (text: string) => string {
  return maskWithin(scopeOf(target));
}

/** The mask for a report that shows any part of a session. */
export function maskForSession(session: Session): (text: string) => string {
  return maskWithin(session.turns);
}

/** A masked copy of a JSON value, keys and numbers included. A key such as `ssn` tells what its value is. */
export function maskValue(value: unknown): unknown {
  const known = new KnownValues();
  const found = new Map<string, PiiMatch[]>();
  const placeOf = (keys: readonly string[], text: string) => `${keys.join("\0")}\0${text}`;
  rewriteJson(value, (leaf, keys) => {
    const { text } = plainOf(String(leaf));
    const matches = found.get(placeOf(keys, text)) ?? detectUnder(keys, text);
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
