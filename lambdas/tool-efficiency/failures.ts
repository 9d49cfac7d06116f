import { nameOf, walk } from "../../core/evidence/walk.js";
import { coreOf } from "../../core/evidence/wanted.js";
import { endedBefore, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import { wordSet, wordsOfName } from "../../core/text/name-words.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { type Group, groupBy } from "../../core/values/group.js";

const OUTAGE =
  /timed?[ -]?out|rate.?limit|throttl|too many requests|service (?:is )?(?:unavailable|down)|bad gateway|internal server error|connection (?:refused|reset|error)|ECONN/i;
/** The id itself was wrong, so that another id may be the one that was meant. */
const BLAMES_ID =
  /not[ _]?found|no such|unknown|invalid|not (?:a )?valid|not exist|n't exist|(?:not|n't|unable to) find|unrecogni[sz]ed|malformed|validation|expected|required|must (?:be|have|match|start)|should be|\bno \w+ (?:for|with|found|match)|\b40[04]\b|no existe|n[aã]o (?:se )?encontr|no (?:se )?encontr|inv[aá]lid/i;
const ID_WORDS = wordSet("id symbol ticker sku");
/** Ids that a retry makes anew, or that choose how to ask and not what about. */
const ATTEMPT_WORDS = wordSet("request trace correlation idempotency session model provider region server");
/** What a retry after a timeout may change: how much it asks for, and the wording of a search. */
const EFFORT_WORDS = wordSet("query q sql limit max size timeout retry retries attempt");

/** The failed calls of one tool in one turn that no later success made up for. */
export function unrecovered(calls: Group<PlacedCall>, maxRetries: number): PlacedCall[] {
  const failed = calls.filter(({ call }) => call.error !== undefined);
  if (failed.length === 0 || failed.length === calls.length) return failed;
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
  const notRetried = failed.filter((failure) => !successesAlike.has(argumentsOf(failure)));
  const corrections = successes.filter((success) => !failedAlike.has(argumentsOf(success)));
  const asked = new Set(corrections.map(recordOf));
  const askedIds = new Set(corrections.flatMap(idsOf));
  const askedAgain = new Set(corrections.map(subjectOf));
  // A success for another record corrects only a wrong id. An outage says nothing against any argument.
  const wasCorrectable = (failure: PlacedCall) => {
    const { error = "" } = failure.call;
    if (OUTAGE.test(error)) return askedAgain.has(subjectOf(failure));
    if (asked.has("") || recordOf(failure) === "" || asked.has(recordOf(failure))) return true;
    return BLAMES_ID.test(error) || idsOf(failure).some((id) => askedIds.has(id));
  };
  recoverFrom(notRetried.filter(wasCorrectable), corrections);
  return [...open];
}

/** Empty for a call without ids. */
const recordOf = (placed: PlacedCall): string => idsOf(placed).sort().join(" ");

/** The values of the arguments whose names pass a test, whatever their spelling. */
function valuesOf({ call }: PlacedCall, counts: (name: readonly string[]) => boolean): string[] {
  const values: string[] = [];
  walk(call.arguments, (value, key, parent) => {
    const words = wordsOfName(nameOf({ key, parent }) ?? "");
    if (counts(words) && !words.some((word) => ATTEMPT_WORDS.has(word)))
      values.push(coreOf(String(value)).toLowerCase());
  });
  return values;
}

const idsOf = (placed: PlacedCall): string[] => valuesOf(placed, (name) => ID_WORDS.has(name.at(-1) ?? ""));

/** What a call asks about: its ids, or else all its values that a retry keeps. */
const subjectOf = (placed: PlacedCall): string =>
  recordOf(placed) ||
  valuesOf(placed, (name) => !name.some((word) => EFFORT_WORDS.has(word)))
    .sort()
    .join(" ");
