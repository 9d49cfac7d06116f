import { asArray, isObject } from "../../core/values/json.js";
import { valueAt } from "../../core/values/value-path.js";

/** Where a list of tools stands: by itself, in a request to a model, or in the reply to MCP's `tools/list`. */
const LISTS = [[], ["tools"], ["functions"], ["toolConfig", "tools"], ["result", "tools"]];

/** OpenAI, Anthropic, Bedrock's Converse, and then MCP and AgentCore Gateway. */
const SCHEMAS = [["parameters"], ["input_schema"], ["inputSchema", "json"], ["inputSchema"]];

/** All that a definition says of a tool which takes no arguments, or whose arguments the vendor defines. */
const BARE_KEYS = new Set(["name", "description", "title", "strict", "type", "parameters", "cache_control"]);

export interface Definition {
  name: string;
  schema: unknown;
}

/** The argument schemas in a file of tool definitions. Throws if an entry is not understood. */
export function definitionsIn(content: unknown): Definition[] {
  const list = LISTS.map((path) => valueAt(content, path)).find(Array.isArray);
  if (!list) throw new Error('expected a list of tool definitions, by itself or under "tools"');
  const definitions = asArray(list).flatMap(definitionOf);
  if (definitions.length === 0) throw new Error("no tool in it has a schema for its arguments");
  return definitions;
}

function definitionOf(entry: unknown, index: number): Definition[] {
  if (!isObject(entry)) throw new Error(`tool ${index + 1} is not an object`);
  const tool = [entry.function, entry.toolSpec].find(isObject) ?? entry;
  const schema = SCHEMAS.map((path) => valueAt(tool, path)).find((found) => found !== undefined && found !== null);
  // Such as a web search that the vendor runs, or a mark for its cache.
  const isVendors = "cachePoint" in entry || "systemTool" in entry || (entry.type ?? "function") !== "function";
  if (schema === undefined && isVendors) return [];
  const { name } = tool;
  if (typeof name !== "string" || name === "") throw new Error(`tool ${index + 1} has no name`);
  if (isObject(schema)) return [{ name, schema }];
  if (schema === undefined && Object.keys(tool).every((key) => BARE_KEYS.has(key))) return [];
  throw new Error(`${name} has no schema under "parameters", "input_schema" or "inputSchema"`);
}
