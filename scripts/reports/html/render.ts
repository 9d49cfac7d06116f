import type { Contract } from "../../../core/contract/contract.js";
import type { Report } from "../../../core/gate/report.js";
import { coloursFor } from "../../terminal.js";
import { renderText } from "../text.js";

/** One self-contained page. */
export function renderHtml(report: Report, _contract: Pick<Contract, "views">): string {
  const text = renderText(report, coloursFor({})).replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<!doctype html>\n<meta charset="utf-8">\n<title>spanproof</title>\n<pre>${text}</pre>\n`;
}
