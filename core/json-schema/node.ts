export type Schema = boolean | SchemaNode;

/** A checked schema with no annotations, in the keywords of 2020-12. A reference is an index into `LinkedSchema`. */
export interface SchemaNode {
  $ref?: number;
  /** With an `anchor`, the outermost schema in scope that declares it replaces `target`. */
  $dynamicRef?: { target: number; anchor?: string };
  /** The dynamic anchors that come into scope here. */
  anchors?: Record<string, number>;
  type?: string[];
  enum?: unknown[];
  const?: unknown;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  prefixItems?: Schema[];
  items?: Schema;
  contains?: Schema;
  minContains?: number;
  maxContains?: number;
  unevaluatedItems?: Schema;
  minProperties?: number;
  maxProperties?: number;
  required?: string[];
  dependentRequired?: Record<string, string[]>;
  dependentSchemas?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema;
  propertyNames?: Schema;
  unevaluatedProperties?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  else?: Schema;
}

/** A schema, then everything that it refers to. It is plain JSON and needs no file. */
export type LinkedSchema = Schema[];

/** The subschemas that apply to the same value as the node itself. */
export function inPlace(node: SchemaNode, linked: LinkedSchema): Schema[] {
  const referred = [node.$ref, node.$dynamicRef?.target].map((index) => linked[index ?? -1]);
  const { allOf, anyOf, oneOf, dependentSchemas = {} } = node;
  return [referred, allOf, anyOf, oneOf, node.not, node.if, node.then, node.else, Object.values(dependentSchemas)]
    .flat()
    .filter((schema) => schema !== undefined);
}
