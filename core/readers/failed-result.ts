import { asArray, asString, isObject, type JsonObject } from "../values/json.js";

/** How LangChain, Strands, OpenAI Agents and MCP servers word an exception that they hand to the model. */
const ERROR_TEXT = /^\s*(?:Error: |Error (?:executing|calling|invoking) tool|An error occurred while running the tool)/;
/** Spares most results from being decoded. */
const MAY_REPORT = /["'](?:[eE]rror|ERROR|fail|FAIL|is(?:_e|E)rror|(?:success|ok)["']\s*:\s*[fF])/;
const NO_ERROR = /^\s*(?:none|null|false|ok|no errors?|n\/a|0)?\s*$/i;
const REPORT_KEY = /^(?:errors?(?:_?(?:code|message|type))?|status(?:_?code)?|code|message|reason|details?)$/i;

function namesError(error: unknown): boolean {
  if (typeof error === "string") return !NO_ERROR.test(error);
  return isObject(error) ? Object.values(error).some(namesError) || Number(error.code) > 0 : error === true;
}

/** Whether an object says, at its top level, that the call which returned it failed. */
export function reportsFailure(result: JsonObject): boolean {
  const status = asString(result.status)?.toLowerCase();
  const verdict = result.success ?? result.ok;
  if (result.isError === true || result.is_error === true || status === "error" || verdict === false) return true;
  if (verdict === true || status === "success" || status === "ok") return false;
  if (namesError(result.error ?? result.Error ?? result.errorMessage)) return true;
  // Beside other data these describe what was looked up: a failed payment, or a linter's findings.
  const isReport = () => Object.keys(result).every((key) => REPORT_KEY.test(key) || result[key] === null);
  return (status === "failed" || status === "failure" || asArray(result.errors).length > 0) && isReport();
}

/** Whether a tool's own text is plainly an error. Many tools catch their exceptions, so that no flag is set. */
export function readsAsFailure(text: string, decode: (text: string) => unknown): boolean {
  if (ERROR_TEXT.test(text)) return true;
  const value = /^\s*\{/.test(text) && MAY_REPORT.test(text) ? decode(text) : undefined;
  return isObject(value) && reportsFailure(value);
}
