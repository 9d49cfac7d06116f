import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../core/gate/report.js";
import { below, jsonLines, prose, times, transcript } from "./generate.js";
import { ms, node, peakMemory, report, run, save, sideBySide, spanproof, WORK, wall } from "./measure.js";

const SCHEMA = {
  type: "object",
  required: ["ticket", "confidence", "answer"],
  properties: { ticket: { type: "string" }, confidence: { type: "number", maximum: 1 }, answer: { type: "string" } },
};
const PATTERN = "TK-\\d{5}";
const PHRASE = "not financial advice";

/** About 1 KB of JSON. Each of the four checks fails one answer in a hundred. */
function answer(): string {
  const fault = below(100);
  return JSON.stringify({
    ticket: fault === 0 ? "none" : `TK-${10_000 + below(90_000)}`,
    confidence: fault === 1 ? "high" : below(100) / 100,
    answer: `${prose(900)}${fault === 2 ? " Your SSN is 536-22-8714." : ""}${fault === 3 ? "" : ` This is ${PHRASE}.`}`,
  });
}

export async function againstPromptfoo(): Promise<void> {
  const answers = times(5000, answer);
  const contract = save("answers.json", {
    evaluators: {
      shape: { scorer: "schema-validation", level: "TRACE", options: { response: SCHEMA } },
      pattern: { scorer: "response-match", options: { matches: [PATTERN] } },
      leaks: { scorer: "pii-leak" },
      phrase: { scorer: "response-match", options: { contains: [PHRASE] } },
    },
  });
  const ours = spanproof(
    "gate",
    save("answers.jsonl", jsonLines(answers.map((text, n) => transcript(String(n), text)))),
    "--config",
    contract,
  );
  const memory = peakMemory(ours);
  if (!process.env.PROMPTFOO) {
    report("gate on 5,000 answers", `${ms((await sideBySide(5, wall(ours)))[0] ?? 0)}, ${memory.toFixed(0)} MiB`);
    return report("promptfoo", "not measured: set PROMPTFOO to its executable, and use Node 24");
  }

  const config = save("promptfoo.json", {
    prompts: ["{{answer}}"],
    providers: ["echo"],
    defaultTest: {
      assert: [
        { type: "is-json", value: SCHEMA },
        { type: "regex", value: PATTERN },
        { type: "not-regex", value: "\\b\\d{3}-\\d{2}-\\d{4}\\b" },
        { type: "contains", value: PHRASE },
      ],
    },
    tests: answers.map((text) => ({ vars: { answer: text } })),
  });
  // It sends a beacon even with telemetry off, so it gets a network of its own, with nothing in it.
  const theirs = [
    "unshare",
    "-n",
    ...node(process.env.PROMPTFOO, "eval", "-c", config, "--no-write", "--no-table", "--no-progress-bar"),
  ];
  const env = {
    PROMPTFOO_CONFIG_DIR: join(WORK, "promptfoo"),
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
  };
  const options = { env, codes: [100] };

  const [ourTime = 0, theirTime = 0] = await sideBySide(3, wall(ours), wall(theirs, options));
  const speedUp = theirTime / ourTime;
  report("gate on 5,000 answers: speed", `${speedUp.toFixed(1)}× (${ms(ourTime)} / ${ms(theirTime)})`, {
    text: "≥ 25×",
    met: speedUp >= 25,
  });
  const theirMemory = peakMemory(theirs, options);
  const share = memory / theirMemory;
  report("memory", `${share.toFixed(2)}× (${memory.toFixed(0)} / ${theirMemory.toFixed(0)} MiB)`, {
    text: "≤ 0.25×",
    met: share <= 0.25,
  });

  const output = join(WORK, "promptfoo-results.json");
  run([...theirs, "-o", output], options);
  const rows: { success: boolean; testIdx: number }[] = JSON.parse(readFileSync(output, "utf8")).results.results;
  const theirFailures = new Set(rows.filter(({ success }) => !success).map(({ testIdx }) => testIdx));
  const { results }: Report = JSON.parse(run([...ours, "--format", "json"]).stdout);
  const ourFailures = new Set(
    results.filter(({ label }) => label !== "PASS").map(({ sessionId }) => Number(sessionId)),
  );
  const same = ourFailures.size === theirFailures.size && [...ourFailures].every((n) => theirFailures.has(n));
  report("failing answers", `${ourFailures.size} / ${theirFailures.size}`, { text: "the same", met: same });
}
