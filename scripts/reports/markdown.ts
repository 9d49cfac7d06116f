import type { CaseRef, Cause, Counts, EvaluatorSummary, Report, ResultRow } from "../../core/gate/report.js";
import { count, cut } from "../../core/text/format.js";
import { inert } from "../terminal.js";
import { type Example, examplesIn } from "./examples.js";
import {
  beforeOf,
  changeFor,
  conclusionOf,
  decides,
  describeChange,
  describePlace,
  endingsOf,
  excusesOf,
  firstOf,
  meansOf,
  messageOfFault,
  missingCasesOf,
  notReadOf,
  rankedCauses,
  rateOf,
  readOf,
  reasonsOf,
  showScore,
  unplacedOf,
  VERDICT_WORDS,
  waiverOf,
  webLinks,
} from "./wording.js";

/** GitHub refuses a comment of more than 65,536 characters. The rest is room for a bot's heading or marker. */
const LIMIT = 65_000;
/** How many items each list shows: the first of these that fits. */
const LIST_LENGTHS = [20, 10, 5, 2, 1, 0];
const FINDINGS_SHOWN = 5;
const TEXT_LIMIT = 400;
const CUT_NOTE = "\n\n… cut to fit a comment. The JSON and HTML reports have everything.\n";

const SIGNS = { pass: "✅", fail: "❌", incomplete: "⚠️", "not-run": "➖" };

/** Code is the one place where GitHub makes no mention, link, image, emoji, formula or HTML of a text. */
function code(text: string): string {
  const line = inert(cut(text, TEXT_LIMIT));
  const fence = "`".repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  return fence.length > 1 || line === "" ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

const PLAIN = /^(?!\d+[.)] )[A-Za-z\d](?:[A-Za-z\d ,;()%'"-]|[.:](?= |$)|(?<=\d)\.(?=\d))*$/;
/** GitHub links these to an issue and a commit. */
const REFERENCE = /GH-\d|[\da-f]{7}/i;

/** A name or a sentence of ours that may hold users' words: prose if nothing in it can be markup, else code. */
function prose(text: string): string {
  return text.length <= TEXT_LIMIT && PLAIN.test(text) && !REFERENCE.test(text) ? text : code(text);
}

/** Parsers differ on an escaped bar after a backslash, so a bar inside a cell becomes its broken twin. */
const tableRow = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "¦")).join(" | ")} |`;

function table(header: string[], rows: string[][], firstNumeric: number): string {
  const rule = header.map((_, column) => (column < firstNumeric ? ":--" : "--:"));
  return [header, rule, ...rows].map(tableRow).join("\n");
}

function list<Item>(
  items: readonly Item[],
  length: number,
  show: (item: Item) => string,
  total = items.length,
): string {
  const lines = items.slice(0, length).map(show);
  if (total > lines.length) lines.push(`… and ${count(total - lines.length, "more", "more")}`);
  return lines.map((line) => `- ${line}`).join("\n");
}

const folded = (summary: string, body: string) => `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

const FIGURES = ["Pass", "Fail", "N/A", "Error", "Mean", "Pass rate [95% interval]"];
const rate = (counts?: Counts) => (counts && rateOf(counts)?.join(" ")) ?? "";

function figures(counts: Counts): string[] {
  const { pass, fail, notApplicable, error, mean } = counts;
  const tallies = [pass, fail, notApplicable, error].map((n) => (n === 0 ? "" : String(n)));
  return [...tallies, mean === null ? "" : showScore(mean), rate(counts)];
}

const titleOf = ({ name, verdict, gate }: EvaluatorSummary) =>
  `${SIGNS[verdict]} ${prose(name)}${gate.advisory ? " (advisory)" : ""}${verdict === "not-run" ? " (not run)" : ""}`;

function summary(report: Report): string {
  const { evaluators, baseline } = report;
  const rows = evaluators.map((evaluator) => [
    titleOf(evaluator),
    ...figures(evaluator),
    ...(baseline ? [rate(beforeOf(report, evaluator))] : []),
  ]);
  return table(["Evaluator", ...FIGURES, ...(baseline ? ["Baseline"] : [])], rows, 1);
}

function causeTitle({ evaluator, code: kind, tool }: Cause): string[] {
  return [prose(evaluator), code(kind), tool ? code(tool) : ""];
}

function causes(report: Report, length: number): string {
  const shown = rankedCauses(report).slice(0, length * 2);
  if (shown.length === 0) return "";
  const rows = shown.map((cause) => {
    const sign = decides(report, cause) ? SIGNS[cause.error ? "incomplete" : "fail"] : SIGNS["not-run"];
    const excuses = excusesOf(cause);
    return [sign, ...causeTitle(cause), excuses ? `${cause.count} (${excuses})` : String(cause.count)];
  });
  const more = report.causes.length - shown.length;
  const rest = more > 0 ? `\n\n… and ${count(more, "smaller cause")}` : "";
  return `#### Causes\n\n${table(["", "Evaluator", "Code", "Tool", "Results"], rows, 4)}${rest}`;
}

