import { endedBefore, type PlacedCall } from "../../core/session/call-order.js";
import { CannotEvaluate } from "../../core/session/gaps.js";
import { countWhile } from "../../core/values/sorted.js";
import type { ExpectedStep } from "./steps.js";

/**
 * Gives as many steps as possible a call of their own, by augmenting paths (Kuhn's algorithm). Taking the first call
 * that fits would let `get_*` use up the only call that `get_quote` can have.
 */
export function pairInAnyOrder(steps: readonly ExpectedStep[]): {
  missing: ExpectedStep[];
  owners: Map<number, ExpectedStep>;
} {
  const owners = new Map<number, ExpectedStep>();
  const firstFree = new Map<ExpectedStep, number>();
  const claim = (step: ExpectedStep, visited: Set<ExpectedStep>): boolean => {
    visited.add(step);
    let at = firstFree.get(step) ?? 0;
    while (owners.has(step.candidates[at] ?? -1)) at++;
    firstFree.set(step, at);
    const index =
      step.candidates[at] ??
      step.candidates.find((taken) => {
        const owner = owners.get(taken);
        return owner && !visited.has(owner) && claim(owner, visited);
      });
    if (index !== undefined) owners.set(index, step);
    return index !== undefined;
  };
  return { missing: steps.filter((step) => !claim(step, new Set())), owners };
}

/** For each call, the index of the first call that began after it ended. Those between ran in parallel with it. */
export function successorsOf(calls: readonly PlacedCall[]): number[] {
  return calls.map((placed, index) => countWhile(calls, (later) => !endedBefore(placed, later), index + 1));
}

/** Only overlapping patterns among many parallel calls make the search branch, and then it can be exponential. */
const MAX_DEAD_ENDS = 100_000;

/**
 * A call for each step such that none had ended before the call of an earlier step began. If there is no such choice,
 * the longest run of steps for which there is.
 */
export function pairInOrder(steps: readonly ExpectedStep[], successors: readonly number[]): number[] {
  const fits = successors.map(() => "");
  for (const [kind, step] of [...new Set(steps)].entries())
    for (const index of step.candidates) fits[index] += `${kind},`;
  const chosen: number[] = [];
  const used = new Set<number>();

  function choicesFor({ candidates }: ExpectedStep, latest: number): number[] {
    const choices: number[] = [];
    const soonestEnd = new Map<string | undefined, number>();
    let horizon = Infinity;
    for (const index of candidates) {
      // A call that began after a possible choice had ended is never the better one.
      if (index >= horizon) break;
      const successor = successors[index] ?? 0;
      if (successor <= latest || used.has(index)) continue;
      // Nor is one that fits the same steps as a possible choice, began later and ended no sooner.
      if (successor >= (soonestEnd.get(fits[index]) ?? Infinity)) continue;
      soonestEnd.set(fits[index], successor);
      horizon = Math.min(horizon, successor);
      choices.push(index);
    }
    return choices.reverse();
  }

  const frames: { latest: number; choices: number[] }[] = [];
  let longest: number[] = [];
  let latest = -1;
  for (let deadEnds = 0; deadEnds < MAX_DEAD_ENDS; ) {
    const step = steps[chosen.length];
    if (!step) return chosen;
    const frame = frames[chosen.length] ?? { latest, choices: choicesFor(step, latest) };
    frames[chosen.length] = frame;
    const index = frame.choices.pop();
    if (index !== undefined) {
      chosen.push(index);
      used.add(index);
      latest = Math.max(frame.latest, index);
      continue;
    }
    if (chosen.length > longest.length) longest = [...chosen];
    const undone = chosen.pop();
    if (undone === undefined) return longest;
    used.delete(undone);
    frames.pop();
    deadEnds++;
  }
  const message = "the expected calls fit the parallel calls in too many ways; use fewer overlapping patterns";
  throw new CannotEvaluate({ code: "TRAJECTORY_AMBIGUOUS", message });
}
