import type { Deployment } from "../core/contract/contract.js";
import { describeSampling, type OnlineConfig, onlineConfigsOf } from "../core/contract/online.js";
import type { Level } from "../core/scoring/scorer.js";
import { sum } from "../core/values/sum.js";

/** AgentCore's price in us-east-1. Lambda and the logs add about a thousandth of it. */
const DOLLARS_PER_1000_EVALUATIONS = 1.5;
const TYPICAL_TARGETS: Record<Level, number> = { SESSION: 1, TRACE: 3, TOOL_CALL: 4 };

function evaluationsPerSession({ combined, evaluators }: OnlineConfig): number {
  if (combined) return 1;
  return sum(evaluators.map(({ builtin, level }) => (builtin ? 0 : TYPICAL_TARGETS[level])));
}

/** An estimate for 1,000 sessions of traffic, such as `$1.80`. */
function costOf(configs: readonly OnlineConfig[]): string {
  const evaluations = sum(configs.map((each) => (evaluationsPerSession(each) * each.sampling) / 100));
  return `$${(evaluations * DOLLARS_PER_1000_EVALUATIONS).toFixed(2)}`;
}

/** The share of traffic that is scored and what that costs, and the same with `online.combined` if it is off. */
export function costNotice(deployment: Deployment): string {
  const configs = onlineConfigsOf(deployment);
  const together = onlineConfigsOf({ ...deployment, online: { ...deployment.online, combined: true } });
  const traffic = `1,000 sessions of traffic with ${TYPICAL_TARGETS.TRACE} turns and ${TYPICAL_TARGETS.TOOL_CALL} tool calls each`;
  const sentences = [`Online evaluation scores ${describeSampling(configs)}: about ${costOf(configs)} per ${traffic}.`];
  if (together.some(({ combined }) => !combined)) {
    sentences.push("Built-ins, and the services that scorers call, are extra.");
  }
  if (!deployment.online.combined && together.some(({ combined }) => combined)) {
    sentences.push(
      `With online.combined: true it would score ${describeSampling(together)}: about ${costOf(together)}.`,
    );
  }
  return sentences.join(" ");
}
