import { asArray, asString, isObject } from "../../values/json.js";
import { type Message, messagesIn, readMessage, said, structured } from "../messages/index.js";
import { recorded } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import { type Dialect, tokenCountsOf, unlessEmpty } from "./dialect.js";

/** Its first instrumentation version lists a model call's message events in one attribute. */
function listedEvents(span: Span, choices: boolean): readonly Message[] | undefined {
  const events = asArray(structured(span.attributes.events ?? span.attributes.all_messages_events)).filter(isObject);
  const wanted = events.filter((event) => (event["event.name"] === "gen_ai.choice") === choices);
  return unlessEmpty(wanted.map((event) => readMessage(event.message ?? event, "assistant")));
}

export const pydanticAi: Dialect = {
  matches: ({ attributes }) =>
    (attributes["logfire.json_schema"] ?? attributes["pydantic_ai.all_messages"] ?? attributes.final_result) !==
    undefined,
  role: ({ attributes }) =>
    "agent_name" in attributes && "model_name" in attributes && !("gen_ai.operation.name" in attributes)
      ? "agent"
      : undefined,
  prompt(span) {
    const messages = messagesIn(structured(recorded(span, "pydantic_ai.all_messages")), "user");
    return messages ?? listedEvents(span, false);
  },
  reply(span) {
    const result = recorded(span, "final_result");
    return result === undefined
      ? listedEvents(span, true)
      : [said("assistant", asString(result) ?? JSON.stringify(result))];
  },
  agentName: (span) => asString(span.attributes.agent_name),
  toolArguments: (span) => recorded(span, "tool_arguments"),
  toolResult: (span) => recorded(span, "tool_response"),
  tokens: ({ attributes }) =>
    tokenCountsOf(
      attributes["gen_ai.aggregated_usage.input_tokens"],
      attributes["gen_ai.aggregated_usage.output_tokens"],
    ),
  hint: () => "pass InstrumentationSettings(include_content=True) to the PydanticAI agent",
};
