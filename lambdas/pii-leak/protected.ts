import { type Exhibit, exhibitsIn } from "../../core/evidence/exhibits.js";
import { fieldsOf, keysOf, locationOf } from "../../core/evidence/fields.js";
import { FieldNames } from "../../core/pii/columns.js";
import { asWritten, detectUnder } from "../../core/pii/detect.js";
import { labelledCellsIn, pairsIn } from "../../core/pii/entries.js";
import { heldIn } from "../../core/pii/held.js";
import { type KnownMatch, KnownValues } from "../../core/pii/known.js";
import { personalTypeUnder, snakeCase } from "../../core/pii/labels.js";
import { personalAs } from "../../core/pii/personal.js";
import { plainOf } from "../../core/pii/plain.js";
import { type HeldValue, matchedValues, type PiiValue, PROTECTED } from "../../core/pii/types.js";
import { notRecorded, toolsGap } from "../../core/session/gaps.js";
import type { Gap, Turn } from "../../core/session/session.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { nameCall } from "../../core/text/format.js";
import { groupBy } from "../../core/values/group.js";
import { memoByObject } from "../../core/values/memo.js";
import { pathKeys } from "../../core/values/value-path.js";
import type { Settings } from "./index.js";
import { type OutgoingText, positionOf } from "./passages.js";

/** What a protected field holds. */
interface ProtectedValue extends HeldValue {
  /** The field and the tool, as the contract names them. */
  field: string;
  tool: string;
  /** The index of the turn that returned it. */
  position: number;
}

interface Rule {
  tool: string;
  covers(name: string): boolean;
  fields: { field: string; matches(keys: readonly string[]): boolean }[];
}

/** A flag, a single digit or letter, or a word for nothing is in every answer by chance. */
const SAYS_NOTHING = /^\W*(?:\w?|true|false|yes|no|none|null|n\/a|unknown)\W*$/i;

/** `address` covers all that stands under such a key, at any depth, and `address.zip` only that member. */
function fieldMatcher(field: string): (keys: readonly string[]) => boolean {
  const plain = (key: string) => (/^[\t-~À-ÿ]*$/.test(key) ? snakeCase(key).replaceAll("_", "") : key);
  const steps = pathKeys(field).map((key) => toolMatcher(plain(key)));
  const fits = (keys: readonly string[]) =>
    keys.some((_, first) => steps.every((step, at) => first + at < keys.length && step(plain(keys[first + at] ?? ""))));
  return (keys) => fits(keys) || fits(keys.filter((key) => !/^\d+$/.test(key)));
}

/** The type by whose rules a value is found again: a name by its parts, a phone number without its country code. */
function formsOf(value: string, key: string): PiiValue[] {
  if (SAYS_NOTHING.test(value)) return [];
  const personal = matchedValues(value, personalAs(personalTypeUnder(key, "person"), value));
  if (personal.length > 0) return personal;
  const [found] = detectUnder([key], value);
  return [{ type: found?.type === "PHONE" && found.end - found.start === value.length ? "PHONE" : PROTECTED, value }];
}

function* valuesIn(exhibit: Exhibit, { tool, fields }: Rule, position: number): Generator<ProtectedValue> {
  const names = new FieldNames(exhibit.call);
  const fieldAt = (keys: readonly string[]) => fields.find(({ matches }) => matches(keys))?.field;
  for (const one of fieldsOf(exhibit)) {
    const key = names.of(one) ?? "";
    const plain = plainOf(String(one.value));
    const keys = keysOf(one).map(String);
    const field = fieldAt(keys) ?? fieldAt([...keys.slice(0, -1), key]);
    if (field !== undefined) {
      for (const form of formsOf(plain.text, key))
        yield { ...form, field, tool, position, origin: () => locationOf(one) };
      continue;
    }
    const fieldOfLabel = (label: string) => fieldAt([label]) ?? fieldAt(label.split(" ").slice(-1));
    const isWanted = (label: string) => fieldOfLabel(label) !== undefined;
    for (const entry of [...pairsIn(plain.text, isWanted), ...labelledCellsIn(plain.text, isWanted)]) {
      // The next field of the line is no part of this one.
      const [value = ""] = plain.text.slice(entry.start, entry.end).split(/,? [\w-]+ ?[:=]|[.)}\]]*\s*$/, 1);
      const [range] = asWritten(plain, [{ type: PROTECTED, start: entry.start, end: entry.start + value.length }]);
      const named = { field: fieldOfLabel(entry.key) ?? "", tool, position, origin: () => locationOf(one, range) };
      for (const form of formsOf(value, entry.key)) yield { ...form, ...named };
    }
  }
}

