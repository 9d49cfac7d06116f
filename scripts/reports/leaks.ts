import type { Report, ResultRow } from "../../core/gate/report.js";
import type { Result } from "../../core/gate/rows.js";
import { asWritten } from "../../core/pii/detect.js";
import { DISTINCTIVE_LENGTH, KnownValues } from "../../core/pii/known.js";
import { mask } from "../../core/pii/mask.js";
import { plainOf } from "../../core/pii/plain.js";
import { isContact, type PiiMatch, type PiiValue, withoutOverlaps } from "../../core/pii/types.js";
import type { Finding } from "../../core/scoring/outcome.js";
import type { Session } from "../../core/session/session.js";
import { escapeRegExp } from "../../core/text/regexp.js";
import { hide } from "./html/passage.js";
import { placesIn } from "./places.js";

/** The range of a `pii-leak` finding. Comprehend finds names and addresses that the mask cannot. */
export function leakOf({ code, type, start, end }: Finding): PiiMatch | undefined {
  const leaked = (code === "high-risk" || code === "contact") && type && start !== undefined && end !== undefined;
  return leaked ? { type, start, end } : undefined;
}

/** The values that a session leaked. */
export function leaksIn(session: Session, results: Result[]): PiiValue[] {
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
export function needsSearch({ type, value }: PiiValue): boolean {
  return (isContact(type) || value.length >= DISTINCTIVE_LENGTH) && mask(value) === value;
}

export type Finder = (plainText: string) => PiiMatch[];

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

/** What a finder finds, at the offsets of the text as written. */
export function matchesIn(text: string, find: Finder): PiiMatch[] {
  const plain = plainOf(text);
  return asWritten(plain, withoutOverlaps(find(plain.text)));
}

export const hiddenIn = (text: string, find: Finder): string => hide({ text }, matchesIn(text, find)).text;

/** The report without these values in any message, since another evaluator may have quoted one. */
export function withoutValues(report: Report, find: Finder): Report {
  const results = report.results.map((row): ResultRow => {
    if (row.label === undefined) return { ...row, errorMessage: hiddenIn(row.errorMessage, find) };
    const findings = row.findings?.map((finding) => ({
      ...finding,
      message: hiddenIn(finding.message, find),
      path: finding.path && hiddenIn(finding.path, find),
      evidence: finding.evidence && {
        ...finding.evidence,
        path: finding.evidence.path && hiddenIn(finding.evidence.path, find),
      },
    }));
    return { ...row, explanation: hiddenIn(row.explanation, find), findings };
  });
  return { ...report, results };
}
