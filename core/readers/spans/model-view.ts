import { groupBy } from "../../values/group.js";
import { isObject } from "../../values/json.js";
import { decodeValue } from "../content.js";
import { type Message, structured, type ToolRequest } from "../messages/index.js";
import { plainName } from "../messages/message.js";
import { requestsOf } from "./conversation.js";
import { isModelCall, layersOf, type Tree } from "./tree.js";

function loneKey(name: string | undefined, value: unknown): string {
  return JSON.stringify([name, typeof value === "string" ? decodeValue(value) : value]);
}

/** What a turn's model calls say about its tool calls, for tool spans that recorded too little themselves. */
export class ModelView {
  #byId: Map<string | undefined, ToolRequest[]> | undefined;
  #byLoneArgument: Map<string | undefined, ToolRequest[]> | undefined;
  #byPlainName: Map<string, ToolRequest[]> | undefined;
  #results: Map<string | undefined, Message["results"][number][]> | undefined;

  constructor(private readonly tree: Tree) {}

  #requests(): ToolRequest[] {
    return this.tree.parts.filter(isModelCall).flatMap(requestsOf);
  }

  /** Scripted and local models reuse ids, and a reused id identifies nothing. */
  request(id: string | undefined): ToolRequest | undefined {
    if (id === undefined) return undefined;
    this.#byId ??= groupBy(this.#requests(), (request) => request.id);
    const requests = this.#byId.get(id);
    return requests?.length === 1 ? requests[0] : undefined;
  }

  /** A request for this tool whose only argument has this value. */
  requestWith(name: string, value: unknown): ToolRequest | undefined {
    if (value === undefined) return undefined;
    this.#byLoneArgument ??= groupBy(this.#requests(), (request) => {
      const given = structured(request.arguments);
      const values = isObject(given) ? Object.values(given) : [];
      return values.length === 1 ? loneKey(request.name, values[0]) : undefined;
    });
    return this.#byLoneArgument.get(loneKey(name, value))?.[0];
  }

  /** A tool's name as the model spelt it. */
  spelling(name: string): string | undefined {
    this.#byPlainName ??= groupBy(this.#requests(), (request) => plainName(request.name ?? ""));
    return this.#byPlainName.get(plainName(name))?.[0]?.name;
  }

  /** The result as a later model call was given it. */
  result(id: string | undefined): Message["results"][number] | undefined {
    if (!this.request(id)) return undefined;
    if (!this.#results) {
      const models = this.tree.parts.filter(isModelCall);
      const messages = models.flatMap((model) => layersOf(model).find((layer) => layer.prompt)?.prompt ?? []);
      const results = messages.flatMap((message) => message.results);
      this.#results = groupBy(results, (result) => result.id);
    }
    return this.#results.get(id)?.at(-1);
  }
}
