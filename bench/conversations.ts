import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { JsonObject } from "../core/values/json.js";
import { packagePath } from "../scripts/package-root.js";
import { OFFLINE } from "./contracts.js";
import { jsonLines, times } from "./generate.js";
import { ANY_VERDICT, drafting, node, report, reportRatio, save, sideBySide, spanproof, wall } from "./measure.js";

const FOLDER = join(process.env.SPANPROOF_CORPUS ?? "", "runs");

const FOUR_CHECKS = {
  "pii-leak": OFFLINE["pii-leak"],
  "numeric-accuracy": OFFLINE["numeric-accuracy"],
  "tool-efficiency": OFFLINE["tool-efficiency"],
  rule: {
    scorer: "workflow-contract",
    options: { rules: [{ tool: "cancel_reservation", requires: "get_reservation_details" }] },
  },
};

const FULL_POLICY = {
  ...FOUR_CHECKS,
  ...parse(readFileSync(packagePath("test/corpus/airline-policy.yaml"), "utf8")).evaluators,
  "argument-grounding": OFFLINE["argument-grounding"],
  "action-claims": OFFLINE["action-claims"],
};

const PARSE_WITH_RESULTS = `
  for (const line of require("fs").readFileSync(process.argv[1], "utf8").split("\\n")) {
    for (const { role, content } of line ? JSON.parse(line).messages : []) {
      if (role === "tool" && /^[[{]/.test(content)) JSON.parse(content);
    }
  }`;

/** A file of 2,000 recorded conversations, which are repeated under new ids to reach that number. */
function conversations(): string {
  const files = readdirSync(FOLDER).filter((name) => name.endsWith(".jsonl"));
  const lines = files.flatMap((name) => readFileSync(join(FOLDER, name), "utf8").trim().split("\n"));
  const copy = (n: number): JsonObject => ({ ...JSON.parse(lines[n % lines.length] ?? ""), id: `run-${n}` });
  return save("conversations.jsonl", jsonLines(times(2000, copy)));
}

type Compare = (title: string, measurement: () => number, most?: number) => Promise<void>;

/** Makes a benchmark that times commands on the conversations, each beside parsing them. */
const onConversations = (rounds: number, benchmark: (input: string, compare: Compare) => Promise<void>) => async () => {
  if (!existsSync(FOLDER)) return report("real conversations", "not measured: set SPANPROOF_CORPUS");
  const input = conversations();
  const parsing = wall(node("-e", PARSE_WITH_RESULTS, input));
  await benchmark(input, async (title, measurement, most) =>
    reportRatio(title, await sideBySide(rounds, measurement, parsing), most),
  );
};

const under = (evaluators: object, ...command: string[]) =>
  wall(spanproof(...command, "--config", save("contract.json", { evaluators })), ANY_VERDICT);

export const realConversations = onConversations(3, async (input, compare) => {
  await compare("the four checks", under(FOUR_CHECKS, "gate", input), 12);
  await compare("a full policy and every check of truth", under(FULL_POLICY, "gate", input), 24);
});

export const eachScorer = onConversations(1, async (input, compare) => {
  for (const [name, evaluator] of Object.entries(OFFLINE)) {
    await compare(name, under({ [name]: evaluator }, "gate", input));
  }
});

export const eachCommand = onConversations(1, async (input, compare) => {
  for (const format of ["json", "junit", "markdown", "html"]) {
    await compare(`gate --format ${format}`, under(FOUR_CHECKS, "gate", input, "--format", format));
  }
  await compare("inspect", under(FOUR_CHECKS, "inspect", input));
  await compare("selftest", under(FOUR_CHECKS, "selftest", input));
  await compare("init", drafting(input));
});
