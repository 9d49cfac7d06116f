import { heldIn } from "../pii/held.js";
import { mask } from "../pii/mask.js";
import { endedBefore, type PlacedCall, placeCalls, succeeded } from "../session/call-order.js";
import type { Session, Turn } from "../session/session.js";
import { withoutGatewayPrefix } from "../session/tool-names.js";
import { isObject } from "../values/json.js";
import { type Origin, retrievalTimeKey, Shape } from "./shape.js";

const MOST_TOOLS = 200;

export interface ToolFacts {
  name: string;
  calls: number;
  sessions: number;
  arguments: Shape;
  result: Shape;
  /** Calls that succeeded, and so should have a result. */
  successes: number;
  /** The field that said how recent a result was. */
  timeKey?: string;
  /** The tools that had succeeded before its first call, in every session that called it. */
  after?: Set<string>;
}

const MEASURES = {
  inputTokens: ({ tokens }: Turn) => tokens?.input,
  outputTokens: ({ tokens }: Turn) => tokens?.output,
  latency: ({ start, end }: Turn) =>
    start === undefined || end === undefined || end < start ? undefined : end - start,
};
export type ObservedMeasure = keyof typeof MEASURES;

/** What a draft is made from. Its size does not grow with the number of sessions. */
export class Observations {
  sessions = 0;
  /** Turns that did not crash. */
  turns = 0;
  calls = 0;
  /** Calls of tools that no rule is drafted for: there are too many, or the name cannot stand in a contract. */
  unlisted = 0;
  readonly usage = Object.keys(MEASURES).map((name) => ({ name: name as ObservedMeasure, turns: 0, most: 0 }));
  /** The kinds of expectation that golden cases among the sessions hold. */
  readonly expectations = new Set<string>();
  private readonly byName = new Map<string, ToolFacts | undefined>();

  add(session: Session): void {
    this.sessions++;
    if (session.expected?.trajectory) this.expectations.add("trajectory");
    for (const turn of session.turns) this.addTurn(turn);
    const { calls, gap } = placeCalls(session.turns);
    const first = new Map<ToolFacts, PlacedCall>();
    const firstSuccess = new Map<string, PlacedCall>();
    // The mask takes a word for a name only with its capital, which a key need not have.
    const isPersonal = (key: string) => heldIn(session.turns).known.findIn(key.toUpperCase()).length > 0;
    for (const placed of calls) {
      const tool = this.addCall(placed, { session: this.sessions, isPersonal });
      if (!tool) continue;
      if (!first.has(tool)) first.set(tool, placed);
      if (!firstSuccess.has(tool.name) && succeeded(placed)) firstSuccess.set(tool.name, placed);
    }
    if (gap || session.partial) return;
    for (const [tool, call] of first) {
      tool.sessions++;
      tool.after ??= new Set(firstSuccess.keys());
      for (const name of tool.after) {
        const earlier = firstSuccess.get(name);
        if (!earlier || !endedBefore(earlier, call)) tool.after.delete(name);
      }
    }
  }

  /** In a contract `trade` also names `broker___trade`, so beside that it could not have rules of its own. */
  get tools(): ToolFacts[] {
    const all = [...this.byName.values()].filter((tool) => tool !== undefined);
    const isShared = (name: string) =>
      [...this.byName.keys()].some((other) => other !== name && withoutGatewayPrefix(other) === name);
    return all.filter(({ name }) => !isShared(name));
  }

  private addTurn(turn: Turn): void {
    for (const [kind, value] of Object.entries(turn.expected ?? {})) {
      if (value !== undefined && !(Array.isArray(value) && value.length === 0)) this.expectations.add(kind);
    }
    if (turn.error !== undefined) return;
    this.turns++;
    for (const usage of this.usage) {
      const used = MEASURES[usage.name](turn);
      if (used === undefined) continue;
      usage.turns++;
      usage.most = Math.max(usage.most, used);
    }
  }

  private addCall(placed: PlacedCall, origin: Origin): ToolFacts | undefined {
    const { name, arguments: given } = placed.call;
    this.calls++;
    if (!this.byName.has(name) && this.byName.size < MOST_TOOLS) {
      const isUsable = /\p{L}/u.test(name) && !name.includes("*") && name !== "__proto__" && mask(name) === name;
      const fresh = { name, calls: 0, sessions: 0, successes: 0, arguments: new Shape(), result: new Shape() };
      this.byName.set(name, isUsable ? fresh : undefined);
    }
    const tool = this.byName.get(name);
    if (!tool) {
      this.unlisted++;
      return undefined;
    }
    tool.calls++;
    if (given !== undefined) tool.arguments.add(given, origin);
    if (!succeeded(placed)) return tool;
    tool.successes++;
    const { result } = placed.call;
    if (result !== undefined)
      tool.result.add(result, { ...origin, given: new Set(isObject(given) ? Object.values(given).flat() : []) });
    if (tool.successes === 1) tool.timeKey = retrievalTimeKey(result);
    return tool;
  }
}
