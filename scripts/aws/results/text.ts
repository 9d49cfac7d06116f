import { bandOf, onlineBandsOf } from "../../../core/contract/bands.js";
import type { Contract } from "../../../core/contract/contract.js";
import { showDuration } from "../../../core/text/duration.js";
import { count, cut } from "../../../core/text/format.js";
import { joinSections, table } from "../../reports/text-table.js";
import { describePlace } from "../../reports/wording.js";
import { type Colours, inert } from "../../terminal.js";
import type { Aggregate, OnlineResults } from "./summary.js";

const BARS = "▁▂▃▄▅▆▇█";
const MESSAGE_LIMIT = 300;
const BAND_COLOURS = { green: "green", amber: "yellow", red: "red" } as const;
const LABEL_COLOURS = { PASS: "green", FAIL: "red", NOT_APPLICABLE: "dim" } as const;

const showTime = (iso: string): string => `${iso.slice(0, 16).replace("T", " ")}Z`;

/** On a fixed scale from 0 to 1, where only 1 is full: a score that is nearly constant must still show its dips. */
function sparkline({ trend = [] }: Aggregate): string {
  const barOf = (mean: number) => BARS[Math.floor(Math.min(1, Math.max(0, mean)) * (BARS.length - 1))];
  return trend.map(({ mean }) => (mean === null ? "·" : barOf(mean))).join("");
}

export function headline({ total, sessions, from, to }: OnlineResults): string {
  return `${count(total, "result")} in ${count(sessions, "session")}, evaluated from ${showTime(from)} to ${showTime(to)}`;
}

export function renderResultsText(summary: OnlineResults, { views, evaluators }: Contract, colours: Colours): string {
  const { bold, dim, cyan, yellow } = colours;
  const figure = (value: number | null) => (value === null ? dim("·") : value.toFixed(2));
  const rows = summary.evaluators.map((each) => {
    const { name, pass, fail, notApplicable, error, mean, min, max, median } = each;
    const bands = onlineBandsOf(views, evaluators.find((evaluator) => evaluator.name === name) ?? { name });
    const inBand = mean === null ? String : colours[BAND_COLOURS[bandOf(mean, bands)]];
    const counts = [each.count, pass, fail, notApplicable, error].map((n) => (n === 0 ? dim("·") : String(n)));
    return [bold(inert(name)), ...counts, inBand(figure(mean)), ...[min, max, median].map(figure), sparkline(each)];
  });
  const trend = summary.trendPeriodSeconds ? `mean per ${showDuration(summary.trendPeriodSeconds * 1000)}` : "";
  const heads = ["evaluator", "count", "pass", "fail", "n/a", "error", "mean", "min", "max", "median", trend];

  const listed = summary.results.flatMap((row) => {
    const value = row.label !== undefined && row.value !== undefined ? ` ${row.value.toFixed(2)}` : "";
    const status = row.label ? colours[LABEL_COLOURS[row.label]](row.label + value) : yellow(inert(row.errorCode));
    const trace = row.traceId ? dim(` ${inert(describePlace(row))}`) : "";
    const title = `${dim(showTime(row.time))} ${status} ${bold(inert(row.evaluator))} ${cyan(inert(row.sessionId))}${trace}`;
    if (row.label === "PASS" || row.label === "NOT_APPLICABLE") return [title];
    return [title, `    ${inert(cut(row.label === undefined ? row.errorMessage : row.explanation, MESSAGE_LIMIT))}`];
  });
  const unlisted = summary.total - summary.results.length;
  if (unlisted > 0) listed.push(dim(`… and ${count(unlisted, "older result")}; --limit lists more`));

  const sections = [[headline(summary)], table([heads.map(dim), ...rows], 1), listed];
  return `${joinSections(sections)}\n`;
}
