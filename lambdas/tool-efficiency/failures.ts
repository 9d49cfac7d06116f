import { endedBefore, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { type Group, groupBy } from "../../core/values/group.js";

/** The failed calls of one tool in one turn that no later success made up for. */
export function unrecovered(calls: Group<PlacedCall>, maxRetries: number): PlacedCall[] {
  const failed = calls.filter(({ call }) => call.error !== undefined);
  if (failed.length === 0) return [];
  const argumentsOf = ({ call }: PlacedCall) => canonicalJson(call.arguments ?? null);
  const open = new Set(failed);

  /** Hands a queue's oldest failures to each success in turn. */
  const recoverFrom = (queue: PlacedCall[], successes: PlacedCall[]) => {
    let next = 0;
    for (const success of successes) {
      for (let left = maxRetries; left > 0; left--, next++) {
        const failure = queue[next];
        if (!failure || !endedBefore(failure, success)) break;
        open.delete(failure);
      }
    }
  };

  // A success with the arguments of a failed call is the retry of that call alone. Any other may be a correction.
  const failedAlike = groupBy(failed, argumentsOf);
  const successes = calls.filter(succeeded);
  const successesAlike = groupBy(successes, argumentsOf);
  for (const [key, queue] of failedAlike) recoverFrom(queue, successesAlike.get(key) ?? []);
  recoverFrom(
    failed.filter((failure) => !successesAlike.has(argumentsOf(failure))),
    successes.filter((success) => !failedAlike.has(argumentsOf(success))),
  );
  return [...open];
}
