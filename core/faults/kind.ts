import type { Level } from "../scoring/scorer.js";
import type { PlacedCall } from "../session/call-order.js";
import type { Session, ToolCall, Turn } from "../session/session.js";
import { anyToolMatcher } from "../session/tool-names.js";
import { firstCallsOf, withoutCalls } from "./edit.js";

/** A copy of a session with one fault in it. */
export interface Planted {
  session: Session;
  /** What was changed, in words. */
  what: string;
  /**
   * The evaluators that should catch it. They are told by what their options say that they watch, never by their
   * thresholds, their gate or their verdict, since those are what is being tested.
   */
  owners: readonly { name: string }[];
  /** Set when the contract has the right scorer and the scorer makes no promise here. */
  knownLimit?: string;
}

/** A place where a fault may fit. Finding it reads no content; `plant` does, and gives nothing if it does not fit. */
export interface Site {
  /** The tool or the rule. Each subject has its own sample, so that a rare tool is not crowded out. */
  subject?: string;
  plant(): Planted | undefined;
}

/** A kind of fault that `selftest` plants. The scorer that is made for it lists it in its `faults`. */
export interface FaultKind<Settings = unknown> {
  /** Kebab-case. Kinds that share an id are reported as one. */
  id: string;
  title: string;
  /**
   * Other built-in scorers that can catch it for what it is. The rest get no credit: citation-coverage fails a planted
   * SSN only because its sentence has no citation.
   */
  alsoBy?: readonly string[];
  /** What to add to a contract that does not cover it, beyond the scorer's name. */
  advice?: string;
  /** Which option to look at when the scorer finds nothing wrong with this fault. */
  hint?: string;
  /** It takes evidence away, so an error is the right result. */
  hidesEvidence?: boolean;
  /** `watchers` are the contract's evaluators of this scorer. There may be none. */
  sites(session: Session, watchers: readonly Watcher<Settings>[]): Site[];
}

/** An evaluator, as its settings with its name and level. `settings` has them untouched, should one be called `name`. */
export type Watcher<Settings> = Settings & { name: string; level: Level; settings: Settings };

/** Gives kinds of fault one `hint`. */
export function withHint<Settings>(hint: string, kinds: FaultKind<Settings>[]): FaultKind<Settings>[] {
  return kinds.map((kind) => ({ hint, ...kind }));
}

/** A site in the last turn that has an answer and that the fault fits. */
export function inAnswer(
  session: Session,
  plant: (turn: Turn, answer: string) => Planted | undefined,
  subject?: string,
): Site {
  return {
    subject,
    plant() {
      for (const turn of session.turns.toReversed()) {
        const planted = turn.output ? plant(turn, turn.output) : undefined;
        if (planted) return planted;
      }
      return undefined;
    },
  };
}

/** One more than the strictest owner allows. An allowance is a choice up to `ceiling`; beyond that it is no limit. */
export function overAllowance(allowances: readonly number[], ceiling: number): number {
  return allowances.length === 0 ? 1 : Math.min(Math.min(...allowances) + 1, ceiling);
}

/** A site for each tool, at its first successful call. */
export function perTool<Settings>(
  plant: (session: Session, placed: PlacedCall, watchers: readonly Watcher<Settings>[]) => Planted | undefined,
): FaultKind<Settings>["sites"] {
  return (session, watchers) =>
    firstCallsOf(session).map((placed) => ({
      subject: placed.call.name,
      plant: () => plant(session, placed, watchers),
    }));
}

/** Takes out the calls of each tool that an evaluator demands. A nested list holds alternatives. */
export function skipping<Settings>(
  demanded: (session: Session, settings: Settings) => (string | string[])[],
): FaultKind<Settings> {
  const siteOf = (session: Session, tools: string[], owner: Watcher<Settings>): Site => {
    const subject = tools.join(" or ");
    const isDemanded = ({ name }: ToolCall) => anyToolMatcher(tools)(name);
    const plant = () => {
      if (!firstCallsOf(session).some(({ call }) => isDemanded(call))) return undefined;
      return {
        session: withoutCalls(session, isDemanded),
        what: `every call of ${subject} was taken out`,
        owners: [owner],
      };
    };
    return { subject, plant };
  };
  return {
    id: "skipped-call",
    title: "a skipped call",
    sites: (session, watchers) =>
      watchers.flatMap((owner) => demanded(session, owner).map((tools) => siteOf(session, [tools].flat(), owner))),
  };
}
