import { createHash } from "node:crypto";
import type { Contract } from "../../../core/contract/contract.js";
import type { Report } from "../../../core/gate/report.js";
import { readText } from "../../files.js";
import { packagePath } from "../../package-root.js";
import { coloursFor } from "../../terminal.js";
import { renderText } from "../text.js";
import { VERDICT_WORDS } from "../wording.js";
import { type Extras, pageData } from "./page-data.js";

const escaped = (text: string) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const hashOf = (source: string) => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/**
 * One self-contained page. Without timelines, a session's page shows its scores alone. Where scripts may not run, as
 * in Jenkins, the page is the text report.
 */
export function renderHtml(report: Report, { views }: Pick<Contract, "views">, extras: Extras = {}): string {
  const script = readText(packagePath("dist/report-page.js"));
  const style = readText(packagePath("dist/report-page.css"));
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  const data = [...pageData(report, views, extras)].map(
    ([id, block]) => `<script type="text/plain" id="${id}">${block}</script>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${VERDICT_WORDS[report.verdict]} · ${escaped(report.name)} · spanproof</title>
<style>${style}</style>
<script>${script}</script>
</head>
<body>
<div id="page"></div>
<pre id="plain">${escaped(renderText(report, coloursFor({})))}</pre>
${data.join("\n")}
</body>
</html>
`;
}
