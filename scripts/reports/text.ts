import type { CaseRef, Counts, EvaluatorSummary, Report, ResultRow } from "../../core/gate/report.js";
import { count, cut } from "../../core/text/format.js";
import { groupBy } from "../../core/values/group.js";
import { type Colours, inert } from "../terminal.js";
import { readingLines, unreadOf } from "./text-reading.js";
import { table } from "./text-table.js";
import {
  beforeOf,
  conclusionOf,
  endingsOf,
  evidenceOf,
  firstOf,
  isWrong,
  meansOf,
  missingCasesOf,
  placeOf,
  rateOf,
  reasonsOf,
  showScore,
  troubledSlices,
  webLinks,
} from "./wording.js";

const FAILURES_SHOWN = 50;
const ERRORS_SHOWN = 5;
const FINDINGS_SHOWN = 8;
const CASES_SHOWN = 20;
const LINKS_SHOWN = 5;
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
      ...endingsOf(report).map(colours.dim),
      ...report.notices.map((notice) => `${colours.cyan("Note:")} ${inert(notice)}`),
      ...firstOf(
        webLinks(report).map(({ sessionId, url }) => `${colours.cyan("Trace:")} ${inert(sessionId)} ${url}`),
        LINKS_SHOWN,
      ),
    ],
    [
      `${colours.bold(colours[MARKS[report.verdict].colour](report.verdict.toUpperCase()))}  ${inert(conclusionOf(report))}`,
    ],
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
    mean === null ? dim("·") : showScore(mean),
  ];
  const rows = evaluators.flatMap((evaluator) => {
    const { name, scorer, level, verdict, gate } = evaluator;
    const title = `${markOf(verdict, colours)} ${bold(name)}${gate.advisory ? dim(" (advisory)") : ""}`;
    return [
      [title, dim(inert(scorer)), dim(level), ...(verdict === "not-run" ? [dim("not run")] : figures(evaluator))],
      ...troubledSlices(evaluator).map((slice) => [
        dim(`    ${slice.by} ${inert(slice.value)}`),
        "",
        "",
        ...figures(slice),
      ]),
    ];
  });
  return table([["  evaluator", "scorer", "level", "pass", "fail", "n/a", "error", "mean"].map(dim), ...rows], 3);
}

function details(evaluator: EvaluatorSummary, results: ResultRow[], colours: Colours): string[] {
  const { name, verdict, reasons, fail, error, measures } = evaluator;
  if (reasons.length === 0 && fail + error === 0 && !measures) return [];
  const lines = [`${markOf(verdict, colours)} ${colours.bold(name)}: ${inert(reasonsOf(evaluator))}`];
  if (measures) lines.push(colours.dim(`    means: ${inert(meansOf(evaluator).join(", "))}`));

  const rows = results.filter((row) => row.evaluator === name && isWrong(row));
  const groups = groupBy(rows, (row) => (row.label === undefined ? row.errorCode : row.label));
  const shown = [...groups]
    .sort(([a], [b]) => Number(b === "FAIL") - Number(a === "FAIL"))
    .flatMap(([key, group]) => group.slice(0, key === "FAIL" ? FAILURES_SHOWN : ERRORS_SHOWN));
  for (const row of shown) lines.push(...evidence(row, colours));
  const more = fail + error - shown.length;
  if (more > 0) lines.push(colours.dim(`    … and ${count(more, "more", "more")}; --format json has all`));
  return lines;
}

function evidence(row: ResultRow, { dim, red, yellow, cyan }: Colours): string[] {
  // No line starts with users' text: GitHub Actions obeys one that starts with "::".
  const title = `    ${dim("›")} ${cyan(inert(row.caseId ?? row.sessionId))} ${dim(inert(placeOf(row)))}`.trimEnd();
  const shown = (message: string) => inert(cut(message, MESSAGE_LIMIT));
  if (row.label === undefined) return [title, `      ${yellow(inert(row.errorCode))} ${shown(row.errorMessage)}`];
  return [title, ...firstOf(evidenceOf(row), FINDINGS_SHOWN).map((message) => `      ${red("│")} ${shown(message)}`)];
}

function comparison({ baseline, flaky, evaluators }: Report, { bold, dim, red, green, yellow }: Colours): string[] {
  const list = <Ref extends CaseRef>(label: string, cases: Ref[], more: (ref: Ref) => string = () => "") =>
    firstOf(
      cases.map((ref) => `${label} ${inert(ref.caseId)} ${dim(`(${ref.evaluator}${more(ref)})`)}`),
      CASES_SHOWN,
    );
  const flakyLines = list(yellow("flaky"), flaky, ({ pass, fail }) => `: passed ${pass} of ${pass + fail}`);
  if (!baseline) return flakyLines;
  const rate = (counts: Counts) => {
    const [share, interval] = rateOf(counts) ?? [];
    return interval ? `${share} ${dim(interval)}` : "·";
  };
  const rates = evaluators.flatMap((now) => {
    const before = beforeOf({ baseline }, now);
    return before ? [[now.name, rate(before), "→", rate(now)]] : [];
  });
  const lines = [
    ...table(rates),
    ...list(red("new  "), baseline.newFailures),
    ...list(green("fixed"), baseline.fixed),
    ...flakyLines,
    ...(baseline.missingCases > 0 ? [missingCasesOf(baseline.missingCases)] : []),
  ];
  return [`${bold("Against the baseline")} ${dim("(pass rate, 95% interval)")}`, ...lines.map((line) => `    ${line}`)];
}
