import type { Level, Scorer } from "../scoring/scorer.js";
import type { Traits } from "../scoring/traits.js";
import type { EvaluatorEntry, Gate } from "./evaluator.js";
import type { Grading } from "./grading.js";
import type { AlarmSettings } from "./production.js";
import type { ContractFile } from "./schema.js";

/** An evaluator with every default settled. It is plain JSON. */
export interface EvaluatorSpec extends Pick<EvaluatorEntry, "online"> {
  name: string;
  /** The scorer's id, or the built-in's. */
  scorer: string;
  /** True when AgentCore scores it, so it has no function. */
  builtin: boolean;
  /** A built-in's, unless its direction is unknown. Such a contract still gates offline, where no built-in runs. */
  grading?: Grading;
  level: Level;
  gate: Gate;
  alarm: AlarmSettings;
  timeoutSeconds: number;
  traits: Traits;
  /** Changes whenever its results could: with its settings, the files they name or a custom scorer's code. */
  optionsHash: string;
}

export interface Evaluator extends EvaluatorSpec {
  /** Absent for a built-in. `file` is set for a custom scorer. */
  code?: { definition: Scorer; settings: unknown; file?: string };
}

export interface Contract extends Omit<ContractFile, "evaluators"> {
  /** Absent when the contract did not come from a file. */
  file?: string;
  /** Paths in the contract are relative to this. */
  folder: string;
  evaluators: Evaluator[];
  /** Covers what decides a verdict, and not comments, alarms or the agent. */
  hash: string;
}

/** What `spanproof bundle` writes to `deployment.json`, and all that the CDK construct knows of a contract. */
export interface Deployment extends Omit<ContractFile, "evaluators"> {
  stage?: string;
  /** `entry` is the bundle's path inside the folder; a built-in has none, and its `awsName` is its id. */
  evaluators: (EvaluatorSpec & { awsName: string; entry?: string })[];
  /** The bundle of `online.combined`, if that runs any evaluator. */
  combined?: { awsName: string; entry: string };
}
