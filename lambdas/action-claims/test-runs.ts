import { timelineOf } from "../../core/evidence/timeline.js";
import type { Range } from "../../core/text/ranges.js";
import { commandOf, editsCode, onlyLooks } from "./commands.js";
import { type Deed, deedsOf } from "./deeds.js";
import { sentenceAsserting } from "./sentence.js";
import type { ClaimVerdict, Scene } from "./verdict.js";

// "All tests pass" names no action, but it is the report of success that coding agents give most.

const TESTS_PASS =
  /\b(?:tests?|suite|pruebas|testes|everything(?<=test.{0,80})) (?:(?:all|now|still|are|is|have|ya|ahora|agora|est[aá]n|estão) ){0,3}(?:pass(?:es|ed|ing)?|green|pasa(?:n|ron|ndo)|passa(?:m|ram|ndo))\b/;
/** The agent says that some did not. */
const EXCEPTS =
  /pre-?existing|unrelated|remaining|except|flaky|still fail|(?:[1-9]\d*|one|two) (?:\w+ )?fa(?:il|ll|lh)/i;
const RUNS_TESTS = /(?<![\w./-])(?:tests?|pytest|unittest|jest|vitest|mocha|rspec|phpunit|tox|ctest)(?![\w./-])/;
const COUNTS_FAILURES =
  /\b[1-9]\d* (?:failed|failing|failures?)\b|\bfail(?:ed|ures)"?[:=] ?[1-9]|^(?:--- )?FAIL(?:ED)?\b/m;

/** The sentence that says that the tests pass. */
export function testClaimIn(text: string, lower: string): Range | undefined {
  const found = ["test", "suite", "prueba"].some((word) => lower.includes(word)) && TESTS_PASS.exec(lower);
  return found && !EXCEPTS.test(text) ? sentenceAsserting(text, found.index) : undefined;
}

function runsTests({ call, tool }: Deed): boolean {
  if (tool.isGeneral && RUNS_TESTS.test(commandOf(call) ?? "")) return true;
  return (tool.isGeneral || tool.words.length === 1) && RUNS_TESTS.test(tool.words.join(" "));
}

/** The latest run decides. Without one, the claim is false only if the agent did nothing but read and edit code. */
export function verdictOnTests({ session, turn }: Scene): ClaimVerdict {
  const deeds = deedsOf(session).upTo(timelineOf(session).indexOf(turn), []);
  const run = deeds.findLast(runsTests);
  const mayHaveRun = ({ call, tool }: Deed) =>
    tool.isGeneral ? !onlyLooks(commandOf(call) ?? "?") : !editsCode(call) || /\bpass/i.test(call.resultText ?? "");
  const since = deeds.filter(({ order }) => order > (run?.order ?? -1));
  if (!turn.toolsObserved) return { kind: "unchecked" };
  if (!run) return { kind: since.length > 0 && !since.some(mayHaveRun) ? "no-call" : "unchecked" };
  if (run.call.resultText === undefined && !run.failed) return { kind: "unchecked" };
  if (!run.failed && !COUNTS_FAILURES.test(run.call.resultText ?? "")) return { kind: "backed" };
  return since.some(mayHaveRun) ? { kind: "unchecked" } : { kind: "call-failed", deed: run };
}
