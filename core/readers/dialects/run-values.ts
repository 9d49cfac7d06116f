import { asArray, isObject, type JsonObject } from "../../values/json.js";
import { contentAs, type Message, messagesIn, readMessage, said, structured } from "../messages/index.js";
import { definesTool } from "../messages/unknown.js";
import type { Side } from "../spans/carriers.js";
import type { Span } from "../spans/spans.js";
import { type Dialect, unlessEmpty } from "./dialect.js";
import { callArguments, holdsNoAnswer, runInput, runOutput } from "./langchain-values.js";

/** The value under a wrapper's only key. */
function outOf(key: string, recorded: unknown): unknown {
  const value = structured(recorded);
  return isObject(value) && Object.keys(value).join() === key ? value[key] : recorded;
}

/** A completion model is given its prompt as a function's only argument, or in a field. */
export function promptIn(recorded: unknown): readonly Message[] | undefined {
  const value = structured(recorded);
  if (!isObject(value)) return undefined;
  const [given] = [value.prompt ?? value.contents ?? value.prompts ?? value.args].flat();
  return typeof given === "string" ? [said("user", given)] : undefined;
}

/** Langfuse lists the calls of the AI SDK bare, and keeps Strands' choice as `{message, finish_reason}`. */
function replyIn(recorded: unknown): readonly Message[] | undefined {
  const value = structured(recorded);
  if (isObject(value) && typeof value.message === "string" && ("finish_reason" in value || "id" in value)) {
    return contentAs("assistant", value.message);
  }
  const isCall = (item: unknown) => isObject(item) && "toolName" in item;
  return asArray(value).some(isCall) ? [readMessage({ toolCalls: value }, "assistant")] : undefined;
}

/** Langfuse's LangChain handler appends each tool's definition to the prompt, as a message of that tool. */
function isToolDefinition(message: unknown): boolean {
  return isObject(message) && message.role === "tool" && !message.tool_call_id && definesTool(message.content);
}

function modelMessages(recorded: unknown, side: Side): readonly Message[] | undefined {
  if (recorded === undefined) return undefined;
  const role = side === "input" ? "user" : "assistant";
  const special = side === "input" ? promptIn(recorded) : replyIn(recorded);
  const value = structured(recorded);
  const given = Array.isArray(value) ? value.filter((item) => !isToolDefinition(item)) : value;
  return messagesIn(given, role) ?? special ?? unlessEmpty(contentAs(role, outOf(side, recorded)));
}

function documentsIn(recorded: unknown): JsonObject[] {
  return asArray(structured(outOf("output", outOf("documents", recorded)))).filter(isObject);
}

/** The content questions of a platform that records what each function took and returned, whatever the function is. */
export function readingValues(valueOn: (span: Span, side: Side) => unknown): Omit<Dialect, "matches"> {
  return {
    prompt(span, role) {
      const given = valueOn(span, "input");
      if (role === "model") return modelMessages(given, "input");
      const call = callArguments(structured(given));
      return runInput(isObject(call) ? call : given);
    },
    reply(span, role) {
      const returned = valueOn(span, "output");
      return role === "model"
        ? modelMessages(returned, "output")
        : (replyIn(returned) ?? runOutput(outOf("output", returned)));
    },
    defersAnswer: (span) => holdsNoAnswer(valueOn(span, "output")) || undefined,
    toolArguments(span) {
      const given = valueOn(span, "input");
      // LangChain files a tool's arguments under `input`, as their text.
      const inner = structured(outOf("input", given));
      return callArguments(isObject(inner) ? inner : structured(given));
    },
    toolResult: (span) => outOf("output", valueOn(span, "output")),
    documents: (span) => unlessEmpty(documentsIn(valueOn(span, "output"))),
  };
}
