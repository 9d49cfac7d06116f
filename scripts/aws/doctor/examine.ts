import { telemetrySourceOf } from "../../../core/contract/aws-names.js";
import type { Contract } from "../../../core/contract/contract.js";
import { mask } from "../../../core/pii/mask.js";
import { messageOf } from "../../../core/text/format.js";
import { AwsError } from "../call.js";
import { deployCommand } from "../deploy-command.js";
import { DeployedEvaluators } from "../deployed.js";
import { type Diagnosis, type DoctorCheck, ok, type Patient, problem, skipped } from "./check.js";
import { credentials, evaluators, onlineConfig, recentResults } from "./evaluation.js";
import { builtIn, knownBad } from "./known-bad.js";
import { content, fetchRecentSessions, logGroups, scopes, spans, transactionSearch } from "./telemetry.js";

/** In the order in which a session meets them. `needs` names checks whose problem would only be repeated. */
const CHECKS: Record<string, { check: DoctorCheck; needs?: string[]; online?: true }> = {
  credentials: { check: credentials },
  "transaction-search": { check: transactionSearch, online: true },
  "log-groups": { check: logGroups, online: true },
  spans: { check: spans, online: true },
  content: { check: content, online: true },
  scopes: { check: scopes, needs: ["content"], online: true },
  evaluators: { check: evaluators },
  "known-bad-session": { check: knownBad, needs: ["evaluators"] },
  "built-in": { check: builtIn },
  "online-config": { check: onlineConfig, online: true },
  "recent-results": { check: recentResults, online: true },
};

const NO_AGENT =
  "the contract names no agent, so nothing is scored online. Give agent.runtimeArn, or online.serviceName and online.logGroups";

/** Runs every check and yields each finding, masked, in order. */
export async function* examine(
  contract: Contract,
  stage: string | undefined,
): AsyncGenerator<Diagnosis & { name: string }> {
  const deployed = new DeployedEvaluators(contract, stage);
  let recent: ReturnType<Patient["recentSessions"]> | undefined;
  const recentSessions = () => {
    recent ??= fetchRecentSessions(contract);
    return recent;
  };
  const patient: Patient = { contract, stage, deployed, deploy: deployCommand(contract, stage), recentSessions };
  const denied = new Set<string>();
  const findings = new Map<string, Promise<Diagnosis>>();

  async function run({ check, needs = [], online }: (typeof CHECKS)[string]): Promise<Diagnosis> {
    for (const name of ["credentials", ...needs]) {
      if (check !== credentials && (await findings.get(name))?.status === "problem")
        return skipped(`mend ${name} first`);
    }
    if (online && !telemetrySourceOf(contract)) return skipped(NO_AGENT);
    try {
      return await check(patient);
    } catch (error) {
      if (error instanceof AwsError && error.fault === "denied") denied.add(error.code);
      return problem(messageOf(error));
    }
  }

  for (const [name, entry] of Object.entries(CHECKS)) findings.set(name, run(entry));
  for (const [name, pending] of findings) {
    const { status, detail } = await pending;
    yield { name, status, detail: mask(detail) };
  }
  const known = (await findings.get("credentials"))?.status === "ok";
  const unless = known ? ok("no call of these checks was denied") : skipped("mend credentials first");
  yield {
    name: "permissions",
    ...(denied.size > 0 ? problem(`grant the caller ${[...denied].sort().join(", ")}`) : unless),
  };
}
