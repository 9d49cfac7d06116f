import { type LinkedSchema, referenceTo, type Schema } from "./node.js";

const schema = { $ref: "" };
const schemaList = { type: ["array"], minItems: 1, items: schema };
const schemaMap = { type: ["object"], additionalProperties: schema };
const string = { type: ["string"] };
const number = { type: ["number"] };
const boolean = { type: ["boolean"] };
const size = { type: ["integer"], minimum: 0 };
const names = { type: ["array"], items: string };
const regex = { type: ["string"], format: "regex" };
const typeName = { type: ["string"], enum: ["array", "boolean", "integer", "null", "number", "object", "string"] };

const all = (keywords: string, shape: Schema) => keywords.split(" ").map((keyword) => [keyword, shape] as const);

/** Keywords that hold a schema or a list of them. */
export const SUBSCHEMAS = new Map([
  ...all("additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties propertyNames", schema),
  ...all("not if then else", schema),
  ...all("allOf anyOf oneOf prefixItems", schemaList),
  ...all("items", { anyOf: [schema, schemaList] }),
]);

/** Keywords that map names to schemas. */
export const SUBSCHEMA_MAPS = new Map([
  ...all("$defs definitions properties dependentSchemas", schemaMap),
  ...all("patternProperties", { ...schemaMap, propertyNames: regex }),
  ...all("dependencies", { type: ["object"], additionalProperties: { anyOf: [schema, names] } }),
]);

/** Keywords that constrain a value by themselves. */
export const ASSERTIONS = new Map([
  ...all("type", { anyOf: [typeName, { type: ["array"], minItems: 1, items: typeName }] }),
  ...all("enum", { type: ["array"] }),
  ...all("const", true),
  ...all("minimum maximum exclusiveMinimum exclusiveMaximum", number),
  ...all("multipleOf", { ...number, exclusiveMinimum: 0 }),
  ...all("minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties", size),
  ...all("pattern", regex),
  ...all("uniqueItems", boolean),
  ...all("required", names),
  ...all("dependentRequired", { type: ["object"], additionalProperties: names }),
]);

/** Every keyword of draft-07 and 2020-12, and those that OpenAPI adds, with the shape of its value. */
export const KEYWORDS = new Map([
  ...SUBSCHEMAS,
  ...SUBSCHEMA_MAPS,
  ...ASSERTIONS,
  ...all("$schema $id $ref $anchor $dynamicRef $dynamicAnchor $comment format", string),
  ...all("title description contentEncoding contentMediaType", string),
  ...all("deprecated readOnly writeOnly nullable", boolean),
  ...all("$vocabulary default examples contentSchema example discriminator externalDocs xml", true),
]);

/** What a schema of either draft looks like. Its reference to itself is `at`, its place in a linked schema. */
export function metaSchema(at: number): LinkedSchema[number] {
  const meta = { type: ["object", "boolean"], properties: Object.fromEntries(KEYWORDS) };
  return JSON.parse(JSON.stringify(meta, (_, value) => (value === schema ? { $ref: referenceTo(at, true) } : value)));
}
