import { asString, isObject } from "../../values/json.js";
import { structured } from "../messages/index.js";
import { recorded } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import type { Dialect } from "./dialect.js";

/** Such as `tool.search.wikipedia.success-1`, or `retry` alone. */
const EVENT = /(?:^|([^.]+)\.)(start|success|error|retry|finish|update|partial_?[uU]pdate|tool[A-Z_]\w+)(?:-\d+)?$/;

function eventOf({ name, attributes }: Span): { source?: string; event?: string } {
  const [, source, event] = EVENT.exec(asString(attributes.target) ?? name) ?? [];
  return { source, event };
}

/** BeeAI under OpenInference, whose earlier versions make a span of every event of an agent, a model or a tool. */
export const beeAi: Dialect = {
  matches: ({ record }) => record.scope?.name.includes("beeai") === true,
  role(span) {
    const { source, event } = eventOf(span);
    if (event === undefined) return undefined;
    const kind = span.attributes["openinference.span.kind"];
    if (kind === "LLM" && event === "success") return "model";
    return kind === "TOOL" && source !== undefined && /^(?:start|success|error)$/.test(event) ? "tool" : "ignored";
  },
  callEvent(span) {
    const { event } = eventOf(span);
    return event === undefined ? undefined : event === "start" ? "start" : "end";
  },
  toolName: (span) => asString(span.attributes["tool.name"]) ?? eventOf(span).source,
  // An event's name is in camel case.
  respellsName: ({ attributes }) => attributes["tool.name"] === undefined,
  toolArguments(span) {
    if (eventOf(span).event !== undefined) return recorded(span, "tool.parameters");
    const given = structured(recorded(span, "input.value"));
    return isObject(given) && isObject(given.input) ? given.input : undefined;
  },
  toolFailed: (span) => eventOf(span).event === "error" || undefined,
};
