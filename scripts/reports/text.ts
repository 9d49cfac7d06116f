import type { CaseRef, Counts, EvaluatorSummary, Report } from "../../core/gate/report.js";
import { type Colours, inert } from "../terminal.js";
import { causeSections } from "./text-causes.js";
import { readingLines, unreadOf } from "./text-reading.js";
import { joinSections, table } from "./text-table.js";
import {
  beforeOf,
  changeFor,
  conclusionOf,
  describeChange,
  endingsOf,
  firstOf,
  meansOf,
  missingCasesOf,
  rateOf,
  reasonsOf,
  showScore,
  troubledSlices,
  waiverOf,
  webLinks,
} from "./wording.js";

const CASES_SHOWN = 20;
const KNOWN_CASES_SHOWN = 5;
const LINKS_SHOWN = 5;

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
    ...causeSections(report, colours),
    summaryTable(report, colours),
    report.evaluators.flatMap((evaluator) => details(evaluator, colours)),
    comparison(report, colours),
    waived(report, colours),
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
  return `\n${joinSections(sections)}\n`;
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

function details(evaluator: EvaluatorSummary, colours: Colours): string[] {
  const { name, verdict, reasons, fail, error, measures } = evaluator;
  if (reasons.length === 0 && fail + error === 0 && !measures) return [];
  const lines = [`${markOf(verdict, colours)} ${colours.bold(name)}: ${inert(reasonsOf(evaluator))}`];
  if (measures) lines.push(colours.dim(`    means: ${inert(meansOf(evaluator).join(", "))}`));
  return lines;
}

function waived({ waivers = [] }: Report, { dim, yellow }: Colours): string[] {
  const used = waivers.filter(({ status }) => status === "used");
  const lines = used.map((use) => `${yellow("waived")} ${inert(use.case)} ${dim(`(${inert(waiverOf(use))})`)}`);
  return firstOf(lines, CASES_SHOWN);
}

function comparison({ baseline, flaky, evaluators }: Report, { bold, dim, red, green, yellow }: Colours): string[] {
  const line = (label: string, { caseId, evaluator }: CaseRef, more = "") =>
    `${label} ${inert(caseId)} ${dim(`(${evaluator}${more})`)}`;
  const list = (label: string, cases: CaseRef[], limit = CASES_SHOWN) =>
    firstOf(
      cases.map((ref) => line(label, ref)),
      limit,
    );
  const flakyLines = firstOf(
    flaky.map((ref) => line(yellow("flaky"), ref, `: passed ${ref.pass} of ${ref.pass + ref.fail}`)),
    CASES_SHOWN,
  );
  if (!baseline) return flakyLines;

  const rate = (counts: Counts) => {
    const [share, interval] = rateOf(counts) ?? [];
    return interval ? `${share} ${dim(interval)}` : "·";
  };
  const colourOf = { worse: red, better: green, undecided: dim };
  const rates = evaluators.flatMap((now) => {
    const before = beforeOf({ baseline }, now);
    const change = changeFor({ baseline }, now.name);
    const tested = change ? `${colourOf[change.verdict](change.verdict)}: ${describeChange(change)}` : "no shared case";
    if (before) return [[now.name, rate(before), "→", rate(now), tested]];
    return now.verdict === "not-run" ? [] : [[now.name, "·", "→", rate(now), "not in the baseline"]];
  });
  const lines = [
    ...table(rates),
    ...list(red("new  "), baseline.newFailures),
    ...list(dim("known"), baseline.knownFailures, KNOWN_CASES_SHOWN),
    ...list(green("fixed"), baseline.fixed),
    ...flakyLines,
    ...(baseline.missingCases > 0 ? [missingCasesOf(baseline.missingCases)] : []),
  ];
  return [`${bold("Against the baseline")} ${dim("(pass rate, 95% interval)")}`, ...lines.map((each) => `    ${each}`)];
}
