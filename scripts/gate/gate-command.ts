import type { Contract } from "../../core/contract/contract.js";
import type { Report } from "../../core/gate/report.js";
import { contractOf, findContractFile, loadContract } from "../contract/load.js";
import { EXIT } from "../errors.js";
import type { SessionSource } from "../input/source.js";
import { reporterFor } from "../reports/index.js";
import { warn } from "../terminal.js";
import { backendFor } from "./aws-flags.js";
import type { GateFlags } from "./flags.js";
import { readBaseline } from "./read-baseline.js";
import { type GateRunOptions, planOf, runGate } from "./run-gate.js";

/** The contract of a gating command. With none, the one check that needs no options. */
export async function contractOrDefault(config: string | undefined): Promise<Contract> {
  if (findContractFile(config) !== undefined) return loadContract(config);
  warn(
    "There is no contract here, so only pii-leak runs. `spanproof init` drafts a spanproof.yaml from your sessions.",
  );
  return contractOf({ evaluators: { "pii-leak": { scorer: "pii-leak" } } });
}

export function exitCodeOf({ verdict, reading }: Pick<Report, "verdict" | "reading">): number {
  if (verdict === "fail") return EXIT.failed;
  if (reading.broken.length > 0) return EXIT.wrongInput;
  return verdict === "pass" ? EXIT.passed : EXIT.incomplete;
}

/**
 * Checks the flags at once, so that a slip costs no run of the agent. The function that it returns gates a source,
 * reports, and sets the exit code.
 */
export async function prepareGate(contract: Contract, flags: GateFlags) {
  const reporter = await reporterFor(contract, flags);
  const options: GateRunOptions = {
    lane: flags.lane,
    only: flags.only,
    baseline: flags.baseline === undefined ? undefined : await readBaseline(flags.baseline),
    backend: await backendFor(contract, flags),
    brief: !reporter.needsEveryRow,
  };
  planOf(contract, options);

  /** `amend` sees every row, and may add to the report before it is written. */
  return async (source: SessionSource, amend?: (report: Report) => Promise<void>): Promise<void> => {
    const brief = options.brief && !amend;
    const run = await runGate(contract, source, { ...options, brief }, reporter.view);
    const { report } = run;
    await amend?.(report);
    process.exitCode = exitCodeOf(report);
    await reporter.write(run);
  };
}
