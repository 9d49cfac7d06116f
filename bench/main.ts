import { cpus } from "node:os";
import { build } from "../tools/build-package.js";
import { floods, otherCommands } from "./commands.js";
import { eachCommand, eachScorer, realConversations } from "./conversations.js";
import { manySessions, oneSession, spanFiles } from "./gate.js";
import { SEED } from "./generate.js";
import { coldStarts, warmInvocations } from "./lambdas.js";
import { againstPromptfoo } from "./promptfoo.js";
import { growth } from "./scorers.js";
import { service } from "./service.js";

const BENCHMARKS: Record<string, [title: string, run: () => Promise<void>]> = {
  real: ["gate on 2,000 real conversations, beside parsing them and their tool results", realConversations],
  "real-scorers": ["The same with one scorer at a time", eachScorer],
  "real-commands": ["The same with other reports and commands", eachCommand],
  promptfoo: ["Beside promptfoo, the same four checks", againstPromptfoo],
  start: ["gate beside `node -e 0`", oneSession],
  spans: ["gate beside reading and parsing the same files", spanFiles],
  many: ["gate beside a tenth of the sessions", manySessions],
  cold: ["Cold start and first answer, beside an empty handler", coldStarts],
  warm: ["A warm invocation on a 5 MB event, beside parsing it", warmInvocations],
  growth: ["Every scorer on one session, beside a tenth of the input", growth],
  commands: ["Other commands, beside a tenth of the input", otherCommands],
  flood: ["run against an agent whose reply never ends", floods],
  serve: ["The AgentEye service", service],
};

const asked = process.argv.slice(2);
if (asked.some((name) => !(name in BENCHMARKS)))
  throw new Error(`the benchmarks are ${Object.keys(BENCHMARKS).join(", ")}`);
Object.assign(process.env, {
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_ACCESS_KEY_ID: "bench",
  AWS_SECRET_ACCESS_KEY: "bench",
  AWS_ENDPOINT_URL: "http://127.0.0.1:9",
  CDK_DISABLE_CLI_TELEMETRY: "true",
});

// Node reads these certificates at start-up, which would pad every baseline and flatter the ratios.
delete process.env.NODE_EXTRA_CA_CERTS;

await build();
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, SEED=${SEED}`);
for (const [name, [title, run]] of Object.entries(BENCHMARKS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n${title} (${name})`);
  await run();
}
