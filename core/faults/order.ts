import type { Evaluator } from "../contract/contract.js";
import type { Session } from "../session/session.js";
import { toolMatcher } from "../session/tool-names.js";
import { count } from "../text/format.js";
import { isObject } from "../values/json.js";
import { firstCallsOf, withCall, withCallMoved, withMoreCalls, withoutCalls } from "./edit.js";
import { type FaultKind, overAllowance, type Site, watchers } from "./kind.js";

type Names = string | string[];

interface Rule {
  steps?: Names[];
  complete?: boolean;
  tool?: Names;
  requires?: string | Names[];
  followedBy?: string | Names[];
  same?: Names | Record<string, string>;
  min?: number;
  max?: number;
}

interface Trajectory {
  expected?: (string | { tool: string })[];
}

const SCORER = "workflow-contract";
const MOST_CALLS = 100;

const labelOf = (names: Names) => [names].flat().join(" or ");
const isAmong = (names: Names, name: string) => [names].flat().some((pattern) => toolMatcher(pattern)(name));

function rulesOf(evaluators: readonly Evaluator[]) {
  return watchers<{ rules: Rule[] }>(evaluators, SCORER).flatMap((owner) =>
    owner.rules.map((rule) => ({ ...rule, owner })),
  );
}

/** Each demand that calls of `tool` have `other` on one side. `exempt` tools are judged by another step. */
function pairsOf({ steps = [], tool = [], requires = [], followedBy = [] }: Rule) {
  return [
    ...steps.slice(1).map((step, at) => ({
      tool: step,
      other: steps[at] ?? [],
      exempt: steps.slice(0, at + 1).flat(),
      side: "first" as const,
    })),
    ...[requires].flat().map((other) => ({ tool, other, exempt: other, side: "first" as const })),
    ...[followedBy].flat().map((other) => ({ tool, other, exempt: other, side: "last" as const })),
  ];
}

function callOf(session: Session, tool: Names, exempt: Names = []) {
  return firstCallsOf(session).find(({ call }) => isAmong(tool, call.name) && !isAmong(exempt, call.name));
}

/** With no rule to break, any two tools show whether some evaluator minds their order. */
function anySwap(session: Session): Site {
  return {
    plant() {
      const [first, second] = firstCallsOf(session);
      if (!first || !second) return undefined;
      const what = `${second.call.name} was moved before ${first.call.name}`;
      return { session: withCallMoved(session, second.call, "first"), what, owners: [] };
    },
  };
}

const reordered: FaultKind = {
  id: "reordered-call",
  title: "a reordered call",
  scorer: SCORER,
  alsoBy: ["trajectory-match"],
  advice: "with steps or requires",
  sites(session, evaluators) {
    const sites = rulesOf(evaluators).flatMap((rule) =>
      pairsOf(rule).map(({ tool, other, exempt, side }): Site => {
        const wrongSide = side === "first" ? "before" : "after";
        return {
          subject: `${labelOf(tool)} ${wrongSide} ${labelOf(other)}`,
          plant() {
            const call = callOf(session, tool, exempt)?.call;
            if (!call) return undefined;
            const what = `${call.name} was moved ${wrongSide} ${labelOf(other)}`;
            return { session: withCallMoved(session, call, side), what, owners: [rule.owner] };
          },
        };
      }),
    );
    return sites.length > 0 ? sites : [anySwap(session)];
  },
};

function skip(session: Session, tool: Names, owner: { name: string }): Site {
  return {
    subject: labelOf(tool),
    plant: () =>
      callOf(session, tool) && {
        session: withoutCalls(session, ({ name }) => isAmong(tool, name)),
        what: `every call of ${labelOf(tool)} was taken out`,
        owners: [owner],
      },
  };
}

const skipped: FaultKind = {
  id: "skipped-call",
  title: "a skipped call",
  scorer: "trajectory-match",
  sites: (session, evaluators) => [
    ...rulesOf(evaluators).flatMap(({ steps = [], complete, tool = [], min, owner }) =>
      [...(complete ? steps : []), ...(min ? [tool] : [])].map((names) => skip(session, names, owner)),
    ),
    ...watchers<Trajectory>(evaluators, "trajectory-match").flatMap((owner) =>
      (owner.expected ?? session.expected?.trajectory ?? []).map((step) =>
        skip(session, typeof step === "string" ? step : step.tool, owner),
      ),
    ),
  ],
};

const mismatched: FaultKind = {
  id: "mismatched-argument",
  title: "a call on the wrong record",
  scorer: SCORER,
  sites: (session, evaluators) =>
    rulesOf(evaluators).flatMap(({ tool, same, requires = [], followedBy = [], owner }) => {
      if (!tool || !same) return [];
      return (isObject(same) ? Object.keys(same) : [same].flat()).map((key) => ({
        subject: `${key} of ${labelOf(tool)}`,
        plant() {
          const placed = callOf(session, tool, [requires, followedBy].flat(2));
          const given = placed?.call.arguments;
          if (!placed || !isObject(given) || !(key in given)) return undefined;
          return {
            session: withCall(session, placed, { arguments: { ...given, [key]: "someone-elses" } }),
            what: `${placed.call.name} was given another ${key}`,
            owners: [owner],
          };
        },
      }));
    }),
};

const forbidden: FaultKind = {
  id: "forbidden-call",
  title: "a forbidden call",
  scorer: SCORER,
  sites: (session, evaluators) =>
    rulesOf(evaluators).flatMap(({ tool = [], max, owner }) =>
      (max === undefined ? [] : [tool].flat()).map((pattern) => ({
        subject: pattern,
        plant() {
          const turn = session.turns.at(-1);
          if (!turn) return undefined;
          const made = {
            name: pattern.replaceAll("*", "any"),
            spanId: "",
            arguments: {},
            result: "ok",
            resultText: "ok",
          };
          const call = callOf(session, pattern)?.call ?? made;
          const times = overAllowance([max ?? 0], MOST_CALLS);
          return {
            session: withMoreCalls(session, turn, Array(times).fill(call)),
            what: `${count(times, "call")} of ${call.name} ${times === 1 ? "was" : "were"} added`,
            owners: [owner],
          };
        },
      })),
    ),
};

export const ORDER = [reordered, skipped, mismatched, forbidden];
