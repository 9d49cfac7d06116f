import { detectInPlain } from "./detect.js";
import { isEverydayValue, isPassword } from "./passwords.js";
import { SUBSCRIBER_DIGITS, withoutExtension } from "./same.js";
import { KEY_PREFIX } from "./secrets.js";
import type { PiiValue } from "./types.js";

/** A value where it was found. A fake must be found in the same place. */
export interface Sighting extends PiiValue {
  before: string;
  after: string;
}

/** The characters that a fake replaces; all others are formatting. */
const SIGNIFICANT = /[\p{L}\p{N}]/gu;
/** Ample for the rarest checksum, an IBAN's, which one try in 97 meets. */
const MOST_TRIES = 3000;
/** What tells the kind of a value and nothing about its owner. */
const KEPT_HEAD: Record<string, RegExp> = {
  CREDIT_DEBIT_NUMBER: /^\d{4}/,
  INTERNATIONAL_BANK_ACCOUNT_NUMBER: /^[A-Za-z]{2}/,
  US_INDIVIDUAL_TAX_IDENTIFICATION_NUMBER: /^9/,
  IP_ADDRESS: /^[\da-f]{4}:/i,
  AWS_ACCESS_KEY: /^.{4}/,
  API_KEY: new RegExp(`^(?:${KEY_PREFIX})`),
  PRIVATE_KEY: /^-----[A-Z ]+-----/,
};
const KEPT_TAIL: Record<string, RegExp> = { EMAIL: /\.[A-Za-z]+$/, PRIVATE_KEY: /-----END[A-Z ]+-----$/ };
/** Comprehend knows a name or a street by its words, so random letters would not do. */
const NAMES =
  "Alden Brenna Carver Dalia Emmett Farah Garrett Helena Irwin Joanna Keller Lorena Mercer Nadia Osborn Priya Quentin Rosalie Sutton Tamara Ulrich Vivian Warren Yvonne";
const ADDRESS_WORD =
  /^(?:street|road|avenue|lane|drive|boulevard|court|place|suite|calle|avenida|plaza|travessa|blvd|.{1,3})$/i;

function pick(choices: ArrayLike<string>): string {
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1));
  return choices[random % choices.length] ?? "";
}

/** A random character of the same class. It depends on nothing else about the original. */
function randomLike(character: string, hex: boolean): string {
  if (/\p{N}/u.test(character)) return pick("0123456789");
  return pick(hex ? "abcdef" : "abcdefghijklmnopqrstuvwxyz");
}

/** Writes `characters` over the last letters and digits of a value, in their case. */
function overlay(value: string, characters: string): string {
  let at = characters.length - (value.match(SIGNIFICANT)?.length ?? 0);
  return value.replace(SIGNIFICANT, (original) => {
    const character = characters[at++] ?? original;
    return original === original.toLowerCase() ? character : character.toUpperCase();
  });
}

/** The value with a fake's characters. A phone number keeps its extension. */
export function spelledWith({ type, value }: PiiValue, characters: string): string {
  const body = type === "PHONE" ? withoutExtension(value) : value;
  return overlay(body, characters) + value.slice(body.length);
}

function draw({ type, value }: PiiValue): string {
  // Country and area codes stay, so that every way of writing the number ends in the same fake.
  if (type === "PHONE")
    return pick("23456789") + Array.from({ length: SUBSCRIBER_DIGITS - 1 }, () => randomLike("0", false)).join("");
  const head = KEPT_HEAD[type]?.exec(value)?.[0].length ?? 0;
  const tail = value.length - (KEPT_TAIL[type]?.exec(value)?.[0].length ?? 0);
  const hex = type === "IP_ADDRESS" || type === "MAC_ADDRESS";
  const characters = Array.from(value.matchAll(SIGNIFICANT), ({ 0: character, index }) => {
    const spelledSign = type === "EMAIL" && /[[(](?:a|at|d|do|dot)$/.test(value.slice(0, index + 1));
    if (index < head || index >= tail || spelledSign) return character.toLowerCase().charAt(0);
    const startsOctet = type === "IP_ADDRESS" && (index === 0 || value[index - 1] === ".");
    if (startsOctet && /^\d{3}/.test(value.slice(index))) return "1";
    // A JSON number cannot start with 0.
    if ((index === 0 || startsOctet) && /[1-9]/.test(character)) return pick("123456789");
    return randomLike(character, hex);
  });
  return characters.join("");
}

/** What decides whether a secret is taken from a user's reply, and whether repeating it fails a check. */
function looksOf({ type, value }: PiiValue): boolean[] {
  if (type === "PIN") return [isEverydayValue(value.replace(/\D/g, ""))];
  return type === "PASSWORD" ? [isEverydayValue(value), isPassword(value, "stated"), isPassword(value, "near")] : [];
}

/** What the detector makes of a value in this place. */
function readingOf({ type, value, before, after }: Sighting): string {
  const matches = detectInPlain(before + value + after);
  const inValue = matches.filter(({ start, end }) => start < before.length + value.length && end > before.length);
  return JSON.stringify([inValue, looksOf({ type, value })]);
}

/**
 * Random letters and digits for a value, which the detector judges as it judges the original, both bare and in every
 * place where that was seen. `isFree` turns down those that are in use.
 */
export function fakeCharacters(
  sightings: readonly [Sighting, ...Sighting[]],
  isFree: (fake: string) => boolean,
): string {
  const places = sightings.flatMap((sighting) => [{ ...sighting, before: "", after: "" }, sighting]);
  const readings = places.map(readingOf);
  for (let tries = 1; ; tries++) {
    const characters = draw(sightings[0]);
    const fits = (place: Sighting, at: number) => {
      const fake = spelledWith(place, characters);
      return fake !== place.value && readingOf({ ...place, value: fake }) === readings[at];
    };
    if (tries === MOST_TRIES || (isFree(characters) && places.every(fits))) return characters;
  }
}

/** A stand-in for one word of a name or an address. The more are taken, the more parts it has. */
export function fakeWord(type: string, word: string, isFree: (fake: string) => boolean): string {
  if (word.length === 1 && type === "NAME") return randomLike(word, false).toUpperCase();
  if (/\d/.test(word)) {
    const fake = overlay(word, draw({ type, value: word }));
    return fake === word ? fakeWord(type, word, isFree) : fake;
  }
  if (type !== "NAME" && ADDRESS_WORD.test(word)) return word;
  const names = NAMES.split(" ");
  for (let tries = 0; ; tries++) {
    const [first = "", ...more] = Array.from({ length: 1 + Math.floor(tries / names.length) }, () => pick(names));
    const fake = first + more.join("").toLowerCase();
    if (fake.toLowerCase() !== word.toLowerCase() && isFree(fake)) return fake;
  }
}
