import type { EvaluatorSpec } from "../contract/contract.js";
import { toolMatcher, withoutGatewayPrefix } from "../session/tool-names.js";
import { nearMiss } from "../text/nearest.js";

export interface UnmatchedTool {
  evaluator: string;
  name: string;
  /** A tool that was called, that the contract does not name, and that `name` is probably a slip for. */
  meant?: string;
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
  const matchers = named.map(toolMatcher);
  const unnamed = calls.filter((call) => !matchers.some((matches) => matches(call)));
  const candidates = [...unnamed.map(withoutGatewayPrefix), ...unnamed];
  return ran.flatMap(({ name: evaluator, traits }) =>
    [...new Set(traits.tools)]
      .filter((name) => !calls.some(toolMatcher(name)))
      .map((name) => ({ evaluator, name, meant: nearMiss(name, candidates) })),
  );
}
