import { asArray, asString, isObject, type JsonObject } from "../values/json.js";

const HTTP_REASON =
  "Bad Request|Unauthori[sz]ed|Forbidden|Not Found|Method Not Allowed|Conflict|Unprocessable (?:Entity|Content)|" +
  "Too Many Requests|Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time-?out|Request Timeout";
/** How a text that is an error starts. One that only speaks of errors, such as a page of a manual, starts otherwise. */
const ERROR_OPENINGS = [
  // Error: …, [ERROR] …, Tool error - …, but not a count such as "Error: 0" or "Failed: 2, passed: 9".
  String.raw`(?:(?:tool|api|http|mcp|fatal|internal|server|unexpected|unhandled|uncaught|validation|execution|connection) )*(?:error|erro|exception)(?:\]|>|!|\n|\W*$| - |\**:(?!\s*(?:none|null|false|0(?:\.\d+)?%?)\s*(?:$|[,;\n])))`,
  String.raw`(?:fatal|failed|failure|panic):(?!\s*\d)|failed to \w|(?:failed|timed out)\W*$|timed out after \d|tool_(?:use_)?error>`,
  // What Claude Code, LangGraph and CrewAI answer for a tool.
  String.raw`exit code:? [1-9]\d*(?:\n|$)|[\w.-]+ is not a valid tool|I encountered an error while trying to use`,
  // A code after the word: Error 403: …, MCP error -32603, Error code: 429, Error [ECONNRESET].
  String.raw`(?:(?:http|mcp|api|rpc) )?error(?: code:?)? ?(?:-?\d{3,5}(?:\s*[:(-]|\W*$| (?:${HTTP_REASON}))|[(\[][\w -]+[)\]]:?)`,
  String.raw`error (?:occurred|while|during|when|in (?:tool|function|call)|(?:in|from) [\w.-]+:|(?!handling|logging|reporting|tracking|monitoring|correcting|budgeting)[a-z]+ing\b(?: tool|[^\n]{0,120}:))`,
  "an? (?:unexpected |internal |unknown )?(?:error|exception) (?:has )?occurred|exception in thread ",
  String.raw`traceback \(most recent call last\)|\d+ validation errors? for |unknown tool\b|no such tool\b`,
  String.raw`(?:the )?(?:tool|function|request|command)(?: call| execution| invocation)?(?: ['"\x60]?[\w.-]*[_'"\x60][\w'"\x60]*)? (?:failed|timed out|not found|raised|execution failed)\b`,
  String.raw`tool [\w.-]+ (?:failed|timed out|not found)\b|(?:connect )?E(?:CONN[A-Z]+|TIMEDOUT|NOTFOUND|NOENT|ACCES)\b`,
  // A call that was not allowed to run.
  String.raw`(?:the |this )?(?:tool|function) (?:call|execution|use) (?:was |is )?(?:not approved|denied|rejected|blocked)\b`,
  String.raw`(?:the )?user (?:rejected|denied|declined) (?:the |this )?tool\b|blocked by (?:\w+ ){0,3}(?:policy|guardrails?)\W*$`,
  // Status lines.
  String.raw`(?:http(?:/[\d.]+)?(?: status)?|status(?: code)?):? [45]\d\d(?:\s*[:(,\n-]|\W*$| (?:${HTTP_REASON}))`,
  String.raw`(?:(?:!doctype )?html[\s\S]{0,100}<title>)?[45]\d\d:? (?:- )?(?:(?:client|server) error|${HTTP_REASON})(?:\s*[:(<\n.-]|\W*$| for )`,
  String.raw`(?:unauthori[sz]ed|forbidden|internal server error|service unavailable|(?:permission|access) denied)(?::|\W*$)`,
];
const ERROR_TEXT = new RegExp(String.raw`^[\s"'<\[*❌⚠\uFE0F]{0,12}(?:${ERROR_OPENINGS.join("|")})`, "i");
/** Each of those openings holds one of these. `ERROR_TEXT` takes 3 ms to compile, which this spares most cold starts. */
const ERROR_WORD =
  /erro|exception|fatal|fail|panic|timed ?out|exit code|tool|traceback|not ?found|raised|econn|enoent|eacces|[45]\d\d|unauthori|forbidden|unavailable|denied|blocked/i;
