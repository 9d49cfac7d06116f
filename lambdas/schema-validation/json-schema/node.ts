import type { JsonObject } from "../../../core/values/json.js";

export type Schema = boolean | SchemaNode;

/** A checked schema with no annotations, in the keywords of 2020-12. Only those that we read ourselves are listed. */
export interface SchemaNode extends JsonObject {
  /** Made by `referenceTo`. */
  $ref?: string;
  type?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  else?: Schema;
  dependentSchemas?: Record<string, Schema>;
}

/** A schema, then everything that it refers to. It is plain JSON and needs no file. */
export type LinkedSchema = Schema[];

/** A reference to a place in a linked schema. It is `recursive` if it leads back to a schema that holds it. */
export function referenceTo(index: number, recursive = false): string {
  return `${index}${recursive ? "-again" : ""}`;
}

/** The subschemas that apply to the same value as the node itself. */
export function inPlace(node: SchemaNode, linked: LinkedSchema): Schema[] {
  const { $ref = "", allOf, anyOf, oneOf, dependentSchemas = {} } = node;
  return [
    linked[Number.parseInt($ref, 10)],
    allOf,
    anyOf,
    oneOf,
    node.not,
    node.if,
    node.else,
    Object.values(dependentSchemas),
  ]
    .flat()
    .filter((schema) => schema !== undefined);
}
