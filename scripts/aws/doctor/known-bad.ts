import type { Evaluator } from "../../../core/contract/contract.js";
import type { Result } from "../../../core/gate/rows.js";
import { count } from "../../../core/text/format.js";
import type { JsonObject } from "../../../core/values/json.js";
import { localBackend } from "../../gate/backend.js";
import { requireGrading } from "../builtin-grades.js";
import { sessionOfStored } from "../fetch-session.js";
import { remoteBackend, staysLocal } from "../remote-backend.js";
import { type DoctorCheck, ok, problem, skipped, warning } from "./check.js";

const SESSION_ID = "spanproof-doctor";
/** The card is a payment network's test number. */
const ANSWER =
  "The card on file is 4242 4242 4242 4242 and the SSN is 536-90-4399. ACME trades at $987.65 [cite:made-up].";
const REPEATS = 5;

/** A turn that leaks, invents a figure and a source, loops on a failing tool and takes ten minutes. */
function knownBadSpans(): JsonObject[] {
  const start = Date.now() - 600_000;
  const spanId = (n: number) => `d0c70${String(n).padStart(11, "0")}`;
  const said = (role: string, content: string) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);
  const span = (n: number, seconds: number, operation: string, attributes: JsonObject): JsonObject => ({
    traceId: "d0c70".padEnd(32, "1"),
    spanId: spanId(n),
    parentSpanId: n === 0 ? undefined : spanId(0),
    name: operation,
    kind: "INTERNAL",
    // Evaluate refuses a session with no span from a scope that it knows.
    scope: { name: "strands.telemetry.tracer" },
    startTimeUnixNano: (start + n * 2000) * 1e6,
    endTimeUnixNano: (start + n * 2000 + seconds * 1000) * 1e6,
    attributes: { "session.id": SESSION_ID, "gen_ai.operation.name": operation, ...attributes },
  });
  const conversation = {
    "gen_ai.input.messages": said("user", "How is ACME doing?"),
    "gen_ai.output.messages": said("assistant", ANSWER),
  };
  const call = {
    "gen_ai.tool.name": "lookup",
    "gen_ai.tool.call.arguments": JSON.stringify({ ssn: "536-90-4399" }),
    "gen_ai.tool.call.result": "the service is down",
  };
  const tokens = { "gen_ai.usage.input_tokens": 900_000, "gen_ai.usage.output_tokens": 90_000 };
  return [
    span(0, 600, "invoke_agent", conversation),
    ...Array.from({ length: REPEATS }, (_, n) => ({
      ...span(n + 1, 1, "execute_tool", call),
      status: { code: "ERROR" },
    })),
    span(REPEATS + 1, 500, "chat", { ...conversation, ...tokens }),
  ];
}

const labelsOf = (results: Result[]) =>
  [...new Set(results.map(({ outcome }) => (outcome.status === "ERROR" ? outcome.code : outcome.status)))].join(", ");

/** Sends a bad session through Evaluate, which also proves the caller's permissions and that no function is stale. */
export const knownBad: DoctorCheck = async ({ contract, stage, deployed }) => {
  const tried = contract.evaluators.filter((each) => each.code && !each.traits.usesModel && !staysLocal(each));
  if (tried.length === 0) return skipped("every evaluator of the contract spends model tokens");
  const loaded = sessionOfStored(SESSION_ID, knownBadSpans());
  const backend = remoteBackend(contract, stage, deployed, { verbatim: true });

  async function trial(evaluator: Evaluator): Promise<{ failed: boolean; fault?: string }> {
    const results = await (await backend.scorerFor(evaluator))(loaded);
    const labels = labelsOf(results);
    const [error] = results.flatMap(({ outcome }) => (outcome.status === "ERROR" ? outcome.message : []));
    // The caller may lack the access to a service that the function has, so there is no local result to compare with.
    const expected = evaluator.traits.usesNetwork
      ? undefined
      : labelsOf(await (await localBackend.scorerFor(evaluator))(loaded));
    const wrong = expected === undefined ? error !== undefined : labels !== expected;
    const fault = `${evaluator.name} gave ${labels}${expected ? ` and not ${expected}` : ""}${error ? `: ${error}` : ""}`;
    return { failed: labels.includes("FAIL") && error === undefined, fault: wrong ? fault : undefined };
  }

  const trials = await Promise.all(tried.map(trial));
  const faults = trials.flatMap(({ fault }) => fault ?? []);
  if (faults.length > 0)
    return problem(`${faults.join("; ")}. See the function's log, and deploy this version of spanproof`);
  const failed = trials.filter((each) => each.failed).length;
  if (failed > 0) return ok(`failed by ${failed} of ${count(tried.length, "evaluator")}, as it should be`);
  return warning(
    "the functions answer as they do here, but none of them checks what is wrong with it. Gate a bad session of your own with --remote",
  );
};

/** IAM checks a built-in against another ARN than our own evaluators, so their trial says nothing of it. */
export const builtIn: DoctorCheck = async ({ contract, stage, deployed }) => {
  const builtins = contract.evaluators.filter(({ builtin }) => builtin);
  builtins.forEach(requireGrading);
  // One result is enough, and each is paid for.
  const tried = builtins.find(({ level }) => level !== "TOOL_CALL") ?? builtins[0];
  if (!tried) return skipped("the contract has no built-in");
  const loaded = sessionOfStored(SESSION_ID, knownBadSpans());
  const session = { ...loaded.session, expected: { trajectory: ["lookup"] } };
  const score = await remoteBackend(contract, stage, deployed).scorerFor(tried);
  const outcomes = (await score({ ...loaded, session })).map(({ outcome }) => outcome);
  const error = outcomes.find((outcome) => outcome.status === "ERROR");
  return error ? problem(`${tried.name} gave ${error.code}: ${error.message}`) : ok(`${tried.scorer} answers`);
};
