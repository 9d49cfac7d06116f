import { appendFileSync } from "node:fs";
import type { Contract } from "../../core/contract/contract.js";
import type { Report } from "../../core/gate/report.js";
import { fileError } from "../errors.js";
import type { GateRun, Viewer } from "../gate/run-gate.js";
import { coloursFor, print, warn } from "../terminal.js";
import { ReportFolder } from "./folder.js";
import type { SessionTimeline } from "./html/data.js";
import { renderJson } from "./json.js";
import { renderText, unreadLines } from "./text.js";

export const FORMATS = ["text", "json", "markdown", "junit", "html"] as const;
export type Format = (typeof FORMATS)[number];

export interface Reporter {
  /** False when passing rows would go unread. */
  needsEveryRow: boolean;
  view?: Viewer<SessionTimeline>;
  write(run: GateRun<SessionTimeline>): Promise<void>;
}

async function render(
  format: Format,
  report: Report,
  contract: Contract,
  timelines: SessionTimeline[],
): Promise<string> {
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

export async function reporterFor(
  contract: Contract,
  { format, reportDir, baseline }: { format: Format; reportDir?: string; baseline?: string },
): Promise<Reporter> {
  const page = format === "html" || reportDir !== undefined ? await import("./html/session-view.js") : undefined;

  return {
    needsEveryRow: (format !== "text" && format !== "markdown") || reportDir !== undefined,

    view: page?.viewerFor(contract),

    async write({ report, views, findLeaked }) {
      const timelines = findLeaked && page ? views.map((timeline) => page.viewWithout(timeline, findLeaked)) : views;
      const rendered = (wanted: Format) => render(wanted, report, contract, timelines);

      // A machine reads standard output in the other formats, and a person must still learn what was not read.
      if (format !== "text") for (const line of unreadLines(report)) warn(line);
      const output = format === "text" || format === "json" ? undefined : await rendered(format);
      const summary = process.env.GITHUB_STEP_SUMMARY;
      if (summary) addToStepSummary(summary, await rendered("markdown"));
      try {
        if (reportDir === undefined) return;
        await new ReportFolder(reportDir, baseline).write(
          async (each) => (each === format && output) || rendered(each),
        );
      } finally {
        // Last, because a standard output that cannot be written ends the process.
        await print(
          output ?? (format === "json" ? renderJson(report) : renderText(report, coloursFor(process.stdout))),
        );
      }
    },
  };
}
