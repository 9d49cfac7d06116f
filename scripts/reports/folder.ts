import { copyFileSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileError } from "../errors.js";
import { writeAtomically } from "../files.js";
import { warn } from "../terminal.js";
import type { Format } from "./index.js";

/** JSON comes first: it is the only one that can be left from an earlier run, as the baseline. */
const FILES: Record<Format, string> = {
  json: "report.json",
  text: "report.txt",
  markdown: "report.md",
  junit: "junit.xml",
  html: "report.html",
};
const KEPT_BASELINE = "report.baseline.json";

function isSameFile(path: string, other: string | undefined): boolean {
  const [a, b] = [path, other ?? ""].map((each) => statSync(each, { throwIfNoEntry: false }));
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}

/** The folder of `--report-dir`. It never holds the report of an earlier run, unless that is the baseline. */
export class ReportFolder {
  constructor(
    private readonly folder: string,
    private readonly baseline?: string,
  ) {}

  private attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      throw fileError(`--report-dir ${this.folder}`, error);
    }
  }

  /** Makes the folder and removes the earlier reports, so that a run which stops early leaves no verdict behind. */
  clear(): void {
    this.attempt(() => {
      mkdirSync(this.folder, { recursive: true });
      const paths = Object.values(FILES).map((name) => join(this.folder, name));
      for (const path of paths) if (!isSameFile(path, this.baseline)) rmSync(path, { force: true });
    });
  }

  async write(render: (format: Format) => Promise<string>): Promise<void> {
    for (const [format, name] of Object.entries(FILES)) {
      const path = join(this.folder, name);
      if (isSameFile(path, this.baseline)) {
        this.attempt(() => copyFileSync(path, join(this.folder, KEPT_BASELINE)));
        warn(`This run's report replaces the baseline ${path}, which is kept as ${KEPT_BASELINE}.`);
      }
      await writeAtomically(path, await render(format as Format));
    }
  }
}
