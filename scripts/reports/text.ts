import type { CaseRef, Counts, EvaluatorSummary, Report, ResultRow } from "../../core/gate/report.js";
import { count, cut, percent } from "../../core/text/format.js";
import { type Colours, inert } from "../terminal.js";
import { firstOf, readingLines, unreadOf } from "./text-reading.js";
import { table } from "./text-table.js";

const FAILURES_SHOWN = 50;
const ERRORS_SHOWN = 5;
const FINDINGS_SHOWN = 8;
const CASES_SHOWN = 20;
const MESSAGE_LIMIT = 600;

const MARKS = {
  pass: { sign: "✓", colour: "green" },
  fail: { sign: "✗", colour: "red" },
  incomplete: { sign: "!", colour: "yellow" },
  "not-run": { sign: "–", colour: "dim" },
} as const;

const markOf = (verdict: keyof typeof MARKS, colours: Colours) => colours[MARKS[verdict].colour](MARKS[verdict].sign);

/** What a person must hear even when the report goes to a machine. */
export function unreadLines(report: Report): string[] {
  return [...unreadOf(report.reading), ...report.problems];
}

export function renderText(report: Report, colours: Colours): string {
  const sections = [
    summaryTable(report, colours),
    ...report.evaluators.map((evaluator) => details(evaluator, report.results, colours)),
    comparison(report, colours),
    [
      ...readingLines(report.reading, colours),
      ...report.notices.map((notice) => `${colours.cyan("Note:")} ${inert(notice)}`),
    ],
    [conclusion(report, colours)],
  ];
  return `\n${sections.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}

function summaryTable({ evaluators }: Report, colours: Colours): string[] {
  const { bold, dim, red, yellow } = colours;
  const figure = (n: number, colour: (text: string) => string = String) => (n === 0 ? dim("·") : colour(String(n)));
  const figures = ({ pass, fail, notApplicable, error, mean }: Counts) => [
    figure(pass),
    figure(fail, red),
    figure(notApplicable),
    figure(error, yellow),
    mean === null ? dim("·") : mean.toFixed(2),
  ];
  const rows = evaluators.flatMap((evaluator) => {
    const { name, scorer, level, verdict, gate, slices } = evaluator;
    const title = `${markOf(verdict, colours)} ${bold(name)}${gate.advisory ? dim(" (advisory)") : ""}`;
    const failing = slices.filter((slice) => gate.per.includes(slice.by) && slice.fail + slice.error > 0);
    return [
      [title, dim(inert(scorer)), dim(level), ...(verdict === "not-run" ? [dim("not run")] : figures(evaluator))],
      ...failing.map((slice) => [dim(`    ${slice.by} ${inert(slice.value)}`), "", "", ...figures(slice)]),
    ];
  });
  return table([["  evaluator", "scorer", "level", "pass", "fail", "n/a", "error", "mean"].map(dim), ...rows], 3);
}

function details(evaluator: EvaluatorSummary, results: ResultRow[], colours: Colours): string[] {
  const { name, verdict, reasons, fail, error, measures } = evaluator;
  if (reasons.length === 0 && fail + error === 0 && !measures) return [];
  const rows = results.filter((row) => row.evaluator === name);
  const heading = reasons.length > 0 ? reasons.map(inert).join("; ") : "within its gate";
  const means = Object.entries(measures ?? {}).map(([key, { mean }]) => `${key} ${Number(mean.toFixed(3))}`);
  const lines = [`${markOf(verdict, colours)} ${colours.bold(name)}: ${heading}`];
  if (means.length > 0) lines.push(colours.dim(`    means: ${inert(means.join(", "))}`));

  const groups = new Map<string, ResultRow[]>([["FAIL", []]]);
  for (const row of rows) {
    if (row.label !== undefined && row.label !== "FAIL") continue;
    const key = row.label ?? row.errorCode;
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  for (const [key, group] of groups) {
    const limit = key === "FAIL" ? FAILURES_SHOWN : ERRORS_SHOWN;
    for (const row of group.slice(0, limit)) lines.push(...evidence(row, colours));
    if (group.length > limit)
      lines.push(colours.dim(`    … and ${group.length - limit} more ${key}; --format json has all`));
  }
  return lines;
}

function evidence(row: ResultRow, { dim, red, yellow, cyan }: Colours): string[] {
  const place = [
    row.caseId && `session ${row.sessionId}`,
    row.traceId && (row.traceId.startsWith("turn-") ? row.traceId : `trace ${cut(row.traceId, 9)}`),
  ];
  const title =
    `    ${cyan(inert(row.caseId ?? row.sessionId))} ${dim(inert(place.filter(Boolean).join(" · ")))}`.trimEnd();
  const shown = (message: string) => inert(cut(message, MESSAGE_LIMIT));
  if (row.label === undefined) return [title, `      ${yellow(inert(row.errorCode))} ${shown(row.errorMessage)}`];
  const messages = row.findings?.length ? row.findings.map(({ message }) => message) : [row.explanation];
  return [title, ...firstOf(messages, FINDINGS_SHOWN).map((message) => `      ${red("│")} ${shown(message)}`)];
}

function comparison({ baseline, flaky, evaluators }: Report, { bold, dim, red, green, yellow }: Colours): string[] {
  const list = <Ref extends CaseRef>(label: string, cases: Ref[], more: (ref: Ref) => string = () => "") =>
    firstOf(
      cases.map((ref) => `${label} ${inert(ref.caseId)} ${dim(`(${ref.evaluator}${more(ref)})`)}`),
      CASES_SHOWN,
    );
  const flakyLines = list(yellow("flaky"), flaky, ({ pass, fail }) => `: passed ${pass} of ${pass + fail}`);
  if (!baseline) return flakyLines;
  const rate = ({ passRate, interval }: Counts) =>
    passRate === null || !interval ? "·" : `${percent(passRate)} ${dim(`[${interval.map(percent).join(", ")}]`)}`;
  const rates = evaluators.flatMap((now) => {
    const before = baseline.evaluators[now.name];
    return before && now.verdict !== "not-run" ? [[now.name, rate(before), "→", rate(now)]] : [];
  });
  const lines = [
    ...table(rates),
    ...list(red("new  "), baseline.newFailures),
    ...list(green("fixed"), baseline.fixed),
    ...flakyLines,
    ...(baseline.missingCases > 0 ? [`${count(baseline.missingCases, "case")} of the baseline not scored now`] : []),
  ];
  return [`${bold("Against the baseline")} ${dim("(pass rate, 95% interval)")}`, ...lines.map((line) => `    ${line}`)];
}

function conclusion({ verdict, evaluators, breaches, problems, reading }: Report, colours: Colours): string {
  const deciding = evaluators.filter(({ gate }) => !gate.advisory);
  const having = (wanted: string) =>
    deciding.filter((evaluator) => evaluator.verdict === wanted).map(({ name }) => name);
  const parts = [...breaches, ...problems];
  if (having("fail").length > 0) parts.unshift(`${having("fail").join(", ")} failed`);
  if (having("incomplete").length > 0) parts.push(`${having("incomplete").join(", ")} could not be evaluated in full`);
  if (reading.broken.length + reading.missing.length > 0) parts.push("some input was not read");
  if (verdict === "pass") parts.push(`${count(having("pass").length, "evaluator")} passed`);
  return `${colours.bold(colours[MARKS[verdict].colour](verdict.toUpperCase()))}  ${inert(parts.join("; "))}`;
}
