import { quote } from "../../core/pii/mask.js";

/** AgentCore picks a parser by a span's `scope.name`, and ignores the spans of any other scope. */
const READ_SCOPES = [
  "strands.telemetry.tracer",
  "strands-agents",
  "opentelemetry.instrumentation.*",
  "openinference.instrumentation.*",
  "@aws/aws-distro-opentelemetry-instrumentation-*",
  "@traceloop/instrumentation-*",
  "@arizeai/openinference-instrumentation-*",
];

/** HTTP clients, web frameworks, MCP, botocore and data stores share a prefix with the agent frameworks. */
const PLUMBING =
  /instrumentation[.-](?:aiohttp|httpx?|requests|urllib|grpc|[aw]sgi|django|falcon|fastapi|flask|starlette|tornado|mcp|boto|aws_lambda|threading|logging|redis|sql|psycopg|pymongo)/;

function isRead(scope: string): boolean {
  const fits = (known: string) => (known.endsWith("*") ? scope.startsWith(known.slice(0, -1)) : scope === known);
  return READ_SCOPES.some(fits) && !PLUMBING.test(scope);
}

/** Why AgentCore would read nothing of a session whose spans have these scopes, if that is so. */
export function scopeProblem(scopes: readonly (string | undefined)[]): string | undefined {
  const distinct = [...new Set(scopes.map((scope) => scope ?? "none"))];
  if (distinct.some(isRead)) return undefined;
  return (
    `AgentCore reads no instrumentation scope of the session (${quote(distinct.join(", "), 200)}). ` +
    `Instrument the agent's framework under one of ${READ_SCOPES.join(", ")}`
  );
}
