import { randomBytes } from "node:crypto";
import type { ResultRow } from "../../../core/gate/report.js";
import { publicId } from "../../../core/gate/rows.js";
import { mask } from "../../../core/pii/mask.js";
import type { Role } from "../../../core/readers/dialects/dialect.js";
import { failureOf } from "../../../core/readers/spans/failures.js";
import { joinSpans, type Span } from "../../../core/readers/spans/spans.js";
import { roleOf } from "../../../core/readers/spans/tree.js";
import { unpack } from "../../../core/readers/spans/unpack.js";
import { type SavedSession, sessionOfSaved } from "../../../core/readers/transcripts/saved-session.js";
import { groupBy } from "../../../core/values/group.js";

/** A span with no place for text: no events, no status message, and only attributes that were asked for by name. */
export interface TextFreeSpan {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  /** Milliseconds since the epoch. */
  start: number;
  end: number;
  failed: boolean;
  attributes: Record<string, string | number | undefined>;
}

const NAMES = [
  "gen_ai.provider.name",
  "gen_ai.system",
  "gen_ai.request.model",
  "gen_ai.response.model",
  "llm.provider",
  "llm.model_name",
];
const NUMBERS = [
  "gen_ai.usage.input_tokens",
  "gen_ai.usage.output_tokens",
  "gen_ai.usage.prompt_tokens",
  "gen_ai.usage.completion_tokens",
  "llm.token_count.prompt",
  "llm.token_count.completion",
  "llm.token_count.total",
];
/** Frameworks put tasks and queries in span names, so a span is named for its role. The kind is OpenInference's. */
const LOOKS: Partial<Record<Role, [name: string, kind: string]>> = {
  agent: ["invoke_agent", "AGENT"],
  model: ["chat", "LLM"],
  tool: ["execute_tool", "TOOL"],
  retriever: ["retrieval", "RETRIEVER"],
  handoff: ["handoff", "CHAIN"],
};

const identifier = (value: unknown) =>
  typeof value === "string" && /^[\w.:/-]{1,128}$/.test(value) && mask(value) === value ? value : undefined;

function stripped(span: Span, toolName: string | undefined) {
  const { attributes } = span;
  const [name, kind] = LOOKS[roleOf(span) ?? "step"] ?? ["step", "CHAIN"];
  const tool = identifier(toolName);
  const numbers = NUMBERS.map((key) => [key, typeof attributes[key] === "number" ? attributes[key] : undefined]);
  return {
    name: tool === undefined ? name : `${name} ${tool}`,
    failed: failureOf(span) !== undefined,
    attributes: {
      ...Object.fromEntries([...NAMES.map((key) => [key, identifier(attributes[key])]), ...numbers]),
      "gen_ai.tool.name": tool,
      "openinference.span.kind": kind,
    },
  };
}

/** Explanations and findings quote the session, so they stay behind. */
function scoreOf(row: ResultRow) {
  const result =
    row.label === undefined
      ? { "error.type": identifier(row.errorCode) }
      : { "gen_ai.evaluation.score.label": row.label, "gen_ai.evaluation.score.value": row.value };
  return {
    name: `evaluate ${row.evaluator}`,
    failed: row.label === undefined || row.label === "FAIL",
    attributes: { "openinference.span.kind": "EVALUATOR", "gen_ai.evaluation.name": row.evaluator, ...result },
  };
}

/** One trace a turn: a root span, the agent's spans, and a span for each result. A session's results join its last turn. */
export function textFreeSpans(saved: SavedSession, rows: readonly ResultRow[]): TextFreeSpan[] {
  const { session } = sessionOfSaved(saved);
  const records = groupBy(
    unpack(saved.spans, () => {}),
    (record) => record.traceId,
  );
  const results = groupBy(rows, (row) => row.traceId ?? saved.turns.at(-1)?.traceId);
  const about = {
    "session.id": saved.agentSessionId,
    "spanproof.case.id": publicId(saved.case.id),
    "spanproof.case.locale": identifier(saved.case.locale),
    "spanproof.case.category": identifier(saved.case.category),
    "openinference.span.kind": "CHAIN",
  };
  return saved.turns.flatMap(({ traceId, spanId: rootId, start, end, error }, index): TextFreeSpan[] => {
    const spans = joinSpans(records.get(traceId) ?? []).filter((span) => !span.logsOnly);
    const ids = new Set<string | undefined>(spans.map((span) => span.spanId));
    const under = (id: string | undefined) => ({ traceId, parentSpanId: ids.has(id) ? id : rootId });
    const tools = new Map(session.turns[index]?.toolCalls.map((call) => [call.spanId, call.name]));
    const name = `${about["spanproof.case.id"]} turn ${index + 1}`;
    return [
      { traceId, spanId: rootId, name, start, end, failed: error !== undefined, attributes: about },
      ...spans.map((span) => ({
        ...under(span.record.parentSpanId),
        ...stripped(span, tools.get(span.spanId)),
        spanId: span.spanId,
        start: span.start ?? start,
        end: span.end ?? end,
      })),
      ...(results.get(traceId) ?? []).map((row) => ({
        ...under(row.spanId),
        ...scoreOf(row),
        spanId: randomBytes(8).toString("hex"),
        start: end,
        end,
      })),
    ];
  });
}
