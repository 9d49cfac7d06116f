import { isObject } from "../../values/json.js";
import type { Envelope } from "./envelope.js";

/** A reply of Logs Insights' `get-query-results`, whose rows are lists of `{field, value}`, or one of those cells. */
export const logsInsights: Envelope = (value, contents) => {
  if (typeof value.field === "string" && "value" in value) {
    // A row's other cells, such as @timestamp and @ptr, are not records.
    if (value.field === "@message") contents.nested({ message: value.value });
    return true;
  }
  if (!Array.isArray(value.results)) return false;
  const rows = value.results.filter((row) => {
    const usable = !Array.isArray(row) || row.some((cell) => isObject(cell) && cell.field === "@message");
    if (!usable) contents.skip("from Logs Insights without an @message field", row);
    return usable;
  });
  contents.nested(rows);
  return true;
};
