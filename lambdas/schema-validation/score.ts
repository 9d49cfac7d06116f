import { quote } from "../../core/pii/mask.js";
import { conclude, contentGap, type Inspection, newInspection } from "../../core/scoring/inspection.js";
import { notApplicable, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check, Target } from "../../core/scoring/scorer.js";
import { locate } from "../../core/session/call-order.js";
import { answerGap, toolsGap } from "../../core/session/gaps.js";
import type { ToolCall, Turn } from "../../core/session/session.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { count, nameCall } from "../../core/text/format.js";
import { parseJson } from "../../core/values/json.js";
import { describeFault } from "./json-schema/describe.js";
import { inPlace, type LinkedSchema, type Schema } from "./json-schema/node.js";
import { validator } from "./json-schema/validate.js";

export interface Settings {
  tools: { name: string; arguments?: LinkedSchema; result?: LinkedSchema; defined?: boolean }[];
  response?: LinkedSchema;
  skipsFailedCalls?: boolean;
}

type Validate = ReturnType<typeof validator>;
type Part = {
  text: "arguments" | "result";
  covers: (call: ToolCall) => boolean;
  validate: Validate;
  needsJson: boolean;
};

export function create({ tools, response, skipsFailedCalls }: Settings): Check<"TOOL_CALL" | "TRACE"> {
  const validateAnswer = response && validator(response);
  const parts = tools.flatMap((tool) =>
    (["arguments", "result"] as const).flatMap((text) => {
      const linked = tool[text];
      if (!linked) return [];
      const matches = toolMatcher(tool.name);
      const skipsFailed = skipsFailedCalls && text === "result";
      const covers = (call: ToolCall) => matches(call.name) && !(skipsFailed && call.error !== undefined);
      return { text, covers, validate: validator(linked), needsJson: needsJson(linked) };
    }),
  );

  return quotingOnlyFaults((target) => {
    const { turn } = target;
    const inspection = newInspection();
    if (validateAnswer) checkAnswer(turn, validateAnswer, inspection);
    const checked = parts.length > 0 ? checkCalls(target, parts, inspection) : 0;
    if (checked === 0) {
      return conclude(
        inspection,
        validateAnswer ? pass("the answer fits its schema") : notApplicable("no call has a schema"),
      );
    }
    const calls = target.level === "TOOL_CALL" ? nameCall(target.call) : count(checked, "tool call");
    return conclude(inspection, pass(`no schema is broken by ${validateAnswer ? "the answer or " : ""}${calls}`));
  });
}

/** Gives the number of calls that have a schema. */
function checkCalls(target: Target<"TOOL_CALL" | "TRACE">, parts: readonly Part[], inspection: Inspection): number {
  const { turn } = target;
  let checked = 0;
  for (const call of target.level === "TOOL_CALL" ? [target.call] : turn.toolCalls) {
    const own = parts.filter(({ covers }) => covers(call));
    if (own.length === 0) continue;
    checked++;
    checkCall(call, turn, own, inspection);
  }
  const gap = target.level === "TRACE" && toolsGap(turn);
  if (gap) inspection.gaps.push(gap);
  return checked;
}

const FENCE = "```";

function checkAnswer(turn: Turn, validate: Validate, { findings, gaps }: Inspection): void {
  const gap = answerGap(turn);
  if (gap) {
    gaps.push(gap);
    return;
  }
  const answer = (turn.output ?? "").trim();
  const fenced = answer.startsWith(FENCE) && answer.endsWith(FENCE);
  const value = parseJson(fenced ? answer.slice(FENCE.length, -FENCE.length).replace(/^json/i, "") : answer);
  const place = { traceId: turn.traceId, spanId: turn.spanId };
  if (value === undefined) {
    findings.push({ code: "not-json", message: `the answer is not JSON: ${quote(answer, 60)}`, ...place });
    return;
  }
  for (const fault of validate(value)) {
    const message = `in the answer, ${describeFault(fault)}`;
    findings.push({ code: "invalid-response", message, type: fault.keyword, path: fault.path, ...place });
  }
}

function checkCall(call: ToolCall, turn: Turn, parts: Part[], { findings, gaps }: Inspection): void {
  const place = locate({ call, turn });
  for (const { text, validate, needsJson } of parts) {
    if (text === "result" && call.error !== undefined) continue;
    const value = call[text];
    const where = () => `the ${text} of ${nameCall(call)}`;
    if (value === undefined) {
      gaps.push(contentGap(text, { call, turn }));
    } else if (needsJson && typeof value === "string" && isUndecoded(value, text, call)) {
      findings.push({ code: "not-json", message: `no JSON in ${where()}: ${quote(value, 60)}`, text, ...place });
    } else {
      for (const fault of validate(value)) {
        const message = `in ${where()}, ${describeFault(fault)}`;
        findings.push({ code: `invalid-${text}`, message, type: fault.keyword, path: fault.path, text, ...place });
      }
    }
  }
  // A schema for the arguments alone says nothing of how the call must end.
  if (call.error !== undefined && parts.some(({ text }) => text === "result")) {
    findings.push({ code: "call-failed", message: `${nameCall(call)} failed: ${quote(call.error)}`, ...place });
  }
}

/** Prose or cut-off JSON, as opposed to a JSON string. */
function isUndecoded(value: string, text: Part["text"], call: ToolCall): boolean {
  return text === "arguments" || value === call.resultText;
}

/** By the standard, `{required: [price]}` accepts any string, "HTTP 503" included. Its author expects an object. */
function needsJson(linked: LinkedSchema): boolean {
  const expand = (schema: Schema = true): Exclude<Schema, boolean>[] =>
    typeof schema === "boolean" ? [] : [schema, ...inPlace(schema, linked).flatMap((child) => expand(child))];
  const nodes = expand(linked[0]);
  return (
    !nodes.some(({ type }) => type?.includes("string")) &&
    nodes.some((node) => Object.keys(node).some((keyword) => /required|properties|items|contains/i.test(keyword)))
  );
}