function evidence({ row, faults }: Example, url: string | undefined, length: number): string {
  const place = describePlace(row);
  const title = [code(row.caseId ?? row.sessionId), place && code(place), url && `[open the trace](${url})`];
  const messages = firstOf(faults.map(messageOfFault), Math.min(length, FINDINGS_SHOWN));
  return title.filter(Boolean).join(" · ") + messages.map((message) => `\n  - ${code(message)}`).join("");
}

function verdicts(report: Report, length: number): string {
  const lines = report.evaluators.flatMap((evaluator) => {
    const change = changeFor(report, evaluator.name);
    const said = [
      ...(evaluator.reasons.length + evaluator.fail + evaluator.error > 0 ? [reasonsOf(evaluator)] : []),
      ...(change ? [`against the baseline, ${change.verdict}: ${describeChange(change)}`] : []),
    ];
    return said.length > 0 ? `${titleOf(evaluator)}: ${said.map(prose).join(" · ")}` : [];
  });
  return list(lines, Math.max(length * 5, 1), String);
}

function comparison({ baseline, flaky, waivers = [] }: Report, length: number): string[] {
  const waived = waivers.filter(({ status }) => status === "used");
  const cases = <Ref extends CaseRef>(title: string, refs: Ref[] = [], more = (_: Ref) => "") =>
    refs.length === 0
      ? []
      : [`#### ${title}`, list(refs, length, (ref) => `${code(ref.caseId)} (${prose(ref.evaluator)}${more(ref)})`)];
  return [
    ...cases("New failures since the baseline", baseline?.newFailures),
    ...cases("Known failures, which the baseline holds", baseline?.knownFailures),
    ...(waived.length > 0
      ? ["#### Waived", list(waived, length, (use) => `${code(use.case)} ${code(waiverOf(use))}`)]
      : []),
    ...cases("Fixed since the baseline", baseline?.fixed),
    ...cases("Flaky cases", flaky, ({ pass, fail }) => `: passed ${pass} of ${pass + fail}`),
  ];
}

function slices({ evaluators }: Report, length: number): string {
  const all = evaluators.flatMap(({ name, slices }) => slices.map((slice) => ({ name, slice })));
  const scored = all.filter(({ slice }) => slice.pass + slice.fail + slice.error > 0);
  const shown = scored.sort((a, b) => (a.slice.passRate ?? 0) - (b.slice.passRate ?? 0)).slice(0, length * 5);
  if (shown.length === 0) return "";
  const rows = shown.map(({ name, slice }) => [prose(name), `${slice.by} ${code(slice.value)}`, ...figures(slice)]);
  const title = shown.length < scored.length ? `The lowest ${shown.length} of ${scored.length} slices` : "Slices";
  return folded(title, table(["Evaluator", "Slice", ...FIGURES], rows, 2));
}

/** A report that fits a pull request comment. What users wrote appears only as code. */
export function renderMarkdown(report: Report): string {
  const { name, verdict, lane, evaluators, reading, notices, baseline } = report;
  const examplesOf = examplesIn(report.results);
  const links = webLinks(report);
  const urls = new Map(links.map(({ sessionId, traceId, url }) => [`${sessionId} ${traceId}`, url]));
  const urlOf = (row: ResultRow) =>
    urls.get(`${row.sessionId} ${row.traceId ?? (row.label && row.findings?.[0]?.traceId)}`);

  function examples(length: number): string[] {
    return rankedCauses(report)
      .slice(0, length)
      .flatMap((cause) => [
        `#### ${causeTitle(cause).join(" ").trimEnd()}`,
        list(
          examplesOf(cause),
          Math.ceil(length / 4),
          (example) => evidence(example, urlOf(example.row), length),
          cause.count,
        ),
      ]);
  }

  const means = evaluators.filter(({ measures }) => measures);
  let page = "";
  for (const length of LIST_LENGTHS) {
    const sections = [
      `### ${SIGNS[verdict]} ${prose(name)}: ${VERDICT_WORDS[verdict].toLowerCase()}`,
      prose(conclusionOf(report)),
      causes(report, length),
      summary(report),
      verdicts(report, length),
      ...examples(length),
      ...comparison(report, length),
      "#### The run",
      [
        `- ${readOf(reading)} Lane: ${lane}.`,
        list(endingsOf(report), 1, String),
        list(notReadOf(reading), length, (place) => `**Not read:** ${code(place)}`),
        list(unplacedOf(reading), length, (records) => `Not placed: ${prose(records)}`),
        list(notices, length, (notice) => `Note: ${prose(notice)}`),
        baseline?.missingCases ? `- ${missingCasesOf(baseline.missingCases)}` : "",
        list(means, length, (each) => `Means of ${prose(each.name)}: ${prose(meansOf(each).join(", "))}`),
      ]
        .filter(Boolean)
        .join("\n"),
      slices(report, length),
      links.length > 0 && length > 0
        ? folded(
            "Traces",
            list(links, length, ({ sessionId, url }) => `${code(sessionId)} [open the trace](${url})`),
          )
        : "",
    ];
    page = `${sections.filter(Boolean).join("\n\n")}\n`;
    if (page.length <= LIMIT) return page;
  }
  // No code span or fold crosses a line here, so a cut between lines sets no text free.
  return page.slice(0, page.lastIndexOf("\n", LIMIT - CUT_NOTE.length)) + CUT_NOTE;
}
