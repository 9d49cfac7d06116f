import { asArray, asString, isObject, type JsonObject } from "../values/json.js";

const HTTP_REASON =
  "Bad Request|Unauthori[sz]ed|Forbidden|Not Found|Method Not Allowed|Conflict|Unprocessable (?:Entity|Content)|" +
  "Too Many Requests|Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time-?out|Request Timeout";
/** How a text that is an error starts. One that only speaks of errors, such as a page of a manual, starts otherwise. */
const ERROR_OPENINGS = [
  // Error: …, [ERROR] …, Tool error - …, but not a count such as "Error: 0" or "Failed: 2, passed: 9".
  String.raw`(?:(?:tool|api|http|mcp|fatal|internal|server|unexpected|unhandled|uncaught|validation|execution|connection) )*(?:error|erro|exception)(?:\]|>|!|\n|\W*$| - |:(?!\s*(?:none|null|false|0(?:\.\d+)?%?)\s*(?:$|[,;\n])))`,
  String.raw`(?:fatal|failed|failure):(?!\s*\d)|failed to \w|(?:failed|timed out)\W*$|tool_(?:use_)?error>`,
  // A code after the word: Error 403: …, MCP error -32603, Error code: 429, Error [ECONNRESET].
  String.raw`(?:(?:http|mcp|api|rpc) )?error(?: code:?)? ?(?:-?\d{3,5}(?:\s*[:(-]|\W*$| (?:${HTTP_REASON}))|[(\[][\w -]+[)\]]:?)`,
  String.raw`error (?:occurred|while|during|when|in (?:tool|function|call)|(?:in|from) [\w.-]+:|(?!handling|logging|reporting|tracking|monitoring|correcting|budgeting)[a-z]+ing\b(?: tool|[^\n]{0,120}:))`,
  "an? (?:unexpected |internal |unknown )?(?:error|exception) (?:has )?occurred|exception in thread ",
  String.raw`traceback \(most recent call last\)|\d+ validation errors? for |unknown tool\b|no such tool\b`,
  String.raw`(?:the )?(?:tool|function|request|command)(?: call| execution| invocation)?(?: ['"\x60]?[\w.-]*[_'"\x60][\w'"\x60]*)? (?:failed|timed out|not found|raised|execution failed)\b`,
  String.raw`tool [\w.-]+ (?:failed|timed out)\b|(?:connect )?E(?:CONN[A-Z]+|TIMEDOUT|NOTFOUND|NOENT|ACCES)\b`,
  // Status lines.
  String.raw`(?:http(?:/[\d.]+)?(?: status)?|status(?: code)?):? [45]\d\d(?:\s*[:(,\n-]|\W*$| (?:${HTTP_REASON}))`,
  String.raw`[45]\d\d:? (?:- )?(?:(?:client|server) error|${HTTP_REASON})(?:\s*[:(\n.-]|\W*$| for )`,
  String.raw`(?:unauthori[sz]ed|forbidden|internal server error|service unavailable|(?:permission|access) denied)(?::|\W*$)`,
];
const ERROR_TEXT = new RegExp(String.raw`^[\s"'<\[*❌⚠\uFE0F]{0,12}(?:${ERROR_OPENINGS.join("|")})`, "i");
/** `ValueError: …`, `botocore.exceptions.ClientError: …`, `ToolException('…')`. */
const EXCEPTION_NAME =
  /^[\s"']{0,4}(?:Uncaught )?(?:[\w$]{1,40}\.){0,8}[A-Z]\w{0,60}(?:Error|Exception)(?:: (?!-?[\d.]+\s*$)|\(| \[|$)/;
/** An error says what it is at once. */
const OPENING_LENGTH = 200;

/** Spares most results from being decoded. */
const MAY_REPORT =
  /["'](?:[eE]rror|ERROR|[fF]ail|FAIL|exception|is(?:_e|E)rror|(?:success|ok)["']\s*:\s*["']?[fF])|(?:[sS]tatus|[cC]ode)["']\s*:\s*["']?[45]\d\d\b|_error["']/;
