import type { Gap } from "../../session/session.js";
import { asArray, asString, isObject } from "../../values/json.js";
import { speakerOf } from "../messages/message.js";
import { moved } from "./carriers.js";
import type { Span } from "./spans.js";

// What no envelope or dialect knows is noise only if nothing in it suggests an agent.

/** The reason for skipping a record whose loss makes the input incomplete. */
export const UNPLACED = "that may hold an agent run, in no known format";

export const UNPLACED_GAP: Gap = {
  code: "RECORDS_NOT_READ",
  message: "some records of the session may hold an agent run, and are in no known format",
};

/** Keys of spans and of their content, at any depth of JSON in JSON. */
const TELEMETRY_KEY =
  /["'](?:gen_ai\.(?:(?:in|out)put\.messages|prompt|completion|choice|tool\.call)|openinference\.span\.kind|traceloop\.entity|ai\.operationId|span_data|dotted_order|(?:resource|scope)_?(?:spans|logs))[\w.]*\\*["']/i;
const SPAN_ID_KEY = /["']span_?id\\*["']/i;
const START_KEY = /["']start_?time\w*\\*["']/i;
/** Gzip or JSON in base64, as Kinesis and Firehose deliver them. A JWT has dots. */
const ENCODED_PAYLOAD = /"(?:H4sI|eyJ|W3s)[A-Za-z0-9+/]{120,}={0,2}"/;
/** Their exemplars have span ids. */
const METRICS = /^\{"resource_?metrics"/i;

const isConversation = (list: unknown) =>
  asArray(list).some((item) => isObject(item) && speakerOf(item.role ?? item.from) === "assistant");

/** Whether a value that no envelope opened may have spans or a conversation inside. */
export function mayWrapSpans(value: unknown): boolean {
  let text: string;
  try {
    text = asString(value) ?? JSON.stringify(value) ?? "";
  } catch {
    // Nested too deeply to look into.
    return true;
  }
  if (METRICS.test(text)) return false;
  if (isObject(value) && Object.values(value).some(isConversation)) return true;
  return TELEMETRY_KEY.test(text) || ENCODED_PAYLOAD.test(text) || (SPAN_ID_KEY.test(text) && START_KEY.test(text));
}

const PLAIN_KEY = /^(?:http|url|db|rpc|messaging|faas|graphql)\./;
export const INERT_KEY =
  /^(?:http|url|db|rpc|messaging|faas|graphql|net|network|server|client|user_agent|aws|code|thread|process|exception|otel|telemetry)\./;
const HTTP_NAME = /^(?:HTTP )?(?:GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)\b/;
const CONTENT_WORD = /(?:^|[._:/])(?:prompts?|completions?|messages|inputs?|outputs?|answer|reply)(?:$|[._])/i;
/** An MCP client's requests before any tool is called. */
const MCP_SETUP = /^(?:\w+\/(?:\w+\/)?list|initialize|ping)\b/;
const AGENT_WORD = /(?<![a-z]|user.)(?:agent(?:ic)?|llm|gen_?ai|inference|chat|assistant|tool)s?(?![a-z])/i;

/** MLflow's `spanInputs` is `span_Inputs`. */
export const withWordsApart = (name: string) => name.replace(/(?<=[a-z])(?=[A-Z])/g, "_");

function namesIn(span: Span): string[] {
  const ofEvents = span.events.flatMap(({ name, attributes }) => [name, ...Object.keys(attributes)]);
  return [...Object.keys(span.attributes), ...ofEvents].filter((name) => !INERT_KEY.test(name)).map(withWordsApart);
}

/** Whether a span that no dialect knows holds content, or calls itself an agent, a model or a tool. */
export function mayBeAgentSpan(span: Span): boolean {
  const names = namesIn(span);
  if (names.some((name) => CONTENT_WORD.test(name)) || moved(span, "output").length > 0) return true;
  // Baggage puts an agent's name on every span of its process, health checks included.
  const isPlain =
    HTTP_NAME.test(span.name) ||
    MCP_SETUP.test(span.name) ||
    Object.keys(span.attributes).some((key) => PLAIN_KEY.test(key));
  return !isPlain && !span.logsOnly && [span.name, ...names].some((name) => AGENT_WORD.test(name));
}
