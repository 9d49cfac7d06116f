import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BUILTIN_LEVELS } from "../../../core/contract/builtins.js";
import { demand, notAuthorized, Refusal } from "./refusal.js";

const PAGE = 4;
const PAYLOAD_BYTES = 6_000_000;
const between = (list, least, most) => Array.isArray(list) && list.length >= least && list.length <= most;
const isLog = (record) => record.body !== undefined && record.startTimeUnixNano === undefined;

const READ_SCOPE =
  /^(?:strands\.telemetry\.tracer$|strands-agents$|open(?:telemetry|inference)\.instrumentation\.(?!httpx|requests|urllib3|fastapi|starlette|mcp|botocore)|@(?:aws|traceloop|arizeai)\/.*(?:langchain|vercel-ai)$)/;
const THIRD_PARTY = ["Toxicity", "Bias", "PIILeakage"].map((name) => [`ThirdParty.DeepEval.${name}`, "TRACE"]);

function pageOf(items, key, query) {
  const from = Number(query.get("nextToken") ?? 0);
  demand(Number(query.get("maxResults") ?? 1) <= 100, "maxResults is at most 100");
  return {
    [key]: items.slice(from, from + PAGE),
    nextToken: from + PAGE < items.length ? `${from + PAGE}` : undefined,
  };
}

function validate({ evaluationInput, evaluationTarget: target, evaluationReferenceInputs: references }, level) {
  const records = evaluationInput?.sessionSpans;
  demand(between(records, 1, 20_000), "sessionSpans holds 1 to 20,000 items");
  demand(new Set(records.flatMap((record) => record.attributes?.["session.id"] ?? [])).size <= 1, "one session a call");
  for (const record of records) {
    demand(record.scope?.name, "a span has no scope");
    demand(record.traceId?.length === 32 && record.spanId?.length === 16, "an id has the wrong length");
    demand(isLog(record) || typeof record.kind === "string", "kind must be a string");
  }
  if (target) {
    const [key, length] = level === "TRACE" ? ["traceIds", 32] : ["spanIds", 16];
    demand(level !== "SESSION" && Object.keys(target).join() === key, `the target does not suit the level ${level}`);
    demand(between(target[key], 1, 10) && target[key].every((id) => id.length === length), `1 to 10 ${key}`);
  }
  if (references === undefined) return;
  demand(between(references, 1, 1000), "evaluationReferenceInputs holds 1 to 1,000 items");
  demand(
    new Set(references.map(({ context }) => JSON.stringify(context))).size === references.length,
    "contexts repeat",
  );
  for (const { context, assertions = [{ text: "-" }] } of references) {
    const { spanId, traceId } = context.spanContext;
    demand(spanId === undefined && (traceId === undefined || traceId.length === 32), "a context is malformed");
    demand(between(assertions, 1, 100) && assertions.every(({ text }) => text && text.length <= 1e5), "bad assertions");
  }
}

/** The spans as a function gets them: log records merged in, aliases added, and cut to the payload's limit. */
function delivered(records) {
  const logs = records.filter(isLog);
  let bytes = 0;
  return records
    .filter((record) => !isLog(record))
    .map((span) => ({
      events: [],
      ...span,
      trace_id: span.traceId,
      span_id: span.spanId,
      parent_span_id: span.parentSpanId ?? null,
      session_id: span.attributes?.["session.id"] ?? "default_session",
      source: "adot_cw",
      span_events: logs
        .filter((log) => log.traceId === span.traceId && log.spanId === span.spanId)
        .map((log) => ({ event_name: log.attributes?.["event.name"], body: log.body })),
    }))
    .filter((span) => {
      bytes += Buffer.byteLength(JSON.stringify(span));
      return bytes <= PAYLOAD_BYTES;
    });
}

function contextsOf(level, spans, target) {
  if (level === "SESSION") return [{}];
  if (level === "TRACE") {
    return (target?.traceIds ?? [...new Set(spans.map((span) => span.traceId))].slice(-10)).map((traceId) => ({
      traceId,
    }));
  }
  const tools = spans.filter((span) => target?.spanIds.includes(span.spanId) ?? span.attributes["gen_ai.tool.name"]);
  return tools.slice(-10).map(({ traceId, spanId }) => ({ traceId, spanId }));
}

/** AgentCore's evaluators, online configs and Evaluate, which invokes the bundles that `deploy` was given. */
export class AgentCore {
  evaluators = [];
  configs = [];
  /** Each accepted Evaluate request, with its `evaluatorId`. */
  requests = [];
  /** `(id, event) => {label, value, explanation}` for built-ins. */
  grade = () => ({ label: "Very Helpful", value: 0.83, explanation: "It helps." });
  /** The account's own managed evaluators, as `[id, level]`. */
  managed = [];
  /** Whether a code-based evaluator needs a span of a scope that the service reads. AWS does not say. */
  checksEveryScope = false;
  /** `(action, arn) => boolean`: what the caller's policy allows. */
  allows = () => true;
  /** Changes the results of a call before they are sent. */
  tamper = (results) => results;