/** Where frameworks and gateways put what the tool returned. */
const CARRIER_KEYS = ["result", "output", "response", "content", "body", "raw_output"];
const MAY_CARRY =
  /^\s*\{\s*["'](?:result|output|response|content|body|raw_output|status_?[cC]ode|jsonrpc|tool_name)["']/;
const BESIDE_CARRIER = /^(?:status_?code|headers|isBase64Encoded|jsonrpc|id|tool_name|raw_input|is_?error)$/i;
const MAX_CARRIERS = 3;
const NO_ERROR = /^\s*(?:none|null|false|ok|no errors?|n\/a|0)?\s*$/i;
const REPORT_KEY =
  /^(?:errors?(?:_?(?:code|message|type|description))?|status(?:_?(?:code|text))?|code|message|msg|reason|details?|type|title|instance|body|headers|exception|traceback|stack(?:_?trace)?|request_?id|timestamp)$/i;

export function namesError(error: unknown): boolean {
  if (typeof error === "string") return !NO_ERROR.test(error);
  return isObject(error) ? Object.values(error).some(namesError) || Math.abs(Number(error.code)) > 0 : error === true;
}

const isHttpFailure = (code: unknown) => /^[45]\d\d$/.test(typeof code === "object" ? "" : String(code));

/** Whether an object says, at its top level, that the call which returned it failed. */
export function reportsFailure(result: JsonObject): boolean {
  const status = asString(result.status)?.toLowerCase();
  const verdict = result.success ?? result.ok;
  if (result.isError === true || result.is_error === true || status === "error") return true;
  if (result.type === "error-text" || result.type === "error-json") return true;
  if (verdict === false || verdict === "false") return true;
  if (verdict === true || status === "success" || status === "ok") return false;
  if (namesError(result.error ?? result.Error ?? result.errorMessage ?? result.error_message)) return true;
  if (isHttpFailure(result.statusCode ?? result.status_code ?? result.httpStatus ?? result.http_status)) return true;
  // Beside other data these describe what was looked up: a failed payment, or a linter's findings.
  const isAdverse =
    /^fail(?:ed|ure)?$/.test(status ?? "") ||
    asArray(result.errors).length > 0 ||
    isHttpFailure(result.status ?? result.code) ||
    namesError(result.exception ?? result.error_code ?? result.errorCode) ||
    /(?:^|_)error$/.test(asString(result.type) ?? "");
  return isAdverse && Object.keys(result).every((key) => REPORT_KEY.test(key) || result[key] === null);
}

/** What an object holds, if it is nothing but a wrapper. */
function carriedBy(wrapper: JsonObject): unknown {
  const [key = "", ...others] = Object.keys(wrapper).filter((name) => !BESIDE_CARRIER.test(name));
  return others.length === 0 && CARRIER_KEYS.includes(key) ? wrapper[key] : undefined;
}

/** Whether a tool's own text is plainly an error. Many tools catch their exceptions, so that no flag is set. */
export function readsAsFailure(text: string, decode: (text: string) => unknown): boolean {
  let value: unknown = text;
  for (let depth = 0; depth <= MAX_CARRIERS; depth++) {
    if (typeof value === "string") {
      if (!/^\s*(?:\{|\[\s*\{\s*["']error["'])/.test(value)) return opensAsError(value);
      value = MAY_CARRY.test(value) || MAY_REPORT.test(value) ? decode(value) : undefined;
    }
    // A tool that returns a list reports its failure as the only item.
    if (Array.isArray(value) && value.length === 1 && Object.keys(value[0] ?? {}).length === 1) [value] = value;
    if (!isObject(value)) return false;
    if (reportsFailure(value)) return true;
    value = carriedBy(value);
  }
  return false;
}

function opensAsError(text: string): boolean {
  const opening = text.trimStart().slice(0, OPENING_LENGTH);
  // A list of words, such as a logger's levels, is data.
  return !/^\[\s*["'{]/.test(opening) && (ERROR_TEXT.test(opening) || EXCEPTION_NAME.test(opening));
}
