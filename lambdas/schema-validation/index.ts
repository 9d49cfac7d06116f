import { posix } from "node:path";
import * as z from "zod";
import { toolName } from "../../core/scoring/options.js";
import { defineScorer, type Files } from "../../core/scoring/scorer.js";
import { messageOf } from "../../core/text/format.js";
import { isObject } from "../../core/values/json.js";
import { definitionsIn } from "./definitions.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { link } from "./json-schema/link.js";
import { create, type Settings } from "./score.js";

const schema = z
  .unknown()
  .refine(
    (given) => isObject(given) || typeof given === "boolean" || (typeof given === "string" && given !== ""),
    "expected a JSON Schema, or the path of a JSON or YAML file that holds one",
  )
  .optional();

const tool = z
  .strictObject({
    arguments: schema.describe("The schema of the call's arguments, inline or as a path."),
    result: schema.describe("The schema of the call's result, inline or as a path."),
  })
  .refine((given) => (given.arguments ?? given.result) !== undefined, 'expected "arguments", "result" or both');

const options = z
  .strictObject({
    tools: z
      .record(toolName, tool)
      .default({})
      .describe("Schemas by tool name. A call must fit every name it matches."),
    definitions: z
      .string()
      .min(1)
      .optional()
      .describe("A file of tool definitions for OpenAI, Anthropic, Bedrock or MCP, whose argument schemas apply."),
    response: schema.describe("The schema of the answer, inline or as a path. It needs `level: TRACE`."),
    failedCalls: z
      .enum(["fail", "skip"])
      .default("fail")
      .describe(
        "Whether a failed call fails its result schema. `skip` leaves it to tool-efficiency, and still checks its arguments.",
      ),
    formats: z.boolean().default(true).describe("Whether `format` is checked, as in `date-time`, `email` and `uuid`."),
  })
  .refine(
    ({ tools, definitions, response }) => (definitions ?? response) !== undefined || Object.keys(tools).length > 0,
    'there is nothing to check; give "tools", "definitions" or "response"',
  );

/** An error with a path, so that the contract's reader can name the line. */
function optionError(path: string[], message: string): Error {
  return new z.ZodRealError([{ code: "custom", path, message }]);
}

function readerOf(files: Files) {
  return (reference: string, from: string) => {
    const file = from === "" || posix.isAbsolute(reference) ? reference : posix.join(posix.dirname(from), reference);
    return { file: posix.normalize(file), content: files.data(file) };
  };
}

function definedTools(file: string, files: Files, formats: boolean): Settings["tools"] {
  const reading = <T>(place: string, read: () => T): T => {
    try {
      return read();
    } catch (error) {
      throw optionError(["definitions"], place + messageOf(error));
    }
  };
  const content = reading("", () => files.data(file));
  const beside: ReturnType<typeof readerOf> = (reference, from) => readerOf(files)(reference, from || file);
  return reading(`${file}: `, () => definitionsIn(content)).map(({ name, schema }) => ({
    name,
    arguments: reading(`${file}: ${name}: `, () => link(schema, beside, { formats })),
    defined: true,
  }));
}

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "schema-validation",
  summary: "Tool arguments, tool results or the answer fit a JSON Schema.",
  levels: ["TOOL_CALL", "TRACE"],
  options,
  load({ tools, definitions, response, failedCalls, formats }, { files, level }): Settings {
    if (response !== undefined && level !== "TRACE") {
      throw optionError(["response"], "a tool call has no response; set level: TRACE");
    }
    const load = (source: unknown, ...path: string[]) => {
      try {
        return source === undefined ? undefined : link(source, readerOf(files), { formats });
      } catch (error) {
        throw optionError(path, messageOf(error));
      }
    };
    const written = Object.entries(tools).map(([name, given]) => ({
      name,
      arguments: load(given.arguments, "tools", name, "arguments"),
      result: load(given.result, "tools", name, "result"),
    }));
    return {
      response: load(response, "response"),
      ...(failedCalls === "skip" && { skipsFailedCalls: true }),
      tools: [...written, ...(definitions === undefined ? [] : definedTools(definitions, files, formats))],
    };
  },
  create,
  faults: FAULTS,
  draft: DRAFT,
  // A defined tool that no session calls is no slip of the contract.
  traits: ({ tools }) => ({ tools: tools.flatMap(({ name, defined }) => (defined ? [] : name)) }),
});
