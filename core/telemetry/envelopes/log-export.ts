import { isObject, parseJson } from "../../json.js";
import type { Envelope } from "./envelope.js";

/**
 * A CloudWatch Logs event that holds a record as its message: an entry of `filter-log-events` or of a subscription,
 * a cell of a Logs Insights result, or a row as the console exports it.
 */
export const logExport: Envelope = (value, contents) => {
  const isCell = typeof value.field === "string" && "value" in value;
  // A row's other cells, such as @timestamp and @ptr, are not records.
  if (isCell && value.field !== "@message") return true;
  const message = isCell ? value.value : (value["@message"] ?? value.message);
  if (message === undefined) return false;
  const record = typeof message === "string" ? parseJson(message) : message;
  if (isObject(record)) contents.nested(record);
  else contents.skip("are log lines that hold no JSON record");
  return true;
};
