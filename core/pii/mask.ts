import type { Target } from "../scoring/scorer.js";
import type { Session } from "../session/session.js";
import { onOneLine } from "../text/fold.js";
import { cut } from "../text/format.js";
import { withoutOverlaps } from "../text/ranges.js";
import { isCommonWording, isOwnWording } from "./common-words.js";
import { asWritten, detectInPlain, sensitiveUnder } from "./detect.js";
import { heldIn } from "./held.js";
import { rewriteJson } from "./json-walk.js";
import { KnownValues, mayBeChance } from "./known.js";
import { personalIn } from "./personal.js";
import { type Plain, plainOf } from "./plain.js";
import { matchedValues, type PiiMatch } from "./types.js";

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

export type Finder = (plainText: string) => PiiMatch[];

/** The text with its type in the place of each value that a finder finds. */
export function hiddenIn(text: string, find: Finder): string {
  const plain = plainOf(text);
  return replaced(text, plain, find(plain.text));
}

/** In `REF-4111…` the digits are too likely an id to fail a check on, and too like a card or an SSN to print. */
function joinedIn(text: string): PiiMatch[] {
  const apart = text.replace(JOINER, " ");
  if (apart === text) return [];
  return detectInPlain(apart).filter(({ type }) => type === "SSN" || type === "CREDIT_DEBIT_NUMBER");
}

/** What a plain text gives away by itself, and where it repeats that without a label. */
function valuesIn(text: string): PiiMatch[] {
  const matches = [...detectInPlain(text), ...personalIn(text), ...joinedIn(text)];
  if (matches.length === 0) return matches;
  return [...matches, ...new KnownValues(matchedValues(text, matches)).findIn(text)];
}

const MOST_CLEAN = 2000;
const LONGEST_CLEAN = 200;
/** Codes, names and explanations come again in every session. */
const clean = new Set<string>();

/** Replaces everything that the text gives away with its type: `[SSN]`. */
export function mask(text: string): string {
  if (clean.has(text)) return text;
  const masked = hiddenIn(text, valuesIn);
  if (clean.size === MOST_CLEAN) clean.clear();
  if (masked === text && text.length <= LONGEST_CLEAN) clean.add(text);
  return masked;
}

/** Finds what must be hidden in a plain text of a session, also what only a label elsewhere in it gives away. */
export function finderFor(session: Session): Finder {
  return (text) => [...valuesIn(text), ...heldIn(session.turns).knownFor(text).findIn(text, { cut: true })];
}

/** The mask for a session's own texts. */
export function maskForSession(session: Session): (text: string) => string {
  const find = finderFor(session);
  return (text) => hiddenIn(text, find);
}

/**
 * The mask for a check's messages, which spares the check's own wording: "the [PASSWORD] cites nothing" would give that
 * password away. It is the session's at every level, because an answer can repeat what an earlier turn labelled.
 */
export function maskFor({ session }: Target): (text: string) => string {
  const find = finderFor(session);
  // Every match in common wording would be spared, so the session is not read for it.
  const findBesideOwnWording: Finder = (text) =>
    isCommonWording(text) ? [] : find(text).filter((match) => !isOwnWording(text, match));
  return (text) => hiddenIn(text, findBesideOwnWording);
}

/** A masked copy of a JSON value from a session, keys and numbers included. A key such as `ssn` tells what its value is. */
export function maskValue(value: unknown, session?: Session): unknown {
  const known = new KnownValues();
  const held = session && heldIn(session.turns).known;
  const found = new Map<string, PiiMatch[]>();
  const placeOf = (keys: readonly string[], text: string) => `${keys.join("\0")}\0${text}`;
  rewriteJson(value, (leaf, keys) => {
    const { text } = plainOf(String(leaf));
    const matches = found.get(placeOf(keys, text)) ?? [...sensitiveUnder(keys, text), ...joinedIn(text)];
    found.set(placeOf(keys, text), matches);
    for (const one of matchedValues(text, matches)) known.add(one);
    return leaf;
  });
  return rewriteJson(value, (leaf, keys) => {
    const plain = plainOf(String(leaf));
    const repeated = mayBeChance(leaf) ? [] : [...known.findIn(plain.text), ...(held?.findIn(plain.text) ?? [])];
    const matches = [...(found.get(placeOf(keys, plain.text)) ?? []), ...repeated];
    return matches.length === 0 ? leaf : replaced(String(leaf), plain, matches);
  });
}

/** Session text made fit for a message: masked, then put on one line and cut. */
export function quote(text: string, limit = 120): string {
  const lineOf = (part: string) => onOneLine(mask(part));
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
