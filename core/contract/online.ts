import { count } from "../text/format.js";
import { awsNameOf, onlineConfigNameOf, type Registered, SPANS_LOG_GROUP } from "./aws-names.js";
import type { EvaluatorSpec } from "./contract.js";
import type { ContractFile } from "./schema.js";

/** Which evaluators score live traffic, in which online config and on what share of it. */

const EVALUATORS_PER_CONFIG = 25;
const LOG_GROUPS_PER_CONFIG = 10;

/**
 * The one evaluator that runs the others under `online.combined`. No contract can take its name, and nothing here
 * follows the contract, so it is never replaced while AgentCore holds it locked.
 */
export const COMBINED: Registered = {
  name: "_combined",
  scorer: "combined",
  builtin: false,
  level: "SESSION",
  timeoutSeconds: 300,
};

export interface OnlineConfig<E extends EvaluatorSpec = EvaluatorSpec> {
  name: string;
  /** Those whose results it gives. */
  evaluators: E[];
  /** The percentage of sessions that it scores. */
  sampling: number;
  /** Whether it holds `COMBINED` in their place. */
  combined: boolean;
}

type Planned<E> = Pick<ContractFile, "name" | "online"> & { evaluators: E[] };

/** Production traffic has no ground truth. */
export function isOnline({ online, traits }: EvaluatorSpec): boolean {
  return online && !traits.needsGroundTruth;
}

function callsNoService({ builtin, traits }: EvaluatorSpec): boolean {
  return !builtin && !traits.usesNetwork && !traits.usesModel && !traits.permissions?.length;
}

/** The evaluators that `COMBINED` runs. */
export function combinedIn<E extends EvaluatorSpec>({ online, evaluators }: Planned<E>): E[] {
  return online.combined ? evaluators.filter((each) => isOnline(each) && callsNoService(each)) : [];
}

/**
 * The online configs of a deployment that has a telemetry source. The combined one comes first, so that switching it on
 * updates the first config in place, and at no moment do two configs score for one evaluator.
 */
export function onlineConfigsOf<E extends EvaluatorSpec>(contract: Planned<E>, stage?: string): OnlineConfig<E>[] {
  const { name, online } = contract;
  const together = combinedIn(contract);
  const rest = contract.evaluators.filter((each) => isOnline(each) && !together.includes(each));
  // Two entries may name one built-in, which is then scored once.
  const apart = [...new Map(rest.map((each) => [awsNameOf(name, stage, each), each])).values()];

  const configs: Omit<OnlineConfig<E>, "name">[] = [];
  if (together.length > 0) {
    const sampling = typeof online.combined === "number" ? online.combined : 100;
    configs.push({ evaluators: together, sampling, combined: true });
  }
  for (let from = 0; from < apart.length; from += EVALUATORS_PER_CONFIG) {
    const evaluators = apart.slice(from, from + EVALUATORS_PER_CONFIG);
    configs.push({ evaluators, sampling: online.sampling, combined: false });
  }
  return configs.map((config, index) => ({ name: onlineConfigNameOf(name, stage, index + 1), ...config }));
}

/** Completes "It scores …". */
export function describeSampling(configs: readonly OnlineConfig[]): string {
  const shares = configs.map(({ sampling, evaluators, combined }) => {
    return `${sampling}% of sessions with ${count(evaluators.length, combined ? "combined evaluator" : "evaluator")}`;
  });
  return shares.join(", and ");
}

/** The groups that a config names. Under split telemetry, one that names only the agent's own scores nothing. */
export function logGroupsToScore({ online }: Pick<ContractFile, "online">, ofAgent: readonly string[]): string[] {
  if (online.logGroups || ofAgent.length >= LOG_GROUPS_PER_CONFIG) return [...ofAgent];
  return [...new Set([...ofAgent, SPANS_LOG_GROUP])];
}
