import type { Lane, Report } from "../core/gate/report.js";
import { scoreSession } from "../core/gate/score-session.js";
import { settingsOf } from "../core/scoring/configure.js";
import type { Outcome } from "../core/scoring/outcome.js";
import { plainCopier } from "../core/scoring/plain.js";
import type { Level, Scorer } from "../core/scoring/scorer.js";
import { type Conversation, endingsMarker } from "../core/session/endings.js";
import type { Session } from "../core/session/session.js";
import { filesOf } from "./contract/contract-files.js";
import { withStrictOptions } from "./contract/custom-scorer.js";
import { contractOf, loadContract } from "./contract/load.js";
import { InputError } from "./errors.js";
import { readBaseline } from "./gate/read-baseline.js";
import { runGate } from "./gate/run-gate.js";
import type { Input } from "./input/session-reader.js";
import { collect, fileSource } from "./input/source.js";
import { renderText } from "./reports/text.js";
import { conclusionOf } from "./reports/wording.js";
import { coloursFor } from "./terminal.js";

export type { Cause, EvaluatorSummary, Report, ResultRow } from "../core/gate/report.js";
export * from "../core/index.js";
export { type Conversation, type Input, InputError };

export interface GateOptions {
  /** A contract's path, or the contract itself. The default is `spanproof.yaml`. */
  contract?: string | object;
  /** Names of evaluators or scorers. */
  only?: string[];
  /** The default, `pr`, leaves out the judge. */
  lane?: Lane;
  /** The path of an earlier JSON report. */
  baseline?: string;
}

const sourceOf = (inputs: Input | Input[]) => {
  // A list of values is one input: it may be one session's spans or messages.
  const list = Array.isArray(inputs) && inputs.some((input) => typeof input === "string") ? inputs : [inputs];
  return fileSource(list, { progress: false });
};

/**
 * What `spanproof gate --format json` prints. It throws `InputError` if the contract or a path is wrong.
 *
 * @example
 * assertPassed(await gate("traces/"));
 */
export async function gate(
  inputs: Input | Input[],
  { contract, baseline, ...options }: GateOptions = {},
): Promise<Report> {
  const loaded = typeof contract === "object" ? await contractOf(contract) : await loadContract(contract);
  const earlier = baseline === undefined ? undefined : await readBaseline(baseline);
  return (await runGate(loaded, sourceOf(inputs), { ...options, baseline: earlier })).report;
}

/** Throws unless the verdict is `pass`. The error's message is the text report, which starts with the causes. */
export function assertPassed(report: Report): void {
  if (report.verdict === "pass") return;
  const verdict = report.verdict === "fail" ? "failed" : "is incomplete";
  throw new Error(`The gate ${verdict}: ${conclusionOf(report)}\n${renderText(report, coloursFor({}))}`);
}

/** The sessions in the inputs, unmasked and as plain data. It throws `InputError` if any part cannot be read, or there are none. */
export async function readSessions(
  inputs: Input | Input[],
  { conversation }: { conversation?: Conversation } = {},
): Promise<Session[]> {
  const { sessions, reading } = await collect(sourceOf(inputs));
  const unread = [...reading.broken, ...reading.missing];
  if (unread.length > 0 || sessions.length === 0) throw new InputError(unread.join("\n") || "no sessions were read");
  const markEndings = endingsMarker(conversation);
  return structuredClone(plainCopier()(sessions.map(({ session }) => markEndings(session))));
}

/**
 * Runs a scorer as the gate and its Lambda would, and gives the outcome for each target, in order.
 *
 * @example
 * const [outcome] = await testScorer(scorer, [{ role: "user", content: "Hi" }, { role: "assistant", content: "Hi!" }]);
 */
export async function testScorer<L extends Level, Options, Settings>(
  scorer: Scorer<L, Options, Settings>,
  inputs: Input | Input[],
  {
    options,
    level = scorer.levels[0],
    conversation,
  }: { options?: object; level?: L; conversation?: Conversation } = {},
): Promise<Outcome[]> {
  const strict = withStrictOptions(scorer as Scorer);
  const settings = settingsOf(strict, options, { files: filesOf("."), level });
  await strict.verify?.(settings);
  const check = strict.create(settings);
  const outcomes: Outcome[] = [];
  for (const session of await readSessions(inputs, { conversation })) {
    for (const { outcome } of await scoreSession(check, level, session)) outcomes.push(outcome);
  }
  return outcomes;
}
