import { expect, it } from "vitest";
import { account, liveTurn, RUNTIME_GROUP } from "../../support/aws/account.js";
import { onlineIn } from "../../support/aws/online.js";
import { jsonLines } from "../../support/command.js";
import { blocksOf } from "../../support/docs.js";

it("every command on the page works", async () => {
  const spans = liveTurn(1, { session: "7f3a9c2e-0b1d-4e5f-8a6b-3c4d5e6f7a8b" });
  const evaluators = {
    "no-leaks": { scorer: "pii-leak" },
    sourced: { scorer: "citation-coverage", gate: { minScored: 0 } },
  };
  const made = await account(evaluators, { files: { "sessions/one.jsonl": jsonLines(spans) } });
  await made.deploy();
  made.aws.logs.put("aws/spans", spans);
  made.aws.logs.put(RUNTIME_GROUP);
  (await onlineIn(made)).publish("no-leaks", "s1", { label: "PASS", value: 1 });

  const commands = blocksOf("docs/aws-commands.md", "sh").flatMap((block) => block.trim().split("\n"));
  expect(commands.length).toBeGreaterThan(5);
  for (const command of commands) {
    expect({ command, ...(await made.run(command.split(" ").slice(1))) }).toMatchObject({ command, code: 0 });
  }
});
