import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { folderWith, ROOT, spanproof } from "./support/command.js";
import { blocksOf } from "./support/docs.js";

const [start, failing] = blocksOf("README.md", "sh")[0].split("\n");
const shell = (line) => promisify(execFile)("sh", ["-c", line.replace("npm ci && ", "")], { cwd: ROOT });

it("the first command passes the example's sessions", async () => {
  expect((await shell(start)).stdout).toMatch(/^PASS/m);
});

it("the second shows failures with their causes", async () => {
  await expect(shell(failing)).rejects.toMatchObject({ code: 1, stdout: expect.stringContaining("returned 189.20") });
});

it("the contract at the top catches the failures that are shown under it", async () => {
  const cwd = folderWith({ "spanproof.yaml": blocksOf("README.md", "yaml contract")[0] });
  const sessions = ["unconfirmed-order", "wrong-price"].map((name) =>
    join(ROOT, `fixtures/sessions/bad/${name}.jsonl`),
  );
  expect((await spanproof(["gate", ...sessions], { cwd })).stdout).toContain(blocksOf("README.md", "text")[0]);
});
