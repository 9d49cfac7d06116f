import { contentGap } from "../../core/scoring/inspection.js";
import type { Finding } from "../../core/scoring/outcome.js";
import { compareBy, locate, type PlacedCall } from "../../core/session/call-order.js";
import { CannotEvaluate } from "../../core/session/gaps.js";
import { nameCall } from "../../core/text/format.js";
import { groupBy } from "../../core/values/group.js";
import { EndedCalls } from "./history.js";
import type { NamedCall } from "./options.js";
import { alternatives } from "./rule.js";
import { bindings, missingArgument, roundedGap, unreadableGap } from "./same.js";

/** Thrown when a name of `with` stands for no call, which may come to light in the middle of an expression. */
export class NoSuchCall extends Error {
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.message);
    this.finding = finding;
  }
}

/** For a session's calls, finds the one that an entry of `with` names. That throws `NoSuchCall` or `CannotEvaluate`. */
export function finder({ tool, same }: NamedCall) {
  const other = alternatives(tool);
  const { ours, theirs } = bindings("before", same);

  return (calls: readonly PlacedCall[]) => {
    let timelines: Map<string | undefined, EndedCalls> | undefined;
    const latest = (key: string | undefined, placed: PlacedCall) => {
      timelines ??= new Map(
        [...groupBy(calls.filter(other.has), (one) => theirs(one)?.key)].map(([at, some]) => [
          at,
          new EndedCalls(some),
        ]),
      );
      return timelines.get(key)?.latestBefore(placed);
    };

    return (placed: PlacedCall): PlacedCall => {
      const bound = ours(placed);
      if (!bound) throw new CannotEvaluate(contentGap("arguments", placed));
      if (bound.missing !== undefined) throw new NoSuchCall(missingArgument(bound.missing, placed, other.label));
      if (bound.rounded !== undefined) throw new CannotEvaluate(roundedGap(bound.rounded, placed));
      const found = latest(bound.key, placed);
      const unreadable = latest(undefined, placed);
      if (unreadable && (!found || compareBy("end", unreadable, found) >= 0)) {
        throw new CannotEvaluate(unreadableGap(unreadable));
      }
      if (found) return found;
      const message = `${nameCall(placed.call)} has no successful ${other.label}${bound.describe()} before it`;
      throw new NoSuchCall({ code: "missing-predecessor", message, ...locate(placed), inferred: true });
    };
  };
}
