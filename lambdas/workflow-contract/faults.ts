import { firstCallsOf, madeUpCall, withCall, withCallMoved, withMoreCalls } from "../../core/faults/edit.js";
import { type FaultKind, overAllowance, type Site, skipping, type Watcher, withHint } from "../../core/faults/kind.js";
import type { Session } from "../../core/session/session.js";
import { anyToolMatcher } from "../../core/session/tool-names.js";
import { count } from "../../core/text/format.js";
import { isObject } from "../../core/values/json.js";
import { expressionsIn } from "./compile.js";
import { againstConditions, withoutAgreement } from "./condition-faults.js";
import type { RuleOptions, Settings } from "./options.js";

type Names = string | string[];

const MOST_CALLS = 100;

const labelOf = (names: Names) => [names].flat().join(" or ");
const isAmong = (names: Names, name: string) => anyToolMatcher([names].flat())(name);

/** The rules that cover every call of their tool. The others are broken by changing what `when` reads. */
function rulesOf(watchers: readonly Watcher<Settings>[]) {
  return watchers.flatMap((owner) => owner.rules.flatMap((rule) => (rule.when ? [] : { ...rule, owner })));
}

/** Each demand that calls of `tool` have `other` on one side. `exempt` tools are judged by another step. */
function pairsOf({ steps = [], tool = [], requires = [], followedBy = [], with: named = {} }: RuleOptions) {
  const earlier = [...[requires].flat(), ...Object.values(named).map((call) => call.tool)];
  return [
    ...steps.slice(1).map((step, at) => ({
      tool: step,
      other: steps[at] ?? [],
      exempt: steps.slice(0, at + 1).flat(),
      side: "first" as const,
    })),
    ...earlier.map((other) => ({ tool, other, exempt: other, side: "first" as const })),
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

const reordered: FaultKind<Settings> = {
  id: "reordered-call",
  title: "a reordered call",
  alsoBy: ["trajectory-match"],
  advice: "with steps or requires",
  sites(session, watchers) {
    const sites = rulesOf(watchers).flatMap((rule) =>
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

const skipped: FaultKind<Settings> = skipping((_, { rules }) =>
  rules.flatMap(({ steps = [], complete, tool = [], min }) => [...(complete ? steps : []), ...(min ? [tool] : [])]),
);

const mismatched: FaultKind<Settings> = {
  id: "mismatched-argument",
  title: "a call on the wrong record",
  sites: (session, watchers) =>
    rulesOf(watchers).flatMap(({ tool, same, requires = [], followedBy = [], owner }) => {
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

const forbidden: FaultKind<Settings> = {
  id: "forbidden-call",
  title: "a forbidden call",
  sites: (session, watchers) =>
    rulesOf(watchers).flatMap(({ tool = [], max, owner }) =>
      (max === undefined ? [] : [tool].flat()).map((pattern) => ({
        subject: pattern,
        plant() {
          const turn = session.turns.at(-1);
          if (!turn) return undefined;
          const call = callOf(session, pattern)?.call ?? madeUpCall(pattern);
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

/** A site for each rule that `subjectOf` names. */
function perRule(
  subjectOf: (rule: RuleOptions) => string | undefined,
  change: typeof againstConditions,
): FaultKind<Settings>["sites"] {
  return (session, watchers) =>
    watchers.flatMap((owner) =>
      owner.rules.flatMap((rule) => {
        const plant = () => {
          const changed = change(session, rule);
          return changed && { ...changed, owners: [owner] };
        };
        const subject = subjectOf(rule);
        return subject === undefined ? [] : { subject, plant };
      }),
    );
}

const brokenCondition: FaultKind<Settings> = {
  id: "broken-condition",
  title: "a call against its conditions",
  sites: perRule((rule) => {
    const [condition] = expressionsIn(rule).slice(-1);
    return condition && `${labelOf(rule.tool ?? [])}: ${rule.message ?? condition.replace(/\s+/g, " ")}`;
  }, againstConditions),
};

const unconfirmed: FaultKind<Settings> = {
  id: "unconfirmed-call",
  title: "a call that the user declined",
  sites: perRule(({ tool = [], confirmed }) => (confirmed ? labelOf(tool) : undefined), withoutAgreement),
};

export const FAULTS = withHint("lower the rule's max", [
  reordered,
  skipped,
  mismatched,
  forbidden,
  brokenCondition,
  unconfirmed,
]);