/** FastAPI's `detail` is mostly an error, but some handlers confirm with it. */
const ADVERSE_DETAIL = new RegExp(
  String.raw`\b(?:not|no|cannot|\w+n't|unable|invalid|incorrect|missing|expired|insufficient|already|denied|failed|error|${HTTP_REASON})\b`,
  "i",
);
/** `ValueError: …`, `botocore.exceptions.ClientError: …`, `ToolException('…')`. */
const EXCEPTION_NAME =
  /^[\s"']{0,4}(?:Uncaught )?(?:[\w$]{1,40}\.){0,8}[A-Z]\w{0,60}(?:Error|Exception)(?:: (?!-?[\d.]+\s*$)|\(| \[|$)/;
/** The `repr` of MCP's result, or of LangChain's message, that is flagged as an error. */
const PRINTED_FAILURE = /^(?:\w+\()?(?:meta|content)=[\s\S]*\b(?:isError=True|status='error')\)?$/;
/** An error says what it is at once. */
const OPENING_LENGTH = 200;

/** Spares most results from being decoded. */
const MAY_REPORT =
  /["'](?:[eE]rror|ERROR|[fF]ail|FAIL|exception|execution-denied|__type|stack["']|stderr|detail["']|is(?:_e|E)rror|(?:success|ok)["']\s*:\s*["']?[fF])|(?:[sS]tatus|[cC]ode)["']\s*:\s*["']?[45]\d\d\b|_error["']/;
/** Where frameworks and gateways put what the tool returned. */
const CARRIER_KEY = /^(?:(?:tool_?|raw_)?(?:result|output|response)|content|body|value|message|data|payload)$/i;
const MAY_CARRY =
  /^\s*\{\s*["'](?:result|output|response|content|body|raw_output|message|status_?[cC]ode|jsonrpc|tool_name|type["']:\s*["'](?:text|json)|(?:data|payload|tool_?[a-z]+)["']:\s*)["']/i;
const BESIDE_CARRIER = /^(?:status_?code|headers|isBase64Encoded|jsonrpc|id|type|tool(?:_name)?|raw_input|is_?error)$/i;
const OBJECT_OR_ERROR_LIST = /^\s*(?:\{|\[\s*\{\s*["'](?:error|errorCode|message)["'])/;
const MAX_CARRIERS = 3;
const NO_ERROR = /^\s*(?:none|null|false|ok|success|no errors?|n\/a|0)?\s*$/i;
const REPORT_KEY =
  /^(?:errors?(?:_?(?:code|message|type|description))?|status(?:_?(?:code|text))?|code|message|msg|reason|details?|type|title|instance|body|headers|exception|traceback|stack(?:_?trace)?|request_?id|timestamp|__type|std(?:out|err)|(?:exit|return)_?code)$/i;
const FAILURE_TYPE = /^(?:error-(?:text|json)|execution-denied)$/;
const EXCEPTION_TYPE = /(?:^|_)error$|(?:Error|Exception)$/;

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
  if (result.result === "error" || FAILURE_TYPE.test(asString(result.type) ?? "")) return true;
  if (verdict === false || verdict === "false") return true;
  if (verdict === true || status === "success" || status === "ok") return false;
  if (namesError(result.error ?? result.Error ?? result.errorMessage ?? result.error_message)) return true;
  if (isHttpFailure(statusCodeOf(result))) return true;
  // An error of JavaScript, turned into JSON.
  if (typeof result.stack === "string" && EXCEPTION_TYPE.test(asString(result.name) ?? "")) return true;
  const holdsNoData = (key: string) => REPORT_KEY.test(key) || isNull(result[key]);
  return isAdverse(result) && Object.keys(result).every(holdsNoData);
}

/** GraphQL answers a failed operation with a null under its name. */
function isNull(value: unknown): boolean {
  return value === null || (isObject(value) && Object.values(value).every((field) => field === null));
}

function hasAdverseDetail({ detail }: JsonObject): boolean {
  if (typeof detail === "string") return ADVERSE_DETAIL.test(detail.slice(0, OPENING_LENGTH));
  return asArray(detail).some((fault) => isObject(fault) && "loc" in fault && "msg" in fault);
}

/** The AWS SDKs keep it in a response's metadata. */
function statusCodeOf(result: JsonObject): unknown {
  const metadata = result.ResponseMetadata ?? result.$metadata;
  const fields = isObject(metadata) ? metadata : result;
  const named = fields.statusCode ?? fields.status_code ?? fields.httpStatus ?? fields.http_status;
  return named ?? fields.httpStatusCode ?? fields.HTTPStatusCode;
}

/** Beside other data these describe what was looked up: a failed payment, or a linter's findings. */
function isAdverse(result: JsonObject): boolean {
  const exitCode = result.exit_code ?? result.exitCode ?? result.returncode;
  return (
    /^fail(?:ed|ure)?$/i.test(asString(result.status) ?? "") ||
    asArray(result.errors).length > 0 ||
    hasAdverseDetail(result) ||
    isHttpFailure(result.status ?? result.code) ||
    namesError(result.exception ?? result.error_code ?? result.errorCode) ||
    EXCEPTION_TYPE.test(asString(result.type ?? result.__type) ?? "") ||
    // `grep` and `diff` exit with 1 to give an answer, and complain of nothing.
    (Number(exitCode) > 0 && namesError(result.stderr) && !result.stdout)
  );
}

/** What an object holds, if it is nothing but a wrapper. */
function carriedBy(wrapper: JsonObject): unknown {
  const isBeside = (name: string) =>
    BESIDE_CARRIER.test(name) || wrapper[name] === null || (name === "status" && wrapper.status === 200);
  const [key = "", ...others] = Object.keys(wrapper).filter((name) => !isBeside(name));
  if (others.length > 0) return undefined;
  return CARRIER_KEY.test(key) || (Object.keys(wrapper).length === 1 && isBareError(wrapper[key]))
    ? wrapper[key]
    : undefined;
}

/** Any other key may name what was looked up, such as a job that failed, so it carries only an error with no data. */
function isBareError(value: unknown): boolean {
  if (!isObject(value)) return false;
  const message = value.error ?? value.error_message ?? value.errorMessage;
  if (!namesError(message) && (value.success ?? value.ok) !== false) return false;
  return Object.keys(value).every((key) => REPORT_KEY.test(key) || key === "success" || key === "ok");
}

/** A tool that returns a list reports its failure as the only item. One with more keys is a row, such as a log's. */
function isListedError(item: unknown): boolean {
  const keys = Object.keys(item ?? {});
  return keys.length === 1 || (keys.includes("errorCode") && keys.length === 2);
}

/** Whether a tool's own text is plainly an error. Many tools catch their exceptions, so that no flag is set. */
export function readsAsFailure(text: string, decode: (text: string) => unknown): boolean {
  let value: unknown = text;
  for (let depth = 0; depth <= MAX_CARRIERS; depth++) {
    if (typeof value === "string") {
      if (!OBJECT_OR_ERROR_LIST.test(value)) return opensAsError(value);
      value = MAY_CARRY.test(value) || MAY_REPORT.test(value) ? decode(value) : undefined;
    }
    if (Array.isArray(value) && value.length === 1 && isListedError(value[0])) [value] = value;
    if (!isObject(value)) return false;
    if (reportsFailure(value)) return true;
    value = carriedBy(value);
  }
  return false;
}

function opensAsError(text: string): boolean {
  const opening = text.trimStart().slice(0, OPENING_LENGTH);
  // A list of words, such as a logger's levels, is data.
  if (/^\[\s*["'{]/.test(opening)) return false;
  const isError = ERROR_WORD.test(opening) && (ERROR_TEXT.test(opening) || EXCEPTION_NAME.test(opening));
  return isError || PRINTED_FAILURE.test(text);
}
