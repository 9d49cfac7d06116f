import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import { isMessage } from "../messages/index.js";

const AS_TRANSCRIPT = 'convert it to a transcript, {"messages": […]}';
const AS_OTLP = "export the traces as OTLP JSON";

const has =
  (...keys: string[]) =>
  (value: JsonObject) =>
    keys.every((key) => key in value);

const isReport = has("verdict", "evaluators");
const isContract = (value: JsonObject) => isObject(value.evaluators) && !("verdict" in value);

/** A contract or a report, which holds no session and often lies in the same folder. */
export const isOwnFile = (value: unknown): boolean => isObject(value) && (isReport(value) || isContract(value));

/** Formats that users may take for an input, each with what to do instead. */
const FORMATS: readonly (readonly [name: string, remedy: string, fits: (value: JsonObject) => boolean])[] = [
  ["an ATIF trajectory", AS_TRANSCRIPT, (value) => asString(value.schema_version)?.startsWith("ATIF") === true],
  ["an Inspect evaluation log", "give each of its samples as a line", has("eval", "samples")],
  ["a LangSmith run", "use LangSmith's OpenTelemetry export", has("run_type", "inputs")],
  ["a span of the OpenAI Agents SDK's own tracing", AS_OTLP, has("span_data", "trace_id")],
  ["a row of a Phoenix dataframe", AS_OTLP, has("context.trace_id", "span_kind")],
  ["a Bedrock invocation log", AS_TRANSCRIPT, ({ schemaType }) => schemaType === "ModelInvocationLog"],
  ["an MLflow trace", AS_OTLP, ({ info, data }) => isObject(info) && isObject(data) && "spans" in data],
  ["a Zipkin span", AS_OTLP, has("traceId", "localEndpoint")],
  ["an X-Ray segment", "fetch the spans from CloudWatch with `spanproof pull`", has("trace_id", "subsegments")],
  ["OTLP metrics", AS_OTLP, has("resourceMetrics")],
  ["an HTTP archive (HAR)", AS_TRANSCRIPT, ({ log }) => isObject(log) && "entries" in log],
  ["a ChatGPT export", AS_TRANSCRIPT, has("mapping", "current_node")],
  ["a ShareGPT conversation", AS_TRANSCRIPT, ({ conversations }) => asArray(conversations).some(isObject)],
  ["a coding agent's session log", AS_TRANSCRIPT, has("parentUuid", "sessionId")],
  [
    "a Codex rollout",
    AS_TRANSCRIPT,
    ({ type, payload }) => isObject(payload) && /^(?:session_meta|response_item)$/.test(asString(type) ?? ""),
  ],
  [
    "an ADK session or evaluation set",
    AS_TRANSCRIPT,
    (value) => has("app_name", "events")(value) || has("appName", "events")(value) || "eval_cases" in value,
  ],
  [
    "one response of a model, without its request",
    AS_TRANSCRIPT,
    (value) => "choices" in value || "candidates" in value,
  ],
  ["one message", 'put the messages of a session in one list, {"messages": […]}', isMessage],
  ["a report of spanproof", "give it as --baseline", isReport],
  ["a contract", "give it as --config", isContract],
  ["a calibration label", "`spanproof calibrate` reads those", has("dimension", "human", "judge")],
  [
    "a golden case",
    "`spanproof run` plays those",
    (value) => "scenarios" in value || (Array.isArray(value.turns) && ("id" in value || "scenario_id" in value)),
  ],
];
const PLAIN_KEY = /^[a-z_@$][a-z_.-]{0,30}$/i;
const KEYS_SHOWN = 6;

/** Says what a value that is no input appears to be. It quotes keys at most, and never a value. */
export function looksLike(given: unknown): string | undefined {
  const value = Array.isArray(given) ? given[0] : given;
  if (!isObject(value)) return undefined;
  const [name, remedy] = FORMATS.find(([, , fits]) => fits(value)) ?? [];
  if (name) return `it looks like ${name}: ${remedy}`;
  const keys = Object.keys(value).filter((key) => PLAIN_KEY.test(key));
  if (keys.length === 0) return undefined;
  return `it has the keys ${keys.slice(0, KEYS_SHOWN).join(", ")}${keys.length > KEYS_SHOWN ? ", …" : ""}`;
}
