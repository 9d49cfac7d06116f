import { standingOf } from "../../core/gate/causes.js";
import type { Fault } from "../../core/gate/faults.js";
import type {
  Cause,
  Change,
  Counts,
  EvaluatorSummary,
  Excused,
  Reading,
  Report,
  ResultRow,
  WaiverUse,
} from "../../core/gate/report.js";
import { showDuration } from "../../core/text/duration.js";
import { count, percent } from "../../core/text/format.js";

// What every format says alike. It also runs in the browser, and each format escapes what it gets from here.

export const VERDICT_WORDS = { pass: "Passed", fail: "Failed", incomplete: "Incomplete", "not-run": "Not run" };

/** The first lines of a list, then how many more there are. */
export function firstOf(lines: readonly string[], limit: number): string[] {
  return lines.length <= limit
    ? [...lines]
    : [...lines.slice(0, limit), `… and ${count(lines.length - limit, "more", "more")}`];
}

/** Why the run has its verdict. */
export function conclusionOf({ verdict, evaluators, breaches, problems, reading }: Omit<Report, "results">): string {
  const deciding = evaluators.filter(({ gate }) => !gate.advisory);
  const having = (wanted: string) =>
    deciding.filter((evaluator) => evaluator.verdict === wanted).map(({ name }) => name);
  const parts = [...breaches, ...problems];
  if (having("fail").length > 0) parts.unshift(`${having("fail").join(", ")} failed`);
  if (having("incomplete").length > 0) parts.push(`${having("incomplete").join(", ")} could not be evaluated in full`);
  if (reading.broken.length + reading.missing.length > 0) parts.push("some input was not read");
  if (verdict === "pass") parts.push(`${count(having("pass").length, "evaluator")} passed`);
  return parts.join("; ");
}

export function reasonsOf(evaluator: EvaluatorSummary): string {
  const why = evaluator.reasons.length > 0 ? evaluator.reasons.join("; ") : "within its gate";
  const excused = excusesOf(evaluator);
  return excused ? `${why}; excused: ${excused}` : why;
}

/** `12 known, 1 waived`, or nothing. */
export function excusesOf({ known, waived }: Excused): string {
  return [known && `${known} known`, waived && `${waived} waived`].filter(Boolean).join(", ");
}

export function waiverOf({ evaluator, code, reason, expires }: WaiverUse): string {
  return `${evaluator}${code ? `, ${code}` : ""}, until ${expires}: ${reason}`;
}

/** Whether a cause is among those that keep the run from passing. */
export function decides({ evaluators }: Pick<Report, "evaluators">, cause: Cause): boolean {
  const evaluator = evaluators.find(({ name }) => name === cause.evaluator);
  if (!evaluator || evaluator.gate.advisory || standingOf(cause) === 0) return false;
  return cause.error ? evaluator.error > evaluator.gate.maxErrors : evaluator.verdict === "fail";
}

/** The causes as people should meet them: first those that decide, the grave ones and then the largest. */
export function rankedCauses(report: Pick<Report, "causes" | "evaluators">): Cause[] {
  const weight = (cause: Cause) => (decides(report, cause) ? standingOf(cause) : 0);
  const gravity = (cause: Cause) => Number(cause.grave === true && decides(report, cause));
  return report.causes.toSorted((a, b) => gravity(b) - gravity(a) || weight(b) - weight(a));
}

/** What the paired test says, after its verdict. */
export function describeChange({ cases, worse, better, casesNeeded }: Change): string {
  const of = `of ${count(cases, "case")}`;
  const unchanged = worse + better === 0;
  const seen = unchanged ? `none ${of} changed` : `${worse} ${of} got worse and ${better} better`;
  if (casesNeeded === undefined) return seen;
  return `${seen}; about ${count(casesNeeded, "case")} would ${unchanged ? "be needed to see a small change" : "settle it"}`;
}

/** The paired test's result for an evaluator, if it shares a case with the baseline. */
export function changeFor({ baseline }: Pick<Report, "baseline">, name: string): Change | undefined {
  return baseline && Object.hasOwn(baseline.changes, name) ? baseline.changes[name] : undefined;
}

