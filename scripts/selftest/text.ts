import { count, cut } from "../../core/text/format.js";
import { readingLines } from "../reports/text-reading.js";
import { joinSections, table } from "../reports/text-table.js";
import { type Colours, inert } from "../terminal.js";
import type { FaultTrial, KindSummary, SelftestReport } from "./report.js";

const SURVIVORS_SHOWN = 5;
const SUBJECTS_SHOWN = 4;
const NAME_LIMIT = 48;

export function renderSelftest(report: SelftestReport, colours: Colours): string {
  const sections = [
    overview(report, colours),
    ...report.kinds.map((kind) => survivors(kind, report.faults, colours)),
    uncovered(report, colours),
    notes(report, colours),
    [conclusion(report, colours)],
  ];
  return `\n${joinSections(sections)}\n`;
}

function overview({ kinds, faults }: SelftestReport, { bold, dim, green, red, yellow }: Colours): string[] {
  const rows = kinds
    .filter(({ planted }) => planted > 0)
    .map(({ kind, title, status, planted, caught, survived, notCovered, caughtBy }) => {
      const missers = faults.filter((fault) => fault.kind === kind).flatMap(({ missedBy }) => missedBy);
      const names = [...new Set(missers.map(({ evaluator }) => evaluator))].join(", ");
      const mark = status === "survived" ? red("✗") : status === "caught" ? green("✓") : yellow("○");
      const others = status === "caught" && notCovered > 0 ? dim(` (${notCovered} not covered)`) : "";
      const verdict =
        status === "survived"
          ? red(`${survived} got past ${names}`)
          : status === "caught"
            ? caughtBy.join(", ") + others
            : dim("not covered");
      return [`${mark} ${status === "not-covered" ? title : bold(title)}`, `${caught} of ${planted}`, verdict];
    });
  return rows.length > 0 ? table([["  fault", "caught", "by"].map(dim), ...rows]) : [];
}

function survivors(kind: KindSummary, faults: FaultTrial[], { bold, cyan, dim, red }: Colours): string[] {
  const survived = faults.filter((fault) => fault.kind === kind.kind && fault.outcome === "survived");
  // One example for each tool or rule says it all.
  const examples = survived.filter(({ subject }, at) => survived.findIndex((one) => one.subject === subject) === at);
  if (examples.length === 0) return [];
  const lines = examples.slice(0, SURVIVORS_SHOWN).flatMap(({ sessionId, what, missedBy, caughtBy }) => [
    `    ${cyan(inert(sessionId))} ${inert(what)}`,
    ...missedBy.map(({ evaluator, noticed, reason }) => {
      const said = noticed ? `saw it, but ${reason}` : `found nothing wrong${kind.hint ? `: ${kind.hint}` : ""}`;
      return `      ${red("│")} ${evaluator} ${said}`;
    }),
    ...caughtBy.map(({ evaluator }) => `      ${red("│")} ${dim(`${evaluator} caught it`)}`),
  ]);
  const more = examples.length - SURVIVORS_SHOWN;
  if (more > 0) lines.push(dim(`    … and ${more} more; --format json has all`));
  return [`${red("✗")} ${bold(kind.title)} survived`, ...lines];
}

function uncovered({ kinds, faults }: SelftestReport, { bold, dim, yellow }: Colours): string[] {
  const rows = kinds.flatMap(({ kind, title, scorer, add, planted }) => {
    if (add === undefined) return [];
    const open = faults.filter((fault) => fault.kind === kind && fault.outcome === "not-covered");
    const subjects = [...new Set(open.flatMap(({ subject }) => subject ?? []))];
    const named = subjects.slice(0, SUBJECTS_SHOWN).map((subject) => inert(cut(subject, NAME_LIMIT)));
    const where =
      named.join(", ") + (subjects.length > named.length ? ` and ${subjects.length - named.length} more` : "");
    const isPartly = open.length < planted && where !== "";
    return [[`    ${title}`, `${bold(scorer)}${add.slice(scorer.length)}${isPartly ? dim(`, for ${where}`) : ""}`]];
  });
  return rows.length > 0 ? [`${yellow("○")} ${bold("To cover the rest, add")}`, ...table(rows)] : [];
}

function notes({ unproven, leftOut, faults, sessions, reading }: SelftestReport, colours: Colours): string[] {
  const missers = new Set(faults.flatMap(({ missedBy }) => missedBy.map(({ evaluator }) => evaluator)));
  const untested = faults.length > 0 ? unproven.filter((name) => !missers.has(name)) : [];
  const limits = new Set(faults.flatMap(({ knownLimit }) => knownLimit ?? []));
  const failing = sessions.scored - sessions.passing;
  const used = new Set(faults.map(({ sessionId }) => sessionId)).size;
  const skipped = failing > 0 ? `; skipped ${failing} that the contract does not pass` : "";
  return [
    ...untested.map((name) => `${colours.yellow("Unproven:")} ${name} caught nothing, and no fault was meant for it`),
    ...[...limits].map((limit) => `${colours.cyan("Known limit:")} ${limit}`),
    ...leftOut.map(({ evaluator, reason }) => `${colours.cyan("Left out:")} ${evaluator}, since ${reason}`),
    ...readingLines(reading, colours),
    colours.dim(`Planted ${count(faults.length, "fault")} in copies of ${count(used, "session")}${skipped}.`),
  ];
}

function conclusion({ verdict, faults, problems }: SelftestReport, { bold, green, red, yellow }: Colours): string {
  const having = (wanted: FaultTrial["outcome"]) => faults.filter(({ outcome }) => outcome === wanted).length;
  if (verdict === "incomplete") return `${bold(yellow("INCOMPLETE"))}  ${problems.join("; ")}`;
  const rest = having("not-covered") > 0 ? `; ${having("not-covered")} not covered` : "";
  if (verdict === "pass")
    return `${bold(green("PASS"))}  ${count(having("caught"), "fault")} caught, none survived${rest}`;
  return `${bold(red("FAIL"))}  ${count(having("survived"), "fault")} survived; ${having("caught")} caught${rest}`;
}
