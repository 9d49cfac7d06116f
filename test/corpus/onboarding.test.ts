import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { folderWith, spanproof } from "../support/command.js";
import { corpusPath } from "../support/corpus.js";

const captures = readdirSync(corpusPath("traces"))
  .filter((file) => file.endsWith(".expected.json"))
  .map((file) => file.replace(".expected.json", ""));

it.each(captures)("init, gate and selftest work on %s", async (name) => {
  const { sessions } = JSON.parse(readFileSync(corpusPath("traces", `${name}.expected.json`), "utf8"));
  const hasFailedCall = sessions.some(({ toolCalls }) => toolCalls.some(({ error }) => error));
  const lacksAnswer = sessions.some(({ turns }) => turns.some(({ output }) => !output));
  const cwd = folderWith();
  const run = (...args) => spanproof([...args, corpusPath("traces", `${name}.json`)], { cwd });

  const init = await run("init");
  const gate = await run("gate");
  const selftest = await run("selftest", "--format", "json");
  expect(init.stdout.includes("the gate will stop on these")).toBe(hasFailedCall || lacksAnswer);
  if (hasFailedCall || lacksAnswer) {
    expect([init.code, gate.code, selftest.code]).toEqual([0, hasFailedCall ? 1 : 3, 3]);
    return;
  }
  expect([init.code, gate.code, selftest.code]).toEqual([0, 0, 0]);
  expect(JSON.parse(selftest.stdout).kinds[0]).toMatchObject({ kind: "ssn", caughtBy: ["no-leaks"] });
});
