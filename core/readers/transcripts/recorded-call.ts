import type { ToolCall } from "../../session/session.js";
import { decodeValue, toolResultOf } from "../content.js";
import type { ToolResponse } from "../messages/message.js";

/** A tool call that is read as a request first, and gets its result later, if at all. */
export class RecordedCall implements ToolCall {
  resultText?: string;
  error?: string;
  unfinished = true;
  start?: number;
  end?: number;
  step?: number;
  agent?: string;
  #given: unknown;
  #arguments?: { value: unknown };
  #result?: { value: unknown };

  constructor(
    readonly name: string,
    readonly spanId: string,
    given: unknown,
  ) {
    this.#given = given;
  }

  get arguments(): unknown {
    // OpenAI sends an empty string for a tool without parameters.
    this.#arguments ??= { value: typeof this.#given === "string" ? decodeValue(this.#given || "{}") : this.#given };
    return this.#arguments.value;
  }

  get result(): unknown {
    if (this.resultText === undefined) return undefined;
    this.#result ??= { value: decodeValue(this.resultText) };
    return this.#result.value;
  }

  finish(response: ToolResponse): void {
    const { text, failed } = toolResultOf(response.content);
    this.unfinished = false;
    this.resultText = text;
    if (failed || response.failed) this.error = text || "the tool reported an error";
  }
}

/** Gives each call an id of its own. Some servers number calls from the start in every message. */
export function distinctIds(): (id: string | undefined) => string {
  const used = new Set<string>();
  return (id) => {
    const distinct = id && !used.has(id) ? id : `${id ?? "call"}-${used.size + 1}`;
    used.add(distinct);
    return distinct;
  };
}
