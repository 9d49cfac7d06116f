import type { Evaluator } from "../contract/contract.js";
import { retrievalTimeKey } from "../draft/shape.js";
import type { PlacedCall } from "../session/call-order.js";
import { callWith } from "../session/copy.js";
import type { Session, ToolCall, Turn } from "../session/session.js";
import { toolMatcher } from "../session/tool-names.js";
import { showDuration } from "../text/duration.js";
import { count } from "../text/format.js";
import { pathKeys, valueAt, valuesAt } from "../values/value-path.js";
import { asResult, firstCallsOf, withCall, withMoreCalls, withTurn } from "./edit.js";
import { type FaultKind, inAnswer, overAllowance, type Planted, watchers } from "./kind.js";

interface Efficiency {
  checks: string[];
  maxFailures: number;
  maxCalls?: number;
  ignore: string[];
}

type Limits = Record<string, number>;

const MOST_FAILURES = 10;
const LOOP_LENGTH = 50;
const MOST_CALLS = 1000;
const STALE_YEARS = 5;
const YEAR_MS = 365.25 * 864e5;
const OVERRUN = 100;

type CallFault = (session: Session, placed: PlacedCall, evaluators: readonly Evaluator[]) => Planted | undefined;

function perTool(plant: CallFault): FaultKind["sites"] {
  return (session, evaluators) =>
    firstCallsOf(session).map((placed) => ({
      subject: placed.call.name,
      plant: () => plant(session, placed, evaluators),
    }));
}

function efficiencyOf(evaluators: readonly Evaluator[], { name }: ToolCall) {
  return watchers<Efficiency>(evaluators, "tool-efficiency").filter(
    ({ ignore }) => !ignore.some((pattern) => toolMatcher(pattern)(name)),
  );
}

const failedCall: FaultKind = {
  id: "failed-call",
  title: "a failed call",
  scorer: "tool-efficiency",
  alsoBy: ["schema-validation", "workflow-contract", "trajectory-match"],
  advice: "with the check failures",
  sites: perTool((session, { call, turn, turnIndex }, evaluators) => {
    const owners = efficiencyOf(evaluators, call).filter(({ checks }) => checks.includes("failures"));
    const times = overAllowance(
      owners.map(({ maxFailures }) => maxFailures),
      MOST_FAILURES,
    );
    const failing = (one: ToolCall) =>
      callWith(one, { error: "503 Service Unavailable", result: undefined, resultText: undefined });
    // Every call of the tool fails, or a later one would pass for a retry.
    const toolCalls = turn.toolCalls.map((one) => (one.name === call.name ? failing(one) : one));
    // Their arguments differ, or they would be caught as a loop.
    const more = Array.from({ length: times - 1 }, (_, page) => callWith(failing(call), { arguments: { page } }));
    const down = withTurn(session, turn, { toolCalls });
    return {
      session: withMoreCalls(down, down.turns[turnIndex] ?? turn, more),
      what: `${call.name} was made to fail${times > 1 ? ` ${times} times` : ""}, and no retry worked`,
      owners,
    };
  }),
};

const loop: FaultKind = {
  id: "loop",
  title: "a loop",
  scorer: "tool-efficiency",
  alsoBy: ["workflow-contract", "trajectory-match"],
  advice: "with the check repeats",
  sites: perTool((session, { call, turn }, evaluators) => ({
    session: withMoreCalls(session, turn, Array(LOOP_LENGTH).fill(call)),
    what: `${call.name} was repeated ${LOOP_LENGTH} times with the same arguments and result`,
    owners: efficiencyOf(evaluators, call).filter(({ checks }) => checks.includes("repeats")),
  })),
};

const tooManyCalls: FaultKind = {
  id: "too-many-calls",
  title: "too many calls",
  scorer: "tool-efficiency",
  sites: perTool((session, { call, turn }, evaluators) => {
    const owners = efficiencyOf(evaluators, call).filter(({ maxCalls }) => maxCalls !== undefined);
    if (owners.length === 0) return undefined;
    const length = overAllowance(
      owners.map(({ maxCalls = 0 }) => maxCalls),
      MOST_CALLS,
    );
    const calls = Array.from({ length }, (_, page) => callWith(call, { arguments: { page } }));
    const what = `${count(length, "different call")} of ${call.name} were added`;
    return { session: withMoreCalls(session, turn, calls), what, owners };
  }),
};

const staleData: FaultKind = {
  id: "stale-data",
  title: "stale data",
  scorer: "freshness",
  sites: perTool((session, placed, evaluators) => {
    const { call, turn } = placed;
    const now = call.start ?? turn.start;
    if (now === undefined) return undefined;
    const owners = watchers<{ tools: Record<string, { path: string | string[] }> }>(evaluators, "freshness")
      .map(({ name, tools }) => ({
        name,
        paths: Object.entries(tools).flatMap(([tool, { path }]) => (toolMatcher(tool)(call.name) ? path : [])),
      }))
      .filter(({ paths }) => paths.length > 0);
    const paths = owners.length > 0 ? owners.flatMap((owner) => owner.paths) : (retrievalTimeKey(call.result) ?? []);
    const stamps = [paths].flat().flatMap((path) => valuesAt(call.result, pathKeys(path)));
    if (stamps.length === 0) return undefined;
    // The result itself may be the timestamp, so it is given a parent.
    const root = { result: structuredClone(call.result) };
    for (const { path } of stamps) {
      const keys = ["result", ...pathKeys(path)];
      const parent = Object(valueAt(root, keys.slice(0, -1)));
      Reflect.set(parent, keys.at(-1) ?? "", new Date(now - STALE_YEARS * YEAR_MS).toISOString());
    }
    const what = `the result of ${call.name} was made ${STALE_YEARS} years old`;
    return { session: withCall(session, placed, asResult(root.result)), what, owners };
  }),
};

function overBudget(
  kind: Pick<FaultKind, "id" | "title" | "advice">,
  limited: RegExp,
  blow: (turn: Turn) => { changes: Partial<Turn>; what: string } | undefined,
): FaultKind {
  return {
    ...kind,
    scorer: "budget",
    sites: (session, evaluators) => [
      inAnswer(session, (turn) => {
        const blown = blow(turn);
        const owners = watchers<{ max: Limits; mean: Limits }>(evaluators, "budget").filter(({ max, mean }) =>
          Object.keys({ ...max, ...mean }).some((name) => limited.test(name)),
        );
        return blown && { session: withTurn(session, turn, blown.changes), what: blown.what, owners };
      }),
    ],
  };
}

// The floors keep a small turn from staying within a sound limit that was set for large ones.
const blownTokens = overBudget(
  { id: "blown-tokens", title: "a blown token budget", advice: "with a limit on tokens" },
  /Tokens$/,
  ({ tokens: used }) => {
    if (!used) return undefined;
    const tokens = { input: Math.max(used.input * OVERRUN, 1e7), output: Math.max(used.output * OVERRUN, 1e6) };
    const what = `a turn was made to take ${count(tokens.input, "token")} in and ${count(tokens.output, "token")} out`;
    return { changes: { tokens }, what };
  },
);

const slowTurn = overBudget(
  { id: "slow-turn", title: "a very slow turn", advice: "with a limit on latency" },
  /^latency$/,
  ({ start, end }) => {
    if (start === undefined || end === undefined) return undefined;
    const took = Math.max((end - start) * OVERRUN, 12 * 36e5);
    return { changes: { end: start + took }, what: `a turn was made to take ${showDuration(took)}` };
  },
);

export const RUNNING = [failedCall, loop, tooManyCalls, staleData, blownTokens, slowTurn];
