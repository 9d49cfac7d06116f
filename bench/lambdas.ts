import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { toReferenceInputs } from "../core/readers/reference-inputs.js";
import { readTurns } from "../core/readers/spans/turns.js";
import { unpack } from "../core/readers/spans/unpack.js";
import type { Level } from "../core/scoring/scorer.js";
import { turnWith } from "../core/session/copy.js";
import type { EvaluatorResponse } from "../lambdas/runtime/response.js";
import { EXPECTED, HEADLINE, OFFLINE } from "./contracts.js";
import { type Call, EXAMPLE_SESSIONS, prose, quoteCall, replayer, searchCall, turnSpans } from "./generate.js";
import { elapsed, node, reportRatio, run, save, sideBySide, spanproof, WORK, wall } from "./measure.js";

interface Bundle {
  evaluator: string;
  level: Level;
  path: string;
}

function bundles(): Bundle[] {
  const out = join(WORK, "bundles");
  run(spanproof("bundle", "--out", out, "--config", save("offline.json", { evaluators: OFFLINE })));
  const manifest: (Bundle & { entry: string })[] = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
  return manifest.map((bundle) => ({ ...bundle, path: join(out, bundle.entry) }));
}

/** The event that asks for the last turn with tool calls, or for its last call. */
function eventText(evaluationLevel: Level, sessionSpans: unknown[]): string {
  const turn = readTurns(unpack(sessionSpans, () => {})).findLast(({ toolCalls }) => toolCalls.length > 0);
  if (!turn) throw new Error("the benchmark's session has no tool call");
  const session = { id: "s", turns: [turnWith(turn, { expected: EXPECTED.turn })], expected: EXPECTED.session };
  return JSON.stringify({
    evaluationLevel,
    evaluationInput: { sessionSpans },
    evaluationTarget: { traceIds: [turn.traceId], spanIds: [turn.toolCalls.at(-1)?.spanId] },
    evaluationReferenceInputs: toReferenceInputs(session, { builtin: false }),
  });
}

const INVOKE = `
  import { readFileSync } from "node:fs";
  const { handler } = await import(process.argv[2]);
  const response = await handler(JSON.parse(readFileSync(process.argv[3], "utf8")));
  process.exitCode = response.label ? 0 : 9;`;

export async function coldStarts(): Promise<void> {
  const invoke = save("invoke.mjs", INVOKE);
  const empty = save("empty.mjs", 'export const handler = async () => ({ label: "PASS" });');
  const spans = turnSpans("s", prose(500), [["identify_broker", {}, "ok"], searchCall(3), quoteCall(700)]);
  for (const { evaluator, level, path } of bundles()) {
    const event = save("event.json", eventText(level, spans));
    const start = (file: string) => wall(node(invoke, pathToFileURL(file).href, event));
    const kilobytes = Math.ceil(statSync(path).size / 1000);
    const most = evaluator in HEADLINE ? 1.6 : undefined;
    reportRatio(`${evaluator} (${kilobytes} KB)`, await sideBySide(15, start(path), start(empty)), most);
  }
}

/** How the last turn of a long session ends. A fault sends a scorer, and then the mask, through every turn before it. */
const LAST_ANSWERS = {
  "a right figure": "ZED is at $412.57.",
  "a citation of no source": "Demand in the north held steady after a quiet week [991].",
  "a wrong figure": "ZED is at $731.19.",
};

const WARM_UP_CALLS = 15;

export async function warmInvocations(): Promise<void> {
  const replay = await replayer(EXAMPLE_SESSIONS);
  const earlier: unknown[] = [];
  for (let bytes = 0; bytes < 5e6; ) {
    const text = replay("s");
    earlier.push(...JSON.parse(text));
    bytes += text.length;
  }
  const quote: Call = [
    "get_quote",
    { symbol: "ZED" },
    { symbol: "ZED", price: 412.57, currency: "USD", as_of: "2030-01-05T12:00:00Z" },
  ];
  for (const { evaluator, level, path } of bundles().filter((bundle) => bundle.level !== "SESSION")) {
    const { handler } = (await import(pathToFileURL(path).href)) as {
      handler(event: unknown): Promise<EvaluatorResponse>;
    };
    for (const [kind, answer] of Object.entries(LAST_ANSWERS)) {
      const text = eventText(level, [...earlier, ...turnSpans("s", answer, [searchCall(3), quote])]);
      let event: unknown;
      let label = "";
      const parse = elapsed(() => {
        event = JSON.parse(text);
      });
      const invoke = elapsed(async () => {
        const response = await handler(event);
        if ("errorCode" in response) throw new Error(`${evaluator}: ${response.errorMessage}`);
        label = response.label;
      });
      await sideBySide(WARM_UP_CALLS, parse, invoke);
      const measured = (await sideBySide(15, parse, invoke)).reverse();
      reportRatio(`${evaluator}, ${kind}: ${label}`, measured, 3);
    }
  }
}
