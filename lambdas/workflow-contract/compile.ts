import type { Inspection } from "../../core/scoring/inspection.js";
import { shortHash } from "../../core/text/hash.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { Conditions } from "./conditions.js";
import { confirmed } from "./confirmed.js";
import { atLeast, atMost } from "./counts.js";
import { compileExpression, type Expression } from "./expressions/language.js";
import type { RuleOptions } from "./options.js";
import { pairDemand } from "./pairs.js";
import { alternatives, type Demand, type Rule, type Subjects } from "./rule.js";
import { stepsRule } from "./steps.js";
import { finder } from "./with.js";

export function expressionsIn(rule: RuleOptions): string[] {
  return [rule.when, rule.assert].filter((source) => source !== undefined);
}

/** The language must be loaded for the rule's expressions. */
export function compileRule(rule: RuleOptions): Rule {
  if (rule.steps) {
    const inOrder = stepsRule(rule.steps, rule.complete ?? false);
    const type = typeOf("steps", rule.steps);
    return (history, inspection) => labelled(inspection, type, rule.message, () => inOrder(history, inspection));
  }
  const tool = alternatives(rule.tool ?? []);
  const finders = Object.entries(rule.with ?? {}).map(([name, wanted]) => [name, finder(wanted)] as const);
  const [when, assertion] = [rule.when, rule.assert].map((source) =>
    source === undefined ? undefined : compileExpression(source, Object.keys(rule.with ?? {})),
  );
  const typeFor = (key: string, wish: unknown) => typeOf(key, [tool.label, rule.when ?? "", wish]);
  const whenType = typeFor("when", "");
  const demands = demandsOf(rule, tool.label, assertion).map(([key, wish, run]) => ({ type: typeFor(key, wish), run }));

  return (history, inspection) => {
    const own = history.calls.filter(tool.has);
    if (own.length === 0 && !rule.min && rule.max === undefined) return false;
    const named = Object.fromEntries(finders.map(([name, among]) => [name, among(history.calls)]));
    const conditions = new Conditions(history, named);
    const verdicts = labelled(inspection, whenType, rule.message, () =>
      own.map((placed) => !when || conditions.covers(when, placed, inspection)),
    );
    const covered = own.filter((_, at) => verdicts[at]);
    const undecided = verdicts.filter((verdict) => verdict === undefined).length;
    const subjects: Subjects = { covered, undecided, history, conditions };
    const before = inspection.findings.length;
    const applied = demands.map(({ type, run }) =>
      labelled(inspection, type, rule.message, () => run(subjects, inspection)),
    );
    if (when) addReasons(when, subjects, inspection.findings.slice(before));
    return applied.includes(true);
  };
}

/** What a rule asks of the calls that it covers: each demand with its key and what tells it from others of that key. */
function demandsOf(rule: RuleOptions, label: string, assertion?: Expression): [string, unknown, Demand][] {
  const { requires = [], followedBy = [], same = [], min, max } = rule;
  const demands: [string, unknown, Demand][] = [];
  for (const names of [requires].flat()) {
    demands.push(["requires", [names, same], pairDemand("before", alternatives(names), same)]);
  }
  for (const names of [followedBy].flat()) {
    demands.push(["followed-by", [names, same], pairDemand("after", alternatives(names), same)]);
  }
  if (min) demands.push(["min", min, atLeast(min, label)]);
  if (max !== undefined) demands.push(["max", max, atMost(max, label)]);
  if (rule.confirmed) demands.push(["confirmed", true, confirmed]);
  if (assertion || rule.with) {
    const asserted: Demand = ({ covered, conditions }, inspection) => {
      for (const placed of covered) conditions.demand(assertion, placed, inspection);
      return covered.length > 0;
    };
    demands.push([assertion ? "assert" : "with", [rule.with ?? {}, rule.assert ?? ""], asserted]);
  }
  return demands;
}

/** Names a demand by what it says, so that the name outlasts a new order of the rules, a new `message` or new spacing. */
function typeOf(key: string, wish: unknown): string {
  const hash = shortHash(canonicalJson(wish).replace(/\s|\\[nrt]/g, ""));
  // In letters, since a run of digits could be masked as someone's number.
  return `${key}-${hash.slice(0, 6).replace(/\d/g, (digit) => "ghjkmnpqrs".charAt(Number(digit)))}`;
}

/** Gives the findings that `judge` adds their type, and the rule's message before their own. */
function labelled<T>({ findings }: Inspection, type: string, message: string | undefined, judge: () => T): T {
  const before = findings.length;
  const verdict = judge();
  for (const finding of findings.slice(before)) {
    finding.type = type;
    if (message) finding.message = `${message}: ${finding.message}`;
  }
  return verdict;
}

function addReasons(when: Expression, { covered, conditions }: Subjects, findings: Inspection["findings"]): void {
  if (findings.length === 0) return;
  const byPlace = new Map(covered.map((placed) => [`${placed.turn.traceId} ${placed.call.spanId}`, placed]));
  for (const finding of findings) {
    const placed = byPlace.get(`${finding.traceId} ${finding.spanId}`);
    if (placed) finding.message += ` (${conditions.reason(when, placed)})`;
    finding.inferred ||= when.readsHistory;
  }
}
