// To decode every turn of a long session costs several times what a check of one turn does. So the mask of a message first
// looks at each turn as it was recorded, and leaves out those that can hold no value which the message repeats.

import type { Turn } from "../session/session.js";
import { undecodedOf } from "../session/undecoded.js";
import { foldAccents } from "../text/fold.js";
import { encodedIn } from "./encoded.js";
import { MAY_NAME_A_PERSON, spaced } from "./labels.js";
import { plainOf } from "./plain.js";
import { secretsNamedIn } from "./secret-labels.js";
import { findSecrets } from "./secrets.js";
import type { PiiMatch } from "./types.js";

/**
 * The digits of a turn's texts. A turn has no outline if it may hold a secret or a name, which can be any word. Every other
 * value has four digits or more.
 */
export type Outline = string | undefined;

const FOUR_DIGITS = /(?=(\d(?:\D{0,24}\d){3}))/g;
/** A cut may leave fewer digits of a value. */
const CUT_NUMBER = /\d\D{0,24}…(?<!(?:\d[A-Za-z]{0,24}){4}…)/;
/** JSON in Base64, which a reader may decode. */
const ENCODED = "eyJ";
/** Spans are full of times, which label nothing. */
const TIME = /^[\d:.TZ+-]*$/;
const DEEPEST = 32;

const digitsOf = (text: string) => text.replace(/\D+/g, "");

function outlineOfText(written: string): Outline {
  if (TIME.test(written)) return digitsOf(written);
  const { text } = plainOf(written);
  if (text.startsWith(ENCODED) || encodedIn(text).length > 0 || secretsNamedIn(spaced(text)).length > 0)
    return undefined;
  const secrets: PiiMatch[] = [];
  findSecrets(text, secrets);
  return secrets.length > 0 || MAY_NAME_A_PERSON.test(foldAccents(text)) ? undefined : digitsOf(text);
}

/** The outline of each turn. */
export function outlinesOf(turns: readonly Turn[]): Outline[] {
  // Each model call records the conversation so far once more.
  const read = new Map<string, Outline | null>();
  let digits = "";
  const addText = (text: string): boolean => {
    let outline = read.get(text);
    if (outline === undefined) {
      outline = outlineOfText(text) ?? null;
      read.set(text, outline);
    }
    if (outline) digits += ` ${outline}`;
    return outline !== null;
  };
  const add = (value: unknown, depth: number): boolean => {
    if (typeof value === "string") return addText(value);
    if (typeof value === "number") digits += ` ${String(value).replace(".", "")}`;
    if (typeof value !== "object" || value === null) return true;
    if (depth > DEEPEST) return false;
    if (Array.isArray(value)) return value.every((item) => add(item, depth + 1));
    for (const key in value) if (!addText(key) || !add(Reflect.get(value, key), depth + 1)) return false;
    return true;
  };
  return turns.map((turn) => {
    const record = undecodedOf(turn);
    digits = "";
    return record !== undefined && add(record, 0) ? digits : undefined;
  });
}

/** For each turn, whether it must be read to find all that a plain text repeats. */
export function turnsToRead(outlines: readonly Outline[], text: string): boolean[] {
  const runs = new Set(Array.from(text.matchAll(FOUR_DIGITS), ([, run = ""]) => digitsOf(run)));
  if (CUT_NUMBER.test(text)) runs.add("");
  const shared = runs.size > 0 ? new RegExp([...runs].join("|")) : undefined;
  const mayHold = outlines.map((digits) => digits === undefined || shared?.test(digits) === true);
  // A question labels the reply, which opens the next turn.
  return mayHold.map((itself, at) => itself || mayHold[at - 1] === true || mayHold[at + 1] === true);
}
