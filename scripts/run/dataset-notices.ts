import type { Contract } from "../../core/contract/contract.js";
import { count } from "../../core/text/format.js";
import type { GoldenCase, GoldenTurn } from "./golden-case.js";

const inAnyTurn = (sets: (expected: NonNullable<GoldenTurn["expected"]>) => unknown) => (golden: GoldenCase) =>
  golden.turns.some(({ expected }) => expected && sets(expected));

/** Each expectation, and the scorers and built-in evaluators that read it. */
const READERS: [key: string, sets: (golden: GoldenCase) => unknown, readers: string[]][] = [
  ["must_refuse", inAnyTurn(({ mustRefuse }) => mustRefuse), ["refusal-match"]],
  ["must_escalate", inAnyTurn(({ mustEscalate }) => mustEscalate), ["escalation-match"]],
  [
    "must_cite_one_of",
    inAnyTurn(({ mustCiteOneOf }) => mustCiteOneOf?.length),
    ["citation-coverage", "retrieval-recall"],
  ],
  ["expected_response", inAnyTurn(({ response }) => response), ["response-match", "judge", "Builtin.Correctness"]],
  ["expected_trajectory", ({ expected }) => expected?.trajectory, ["trajectory-match", "Builtin.Trajectory"]],
  ["assertions", ({ expected }) => expected?.assertions?.length, ["Builtin.GoalSuccessRate"]],
];

/** What the cases hold that will have no effect. */
export function datasetNotices(cases: readonly GoldenCase[], { evaluators }: Contract): string[] {
  // A custom or remote scorer may read anything.
  const opaque = evaluators.some(({ scorer, code }) => code?.file !== undefined || scorer === "remote");
  const notices = READERS.flatMap(([key, sets, readers]) => {
    if (opaque || evaluators.some(({ scorer }) => readers.some((reader) => scorer.startsWith(reader)))) return [];
    const setting = cases.filter(sets).length;
    return setting > 0
      ? `no evaluator checks ${key}, which is set in ${count(setting, "case")}; add ${readers[0]}`
      : [];
  });
  const scripted = cases.filter(({ scriptedReplies }) => scriptedReplies > 0).length;
  if (scripted > 0) {
    notices.push(`assistant turns in ${count(scripted, "case")} were left out, as the agent gives its own replies`);
  }
  return notices;
}
