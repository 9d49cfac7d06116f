import type { Contract } from "../../../core/contract/contract.js";
import type { DeployedEvaluators } from "../deployed.js";
import type { FetchedSession } from "../fetch-session.js";

/** `detail` says what was seen and, unless all is well, how to mend it. A warning leaves the exit code at 0. */
export interface Diagnosis {
  status: "ok" | "warning" | "problem" | "skipped";
  detail: string;
}

export interface Patient {
  contract: Contract;
  stage: string | undefined;
  deployed: DeployedEvaluators;
  /** The command that deploys the contract. */
  deploy: string;
  /** A sample of the agent's latest sessions, fetched once. */
  recentSessions(): Promise<FetchedSession[]>;
}

/** What it throws is a problem too. */
export type DoctorCheck = (patient: Patient) => Promise<Diagnosis>;

export const ok = (detail: string): Diagnosis => ({ status: "ok", detail });
export const warning = (detail: string): Diagnosis => ({ status: "warning", detail });
export const problem = (detail: string): Diagnosis => ({ status: "problem", detail });
export const skipped = (detail: string): Diagnosis => ({ status: "skipped", detail });
