import * as z from "zod";
import { contractSchema } from "../core/contract/schema.js";
import { CATALOGUE } from "../lambdas/catalogue.js";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A schema as users write it, before defaults and parsing. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
  });
  return rest;
}

const propertyOf = (schema: JsonSchema, name: string) => schema.properties?.[name] as JsonSchema;

/** The contract's JSON Schema for editors, with each scorer's options and levels. */
export async function contractJsonSchema(): Promise<JsonSchema> {
  const schema = jsonSchemaOf(contractSchema);
  const evaluator = propertyOf(schema, "evaluators").additionalProperties as JsonSchema;
  propertyOf(evaluator, "scorer").examples = Object.keys(CATALOGUE);
  evaluator.allOf = [];
  for (const load of Object.values(CATALOGUE)) {
    const { id, levels, options = z.strictObject({}) } = (await load()).default;
    evaluator.allOf.push({
      if: { properties: { scorer: { const: id } }, required: ["scorer"] },
      // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
      then: { properties: { level: { enum: [...levels] }, options: jsonSchemaOf(options) } },
    });
  }
  return { $schema: "http://json-schema.org/draft-07/schema#", title: "spanproof contract", ...schema };
}
