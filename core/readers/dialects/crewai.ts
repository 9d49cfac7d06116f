import { parsePythonFields } from "../../text/python-literal.js";
import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import { said, structured } from "../messages/index.js";
import type { Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import type { Dialect } from "./dialect.js";

import { valueOn } from "./openinference.js";

function objectOn(span: Span, side: Side): JsonObject {
  const value = structured(valueOn(span, side));
  return isObject(value) ? value : {};
}

/** CrewAI under OpenInference: a crew's kickoff, each task, and each use of a tool. */
export const crewAi: Dialect = {
  matches: ({ attributes, name }) =>
    attributes["openinference.span.kind"] !== undefined &&
    ((attributes.crew_key ?? attributes.task_key) !== undefined || name.endsWith("._use")),
  role: ({ attributes }) =>
    attributes["openinference.span.kind"] === "CHAIN" && attributes.crew_key ? "agent" : undefined,
  prompt(span) {
    const [task] = asArray(structured(span.attributes.crew_tasks));
    const description = asString((isObject(task) ? task : objectOn(span, "output")).description);
    return description === undefined ? undefined : [said("user", description)];
  },
  reply(span) {
    const raw = asString(objectOn(span, "output").raw);
    return raw === undefined ? undefined : [said("assistant", raw)];
  },
  // The model's own text is "Thought: … Final Answer: …".
  ownsAnswer: () => true,
  standsAlone: ({ attributes }) => attributes.task_key !== undefined,
  toolArguments(span) {
    const { calling, tool_string } = objectOn(span, "input");
    const given = (isObject(calling) ? calling : parsePythonFields(asString(calling) ?? "")).arguments;
    return given ?? asString(tool_string)?.split("Action Input:")[1]?.trim();
  },
};
