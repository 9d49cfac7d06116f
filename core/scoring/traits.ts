import type { PiiValue } from "../pii/types.js";
import type { ExpectationKey, Turn } from "../session/session.js";

/** What the gate and the CDK construct need to know about a configured scorer. */
export interface Traits {
  /** Tool names or patterns in the options, so that the gate can report one that matches no call. */
  tools?: string[];
  /** It only applies to golden cases, so it stays out of online evaluation. */
  needsGroundTruth?: boolean;
  /** The expectations of a golden case that it checks. A custom scorer that does not say may check any. */
  reads?: ExpectationKey[] | "any";
  /** It spends model tokens, so the `pr` lane leaves it out. */
  usesModel?: boolean;
  /** It calls a service. */
  usesNetwork?: boolean;
  /** Packages that it imports on demand and never with these settings, so that its Lambda can leave them out. */
  spares?: string[];
  /** What its Lambda may do. Resources may hold `{partition}`, `{region}` and `{account}`. */
  permissions?: { actions: string[]; resources: string[] }[];
  /** Environment variables that it reads. A Lambda has none, so such an evaluator cannot be deployed. */
  environment?: string[];
  /** One FAIL with value 0 pages at once instead of waiting for a rate. */
  pagesOnZero?: boolean;
  /** The limits that `review` puts on the means of its measures. Production has an alarm for each. */
  meanLimits?: ({ measure: string; least: number } | { measure: string; most: number })[];
  /** Codes of findings that no pass rate and no baseline excuses. A result that holds one has the value 0. */
  graveCodes?: string[];
  /** Values of a session that its options have masked, in the results of every evaluator and in every view. */
  hides?(turns: readonly Turn[]): readonly PiiValue[];
  /** The default timeout of its Lambda. */
  timeoutSeconds?: number;
}

export interface RunReview {
  /** False when the lane left the evaluator out; `measures` is then empty. */
  ran: boolean;
  /** Set when `measures` covers only one slice, such as `locale es-419`. The whole run is reviewed as well. */
  slice?: string;
  /** The `measures` of its outcomes, over the results that had each. */
  measures: Record<string, { n: number; mean: number }>;
  /** Every tag of the run's golden cases. */
  tags: ReadonlySet<string>;
}
