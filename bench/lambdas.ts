import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { toReferenceInputs } from "../core/readers/reference-inputs.js";
import { readTurns } from "../core/readers/spans/turns.js";
import { unpack } from "../core/readers/spans/unpack.js";
import type { Level } from "../core/scoring/scorer.js";
import { turnWith } from "../core/session/copy.js";
import type { EvaluatorResponse } from "../lambdas/runtime/response.js";
import { EXPECTED, OFFLINE } from "./contracts.js";
import { type Call, EXAMPLE_SESSIONS, prose, quoteCall, replayer, times, turnSpans } from "./generate.js";
import { elapsed, node, report, reportRatio, run, save, sideBySide, spanproof, WORK, wall } from "./measure.js";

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

const DOCUMENTS: Call = ["search_news", {}, { documents: times(3, (n) => ({ id: String(n + 1), text: prose(600) })) }];

export async function coldStarts(): Promise<void> {
  const invoke = save("invoke.mjs", INVOKE);
  const empty = save("empty.mjs", 'export const handler = async () => ({ label: "PASS" });');
  const spans = turnSpans("s", prose(500), [["identify_broker", {}, "ok"], DOCUMENTS, quoteCall(700)]);
  for (const { evaluator, level, path } of bundles()) {
    const event = save("event.json", eventText(level, spans));
    const start = (file: string) => wall(node(invoke, pathToFileURL(file).href, event));
    const kilobytes = Math.ceil(statSync(path).size / 1000);
    reportRatio(`${evaluator} (${kilobytes} KB)`, await sideBySide(15, start(path), start(empty)), 1.6);
    if (kilobytes > 300) report("  size", `${kilobytes} KB`, { text: "≤ 300 KB", met: false });
  }
}

export async function warmInvocations(): Promise<void> {
  const replay = await replayer(EXAMPLE_SESSIONS);
  const spans: unknown[] = [];
  for (let bytes = 0; bytes < 5e6; ) {
    const text = replay("s");
    spans.push(...JSON.parse(text));
    bytes += text.length;
  }
  for (const { evaluator, level, path } of bundles().filter((bundle) => bundle.level !== "SESSION")) {
    const { handler } = (await import(pathToFileURL(path).href)) as {
      handler(event: unknown): Promise<EvaluatorResponse>;
    };
    const text = eventText(level, spans);
    let event: unknown;
    const parse = elapsed(() => {
      event = JSON.parse(text);
    });
    const invoke = elapsed(async () => {
      const response = await handler(event);
      if ("errorCode" in response) throw new Error(`${evaluator}: ${response.errorMessage}`);
    });
    reportRatio(`${evaluator} (${level})`, (await sideBySide(31, parse, invoke)).reverse(), 1);
  }
}
