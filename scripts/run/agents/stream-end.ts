import { asArray, asObject, asString, isObject } from "../../../core/values/json.js";

/** OpenAI's and the AI SDK's last event. */
export const DONE = "[DONE]";

/** The types of the events that open and close a reply for Anthropic, OpenAI's Responses, AG-UI and the AI SDK. */
const OPENING_TYPE = /^(?:message_start|response\.created|RUN_STARTED|start-step|text-start)$/;
const CLOSING_TYPE = /^(?:message_stop|response\.(?:completed|incomplete)|RUN_FINISHED|finish|done|end)$/;
const AWAITS_TOOLS = /^tool_?(?:use|calls)$/i;

/** Whether the reply is open after this event; `undefined` if the event does not say. */
function leavesOpen(given: unknown): boolean | undefined {
  if (given === DONE) return false;
  // Strands wraps Bedrock's events.
  const event = asObject(isObject(given) && isObject(given.event) ? given.event : given);
  const type = asString(event.type) ?? "";
  if (OPENING_TYPE.test(type) || event.messageStart) return true;
  if (CLOSING_TYPE.test(type)) return false;
  if (event.messageStop) return AWAITS_TOOLS.test(asString(asObject(event.messageStop).stopReason) ?? "");
  // Ollama.
  if (typeof event.done === "boolean") return !event.done;
  const choice = asObject(asArray(event.choices ?? event.candidates)[0]);
  const reason = asString(choice.finish_reason ?? choice.finishReason);
  if (reason) return AWAITS_TOOLS.test(reason);
  return asObject(choice.delta).content || choice.content ? true : undefined;
}

/** True for a stream in a protocol that marks its end, without that mark. A stream of bare pieces has none to miss. */
export function endsEarly(events: readonly unknown[], isFinal: (event: unknown) => boolean): boolean {
  for (const event of events.toReversed()) {
    const isOpen = leavesOpen(event) ?? (isFinal(event) ? false : undefined);
    if (isOpen !== undefined) return isOpen;
  }
  return false;
}
