import type { Report } from "../../core/gate/report.js";

/** A result a line: a stored baseline then diffs well, and no one string has to hold a large run. */
export function* renderJson({ results, ...summary }: Report): Generator<string> {
  yield `${JSON.stringify(summary, null, 2).slice(0, -2)},\n  "results": [`;
  for (const [index, row] of results.entries()) yield `${index === 0 ? "" : ","}\n    ${JSON.stringify(row)}`;
  yield "\n  ]\n}\n";
}
