import { posix } from "node:path";
import * as z from "zod";
import { toolName } from "../../core/scoring/options.js";
import { defineScorer, type Files } from "../../core/scoring/scorer.js";
import { messageOf } from "../../core/text/format.js";
import { isObject } from "../../core/values/json.js";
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
    response: schema.describe("The schema of the answer, inline or as a path. It needs `level: TRACE`."),
    formats: z.boolean().default(true).describe("Whether `format` is checked, as in `date-time`, `email` and `uuid`."),
  })
  .refine(
    ({ tools, response }) => response !== undefined || Object.keys(tools).length > 0,
    'there is nothing to check; give "tools" or "response"',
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

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "schema-validation",
  summary: "Tool arguments, tool results or the answer fit a JSON Schema.",
  levels: ["TOOL_CALL", "TRACE"],
  options,
  load({ tools, response, formats }, { files, level }): Settings {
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
    return {
      response: load(response, "response"),
      tools: Object.entries(tools).map(([name, given]) => ({
        name,
        arguments: load(given.arguments, "tools", name, "arguments"),
        result: load(given.result, "tools", name, "result"),
      })),
    };
  },
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: ({ tools }) => ({ tools: tools.map(({ name }) => name) }),
});