  constructor(denied) {
    this.denied = denied;
  }

  /** Registers what `spanproof bundle` wrote to a folder, in place of what was deployed. */
  async deploy(folder) {
    const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
    this.evaluators = [];
    for (const { evaluator, awsName, level, entry } of manifest) {
      const { handler } = await import(pathToFileURL(join(folder, entry)).href);
      const ids = { evaluatorId: `${awsName}-a1B2c3D4e5`, evaluatorName: awsName };
      this.evaluators.push({ ...ids, name: evaluator, evaluatorType: "CustomCode", level, status: "ACTIVE", handler });
    }
  }

  listEvaluators(query) {
    return pageOf([...this.builtins(), ...this.evaluators], "evaluators", query);
  }

  listConfigs(query) {
    return pageOf(this.configs, "onlineEvaluationConfigs", query);
  }

  builtins() {
    const all = [...BUILTIN_LEVELS, ...THIRD_PARTY, ...this.managed];
    return all.map(([id, level]) => ({ evaluatorId: id, evaluatorName: id.split("-")[0], level, status: "ACTIVE" }));
  }

  /** What a built-in answers. `undefined` if it gives no result for the target. */
  #graded(id, event) {
    const { evaluationInput, evaluationTarget, evaluationReferenceInputs: references = [] } = event;
    if (references.some(({ expectedTrajectory }) => expectedTrajectory?.toolNames.length === 0)) {
      return { errorCode: "ValidationException", errorMessage: "no expected trajectory was provided" };
    }
    const call = evaluationInput.sessionSpans.find(({ spanId }) => spanId === evaluationTarget?.spanIds?.[0]);
    if (id.startsWith("Builtin.Skill") && call?.attributes["gen_ai.tool.name"] !== "skills") return undefined;
    return this.grade(id, event);
  }

  async evaluate(evaluatorId, request) {
    const evaluator = [...this.builtins(), ...this.evaluators].find((each) => each.evaluatorId === evaluatorId);
    if (!evaluator) throw new Refusal(404, "ResourceNotFoundException", `no evaluator ${evaluatorId}`);
    const { level, evaluatorName, handler = (event) => this.#graded(evaluatorId, event) } = evaluator;
    // For a built-in too, the ARN that IAM checks has the Region and the account.
    const arn = `arn:aws:bedrock-agentcore:us-east-1:123456789012:evaluator/${evaluatorId}`;
    if (!this.allows("bedrock-agentcore:Evaluate", arn)) {
      throw new Refusal(403, "AccessDeniedException", notAuthorized("bedrock-agentcore:Evaluate"));
    }
    validate(request, level);
    const isRead = request.evaluationInput.sessionSpans.some(({ scope }) => READ_SCOPE.test(scope.name));
    demand(isRead || (evaluator.handler && !this.checksEveryScope), "the input has no spans with a supported scope");
    if (evaluator.handler && this.denied.has("lambda:InvokeFunction")) {
      throw new Refusal(403, "AccessDeniedException", notAuthorized("lambda:InvokeFunction"));
    }
    this.requests.push({ evaluatorId, ...request });
    const sessionSpans = delivered(request.evaluationInput.sessionSpans);
    const sessionId = sessionSpans[0]?.session_id ?? "unknown";

    const invoke = async ({ traceId, spanId }) => {
      const inScope = ({ context: { spanContext: about } }) =>
        level === "SESSION" || !about.traceId || (level === "TRACE" && about.traceId === traceId);
      const references = request.evaluationReferenceInputs?.filter(inScope);
      const event = {
        schemaVersion: "1.0",
        evaluationLevel: level,
        evaluationInput: { sessionSpans },
        evaluationTarget: traceId ? { traceIds: [traceId], spanIds: spanId && [spanId] } : null,
        evaluationReferenceInputs: references?.length ? references : undefined,
      };
      const answer = await handler(JSON.parse(JSON.stringify(event)));
      if (!answer) return [];
      const { label, value, explanation, errorCode, errorMessage } = answer;
      const outcome = label
        ? { label, value, explanation: explanation?.slice(0, 2048) }
        : { errorCode, errorMessage: errorMessage?.slice(0, 2048) };
      return { evaluatorId, evaluatorName, context: { spanContext: { sessionId, traceId, spanId } }, ...outcome };
    };
    const results = await Promise.all(contextsOf(level, sessionSpans, request.evaluationTarget).map(invoke));
    // Targets are scored side by side, so nothing promises their order.
    return { evaluationResults: this.tamper(results.flat().reverse(), evaluator) };
  }
}
