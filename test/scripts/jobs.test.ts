import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { Jobs } from "../../scripts/serve/jobs.js";
import { folderWith } from "../support/command.js";

it("keeps a transcript on disk only for its owner, and only until it is scored", async () => {
  const folder = folderWith({ [`${"a".repeat(32)}.request.json.4821`]: "half of a transcript" });
  let finish;
  const jobs = new Jobs(folder, () => new Promise((resolve) => (finish = resolve)));
  await jobs.open();
  const id = await jobs.submit("a transcript");
  expect(statSync(join(folder, `${id}.request.json`)).mode & 0o077).toBe(0);
  await vi.waitFor(() => finish({ scores: {} }));
  const left = () => readdirSync(folder).filter((name) => name.includes(".json"));
  await vi.waitFor(() => expect(left()).toEqual([`${id}.result.json`]));
});
