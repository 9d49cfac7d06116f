import { standingOf } from "../../core/gate/causes.js";
import type { Cause, Report } from "../../core/gate/report.js";
import { count, cut } from "../../core/text/format.js";
import { type Colours, inert } from "../terminal.js";
import { type Example, examplesIn } from "./examples.js";
import { table } from "./text-table.js";
import { decides, describePlace, excusesOf, firstOf, messageOfFault, rankedCauses } from "./wording.js";

const CAUSES_SHOWN = 40;
const EXAMPLES_QUOTED = 3;
const FINDINGS_SHOWN = 4;
const MESSAGE_LIMIT = 600;

function markOf(report: Report, cause: Cause, { red, yellow, dim }: Colours): string {
  if (!decides(report, cause)) return dim("–");
  return cause.error ? yellow("!") : red("✗");
}

function countOf(cause: Cause): string {
  const results = count(cause.count, cause.error ? "error" : "failure");
  const excuses = excusesOf(cause);
  if (!excuses) return results;
  return standingOf(cause) > 0 ? `${results}: ${standingOf(cause)} not excused, ${excuses}` : `${results}: ${excuses}`;
}

function exampleLines({ row, faults }: Example, { dim, red, yellow, cyan }: Colours): string[] {
  // No line starts with users' text: GitHub Actions obeys one that starts with "::".
  const title =
    `    ${dim("›")} ${cyan(inert(row.caseId ?? row.sessionId))} ${dim(inert(describePlace(row)))}`.trimEnd();
  const bar = row.label === undefined ? yellow("│") : red("│");
  const messages = firstOf([...new Set(faults.map(messageOfFault))], FINDINGS_SHOWN);
  return [title, ...messages.map((message) => `      ${bar} ${inert(cut(message, MESSAGE_LIMIT))}`)];
}

function moreLine(more: number, named: Example[]): string {
  const cases = [...new Set(named.map(({ row }) => inert(row.caseId ?? row.sessionId)))].join(", ");
  const where = more > named.length ? `, such as in ${cases}` : `, in ${cases}`;
  return `    … and ${count(more, "more", "more")}${cases && where}`;
}

/** The causes in a line each, and then a few examples of each, as paragraphs. */
export function causeSections(report: Report, colours: Colours): string[][] {
  const { bold, dim } = colours;
  const causes = rankedCauses(report).slice(0, CAUSES_SHOWN);
  if (causes.length === 0) return [];
  const namesOf = (cause: Cause) => [
    `${markOf(report, cause, colours)} ${bold(cause.evaluator)}`,
    inert(cause.code),
    inert(cause.tool ?? ""),
  ];
  const list = [bold("Causes"), ...table(causes.map((cause) => [...namesOf(cause), countOf(cause)]))];
  const unlisted = report.causes.length - causes.length;
  if (unlisted > 0) list.push(dim(`… and ${count(unlisted, "smaller cause")}`));

  const examplesOf = examplesIn(report.results);
  let isCut = unlisted > 0;
  const examples = causes.flatMap((cause) => {
    const all = examplesOf(cause);
    const shown = all.slice(0, EXAMPLES_QUOTED);
    const more = cause.count - shown.length;
    isCut ||= more > 0;
    return [
      namesOf(cause).join(" ").trimEnd(),
      ...shown.flatMap((example) => exampleLines(example, colours)),
      ...(more > 0 && standingOf(cause) > 0 ? [dim(moreLine(more, all.slice(shown.length)))] : []),
    ];
  });
  const rest = "To see the rest, add --report-dir DIR and open DIR/report.html, or use --format json.";
  return [list, isCut ? [...examples, dim(rest)] : examples];
}
