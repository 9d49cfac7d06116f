import { foldCaseAndAccents } from "../text/fold.js";
import { datesIn } from "./dates.js";
import { jsonAround, sensitiveUnder } from "./detect.js";
import { decodedWord } from "./encoded.js";
import { FakeDates } from "./fake-dates.js";
import { fakeCharacters, fakeWord, type Sighting, spelledWith } from "./fake-values.js";
import { rewriteJson } from "./json-walk.js";
import { KnownValues, mayBeChance } from "./known.js";
import { keyFor } from "./labels.js";
import { type Plain, plainOf } from "./plain.js";
import { allowList, identityOf } from "./same.js";
import { isContact, isPersonal, type PiiMatch, type PiiValue, PROTECTED } from "./types.js";

export interface FakeOptions {
  /** Values to keep, as in `pii-leak`'s option. */
  allow?: readonly string[];
  /** Values that the records do not give away one by one: those of `heldIn`, of Comprehend and of protected fields. */
  extra?: readonly PiiValue[];
  /** Texts that checks look for. A name, a street or a date that one of them holds is kept. */
  spelledOut?: readonly string[];
}

const WORD = /[\p{L}\p{N}]+/gu;
const CONTEXT = 120;
/** A fake is tried in this many of the places where its value stands. */
const MOST_PLACES = 4;

const isWordy = (type: string) => isPersonal(type) || type === PROTECTED;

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

  private readonly dates = new FakeDates();
  private readonly kept = new Set<string>();

  constructor({ allow = [], extra = [], spelledOut = [] }: FakeOptions) {
    const isListed = allowList(allow);
    this.isAllowed = (found) => isListed(found) || this.kept.has(found.value);
    const plain = extra.map(({ type, value }) => ({ type, value: plainOf(value).text }));
    const wordy = new KnownValues(plain.filter(({ type }) => isWordy(type)));
    for (const text of spelledOut) {
      for (const { known, start, end } of wordy.findIn(text)) {
        this.kept.add(known.value);
        for (const word of text.slice(start, end).match(WORD) ?? []) this.words.set(foldCaseAndAccents(word), word);
      }
    }
    for (const found of plain) {
      const [before, after] = jsonAround([keyFor(found.type)], found.value);
      if (!this.isAllowed(found)) this.note({ ...found, before, after });
    }
  }

  /** Finds the values of a text, and remembers them. */
  learn(text: string, keys: readonly string[]): PiiMatch[] {
    const [label, close] = jsonAround(keys, text);
    const labelled = label + text + close;
    const cached = this.detected.get(labelled);
    if (cached) return cached;
    const matches = sensitiveUnder(keys, text);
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

  rewrite(leaf: string | number, keys: readonly string[]): string {
    const written = String(leaf);
    const plain = plainOf(written);
    const { text } = plain;
    const detected = this.learn(text, keys).map((match) => {
      const known = { type: match.type, value: text.slice(match.start, match.end) };
      return { ...match, known };
    });
    const repeated = mayBeChance(leaf) ? [] : this.known.findIn(text);
    let result = "";
    let from = 0;
    let done = 0;
    for (const { start, end, known } of [...detected, ...repeated].sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (start < done) continue;
      done = end;
      if (this.isAllowed(known)) continue;
      for (const [first, last, fake] of this.changes(written, plain, start, end, known)) {
        result += written.slice(from, plain.startOf(first)) + fake;
        from = plain.endOf(last);
      }
    }
    return result + written.slice(from);
  }

  private note(sighting: Sighting): void {
    const identity = identityOf(sighting);
    const earlier = this.sightings.get(identity);
    const isSame = ({ value, before }: Sighting) =>
      value === sighting.value && (before === sighting.before || (earlier?.length ?? 0) > MOST_PLACES);
    if (earlier?.some(isSame)) return;
    this.sightings.set(identity, earlier ? [...earlier, sighting] : [sighting]);
    this.known.add(sighting);
  }

  /** Only letters and digits change, so escapes, quotes and Markdown stay as they were written. */
  private *changes(
    written: string,
    plain: Plain,
    start: number,
    end: number,
    known: PiiValue,
  ): Generator<[number, number, string]> {
    const value = plain.text.slice(start, end);
    if (isWordy(known.type) && datesIn(value).length > 0) {
      for (const [first, last, fake] of this.dates.changes(value)) yield [start + first, start + last, fake];
      return;
    }
    if (isWordy(known.type)) {
      for (const { 0: word, index } of value.matchAll(WORD)) {
        yield [start + index, start + index + word.length, this.wordFor(known.type, word)];
      }
      return;
    }
    const encoded = this.encodedFake(value);
    if (encoded !== undefined) {
      yield [start, end, encoded];
      return;
    }
    const fake = spelledWith({ type: known.type, value }, this.charactersFor(known));
    for (let at = 0; at < value.length; at++) {
      // A digit that stayed in words among figures would show that it is the real one. A fake address is known
      // for one only by its signs.
      const isSpokenSign = /[@.]/.test(fake.charAt(at)) && written[plain.startOf(start + at)] === " ";
      if (/\d/.test(fake.charAt(at)) || isSpokenSign || fake[at] !== value[at])
        yield [start + at, start + at + 1, fake.charAt(at)];
    }
  }

  /** For a word in Base64 that stands for a value, the same with a fake of that value. */
  private encodedFake(word: string): string | undefined {
    const decoded = decodedWord(word);
    const holdsValue = decoded !== undefined && this.learn(decoded, []).some(({ type }) => !isContact(type));
    return holdsValue ? btoa(this.rewrite(decoded, [])) : undefined;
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
    const key = foldCaseAndAccents(word);
    const fake = this.words.get(key) ?? fakeWord(type, word, (name) => !this.used.has(name));
    this.words.set(key, fake);
    this.used.add(fake);
    if (word === word.toLowerCase()) return fake.toLowerCase();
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
      const fake = fakes.rewrite(leaf, keys);
      if (fake === String(leaf)) return leaf;
      return typeof leaf === "number" ? Number(fake) : fake;
    }) as T;
  };
}