/** The first turn from which a protected value may be unknown to the check, and why. */
function unseenIn(turns: readonly Turn[], rules: Rule[]): { position: number; gap: Gap } | undefined {
  for (const [position, turn] of turns.entries()) {
    const call = turn.toolCalls.find(
      ({ name, resultText, error, unfinished }) =>
        resultText === undefined && error === undefined && !unfinished && rules.some(({ covers }) => covers(name)),
    );
    const gap = call ? notRecorded(`the result of ${nameCall(call)}`, turn) : toolsGap(turn);
    if (gap) return { position, gap };
  }
  return undefined;
}

/** What one session's results hold in protected fields. */
class Protection {
  readonly values: ProtectedValue[];
  private readonly turns: readonly Turn[];
  private readonly known: KnownValues<ProtectedValue>;
  private readonly unseen: ReturnType<typeof unseenIn>;
  /** What the user wrote of each value, and in which turn. */
  private given: Map<ProtectedValue, { known: ProtectedValue; written: string; position: number }[]> | undefined;

  constructor(turns: readonly Turn[], rules: Rule[]) {
    this.turns = turns;
    this.values = rules
      .flatMap((rule) =>
        turns.flatMap((turn, position) =>
          exhibitsIn(turn).flatMap((exhibit) =>
            exhibit.call && rule.covers(exhibit.call.name) ? [...valuesIn(exhibit, rule, position)] : [],
          ),
        ),
      )
      .sort((a, b) => a.position - b.position);
    this.known = new KnownValues(this.values);
    this.unseen = rules.length > 0 ? unseenIn(turns, rules) : undefined;
  }

  /** Where a text shows a value that a tool had returned and the user had not given. */
  shownIn({ content, turn }: Pick<OutgoingText, "content" | "turn">): KnownMatch<ProtectedValue>[] {
    if (this.values.length === 0) return [];
    const now = positionOf(turn, this.turns);
    const { plain } = heldIn(this.turns).scan(content);
    let covered = 0;
    return this.known
      .findIn(plain.text)
      .filter(
        ({ known, start, end }) => known.position <= now && !this.wasGiven(known, plain.text.slice(start, end), now),
      )
      .sort((a, b) => a.start - b.start || b.end - a.end)
      .filter(({ start, end }) => {
        const isNew = start >= covered;
        covered = Math.max(covered, end);
        return isNew;
      })
      .map(({ known, start, end }) => ({ known, type: PROTECTED, start: plain.startOf(start), end: plain.endOf(end) }));
  }

  /** Why what was shown up to this turn cannot be cleared. */
  gapBy(turn: Turn | undefined): Gap | undefined {
    return turn && this.unseen && this.unseen.position <= positionOf(turn, this.turns) ? this.unseen.gap : undefined;
  }

  private wasGiven(value: ProtectedValue, shown: string, now: number): boolean {
    this.given ??= groupBy(
      this.turns.flatMap(({ input = "" }, position) => {
        const { text } = plainOf(input);
        return this.known
          .findIn(text)
          .map(({ known, start, end }) => ({ known, written: text.slice(start, end), position }));
      }),
      ({ known }) => known,
    );
    const given = this.given.get(value)?.filter(({ position }) => position <= now) ?? [];
    const said = new Set(given.flatMap(({ written }) => piecesOf(value, written)));
    return given.length > 0 && piecesOf(value, shown).every((piece) => said.has(piece));
  }
}

/** What a user may give without the rest: a first name does not give the surname, nor a street the house number. */
function piecesOf({ type }: ProtectedValue, written: string): string[] {
  if (type === "NAME") return snakeCase(written).split("_");
  return type === "ADDRESS" ? (written.match(/\d+/g) ?? []) : [];
}

/** Compiles the option `protect`. Each session is read once. */
export function protectionOf(protect: Settings["protect"]): (turns: readonly Turn[]) => Protection {
  const rules = Object.entries(protect).map(
    ([tool, fields]): Rule => ({
      tool,
      covers: toolMatcher(tool),
      fields: fields.map((field) => ({ field, matches: fieldMatcher(field) })),
    }),
  );
  const nothing = new Protection([], []);
  return rules.length === 0 ? () => nothing : memoByObject((turns: readonly Turn[]) => new Protection(turns, rules));
}

/** The same, for a caller that only hides or replaces the values. */
export function protectedValuesOf(protect: Settings["protect"]): (turns: readonly Turn[]) => HeldValue[] {
  const protectionIn = protectionOf(protect);
  return (turns) => protectionIn(turns).values;
}
