import { isObject, type JsonObject } from "../json.js";
import { Documents, META_SCHEMA, type ReadSchema, type Resource } from "./documents.js";
import { ASSERTIONS, metaSchema, SUBSCHEMA_MAPS, SUBSCHEMAS } from "./keywords.js";
import { knownFormat, loopsForever } from "./lint.js";
import type { LinkedSchema, Schema, SchemaNode } from "./node.js";

/** Checks a schema, given inline or by its path, and inlines what it refers to. Throws if anything in it is wrong. */
export function link(source: unknown, read: ReadSchema, { formats }: { formats: boolean }): LinkedSchema {
  const documents = new Documents(read);
  const linked: LinkedSchema = [];
  const indexes = new Map<unknown, number>();

  function indexOf(target: unknown, build = (_at: number) => convert(target, true)): number {
    const known = indexes.get(target);
    if (known !== undefined) return known;
    const at = linked.push(false) - 1;
    indexes.set(target, at);
    linked[at] = build(at);
    return at;
  }

  function refer(reference: string, from: JsonObject): { target: number; anchor?: string } {
    if (META_SCHEMA.test(reference)) return { target: indexOf(META_SCHEMA, metaSchema) };
    const schema = documents.resolve(reference, from);
    const anchor = reference.split("#")[1];
    const dynamic = anchor !== undefined && isObject(schema) && schema.$dynamicAnchor === anchor;
    return { target: indexOf(schema), ...(dynamic && { anchor }) };
  }

  function anchorsOf({ dynamicAnchors }: Resource): SchemaNode {
    if (dynamicAnchors.size === 0) return {};
    return { anchors: Object.fromEntries([...dynamicAnchors].map(([name, schema]) => [name, indexOf(schema)])) };
  }

  function convert(schema: unknown, referred = false): Schema {
    if (!isObject(schema)) return schema === true;
    const resource = documents.resourceOf(schema);
    const node = referred || resource.root === schema ? anchorsOf(resource) : {};
    if (typeof schema.$ref === "string") node.$ref = refer(schema.$ref, schema).target;
    if (node.$ref !== undefined && resource.refStandsAlone) return node;
    if (typeof schema.$dynamicRef === "string") node.$dynamicRef = refer(schema.$dynamicRef, schema);
    if (formats && typeof schema.format === "string") node.format = knownFormat(schema.format);
    const { $defs, definitions, ...keywords } = modernised(schema);
    // Linking the definitions that nothing uses finds their dangling references too.
    for (const unused of [$defs, definitions]) Object.values(unused ?? {}).forEach((one) => void indexOf(one));
    for (const [keyword, value] of Object.entries(keywords)) {
      if (value !== undefined) Object.assign(node, convertKeyword(keyword, value));
    }
    return node;
  }

  function convertKeyword(keyword: string, value: unknown): JsonObject {
    if (ASSERTIONS.has(keyword)) return { [keyword]: value };
    if (SUBSCHEMAS.has(keyword)) {
      return { [keyword]: Array.isArray(value) ? value.map((child) => convert(child)) : convert(value) };
    }
    if (!SUBSCHEMA_MAPS.has(keyword)) return {};
    return { [keyword]: Object.fromEntries(Object.entries(value ?? {}).map(([key, child]) => [key, convert(child)])) };
  }

  // A path is a reference from an empty schema, so it may end in a pointer: `./schemas.json#/$defs/quote`.
  indexOf(documents.add("", typeof source === "string" ? { $ref: source } : source).root);
  if (loopsForever(linked)) throw new Error("the schema refers to itself without end");
  return linked;
}

/** Draft-07's and OpenAPI 3.0's keywords as 2020-12 spells them. No spelling means two things, so either is read. */
function modernised({ dependencies, additionalItems, ...schema }: JsonObject): JsonObject {
  if (schema.type) schema.type = [schema.type, schema.nullable ? "null" : []].flat();
  if (Array.isArray(schema.items)) Object.assign(schema, { prefixItems: schema.items, items: additionalItems });
  else if (schema.prefixItems) schema.items ??= additionalItems;
  for (const [key, needs] of Object.entries(dependencies ?? {})) {
    const keyword = Array.isArray(needs) ? "dependentRequired" : "dependentSchemas";
    schema[keyword] = { ...Object(schema[keyword]), [key]: needs };
  }
  return schema;
}
