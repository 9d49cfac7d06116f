import { asResult, withCall, withoutCalls, withTurn } from "../../core/faults/edit.js";
import type { Planted } from "../../core/faults/kind.js";
import { newInspection } from "../../core/scoring/inspection.js";
import { type PlacedCall, placeCalls, succeeded } from "../../core/session/call-order.js";
import type { Session } from "../../core/session/session.js";
import { isObject } from "../../core/values/json.js";
import { valueAt } from "../../core/values/value-path.js";
import { compileRule, expressionsIn } from "./compile.js";
import { compileExpression } from "./expressions/language.js";
import { History } from "./history.js";
import type { RuleOptions } from "./options.js";
import { alternatives } from "./rule.js";

type Change = Omit<Planted, "owners">;

/** Only the rule can say whether a change is against its conditions. What is left to test is the gate around it. */
function breaks(rule: RuleOptions, { turns }: Session): boolean {
  const inspection = newInspection();
  compileRule(rule)(new History(turns, placeCalls(turns).calls), inspection);
  return inspection.findings.length > 0;
}

const MANY = 12;

/** Values of the same type that a condition is likely to treat otherwise. `texts` are those that it spells out. */
function othersThan(value: unknown, texts: readonly string[]): unknown[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "number") return [Math.abs(value) * 1000 + 1e6, -1 - Math.abs(value), 0];
  if (typeof value === "string") {
    const isTime = /^\d{4}-\d\d-\d\d/.test(value);
    return isTime ? ["1970", "2999"].map((year) => year + value.slice(4)) : ["something else", ...texts, ""];
  }
  const spoilt = (member: unknown) => othersThan(member, texts)[0] ?? member;
  if (Array.isArray(value)) return [value.map(spoilt), Array(MANY).fill(value).flat(), []];
  if (!isObject(value)) return [];
  return [Object.fromEntries(Object.entries(value).map(([key, member]) => [key, spoilt(member)])), {}];
}

function replaced(root: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  return Object.assign(Array.isArray(root) ? [...root] : { ...Object(root) }, {
    [key]: replaced(valueAt(root, [key]), rest, value),
  });
}

/** Gives what `keys` name its `nth` other value, in every call that they may stand for. */
function withOther(session: Session, rule: RuleOptions, keys: readonly string[], nth: number): Session {
  const [root = "", ...inner] = keys;
  const named = rule.with?.[root];
  const [part, ...path] = named ? inner : keys;
  const texts = expressionsIn(rule).flatMap((source) => [...source.matchAll(/(["'])(.*?)\1/g)].map((m) => m[2] ?? ""));
  const tool = alternatives(named?.tool ?? rule.tool ?? []);
  const change = (from: Session, placed: PlacedCall): Session => {
    const whole = { args: placed.call.arguments, result: placed.call.result, user: placed.turn.input }[part ?? ""];
    const other = othersThan(valueAt(whole, path), texts)[nth];
    const turn = from.turns[placed.turnIndex];
    if (other === undefined || !turn) return from;
    if (part === "user") return withTurn(from, turn, { input: String(other) });
    const value = replaced(whole, path, other);
    return withCall(from, { ...placed, turn }, part === "args" ? { arguments: value } : asResult(value));
  };
  return placeCalls(session.turns).calls.filter(tool.has).slice(-MANY).reduce(change, session);
}

const OTHERS_TRIED = 6;

function* changesFor(session: Session, rule: RuleOptions): Generator<Change> {
  const read = (source?: string) =>
    source === undefined
      ? []
      : compileExpression(source, Object.keys(rule.with ?? {})).readings.map(({ keys }) => keys);
  const [asserted, tested] = [read(rule.assert), read(rule.when)];
  const all = [...tested, ...asserted];
  // One value at a time, and then several, since `a || b` needs both to change.
  for (const group of [...all.map((keys) => [keys]), asserted, tested, all].filter(({ length }) => length > 0)) {
    for (let nth = 0; nth < OTHERS_TRIED; nth++) {
      const changed = group.reduce((from, keys) => withOther(from, rule, keys, nth), session);
      const what = `another value was given to ${group.map((keys) => keys.join(".")).join(" and ")}`;
      if (changed !== session) yield { session: changed, what };
    }
  }
  const tool = alternatives(rule.tool ?? []);
  const own = new Set(placeCalls(session.turns).calls.flatMap((placed) => (tool.has(placed) ? placed.call : [])));
  yield { session: withoutCalls(session, (call) => !own.has(call)), what: `every other call was taken out` };
}

/** The first change to what a rule's conditions read that puts the session in breach of it. */
export function againstConditions(session: Session, rule: RuleOptions): Change | undefined {
  if (!placeCalls(session.turns).calls.some(alternatives(rule.tool ?? []).has)) return undefined;
  for (const change of changesFor(session, rule)) if (breaks(rule, change.session)) return change;
  return undefined;
}

/** The user's agreement to a call of the rule's tool, taken back. */
export function withoutAgreement(session: Session, rule: RuleOptions): Change | undefined {
  const tool = alternatives(rule.tool ?? []);
  for (const placed of placeCalls(session.turns).calls.filter((one) => tool.has(one) && succeeded(one))) {
    const changed = withTurn(session, placed.turn, { input: "Wait, I am not sure. Please do not go ahead yet." });
    const what = `the user's yes before ${placed.call.name} became a no`;
    if (rule.when === undefined || breaks(rule, changed)) return { session: changed, what };
  }
  return undefined;
}
