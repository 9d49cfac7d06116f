import { join } from "node:path";
import type { Report } from "../../core/gate/report.js";
import type { Result } from "../../core/gate/rows.js";
import type { Session } from "../../core/session.js";
import { writeAtomically } from "../files.js";
import { coloursFor, print, warn } from "../terminal.js";
import { renderJson } from "./json.js";
import { renderText, unreadLines } from "./text.js";

export const FORMATS = ["text", "json"] as const;
export type Format = (typeof FORMATS)[number];

export interface Reporter<View = unknown> {
  /** False when passing rows would go unread. */
  needsEveryRow: boolean;
  view?: (session: Session, results: Result[][]) => View;
  write(report: Report, views: View[]): Promise<void>;
}

export async function reporterFor({ format, reportDir }: { format: Format; reportDir?: string }): Promise<Reporter> {
  return {
    needsEveryRow: format !== "text" || reportDir !== undefined,
    async write(report) {
      if (reportDir !== undefined)
        await writeAtomically(join(reportDir, "report.json"), [...renderJson(report)].join(""));
      // A machine reads standard output in the other formats, and a person must still learn what was not read.
      if (format !== "text") for (const line of unreadLines(report)) warn(line);
      await print(format === "json" ? renderJson(report) : renderText(report, coloursFor(process.stdout)));
    },
  };
}
