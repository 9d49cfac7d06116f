import XmlBuilder from "fast-xml-builder";
import type { EvaluatorSummary, Report, ResultRow } from "../../core/gate/report.js";
import { cut } from "../../core/text/format.js";
import { groupBy } from "../../core/values/group.js";
import { inert } from "../terminal.js";
import {
  beforeOf,
  changeFor,
  describeChange,
  endingsOf,
  evidenceOf,
  excusesOf,
  firstOf,
  meansOf,
  missingCasesOf,
  notReadOf,
  rankedCauses,
  rateOf,
  readOf,
  reasonsOf,
  unplacedOf,
  waiverOf,
  webLinks,
} from "./wording.js";

const MESSAGE_LIMIT = 1000;
const FINDINGS_SHOWN = 100;

interface TestCase {
  name: string;
  /** Absent when it passed. */
  outcome?: { tag: "failure" | "error" | "skipped"; type?: string; message: string; lines?: string[] };
}

interface Suite {
  name: string;
  cases: TestCase[];
  output: string[];
}

/** XML 1.0 has no way to write control characters, lone surrogates, U+FFFE or U+FFFF, not even as references. */
const legal = (text: string) => inert(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
/** GitHub Actions obeys a line that starts with "::", so none starts with users' text. */
const bullets = (lines: string[]) => lines.map((line) => `- ${line}`);
const block = (lines: string[]) => lines.map(legal).join("\n");

/** What CI shows must agree with the exit code, so a result that the gate lets through is skipped, with the reason. */
function outcomeOf(row: ResultRow, evaluator: EvaluatorSummary, where: string[]): TestCase["outcome"] {
  if (row.label === "PASS") return undefined;
  if (row.label === "NOT_APPLICABLE") return { tag: "skipped", message: `not applicable: ${row.explanation}` };
  const { verdict, gate, error } = evaluator;
  const [tag, type, message, decides] =
    row.label === undefined
      ? (["error", row.errorCode, row.errorMessage, verdict !== "pass" && error > gate.maxErrors] as const)
      : (["failure", row.findings?.[0]?.code ?? "FAIL", row.explanation, verdict === "fail"] as const);
  const lines = [
    ...bullets(firstOf(evidenceOf(row), FINDINGS_SHOWN)),
    "",
    ...(row.label && row.value !== undefined ? [`value: ${row.value}`] : []),
    `gate: ${reasonsOf(evaluator)}`,
    ...where,
  ];
  if (row.label && row.excused) return { tag: "skipped", message: `${row.excused} ${tag}: ${message}`, lines };
  if (decides && !gate.advisory) return { tag, type, message, lines };
  return { tag: "skipped", message: `${gate.advisory ? "advisory" : "tolerated"} ${tag}: ${message}`, lines };
}

/** A verdict that no result shows, such as a mean under its limit or a drop from the baseline. */
function gateCase(evaluator: EvaluatorSummary, cases: TestCase[]): TestCase[] {
  const { verdict, gate, reasons: lines } = evaluator;
  const message = reasonsOf(evaluator);
  if (verdict === "pass") return [];
  if (verdict === "not-run") return [{ name: "gate", outcome: { tag: "skipped", message: `not run: ${message}` } }];
  const tag = verdict === "fail" ? "failure" : "error";
  if (gate.advisory) return [{ name: "gate", outcome: { tag: "skipped", message: `advisory ${tag}: ${message}` } }];
  if (cases.some(({ outcome }) => outcome?.tag === tag)) return [];
  return [{ name: "gate", outcome: { tag, type: "gate", message, lines } }];
}

function outputOf(report: Report, evaluator: EvaluatorSummary): string[] {
  const { name, scorer, level, verdict, slices } = evaluator;
  const before = beforeOf(report, evaluator);
  const rates = [
    ["pass rate", evaluator] as const,
    ...(before ? [["baseline", before] as const] : []),
    ...slices.map((slice) => [`${slice.by} ${slice.value}`, slice] as const),
  ];
  const { baseline, flaky, waivers = [] } = report;
  const changes = {
    "new failure": baseline?.newFailures,
    known: baseline?.knownFailures,
    fixed: baseline?.fixed,
    flaky,
  };
  const change = changeFor(report, name);
  const waived = waivers.filter((use) => use.evaluator === name && use.status === "used");
  return [
    `${scorer} at ${level}: ${verdict}: ${reasonsOf(evaluator)}`,
    ...rates.map(([label, counts]) => `${label}: ${rateOf(counts)?.join(" ") ?? "nothing scored"}`),
    ...(change ? [`against the baseline: ${change.verdict}: ${describeChange(change)}`] : []),
    ...waived.map((use) => `waived: ${use.case} (${waiverOf(use)})`),
    ...meansOf(evaluator).map((mean) => `mean: ${mean}`),
    ...Object.entries(changes).flatMap(([label, refs = []]) =>
      refs.filter((ref) => ref.evaluator === name).map(({ caseId }) => `${label}: ${caseId}`),
    ),
  ];
}

/** It has no test cases: each failure is one already, and CI would count it twice. */
function causesSuite(report: Report): Suite[] {
  const output = rankedCauses(report).map((cause) => {
    const excuses = excusesOf(cause);
    const name = [cause.evaluator, cause.code, cause.tool].filter(Boolean).join(" ");
    return `${cause.count} × ${name}${excuses && ` (${excuses})`}: ${cut(cause.example, MESSAGE_LIMIT)}`;
  });
  return output.length > 0 ? [{ name: "(causes)", cases: [], output }] : [];
}

function runSuite({ reading, endings, breaches, problems, notices, baseline }: Report): Suite {
  const faults = (name: string, tag: "failure" | "error", lines: string[]): TestCase[] =>
    lines.length === 0
      ? []
      : [{ name, outcome: { tag, type: name, message: firstOf(lines, 3).join("; "), lines: bullets(lines) } }];
  return {
    name: "(run)",
    cases: [...faults("gate", "failure", breaches), ...faults("input", "error", [...problems, ...notReadOf(reading)])],
    output: [
      readOf(reading),
      ...endingsOf({ endings }),
      ...unplacedOf(reading).map((records) => `not placed: ${records}`),
      ...notices.map((notice) => `note: ${notice}`),
      ...(baseline?.missingCases ? [missingCasesOf(baseline.missingCases)] : []),
    ],
  };
}

function totals(cases: TestCase[]) {
  const having = (tag: string) => cases.filter(({ outcome }) => outcome?.tag === tag).length;
  return { $tests: cases.length, $failures: having("failure"), $errors: having("error"), $skipped: having("skipped") };
}

function suiteElement({ name, cases, output }: Suite, contractName: string) {
  const testcase = cases.map(({ name: caseName, outcome }) => ({
    $classname: `${contractName}.${name}`,
    $name: legal(caseName),
    ...(outcome && {
      [outcome.tag]: {
        ...(outcome.type && { $type: legal(outcome.type) }),
        $message: legal(cut(outcome.message, MESSAGE_LIMIT)),
        ...(outcome.lines && { "#text": block(outcome.lines) }),
      },
    }),
  }));
  return { $name: name, ...totals(cases), testcase, "system-out": block(output) };
}

/** A suite for each evaluator and a test case for each result. */
export function renderJunit(report: Report): string {
  const rows = groupBy(report.results, (row) => row.evaluator);
  const links = groupBy(webLinks(report), (link) => link.sessionId);
  const suites = report.evaluators.map((evaluator): Suite => {
    // CI follows a test by its name from run to run, and trace ids are new each time.
    const bySession = groupBy(rows.get(evaluator.name) ?? [], (row) => row.sessionId);
    const noun = { SESSION: "result", TRACE: "turn", TOOL_CALL: "call" }[evaluator.level];
    const cases = [...bySession].flatMap(([id, results]) =>
      results.map((row, index): TestCase => {
        const traces = (links.get(id) ?? []).filter(({ traceId }) => (row.traceId ?? traceId) === traceId);
        const place = [row.traceId && `trace: ${row.traceId}`, row.spanId && `span: ${row.spanId}`];
        const where = [...place.flatMap((line) => line || []), ...traces.map(({ url }) => url)];
        const name = evaluator.level === "SESSION" && index === 0 ? id : `${id} ${noun} ${index + 1}`;
        return { name, outcome: outcomeOf(row, evaluator, where) };
      }),
    );
    return {
      name: evaluator.name,
      cases: [...cases, ...gateCase(evaluator, cases)],
      output: outputOf(report, evaluator),
    };
  });
  suites.unshift(...causesSuite(report));
  suites.push(runSuite(report));

  const builder = new XmlBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "$",
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return builder.build({
    "?xml": { $version: "1.0", $encoding: "UTF-8" },
    testsuites: {
      $name: report.name,
      ...totals(suites.flatMap(({ cases }) => cases)),
      testsuite: suites.map((suite) => suiteElement(suite, report.name)),
    },
  });
}
