import { expectedToolOf, type PlacedCall } from "../../core/session/call-order.js";
import type { ExpectedCall } from "../../core/session/session.js";
import { anyToolMatcher, toolMatcher } from "../../core/session/tool-names.js";

/** Whether one name can fit two patterns that both hold a `*`. */
function overlap(one: string, other: string): boolean {
  const [a, b] = [one.split("*"), other.split("*")];
  if (a.length < 2 || b.length < 2) return false;
  const [heads, tails] = [0, -1].map((at) => [a.at(at) ?? "", b.at(at) ?? ""].sort((x, y) => y.length - x.length));
  return Boolean(heads?.[0]?.startsWith(heads[1] ?? "") && tails?.[0]?.endsWith(tails[1] ?? ""));
}

/** Tells the calls and the entries of a list that `only` keeps. Without `only` that is all of them. */
export function selection(only: readonly string[] = ["*"]) {
  const isNamed = anyToolMatcher(only);
  return {
    hasCall: ({ call }: PlacedCall) => isNamed(call.name),
    hasEntry(entry: ExpectedCall): boolean {
      const tool = expectedToolOf(entry);
      return isNamed(tool) || only.some((pattern) => toolMatcher(tool)(pattern) || overlap(tool, pattern));
    },
  };
}
