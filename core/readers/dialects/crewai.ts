import { parsePythonFields } from "../../text/python-literal.js";
import { asArray, asObject, asString, isObject, type JsonObject } from "../../values/json.js";
import { said, structured } from "../messages/index.js";
import { recorded, type Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import type { Dialect } from "./dialect.js";
import { valueOn } from "./openinference.js";

const LISTS_TOOLS = /"tools_names": ?\[\s*"/;

function firstTaskIn(tasks: unknown): JsonObject | undefined {
  return asArray(structured(tasks)).find(isObject);
}

function objectOn(span: Span, side: Side): JsonObject {
  return asObject(structured(valueOn(span, side)));
}

/** CrewAI under OpenInference: a crew's kickoff, each task, and each use of a tool. */
export const crewAi: Dialect = {
  matches: ({ attributes, name }) =>
    attributes["openinference.span.kind"] !== undefined &&
    ((attributes.crew_key ?? attributes.task_key) !== undefined || name.endsWith("._use")),
  role: ({ attributes }) =>
    attributes["openinference.span.kind"] === "CHAIN" && attributes.crew_key ? "agent" : undefined,
  prompt(span) {
    const description = asString((firstTaskIn(span.attributes.crew_tasks) ?? objectOn(span, "output")).description);
    return description === undefined ? undefined : [said("user", description)];
  },
  reply(span) {
    const raw = asString(objectOn(span, "output").raw);
    return raw === undefined ? undefined : [said("assistant", raw)];
  },
  // The model's own text is "Thought: … Final Answer: …".
  ownsAnswer: () => true,
  hasTools: ({ attributes }) => LISTS_TOOLS.test(asString(attributes.crew_agents) ?? "") || undefined,
  standsAlone: ({ attributes }) => attributes.task_key !== undefined,
  toolArguments(span) {
    const { calling, tool_string } = objectOn(span, "input");
    const given = (isObject(calling) ? calling : parsePythonFields(asString(calling) ?? "")).arguments;
    return given ?? asString(tool_string)?.split("Action Input:")[1]?.trim();
  },
};

const WORKFLOW = "crewai.workflow";
/** CrewAI's own telemetry, which describes a crew and holds nothing that was said. */
const DESCRIBES_CREW = /^(?:Crew Created|Task Created|Flow (?:Creation|Plotting)|Environment Context)$/;

/** CrewAI under OpenLLMetry, which has no tool spans, and the spans of CrewAI's own telemetry. */
export const crewAiOwnSpans: Dialect = {
  matches: ({ name, attributes }) =>
    name === WORKFLOW || DESCRIBES_CREW.test(name) || "crewai.agent.tools" in attributes,
  role({ name }) {
    if (name === WORKFLOW) return "agent";
    return DESCRIBES_CREW.test(name) ? "ignored" : undefined;
  },
  prompt({ attributes }) {
    const description = asString(firstTaskIn(attributes["crewai.crew.tasks"])?.description);
    return description === undefined ? undefined : [said("user", description)];
  },
  reply(span) {
    const result = asString(recorded(span, "crewai.crew.result"));
    return result === undefined ? undefined : [said("assistant", result)];
  },
  hasTools: ({ attributes }) => /\w/.test(asString(attributes["crewai.agent.tools"]) ?? "") || undefined,
};
