import { loopback } from "../loopback.js";
import { AgentCore } from "./agentcore.js";
import { Logs } from "./logs.js";
import { Metrics } from "./metrics.js";
import { notAuthorized, Refusal } from "./refusal.js";

/** The IAM action of a request and the function that answers it, or nothing if it is not served here. */
function routeOf(aws, request) {
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  const [service, operation] = request.headers["x-amz-target"]?.split(".") ?? [];
  if (service === "Logs_20140328") return [`logs:${operation}`, (input) => aws.logs[operation](input)];
  if (operation === "GetMetricData") return ["cloudwatch:GetMetricData", (input) => aws.metrics.GetMetricData(input)];
  if (operation === "DetectPiiEntities") return ["comprehend:DetectPiiEntities", (input) => aws.detectPii(input)];
  const evaluatorId = /^\/evaluations\/evaluate\/(.+)$/.exec(pathname)?.[1];
  if (evaluatorId) return ["bedrock-agentcore:Evaluate", (input) => aws.agentCore.evaluate(evaluatorId, input)];
  return {
    "/evaluators": ["bedrock-agentcore:ListEvaluators", () => aws.agentCore.listEvaluators(searchParams)],
    "/online-evaluation-configs": [
      "bedrock-agentcore:ListOnlineEvaluationConfigs",
      () => aws.agentCore.listConfigs(searchParams),
    ],
    "/GetTraceSegmentDestination": ["xray:GetTraceSegmentDestination", () => aws.transactionSearch],
  }[pathname];
}

/**
 * One loopback server for the AWS services that the commands call. Give `env` to the command, and change the fields to
 * stage a fault. `fallback(request, body, response)` answers any other request.
 */
export async function awsService({ fallback } = {}) {
  const denied = new Set();
  const aws = {
    agentCore: new AgentCore(denied),
    logs: new Logs(),
    metrics: new Metrics(),
    transactionSearch: { Destination: "CloudWatchLogs", Status: "ACTIVE" },
    detectPii: () => ({ Entities: [] }),
    /** IAM actions that the caller lacks. */
    denied,
    /** `(action, input) => Refusal | undefined`, asked before each request is served. */
    refuse: () => undefined,
    /** The action of each request, refused ones included. */
    calls: [],
    mostInFlight: 0,
  };
  let inFlight = 0;

  const server = await loopback(async (request, body, response) => {
    const [action, answer] = routeOf(aws, request) ?? [];
    if (!action) return fallback ? fallback(request, body, response) : response.writeHead(404).end();
    aws.calls.push(action);
    aws.mostInFlight = Math.max(aws.mostInFlight, ++inFlight);
    const headers = { "content-type": request.headers["content-type"] ?? "application/json" };
    try {
      if (denied.has(action)) throw new Refusal(403, "AccessDeniedException", notAuthorized(action));
      const input = body.length > 0 ? JSON.parse(body) : {};
      const refusal = await aws.refuse(action, input);
      if (refusal) throw refusal;
      const output = JSON.stringify(await answer(input));
      response.writeHead(200, headers).end(output);
    } catch (error) {
      const { status = 500, type = "InternalServerException", message } = error;
      response
        .writeHead(status, { ...headers, "x-amzn-errortype": type })
        .end(JSON.stringify({ __type: type, message }));
    } finally {
      inFlight--;
    }
  });
  return Object.assign(aws, server, { env: { AWS_ENDPOINT_URL: server.url } });
}
