import { isObject, type JsonObject } from "../../../core/values/json.js";
import { Documents, META_SCHEMA, type ReadSchema, type Resource } from "./documents.js";
import { ASSERTIONS, metaSchema, SUBSCHEMA_MAPS, SUBSCHEMAS } from "./keywords.js";
import { knownFormat, loopsForever } from "./lint.js";
import { type LinkedSchema, referenceTo, type Schema, type SchemaNode } from "./node.js";

/** Checks a schema, given inline or by its path, and inlines what it refers to. Throws if anything in it is wrong. */
export function link(source: unknown, read: ReadSchema, { formats }: { formats: boolean }): LinkedSchema {
  const documents = new Documents(read);
  const linked: LinkedSchema = [];
  const indexes = new Map<unknown, number>();

  const open = new Set<number>();
  const referenceOf = (index: number) => referenceTo(index, open.has(index));
  let scopes = 0;

  function indexOf(target: unknown, build = (_at: number) => convert(target, true)): number {
    const known = indexes.get(target);
    if (known !== undefined) return known;
    const at = linked.push(false) - 1;
    indexes.set(target, at);
    open.add(at);
    linked[at] = build(at);
    open.delete(at);
    return at;
  }

  function refer(reference: string, from: JsonObject): { target: number; anchor?: string } {
    if (META_SCHEMA.test(reference)) return { target: indexOf(META_SCHEMA, metaSchema) };
    const schema = documents.resolve(reference, from);
    const anchor = reference.split("#")[1];
    const dynamic = anchor !== undefined && isObject(schema) && schema.$dynamicAnchor === anchor;
    return { target: indexOf(schema), ...(dynamic && { anchor }) };
  }

  /** A resource of its own, which brings these dynamic anchors into scope. */
  function scopeOf(anchors: (readonly [name: string, target: number])[]): SchemaNode {
    if (anchors.length === 0) return {};
    const $defs = anchors.map(([name, target]) => [name, { $dynamicAnchor: name, $ref: referenceTo(target) }]);
    return { $id: `https://scope.invalid/${scopes++}`, $defs: Object.fromEntries($defs) };
  }

  function anchorsOf({ dynamicAnchors }: Resource): SchemaNode {
    return scopeOf([...dynamicAnchors].map(([name, schema]) => [name, indexOf(schema)]));
  }

  function dynamicReference({ target, anchor }: ReturnType<typeof refer>): SchemaNode {
    if (anchor === undefined) return { $ref: referenceOf(target) };
    return { ...scopeOf([[anchor, target]]), $dynamicRef: `#${anchor}` };
  }

  function convert(schema: unknown, referred = false): Schema {
    if (!isObject(schema)) return schema === true;
    const resource = documents.resourceOf(schema);
    const node = referred || resource.root === schema ? anchorsOf(resource) : {};
    if (typeof schema.$ref === "string") node.$ref = referenceOf(refer(schema.$ref, schema).target);
    if (node.$ref !== undefined && resource.refStandsAlone) return node;
    if (formats && typeof schema.format === "string") node.format = knownFormat(schema.format);
    const { $defs, definitions, ...keywords } = modernised(schema);
    // Linking the definitions that nothing uses finds their dangling references too.
    for (const unused of [$defs, definitions]) Object.values(unused ?? {}).forEach((one) => void indexOf(one));
    for (const [keyword, value] of Object.entries(keywords)) {
      if (value !== undefined) Object.assign(node, convertKeyword(keyword, value));
    }
    if (typeof schema.$dynamicRef === "string") {
      node.allOf = [...(node.allOf ?? []), dynamicReference(refer(schema.$dynamicRef, schema))];
    }
    return explainable(node);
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

/** The same schema, arranged so that TypeBox refuses a value early and can say why. */
function explainable({ then, ...node }: SchemaNode): SchemaNode {
  // It drops the errors of `then`, and keeps those of `else`.
  if (then !== undefined && node.if !== undefined) {
    node.allOf = [...(node.allOf ?? []), { if: { not: node.if }, else: then as Schema }];
  }
  // Checking a union's tag first keeps a recursive union from trying every branch at every depth.
  if (isObject(node.properties)) {
    const isTag = ([, schema]: [string, unknown]) =>
      Number(isObject(schema) && ("const" in schema || "enum" in schema));
    node.properties = Object.fromEntries(Object.entries(node.properties).sort((a, b) => isTag(b) - isTag(a)));
  }
  return node;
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
