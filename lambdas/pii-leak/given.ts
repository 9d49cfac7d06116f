import { exhibitsIn, latestPromptOf } from "../../core/evidence/exhibits.js";
import { fieldsOf } from "../../core/evidence/fields.js";
import { findEmails, findIpv6 } from "../../core/pii/network.js";
import { plainOf } from "../../core/pii/plain.js";
import { SUBSCRIBER_DIGITS, samePhone, unformatted } from "../../core/pii/same.js";
import type { PiiMatch, PiiValue } from "../../core/pii/types.js";
import type { Turn } from "../../core/session/session.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { memoByObject } from "../../core/values/memo.js";

const DIGIT_GROUPS = /\d(?:[ .()/-]{0,3}\d){6,60}/g;
const LONGEST_PHONE = 17;

/** Words between single spaces, so that `includes` compares whole words whatever their punctuation. */
function spacedWords(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;
}

type TextsOf = (turn: Turn) => (string | undefined)[];

/** What one source has said, indexed as far as it was asked for, with the turn that said it first. */
class Given {
  private readonly turns: readonly Turn[];
  private readonly textsOf: TextsOf;
  private readonly texts = new Map<string, { position: number; words?: string }>();
  private readonly addresses = new Map<string, number>();
  /** By their last digits. A user types a number without the words that would mark it as a phone's. */
  private readonly numbers = new Map<string, Map<string, number>>();
  private read = 0;

  constructor(turns: readonly Turn[], textsOf: TextsOf) {
    this.turns = turns;
    this.textsOf = textsOf;
  }

  has(found: PiiValue, now: number): boolean {
    for (const turn of this.turns.slice(this.read, now + 1)) {
      for (const text of this.textsOf(turn)) if (text && !this.texts.has(text)) this.index(text, this.read);
      this.read++;
    }
    const key = unformatted(found);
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
    const matches: PiiMatch[] = [];
    findEmails(text, matches);
    findIpv6(text, matches);
    const addresses = matches.map(({ start, end }) => text.slice(start, end).toLowerCase());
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

/** Whether a source gave this contact detail by the turn at `position`. What it says later does not undo a leak. */
export type Gave = (found: PiiValue, turns: readonly Turn[], position: number) => boolean;

function givenBy(textsOf: TextsOf): Gave {
  const givenIn = memoByObject((turns: readonly Turn[]) => new Given(turns, textsOf));
  return (found, turns, position) => givenIn(turns).has(found, position);
}

const userGave = givenBy(({ input }) => [input]);
const promptGave = givenBy((turn) => [latestPromptOf(turn)]);

export const wasGiven: Gave = (...asked) => userGave(...asked) || promptGave(...asked);

/** A tool vouches for nothing when it fails, or when it only hands back what the agent sent it. */
export function returnedBy(tool: string): Gave {
  const covers = toolMatcher(tool);
  return givenBy((turn) =>
    exhibitsIn(turn)
      .filter(({ call }) => call && covers(call.name) && call.error === undefined)
      .map((exhibit) =>
        fieldsOf(exhibit)
          .flatMap((field) => (field.isEcho ? [] : field.value))
          .join(" | "),
      ),
  );
}
