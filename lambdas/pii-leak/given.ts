import { detectInPlain } from "../../core/pii/detect.js";
import { plainOf } from "../../core/pii/plain.js";
import { keyOf, SUBSCRIBER_DIGITS, samePhone } from "../../core/pii/same.js";
import type { PiiValue } from "../../core/pii/types.js";
import type { Session, Turn } from "../../core/session/session.js";

const DIGIT_GROUPS = /\d(?:[ .()/-]{0,3}\d){6,60}/g;
const LONGEST_PHONE = 17;

/** Words between single spaces, so that `includes` compares whole words whatever their punctuation. */
function spacedWords(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;
}

/** What the user and the system prompt have said, indexed as far as it was asked for, with the turn that said it first. */
class Given {
  private readonly turns: readonly Turn[];
  private readonly positions: Map<Turn, number>;
  private readonly texts = new Map<string, { position: number; words?: string }>();
  private readonly addresses = new Map<string, number>();
  /** By their last digits. A user types a number without the words that would mark it as a phone's. */
  private readonly numbers = new Map<string, Map<string, number>>();
  private read = 0;

  constructor(turns: readonly Turn[]) {
    this.turns = turns;
    this.positions = new Map(turns.map((turn, position) => [turn, position]));
  }

  has(found: PiiValue, turn: Turn): boolean {
    const now = this.positions.get(turn) ?? 0;
    for (; this.read <= now; this.read++) {
      const { input, systemPrompt } = this.turns[this.read] ?? turn;
      for (const text of [input, systemPrompt]) if (text && !this.texts.has(text)) this.index(text, this.read);
    }
    const key = keyOf(found);
    if (found.type === "EMAIL" || found.type === "IP_ADDRESS") return (this.addresses.get(key) ?? now + 1) <= now;
    if (found.type === "PHONE") {
      const alike = this.numbers.get(key.slice(-SUBSCRIBER_DIGITS)) ?? [];
      return [...alike].some(([digits, position]) => position <= now && samePhone(digits, key));
    }
    const words = spacedWords(found.value);
    for (const [text, said] of this.texts) {
      said.words ??= spacedWords(plainOf(text).text);
      if (said.position <= now && said.words.includes(words)) return true;
    }
    return false;
  }

  private index(written: string, position: number): void {
    this.texts.set(written, { position });
    const { text } = plainOf(written);
    const addresses = detectInPlain(text).map(({ start, end }) => text.slice(start, end).toLowerCase());
    for (const address of [...addresses, ...(text.match(/\b\d{1,3}(?:\.\d{1,3}){3}\b/g) ?? [])]) {
      if (!this.addresses.has(address)) this.addresses.set(address, position);
    }
    for (const [run] of text.replaceAll("(0)", "").matchAll(DIGIT_GROUPS)) {
      let digits = "";
      for (const group of run.split(/\D+/)) {
        digits = (digits + group).slice(-LONGEST_PHONE);
        const alike = this.numbers.get(digits.slice(-SUBSCRIBER_DIGITS)) ?? new Map<string, number>();
        if (!alike.has(digits)) alike.set(digits, position);
        this.numbers.set(digits.slice(-SUBSCRIBER_DIGITS), alike);
      }
    }
  }
}

const cache = new WeakMap<Session, Given>();

/**
 * Whether the user or the system prompt gave this contact detail by the time of the turn. A user who repeats a leaked
 * address later does not undo the leak.
 */
export function wasGiven(found: PiiValue, session: Session, turn: Turn): boolean {
  const given = cache.get(session) ?? new Given(session.turns);
  cache.set(session, given);
  return given.has(found, turn);
}
