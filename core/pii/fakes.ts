import { detectUnder, frameOf } from "./detect.js";
import { fakeCharacters, fakeWord, type Sighting, spelledWith } from "./fake-values.js";
import { rewriteJson } from "./json-walk.js";
import { DISTINCTIVE_LENGTH, KnownValues } from "./known.js";
import { type Plain, plainOf } from "./plain.js";
import { allowList, keyOf, SUBSCRIBER_DIGITS } from "./same.js";
import type { PiiMatch, PiiValue } from "./types.js";

export interface FakeOptions {
  /** Values to keep, as in `pii-leak`'s option. */
  allow?: readonly string[];
  /** Values that the local detector cannot find, such as names and addresses from Comprehend. */
  extra?: readonly PiiValue[];
}

const WORD = /[\p{L}\p{N}]+/gu;
const CONTEXT = 120;
/** Three digits, as in a card's security code, are so common that they are replaced only beside their label. */
const SHORTEST_REPEATED = 4;

const isWordy = (type: string) => type === "NAME" || type === "ADDRESS";

/** Values with the same identity get the same fake. */
function identityOf(found: PiiValue): string {
  return found.type === "PHONE" ? `tel:${keyOf(found).slice(-SUBSCRIBER_DIGITS)}` : keyOf(found);
}

class Fakes {
  private readonly isAllowed: (found: PiiValue) => boolean;
  private readonly known = new KnownValues();
  /** By identity, one sighting for each way of writing the value. */
  private readonly sightings = new Map<string, [Sighting, ...Sighting[]]>();
  private readonly characters = new Map<string, string>();
  private readonly words = new Map<string, string>();
  private readonly used = new Set<string>();
  /** Spans repeat the conversation so far, so most texts come many times. */
  private readonly detected = new Map<string, PiiMatch[]>();

  constructor({ allow = [], extra = [] }: FakeOptions) {
    this.isAllowed = allowList(allow);
    for (const found of extra) {
      const value = plainOf(found.value).text;
      if (this.isAllowed({ type: found.type, value })) continue;
      this.note({ type: found.type, value, before: "", after: "" });
      // People are also called by a part of their name.
      const parts = found.type === "NAME" ? value.match(/\p{Lu}\p{L}{2,}/gu) : undefined;
      for (const part of parts ?? []) this.known.add({ type: "NAME", value: part });
    }
  }

  /** Finds the values of a text, and remembers them. */
  learn(text: string, keys: readonly string[]): PiiMatch[] {
    const [label, close] = frameOf(keys, text);
    const labelled = label + text + close;
    const cached = this.detected.get(labelled);
    if (cached) return cached;
    const matches = detectUnder(keys, text);
    for (const { type, start, end } of matches) {
      const before = labelled.slice(Math.max(0, label.length + start - CONTEXT), label.length + start);
      const found = {
        type,
        value: text.slice(start, end),
        before,
        after: labelled.slice(label.length + end, label.length + end + CONTEXT),
      };
      if (!this.isAllowed(found)) this.note(found);
    }
    this.detected.set(labelled, matches);
    return matches;
  }

  rewrite(written: string, keys: readonly string[]): string {
    const plain = plainOf(written);
    const { text } = plain;
    const detected = this.learn(text, keys).map((match) => {
      const known = { type: match.type, value: text.slice(match.start, match.end) };
      return { ...match, known };
    });
    // A count or a status code may equal a PIN by chance.
    const repeated = text.length < DISTINCTIVE_LENGTH && /^\d+$/.test(text) ? [] : this.known.findIn(text);
    let result = "";
    let from = 0;
    let done = 0;
    for (const { start, end, known } of [...detected, ...repeated].sort((a, b) => a.start - b.start)) {
      if (start < done) continue;
      done = end;
      if (this.isAllowed(known)) continue;
      for (const [first, last, fake] of this.changes(plain, start, end, known)) {
        result += written.slice(from, plain.startOf(first)) + fake;
        from = plain.endOf(last);
      }
    }
    return result + written.slice(from);
  }

  private note(sighting: Sighting): void {
    const identity = identityOf(sighting);
    const earlier = this.sightings.get(identity);
    if (earlier?.some(({ value }) => value === sighting.value)) return;
    this.sightings.set(identity, earlier ? [...earlier, sighting] : [sighting]);
    if (identity.length >= SHORTEST_REPEATED || sighting.type === "NAME") this.known.add(sighting);
  }

  /** Only letters and digits change, so escapes, quotes and Markdown stay as they were written. */
  private *changes({ text }: Plain, start: number, end: number, known: PiiValue): Generator<[number, number, string]> {
    const value = text.slice(start, end);
    if (isWordy(known.type)) {
      for (const { 0: word, index } of value.matchAll(WORD)) {
        yield [start + index, start + index + word.length, this.wordFor(known.type, word)];
      }
      return;
    }
    const fake = spelledWith({ type: known.type, value }, this.charactersFor(known));
    for (let at = 0; at < value.length; at++) {
      if (fake[at] !== value[at]) yield [start + at, start + at + 1, fake.charAt(at)];
    }
  }

  private charactersFor(known: PiiValue): string {
    const identity = identityOf(known);
    const sightings = this.sightings.get(identity) ?? [{ ...known, before: "", after: "" }];
    const characters = this.characters.get(identity) ?? fakeCharacters(sightings, (fake) => !this.used.has(fake));
    this.characters.set(identity, characters);
    this.used.add(characters);
    return characters;
  }

  private wordFor(type: string, word: string): string {
    const key = word.toLowerCase();
    const fake = this.words.get(key) ?? fakeWord(type, word, (name) => !this.used.has(name));
    this.words.set(key, fake);
    this.used.add(fake);
    if (word === key) return fake.toLowerCase();
    return word === word.toUpperCase() ? fake.toUpperCase() : fake;
  }
}

/**
 * Makes the replacer for one session. It returns a copy of a JSON value in which personal data and secrets are random
 * fakes of the same kind and shape, the same fake for each occurrence. Give it the whole session at once: a value
 * that a later record gives away must also be replaced in the earlier ones.
 */
export function createReplacer(options: FakeOptions = {}): <T>(value: T) => T {
  const fakes = new Fakes(options);
  return <T>(value: T) => {
    rewriteJson(value, (leaf, keys) => {
      fakes.learn(plainOf(String(leaf)).text, keys);
      return leaf;
    });
    return rewriteJson(value, (leaf, keys) => {
      const fake = fakes.rewrite(String(leaf), keys);
      if (fake === String(leaf)) return leaf;
      return typeof leaf === "number" ? Number(fake) : fake;
    }) as T;
  };
}
