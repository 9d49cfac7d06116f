import { asWritten } from "../pii/detect.js";
import { heldIn } from "../pii/held.js";
import { DISTINCTIVE_LENGTH, KnownValues } from "../pii/known.js";
import { type Finder, hiddenIn, mask } from "../pii/mask.js";
import { plainOf } from "../pii/plain.js";
import { isContact, LEAK_CODES, type PiiMatch, type PiiValue } from "../pii/types.js";
import type { Finding, Location, Outcome } from "../scoring/outcome.js";
import type { Traits } from "../scoring/traits.js";
import type { Session } from "../session/session.js";
import { withoutOverlaps } from "../text/ranges.js";
import { escapeRegExp } from "../text/regexp.js";
import { placesIn } from "./places.js";
import type { Report, ResultRow } from "./report.js";
import type { Result } from "./rows.js";

/** Tells the session's mask what the contract hides beyond personal data. Call it before the session is scored or shown. */
export function hideProtected({ turns }: Session, evaluators: readonly { traits: Traits }[]): void {
  for (const { traits } of evaluators) if (traits.hides) heldIn(turns).hide(() => traits.hides?.(turns) ?? []);
}

/** The value that a finding says was disclosed. A scorer may find names and addresses that the mask cannot. */
export function leakOf({ code, type, start, end }: Finding): PiiMatch | undefined {
  const leaked = LEAK_CODES.some((one) => one === code) && type && start !== undefined && end !== undefined;
  return leaked ? { type, start, end } : undefined;
}

/** The values that a session leaked. */
function leaksIn(session: Session, results: Result[]): PiiValue[] {
  let locate: ReturnType<typeof placesIn> | undefined;
  return results.flatMap((result) =>
    ("findings" in result.outcome ? result.outcome.findings : []).flatMap((finding) => {
      const leak = leakOf(finding);
      if (!leak) return [];
      locate ??= placesIn(session);
      const written = locate(result, finding).part?.text.slice(leak.start, leak.end);
      return written ? { type: leak.type, value: plainOf(written).text } : [];
    }),
  );
}

/** Whether the rest of the run must be searched for a value: the mask misses it, and it would not occur by chance. */
function needsSearch({ type, value }: PiiValue): boolean {
  return (isContact(type) || value.length >= DISTINCTIVE_LENGTH) && mask(value) === value;
}

/** Finds values again, however they are spaced. */
export function finderOf(values: readonly PiiValue[]): Finder {
  const known = new KnownValues();
  for (const value of values) known.add(value);
  // KnownValues leaves out what is very short or what the detector should find, such as an address with "at" for "@".
  const left = values.filter(({ value }) => known.findIn(value).length === 0 && mask(value) === value);
  const types = new Map(left.map(({ value, type }) => [value, type]));
  const literals = [...types.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const pattern = new RegExp(`(?<![A-Za-z\\d])(?:${literals.join("|")})(?![A-Za-z\\d])`, "g");
  return (text) => [
    ...known.findIn(text),
    ...Array.from(types.size > 0 ? text.matchAll(pattern) : [], ({ 0: value, index }) => ({
      type: types.get(value) ?? "",
      start: index,
      end: index + value.length,
    })),
  ];
}

/** The values that a run leaked. One evaluator's finding gives away a value that another may have quoted. */
export class RunLeaks {
  private readonly values: PiiValue[] = [];

  /** Gives what this session leaked. */
  add(session: Session, results: Result[]): PiiValue[] {
    const leaked = leaksIn(session, results);
    for (const value of leaked) if (needsSearch(value)) this.values.push(value);
    return leaked;
  }

  finder(): Finder | undefined {
    return this.values.length > 0 ? finderOf(this.values) : undefined;
  }
}

/** What a finder finds, at the offsets of the text as written. */
export function matchesIn(text: string, find: Finder): PiiMatch[] {
  const plain = plainOf(text);
  return asWritten(plain, withoutOverlaps(find(plain.text)));
}

function findingWithout({ evidence, ...finding }: Finding, find: Finder): Finding {
  const pathOf = ({ path }: Location) => path && hiddenIn(path, find);
  const message = hiddenIn(finding.message, find);
  return { ...finding, message, path: pathOf(finding), evidence: evidence && { ...evidence, path: pathOf(evidence) } };
}

/** The report without these values in any message. */
export function withoutValues(report: Report, find: Finder): Report {
  const results = report.results.map((row): ResultRow => {
    if (row.label === undefined) return { ...row, errorMessage: hiddenIn(row.errorMessage, find) };
    const findings = row.findings?.map((finding) => findingWithout(finding, find));
    return { ...row, explanation: hiddenIn(row.explanation, find), findings };
  });
  const causes = report.causes.map((cause) => ({ ...cause, example: hiddenIn(cause.example, find) }));
  return { ...report, causes, results };
}

function outcomeWithout(outcome: Outcome, find: Finder): Outcome {
  if (outcome.status === "ERROR") return { ...outcome, message: hiddenIn(outcome.message, find) };
  const explanation = hiddenIn(outcome.explanation, find);
  if (outcome.status === "NOT_APPLICABLE") return { ...outcome, explanation };
  return { ...outcome, explanation, findings: outcome.findings.map((finding) => findingWithout(finding, find)) };
}

/** The same for a run of one session, whose results go out without a report. */
export function withoutLeaks(session: Session, resultsByEvaluator: Result[][]): Result[][] {
  const leaks = new RunLeaks();
  leaks.add(session, resultsByEvaluator.flat());
  const find = leaks.finder();
  if (!find) return resultsByEvaluator;
  return resultsByEvaluator.map((results) =>
    results.map((result) => ({ ...result, outcome: outcomeWithout(result.outcome, find) })),
  );
}
