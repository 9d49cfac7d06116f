import { asString, isObject } from "../../values/json.js";
import { said, structured, textOf } from "../messages/index.js";
import type { Dialect } from "./dialect.js";
import { flatMessages, valueOn } from "./openinference.js";

const DELEGATING_TOOLS = new Set<unknown>(["Agent", "Task"]);

/** The Claude Agent SDK under OpenInference. It has no model spans: the agent's span lists what the model said. */
export const claudeAgentSdk: Dialect = {
  matches: ({ name, attributes }) =>
    name.startsWith("ClaudeAgentSDK.") || DELEGATING_TOOLS.has(attributes["tool.name"]),
  reply(span) {
    const answer = asString(valueOn(span, "output"));
    return [...flatMessages(span, "output"), said("assistant", answer)];
  },
  ownsAnswer: () => true,
  standsAlone: () => true,
  toolResult(span) {
    const report = structured(valueOn(span, "output"));
    return isObject(report) && "agentId" in report ? textOf(report.content) : undefined;
  },
};
