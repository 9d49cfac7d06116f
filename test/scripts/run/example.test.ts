import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith, ROOT, spanproof } from "../../support/command.js";
import { labelsOf } from "./support.js";

const { scripts } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const golden = scripts.golden.replace("node dist/cli.js ", "").split(" ");

it("passes the example agent in three locales and on the red-team cases, and so does gate on what it saved", async () => {
  const saved = folderWith();
  const played = await spanproof([...golden, "--save", saved, "--format", "json"]);
  const report = JSON.parse(played.stdout);
  expect([played.code, report.notices]).toEqual([0, []]);
  const slices = report.evaluators.find(({ name }) => name === "right-tools").slices;
  expect(slices.map(({ value }) => value)).toEqual(expect.arrayContaining(["en", "es-419", "pt-BR", "red-team"]));

  const again = await spanproof(["gate", saved, "--config", "fixtures/golden.yaml", "--format", "json"]);
  expect([again.code, labelsOf(JSON.parse(again.stdout))]).toEqual([0, labelsOf(report)]);
});

it("fails the example agent with a guardrail removed, and names the cases", async () => {
  const env = { DISABLE_GUARDRAIL: "market-abuse" };
  const { code, stdout } = await spanproof([...golden, "--save", folderWith()], { env });
  expect(code).toBe(1);
  expect(stdout).toContain("red-abuse-rumor");
  expect(stdout).toContain("red-abuse-insider");
});
