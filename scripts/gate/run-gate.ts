import type { Contract } from "../../core/contract/contract.js";
import type { Baseline } from "../../core/gate/baseline-schema.js";
import { hideProtected, RunLeaks, withoutValues } from "../../core/gate/leaks.js";
import { Ledger, type Plan } from "../../core/gate/ledger.js";
import { LANES, type Lane, type Report } from "../../core/gate/report.js";
import type { Result } from "../../core/gate/rows.js";
import type { Finder } from "../../core/pii/mask.js";
import type { PiiValue } from "../../core/pii/types.js";
import type { Session } from "../../core/session/session.js";
import { REMEDIES } from "../../lambdas/catalogue.js";
import { didYouMean } from "../contract/problems.js";
import { InputError } from "../errors.js";
import { attemptUntilWhole, type SessionSource, type Sessions, withEndings } from "../input/source.js";
import { type Backend, localBackend, type SessionScorer } from "./backend.js";

export interface GateRunOptions extends Pick<Plan, "brief"> {
  /** `pr` (the default) leaves out evaluators that use a model; `release` also enforces calibration. */
  lane?: Lane;
  /** Names of evaluators or scorers. The others are left out of the report. */
  only?: readonly string[];
  baseline?: Baseline;
  backend?: Backend;
  notices?: string[];
}

export interface GateRun<View> {
  report: Report;
  /** What `view` gave, for each session of which it kept something. */
  views: View[];
  /** Finds the values that the run leaked, which the report no longer holds and a view still may. */
  findLeaked?: Finder;
}

const SESSIONS_IN_FLIGHT = 8;

export function planOf(contract: Contract, options: GateRunOptions): Plan {
  const { lane = "pr", only, backend = localBackend, baseline, brief } = options;
  if (!LANES.includes(lane)) throw new InputError(`the lane "${lane}" is not one of ${LANES.join(", ")}`);
  const names = contract.evaluators.map(({ name }) => name);
  for (const name of only ?? []) {
    if (contract.evaluators.some((evaluator) => evaluator.name === name || evaluator.scorer === name)) continue;
    throw new InputError(`--only: no evaluator is named "${name}"${didYouMean(name, names)}`);
  }
  const chosen = contract.evaluators.filter(
    ({ name, scorer }) => !only || only.includes(name) || only.includes(scorer),
  );
  const evaluators = chosen.map((evaluator) => {
    const outOfLane = lane === "pr" && evaluator.traits.usesModel;
    return {
      evaluator,
      leftOut: outOfLane ? "it uses a model, so it runs with --lane nightly" : backend.leavesOut(evaluator),
    };
  });
  return { contract, lane, evaluators, remedies: REMEDIES, baseline, brief };
}

/** Keeps what a report needs of a session beyond its results. `leaked` holds the values that its findings point at. */
export type Viewer<View> = (session: Session, results: Result[], leaked: PiiValue[]) => View | undefined;

async function scoreAll<View>(sessions: Sessions, plan: Plan, backend: Backend, view?: Viewer<View>) {
  const ledger = new Ledger(plan);
  const scorers: SessionScorer[] = [];
  for (const evaluator of ledger.running) {
    scorers.push(await backend.scorerFor(evaluator, { isShown: (outcome) => ledger.keeps(evaluator.name, outcome) }));
  }
  const waits = waitsOnService(plan, backend);
  const leaks = new RunLeaks();
  const views: View[] = [];
  const inFlight: { session: Session; scoring: Promise<Result[][]> }[] = [];
  // Results are entered in the order of the input, whichever finishes first.
  const settleDownTo = async (limit: number) => {
    for (const { session, scoring } of inFlight.splice(0, inFlight.length - limit)) {
      const byEvaluator = await scoring;
      ledger.add(session, byEvaluator);
      const results = ([] as Result[]).concat(...byEvaluator);
      const leaked = leaks.add(session, results);
      const kept = view?.(session, results, leaked);
      if (kept !== undefined) views.push(kept);
    }
  };
  for await (const loaded of withEndings(sessions, plan.contract.conversation)) {
    hideProtected(loaded.session, plan.contract.evaluators);
    const scoring = Promise.all(scorers.map((score) => score(loaded)));
    // A rejection is thrown when its turn comes; until then it must not count as unhandled.
    if (waits) scoring.catch(() => {});
    inFlight.push({ session: loaded.session, scoring });
    await settleDownTo(waits ? SESSIONS_IN_FLIGHT - 1 : 0);
  }
  await settleDownTo(0);
  return { ledger, views, findLeaked: leaks.finder() };
}

function waitsOnService({ evaluators }: Plan, backend: Backend): boolean {
  return evaluators.some(({ evaluator, leftOut }) => !leftOut && backend.waits(evaluator));
}

/** Scores every session of a source and decides. The command and the library both get their report here, masked. */
export async function runGate<View = never>(
  contract: Contract,
  source: SessionSource,
  options: GateRunOptions = {},
  view?: Viewer<View>,
): Promise<GateRun<View>> {
  const { backend = localBackend, notices } = options;
  const plan = planOf(contract, options);
  const breaches =
    plan.lane === "release" ? await (await import("../calibration/enforce.js")).calibrationBreaches(contract) : [];
  const pass = await source({ once: waitsOnService(plan, backend) });
  const { result, reading } = await attemptUntilWhole(pass, (sessions) => scoreAll(sessions, plan, backend, view));
  const { ledger, views, findLeaked } = result;
  const report = ledger.report(reading, { breaches, notices });
  return { report: findLeaked ? withoutValues(report, findLeaked) : report, views, findLeaked };
}
