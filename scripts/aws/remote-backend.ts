import pRetry from "p-retry";
import { answersEveryTarget } from "../../core/contract/builtins.js";
import type { Contract, Evaluator } from "../../core/contract/contract.js";
import type { Result } from "../../core/gate/rows.js";
import { resultOfHidden } from "../../core/gate/score-session.js";
import type { LoadedSession } from "../../core/readers/transcripts/format.js";
import { evaluate } from "../../core/scoring/evaluate.js";
import { cannotEvaluate, notApplicable, type Outcome } from "../../core/scoring/outcome.js";
import type { Target } from "../../core/scoring/scorer.js";
import { targetsOf } from "../../core/scoring/targets.js";
import { worse } from "../../lambdas/runtime/response.js";
import { type Backend, localBackend, type SessionScorer } from "../gate/backend.js";
import { warn } from "../terminal.js";
import { requireGrading, ungradable } from "./builtin-grades.js";
import { AwsError, THROTTLE_BACKOFF } from "./call.js";
import { deployCommand } from "./deploy-command.js";
import { DeployedEvaluators } from "./deployed.js";
import { type EvaluateAnswer, EvaluateApi } from "./evaluate.js";
import { evaluationTargetOf, requestOf, resultsFor, spansOf, TARGETS_PER_CALL } from "./evaluate-request.js";
import { reconciled } from "./reconcile.js";
import { outcomeOfResult } from "./remote-outcome.js";

/** A function returns no measures, and a second run to get them would call the service twice. */
export function staysLocal({ code, traits }: Evaluator): boolean {
  return code?.definition.review !== undefined && traits.usesNetwork === true;
}

const OUR_CODE = /^[A-Z_]+$/;
const THROTTLED = /Throttl|TooManyRequests|Rate exceeded/i;

/** The service may say so only in the message. A scorer has already retried the services that it calls. */
function wasThrottled(outcome?: Outcome): boolean {
  return outcome?.status === "ERROR" && !OUR_CODE.test(outcome.code) && THROTTLED.test(outcome.code + outcome.message);
}

/** Lambda's concurrency limit throttles single targets inside a 200. `ask` gives those back, and they are asked again. */
async function untilAnswered(targets: Target[], ask: (some: Target[]) => Promise<Target[]>): Promise<void> {
  const throttled = new Error("some targets were throttled");
  let pending = targets;
  const attempt = async (number: number) => {
    pending = await ask(pending);
    if (pending.length > 0 && number <= THROTTLE_BACKOFF.retries) throw throttled;
  };
  await pRetry(attempt, { ...THROTTLE_BACKOFF, shouldRetry: ({ error }) => error === throttled });
}

/**
 * Scores with the deployed evaluators. Nothing is asked of AWS until the first session is read. With `verbatim`, their
 * answers are not `reconciled` with a local run.
 */
export function remoteBackend(
  contract: Contract,
  stage: string | undefined,
  deployed = new DeployedEvaluators(contract, stage),
  { verbatim = false } = {},
): Backend {
  const api = new EvaluateApi(contract);
  const deploy = deployCommand(contract, stage);
  const running: Evaluator[] = [];
  let allDeployed: Promise<unknown> | undefined;

  function outcomeIn(
    answer: EvaluateAnswer,
    evaluator: Evaluator,
    target: Target,
    alone: boolean,
  ): Outcome | undefined {
    if (answer instanceof AwsError) return cannotEvaluate(answer.code, answer.message);
    const results = resultsFor(target, answer, { alone });
    if (results?.length === 0) {
      if (evaluator.builtin && !answersEveryTarget(evaluator.scorer)) return notApplicable("the call loaded no skill");
      return cannotEvaluate("NO_RESULT", "Evaluate returned no result for this target");
    }
    return results?.map((result) => outcomeOfResult(evaluator, target, result, deploy)).reduce(worse);
  }

  async function outcomesOf(evaluator: Evaluator, loaded: LoadedSession, targets: Target[]) {
    const outcomes = new Map<Target, Outcome>();
    if (targets.length === 0) return outcomes;
    const request = requestOf(loaded, evaluator);
    // No call is paid for in a run that is bound to stop.
    allDeployed ??= Promise.all(running.map((each) => deployed.idOf(each)));
    await allDeployed;
    const evaluatorId = await deployed.idOf(evaluator);
    const ask = async (some: Target[]): Promise<Target[]> => {
      const input = { ...request, evaluatorId, evaluationTarget: evaluationTargetOf(some) };
      const unclear: Target[] = [];
      await api.call(loaded.session.id, input, (answer) => {
        for (const target of some) {
          const outcome = outcomeIn(answer, evaluator, target, some.length === 1);
          if (outcome) outcomes.set(target, outcome);
          else unclear.push(target);
        }
      });
      await Promise.all(unclear.map((target) => ask([target])));
      return some.filter((target) => wasThrottled(outcomes.get(target)));
    };
    const calls = Array.from({ length: Math.ceil(targets.length / TARGETS_PER_CALL) }, (_, index) =>
      untilAnswered(targets.slice(index * TARGETS_PER_CALL, (index + 1) * TARGETS_PER_CALL), ask),
    );
    await Promise.all(calls);
    return outcomes;
  }

  async function scorerFor(evaluator: Evaluator): Promise<SessionScorer> {
    const { name, level, builtin, code } = evaluator;
    requireGrading(evaluator);
    const local = code && (await localBackend.scorerFor(evaluator));
    if (local && staysLocal(evaluator)) {
      warn(
        `${name} runs here and not through Evaluate: its limits on the whole run need figures that no Lambda returns.`,
      );
      return local;
    }
    running.push(evaluator);

    return async (loaded) => {
      // A function cannot be told that spans are missing, so it would pass on what is left.
      if (local && loaded.session.partial) return local(loaded);
      if (!loaded.session.partial) spansOf(loaded);
      const all = targetsOf(loaded.session, level);
      const settled = (target: Target) => (builtin ? ungradable(evaluator, target) : undefined);
      const asked = all.flatMap((target) => ("gap" in target || settled(target) ? [] : [target]));
      const outcomes = await outcomesOf(evaluator, loaded, asked);
      const detailed = verbatim || evaluator.traits.usesNetwork ? undefined : await local?.(loaded);

      const results = all.map(async (target, index): Promise<Result> => {
        if ("gap" in target) return resultOfHidden(target);
        const outcome = (outcomes.get(target) ?? settled(target)) as Outcome;
        return {
          traceId: target.level === "SESSION" ? undefined : target.turn.traceId,
          spanId: target.level === "TOOL_CALL" ? target.call.spanId : undefined,
          // The engine masks it, as it does a local outcome.
          outcome: await evaluate(() => reconciled(outcome, detailed?.[index]?.outcome), target),
        };
      });
      return Promise.all(results);
    };
  }

  return { leavesOut: () => undefined, waits: () => true, scorerFor };
}
