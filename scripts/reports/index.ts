import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Contract } from "../../core/contract/contract.js";
import type { Report } from "../../core/gate/report.js";
import type { Result } from "../../core/gate/rows.js";
import type { PiiValue } from "../../core/pii/types.js";
import type { Session } from "../../core/session/session.js";
import { fileError } from "../errors.js";
import { writeAtomically } from "../files.js";
import { coloursFor, print, warn } from "../terminal.js";
import type { Timeline } from "./html/data.js";
import { renderJson } from "./json.js";
import { finderOf, leaksIn, needsSearch, withoutValues } from "./leaks.js";
import { renderText, unreadLines } from "./text.js";

export const FORMATS = ["text", "json", "markdown", "junit", "html"] as const;
export type Format = (typeof FORMATS)[number];

const FILES: Record<Format, string> = {
  text: "report.txt",
  json: "report.json",
  markdown: "report.md",
  junit: "junit.xml",
  html: "report.html",
};

/** What the reports keep of a session beyond its results. */
interface View {
  /** What it leaked that the mask would not find elsewhere. */
  leaked: PiiValue[];
  timeline?: Timeline;
}

export interface Reporter {
  /** False when passing rows would go unread. */
  needsEveryRow: boolean;
  view(session: Session, results: Result[][]): View | undefined;
  write(report: Report, views: (View | undefined)[]): Promise<void>;
}

async function render(format: Format, report: Report, contract: Contract, timelines: Timeline[]): Promise<string> {
  switch (format) {
    case "text":
      return renderText(report, coloursFor({}));
    case "json":
      return [...renderJson(report)].join("");
    case "markdown":
      return (await import("./markdown.js")).renderMarkdown(report);
    case "junit":
      return (await import("./junit.js")).renderJunit(report);
    case "html":
      return (await import("./html/render.js")).renderHtml(report, contract, { timelines });
  }
}

/** The summary is a courtesy of the runner, so failing to write it leaves the verdict alone. */
function addToStepSummary(file: string, markdown: string): void {
  try {
    // The blank line ends whatever an earlier command of the step left open.
    appendFileSync(file, `\n\n${markdown}`);
  } catch (error) {
    warn(`The step summary was not written: ${fileError(file, error).message}`);
  }
}

/** Makes the folder at once, so that a wrong path costs no run of the agent. */
export async function reporterFor(
  contract: Contract,
  { format, reportDir }: { format: Format; reportDir?: string },
): Promise<Reporter> {
  try {
    if (reportDir !== undefined) mkdirSync(reportDir, { recursive: true });
  } catch (error) {
    throw fileError(`--report-dir ${reportDir}`, error);
  }
  const page = format === "html" || reportDir !== undefined ? await import("./html/session-view.js") : undefined;

  return {
    needsEveryRow: (format !== "text" && format !== "markdown") || reportDir !== undefined,

    view(session, resultsByEvaluator) {
      const results = ([] as Result[]).concat(...resultsByEvaluator);
      const leaked = leaksIn(session, results);
      if (!page && leaked.length === 0) return undefined;
      return { leaked: leaked.filter(needsSearch), timeline: page?.sessionView(session, results, leaked) };
    },

    async write(scored, views) {
      const leaked = views.flatMap((view) => view?.leaked ?? []);
      const find = leaked.length > 0 ? finderOf(leaked) : undefined;
      const report = find ? withoutValues(scored, find) : scored;
      const kept = views.flatMap((view) => view?.timeline ?? []);
      const timelines = find && page ? kept.map((timeline) => page.viewWithout(timeline, find)) : kept;
      const rendered = (wanted: Format) => render(wanted, report, contract, timelines);

      // A machine reads standard output in the other formats, and a person must still learn what was not read.
      if (format !== "text") for (const line of unreadLines(report)) warn(line);
      const output = format === "text" || format === "json" ? undefined : await rendered(format);
      const summary = process.env.GITHUB_STEP_SUMMARY;
      if (summary) addToStepSummary(summary, await rendered("markdown"));
      await print(output ?? (format === "json" ? renderJson(report) : renderText(report, coloursFor(process.stdout))));

      if (reportDir === undefined) return;
      for (const each of FORMATS) {
        await writeAtomically(join(reportDir, FILES[each]), (each === format && output) || (await rendered(each)));
      }
    },
  };
}