export function readOf({ files, sessions, turns, toolCalls }: Reading): string {
  const from = files > 0 ? ` from ${count(files, "file")}` : "";
  const within = turns > 0 || files > 0 ? ` (${count(turns, "turn")}, ${count(toolCalls, "tool call")})` : "";
  return `Read ${count(sessions, "session")}${within}${from}.`;
}

export function endingsOf({ endings = {} }: Pick<Report, "endings">): string[] {
  const nouns = { closing: "closing message", "hand-off": "hand-off", pause: "approval pause" };
  const counted = Object.entries(nouns).flatMap(([ending, noun]) => {
    const turns = endings[ending as keyof typeof nouns];
    return turns ? count(turns, noun) : [];
  });
  return counted.length > 0 ? [`Needed no answer: ${counted.join(", ")}.`] : [];
}

export function unplacedOf({ skipped }: Reading): string[] {
  return Object.entries(skipped).map(([reason, records]) => `${count(records, "record")} ${reason}`);
}

export function notReadOf({ broken, missing }: Reading): string[] {
  return [...broken, ...missing];
}

/** Two decimals. Only a perfect score reads as 1.00. */
export function showScore(value: number): string {
  return (value < 1 ? Math.min(value, 0.99) : value).toFixed(2);
}

/** The pass rate and its 95% interval, unless nothing was scored. */
export function rateOf({ passRate, interval }: Counts): [rate: string, interval: string] | undefined {
  return passRate === null || !interval ? undefined : [percent(passRate), `[${interval.map(percent).join(", ")}]`];
}

/** The baseline's figures for an evaluator that ran now. */
export function beforeOf({ baseline }: Pick<Report, "baseline">, { name, verdict }: EvaluatorSummary) {
  return baseline && verdict !== "not-run" && Object.hasOwn(baseline.evaluators, name)
    ? baseline.evaluators[name]
    : undefined;
}

export const missingCasesOf = (cases: number) => `${count(cases, "case")} of the baseline not scored now`;

/** The mean of each measure, in its unit. */
export function meansOf({ measures = {}, units = {} }: EvaluatorSummary): string[] {
  return Object.entries(measures).map(([name, { mean }]) => {
    const unit = units[name];
    if (unit === "ms") return `${name} ${showDuration(Math.ceil(mean))}`;
    if (typeof unit === "object") return count(Math.ceil(mean), unit.counts);
    return `${name} ${unit === "share" ? percent(mean) : Number(mean.toFixed(3))}`;
  });
}

/** The slices that are held to the gate and hold a failure or an error. */
export function troubledSlices({ slices, gate }: EvaluatorSummary) {
  return slices.filter((slice) => gate.per.includes(slice.by) && slice.fail + slice.error > 0);
}

export function isWrong({ label }: ResultRow): boolean {
  return label === undefined || label === "FAIL";
}

/** Where a result is, within its case. */
export function describePlace({ caseId, sessionId, traceId }: ResultRow): string {
  // An X-Ray trace id starts with the time, so it is the end that tells two apart.
  const turn = traceId && (traceId.length > 16 ? `trace …${traceId.slice(-8)}` : traceId);
  return [caseId && `session ${sessionId}`, turn].filter(Boolean).join(" · ");
}

/** A sentence for each fault of a result. */
export function evidenceOf(row: ResultRow): string[] {
  if (row.label === undefined) return [`${row.errorCode} ${row.errorMessage}`];
  return row.findings?.length ? row.findings.map(messageOfFault) : [row.explanation];
}

export function messageOfFault({ message, excused }: Fault): string {
  return excused ? `(${excused}) ${message}` : message;
}

/** The links that are safe to follow, with every character that could end a Markdown link escaped. */
export function webLinks({ links = [] }: Pick<Report, "links">): NonNullable<Report["links"]> {
  return links.flatMap((link) => {
    const url = URL.canParse(link.url) ? new URL(link.url) : undefined;
    if (url?.protocol !== "http:" && url?.protocol !== "https:") return [];
    url.username = "";
    url.password = "";
    return { ...link, url: url.href.replace(/[()\\|`]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`) };
  });
}
