import { asString, isObject } from "../../values/json.js";
import { said, structured } from "../messages/index.js";
import type { Dialect } from "./dialect.js";
import { metadataOf, namedArguments } from "./langchain-values.js";
import { valueOn } from "./openinference.js";

/** smolagents under OpenInference. Only their arguments tell its tool spans from those of other frameworks. */
export const smolagents: Dialect = {
  matches: ({ attributes, name }) =>
    attributes["smolagents.max_steps"] !== undefined ||
    attributes["openinference.span.kind"] === "TOOL" ||
    (attributes["openinference.span.kind"] === "CHAIN" && /^Step \d+$/.test(name)),
  role: ({ attributes }) => (attributes["openinference.span.kind"] === "CHAIN" ? "step" : undefined),
  reply(span) {
    const answer = asString(valueOn(span, "output"));
    return answer === undefined ? undefined : [said("assistant", answer)];
  },
  // The model's own text is a thought and a piece of code.
  ownsAnswer: () => true,
  toolArguments(span) {
    const text = asString(valueOn(span, "input"));
    const call = text?.includes("sanitize_inputs_outputs") ? structured(text) : undefined;
    return isObject(call)
      ? namedArguments(call, Object.keys(metadataOf(span.attributes["tool.parameters"])))
      : undefined;
  },
};
