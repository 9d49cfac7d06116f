import { isObject, parseJson } from "../../values/json.js";
import type { Envelope } from "./envelope.js";

/** A CloudWatch Logs event that holds a record as its message, from the API, a subscription or the console. */
export const logExport: Envelope = (value, contents) => {
  const message = value["@message"] ?? value.message;
  if (message === undefined) return false;
  const record = typeof message === "string" ? parseJson(message) : message;
  if (isObject(record)) contents.nested(record);
  else contents.skip("from log lines without JSON", value);
  return true;
};
