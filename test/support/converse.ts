import { createServer } from "node:http2";
import { loopback } from "./loopback.js";

const KNOWN_MODEL = /^(?:global|us|eu)\.anthropic\.claude-haiku-(?:4-5-20251001-v1:0|5-5)$/;

/** An error as Bedrock sends it. */
export const serviceError = (status, type, message) => ({ status, type, body: { message } });

/** A reply that calls the request's tool with `input`. */
export function toolReply(request, input, stopReason = "tool_use") {
  const toolUse = { toolUseId: "tooluse_1", name: request.toolConfig.toolChoice.tool.name, input };
  const usage = { inputTokens: 900, outputTokens: 80, totalTokens: 980 };
  return { body: { output: { message: { role: "assistant", content: [{ toolUse }] } }, stopReason, usage } };
}

/** A well-formed reply. Each dimension that the request asks for gets its entry in `scores`, else 1. */
export function graded(request, scores = {}, rationale = "It holds up.") {
  const dimensions = request.toolConfig.tools[0].toolSpec.inputSchema.json.required;
  return toolReply(
    request,
    Object.fromEntries(dimensions.map((name) => [name, { rationale, score: scores[name] ?? 1 }])),
  );
}

function rejection(request) {
  const invalid = (message) => serviceError(400, "ValidationException", message);
  if (!KNOWN_MODEL.test(request.modelId)) return invalid("The provided model identifier is invalid.");
  if (request.modelId.endsWith("5-5") && request.inferenceConfig?.temperature !== undefined) {
    return invalid("This model does not support temperature.");
  }
  if (request.messages[0].role !== "user") return invalid("A conversation must start with a user message.");
  return undefined;
}

/**
 * Bedrock's Converse on a loopback port, over HTTP/2 as the SDK speaks it. `answer(request, index)` gives the reply, or
 * nothing to leave the call hanging. `requests` lists what was received.
 */
export async function converseServer(answer = (request) => graded(request)) {
  const requests = [];
  const server = await loopback(async ({ url }, body, response) => {
    const [, model] = /^\/model\/([^/]+)\/converse$/.exec(url);
    const request = { modelId: decodeURIComponent(model), ...JSON.parse(body) };
    const index = requests.push(request) - 1;
    const reply = rejection(request) ?? (await answer(request, index));
    if (!reply) return;
    const headers = { "content-type": "application/json", ...(reply.type && { "x-amzn-errortype": reply.type }) };
    response.writeHead(reply.status ?? 200, headers).end(JSON.stringify(reply.body));
  }, createServer);
  return { ...server, requests };
}
