import type { EvaluatorSpec } from "../contract/contract.js";
import { mask } from "../pii/mask.js";
import { anyToolMatcher, shorterNames, toolMatcher } from "../session/tool-names.js";
import { nearMiss } from "../text/nearest.js";

export interface UnmatchedTool {
  evaluator: string;
  name: string;
  /** A tool that was called, that the contract does not name, and that `name` is probably a slip for. */
  meant?: string;
}

/** Shorter words are one edit from too many others, as `get` is from `set`. */
const MIN_SLIP_LENGTH = 5;
const MAX_WORDS = 12;

const snakeCase = (name: string) => name.replace(/(?<=[a-z\d])(?=[A-Z])|[-. ]/g, "_").toLowerCase();

/** Each run of whole words in a name. */
function wordRunsIn(name: string): string[] {
  const words = name.split("_").filter(Boolean).slice(-MAX_WORDS);
  return words.flatMap((_, from) => words.slice(from).map((_, more) => words.slice(from, from + more + 1).join("_")));
}

/** Whether the pattern would match the name in another case, or with a slip mended in one of its fixed parts. */
function nearlyMatches(pattern: string, name: string): boolean {
  const [written, called] = [snakeCase(pattern), snakeCase(name)];
  const runs = wordRunsIn(called);
  const fixedParts = written.split(/_*\*_*/).filter((part) => part.length >= MIN_SLIP_LENGTH);
  const mended = fixedParts.map((part) => written.replace(part, () => nearMiss(part, runs) ?? part));
  return anyToolMatcher([written, ...mended])(called);
}

function meantBy(name: string, calls: readonly string[]): string | undefined {
  const candidates = [...calls.flatMap(shorterNames), ...calls];
  if (name.includes("*")) return candidates.find((candidate) => nearlyMatches(name, candidate));
  // The contract has a namespace that the call lacks, or the call has a prefix whose end cannot be told.
  const prefixed = calls.find(
    (call) => shorterNames(name).includes(call) || (call.startsWith("mcp_") && call.endsWith(`_${name}`)),
  );
  return nearMiss(name, candidates) ?? prefixed;
}

/** Why an evaluator that names a probable slip cannot be trusted. */
export function doubtAbout(name: string, meant: string): string {
  return `no tool "${name}" was called; did you mean "${mask(meant)}"?`;
}

/** The tool names of the evaluators that ran which match no call. A rule on such a name checks nothing. */
export function unmatchedTools(
  all: readonly EvaluatorSpec[],
  ran: readonly EvaluatorSpec[],
  called: ReadonlySet<string>,
): UnmatchedTool[] {
  const calls = [...called];
  // A wildcard names no tool in particular, so it cannot vouch for the spelling of another name.
  const named = all.flatMap(({ traits }) => traits.tools ?? []).filter((name) => !name.includes("*"));
  const isNamed = anyToolMatcher(named);
  const unnamed = calls.filter((call) => !isNamed(call));
  return ran.flatMap(({ name: evaluator, traits }) =>
    [...new Set(traits.tools)]
      .filter((name) => !calls.some(toolMatcher(name)))
      .map((name) => ({ evaluator, name, meant: meantBy(name, unnamed) })),
  );
}
