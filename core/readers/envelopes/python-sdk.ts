import { isObject } from "../../values/json.js";
import type { Envelope } from "./envelope.js";
import { snakeCaseSpans } from "./snake-case.js";

/** What the Python SDK's `span.to_json()` and console exporter print: snake_case, with the ids under `context`. */
export const pythonSdk: Envelope = (value, contents) => {
  const { context } = value;
  return (
    isObject(context) && snakeCaseSpans({ ...value, trace_id: context.trace_id, span_id: context.span_id }, contents)
  );
};
