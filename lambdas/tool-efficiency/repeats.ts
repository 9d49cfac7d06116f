import { contentGap, type Inspection } from "../../core/scoring/inspection.js";
import { locate, type PlacedCall } from "../../core/session/call-order.js";
import { nameCall } from "../../core/text/format.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { type Group, groupBy } from "../../core/values/group.js";
import { changesUpTo, onlyWaits } from "./changes.js";
import type { Settings } from "./index.js";

/** Judges the calls of one tool in one turn. Content is read only where there are enough calls to break a limit. */
export function findRepeats(calls: Group<PlacedCall>, settings: Settings, inspection: Inspection): void {
  if (calls.length <= settings.maxIdentical) return;
  const unrecorded = calls.find(({ call }) => call.arguments === undefined);
  if (unrecorded) inspection.gaps.push(contentGap("arguments", unrecorded));
  const recorded = calls.filter(({ call }) => call.arguments !== undefined);
  // One agent cannot see what another has looked up.
  for (const alike of groupBy(recorded, ({ call }) => canonicalJson([call.agent ?? "", call.arguments])).values()) {
    if (alike.length > settings.maxIdentical) judgeAlike(alike, settings, inspection);
  }
}

function judgeAlike(
  calls: Group<PlacedCall>,
  { maxIdentical, maxPolls, maxRetries }: Settings,
  { findings, gaps }: Inspection,
): void {
  // Polling may say "pending" many times. It is told from a loop by ending in something new.
  const last = calls.findLast(({ call }) => !call.unfinished) ?? calls[0];
  const final = outcomeOf(last);
  const alike =
    final === undefined || onlyWaits(last.call) ? [] : calls.filter((placed) => outcomeOf(placed) === final);
  // A test that is run again after an edit asks a new question.
  const runs = [...groupBy(alike, changesUpTo).values()];
  const same = runs.reduce<PlacedCall[]>((longest, run) => (run.length > longest.length ? run : longest), []);
  const failing = last.call.error !== undefined;
  const limit = failing ? Math.max(maxIdentical, maxRetries + 1) : maxIdentical;
  const pollLimit = Math.max(maxPolls, limit);
  const [repeat, poll] = [same[limit], calls[pollLimit]];
  if (repeat) {
    const outcome = failing ? "failed each time" : "the same result";
    const message = `${nameCall(repeat.call)} ran ${same.length} times with the same arguments and ${outcome}; the limit is ${limit}`;
    findings.push({ code: "repeated-call", message, ...locate(repeat) });
  } else if (poll) {
    const message = `${nameCall(poll.call)} ran ${calls.length} times with the same arguments; the limit is ${pollLimit}`;
    findings.push({ code: "loop", message, ...locate(poll) });
  } else {
    const unrecorded = calls.find((placed) => outcomeOf(placed) === undefined);
    if (unrecorded) gaps.push(contentGap("result", unrecorded));
  }
}

/** What changes in every reply without being news. */
const STAMPS = new RegExp(
  [
    // ISO times, and epoch times under a time's name.
    /\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::[\d.]+)?(?:Z|[+-]\d\d:?\d\d)?/,
    /(?<=(?:time|timestamp|"ts|at|as_?of)":"?)[12]\d{9}[\d.]*/,
    // How long the request took.
    /(?<="(?:took|(?:response|execution|processing|query|search)[_-]?time(?:[_-]?ms)?|(?:latency|elapsed|took)[_-]?ms)":"?)[\d.]+/,
    /(?<="(?:request|trace|correlation)[_-]?id":")[^"]+/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);
const KEYS = /"\w+":/g;

/** Failures count as alike, since their messages often hold a request id. */
function outcomeOf({ call }: PlacedCall): string | undefined {
  if (call.error !== undefined) return "failed";
  if (call.result === undefined) return undefined;
  const whole = canonicalJson(call.result);
  const news = whole.replace(STAMPS, "");
  // A tool that only tells the time has nothing else to say.
  return /[\p{L}\d]/u.test(news.replace(KEYS, "")) ? news : whole;
}
