import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { account } from "../support/aws/account.js";
import { corpusPath } from "../support/corpus.js";

const EVALUATORS = {
  shown: { scorer: "pii-leak", level: "TRACE" },
  sent: { scorer: "pii-leak", level: "TOOL_CALL" },
  loops: { scorer: "tool-efficiency" },
  cost: { scorer: "budget", options: { max: { totalTokens: 1500, latency: "5s" } } },
  sourced: { scorer: "citation-coverage" },
  figures: { scorer: "numeric-accuracy" },
};

it("gives the same rows through Evaluate as offline, whatever the framework and the envelope", async () => {
  const { deploy, json } = await account(EVALUATORS);
  await deploy();
  const folder = corpusPath("traces");
  const files = readdirSync(folder).flatMap((name) => (/(?<!\.expected)\.json$/.test(name) ? join(folder, name) : []));
  const rowsOf = async (flags) =>
    (await json(["gate", ...flags, ...files])).report.results.map(({ findings: _, ...row }) => row);
  const offline = await rowsOf([]);
  console.log(`${offline.length} results from ${files.length} recordings`);
  expect(offline.length).toBeGreaterThan(100);
  expect(await rowsOf(["--remote"])).toEqual(offline);
});
