import { isObject, type JsonObject } from "../../../core/values/json.js";
import { pathKeys, pointerSegment, valueAt } from "../../../core/values/value-path.js";
import { SUBSCHEMA_MAPS, SUBSCHEMAS } from "./keywords.js";
import { shapeFault, spellingFault } from "./lint.js";

/** A schema with an address of its own: a whole document, or a part with `$id`. */
export interface Resource {
  uri: string;
  root: unknown;
  /** Empty for a schema that is written inline. */
  file: string;
  /** Draft-07 and earlier ignore the keywords beside `$ref`. Without `$schema` they apply, which checks more. */
  refStandsAlone: boolean;
  anchors: Map<string, unknown>;
  dynamicAnchors: Map<string, unknown>;
}

/** Reads the file that `reference` names from within `from`, and gives its path. */
export type ReadSchema = (reference: string, from: string) => { file: string; content: unknown };

export const META_SCHEMA = /^https?:\/\/json-schema\.org\/(?:draft-0[467]|draft\/2019-09|draft\/2020-12)\/schema#?$/;

/** Checks schema documents and resolves the references between them. */
export class Documents {
  readonly #read: ReadSchema;
  readonly #resources = new Map<string, Resource>();
  readonly #places = new Map<unknown, { resource: Resource; pointer: string }>();

  constructor(read: ReadSchema) {
    this.#read = read;
  }

  add(file: string, content: unknown): Resource {
    const uri = `file:///schema-${encodeURIComponent(file)}/`;
    const known = this.#resources.get(uri);
    if (known) return known;
    // A copy, because YAML aliases put one object in several places and places are told apart by identity.
    const root: unknown = JSON.parse(JSON.stringify(content ?? null));
    const fault = shapeFault(root);
    if (fault) throw new Error(`${file ? `${file}: ` : ""}not a valid schema: ${fault}`);
    const blank = { uri, root, file, refStandsAlone: false, anchors: new Map(), dynamicAnchors: new Map() };
    const resource = this.#index(root, blank, "");
    this.#resources.set(uri, resource);
    return resource;
  }

  resourceOf(schema: JsonObject): Resource {
    const place = this.#places.get(schema);
    if (!place) throw new Error("a schema was used before it was indexed");
    return place.resource;
  }

  /** The schema that a reference in `from` points at. */
  resolve(reference: string, from: JsonObject): unknown {
    const [address = "", fragment = ""] = reference.split("#");
    const resource = this.#locate(address, from);
    const name = decodeURIComponent(fragment);
    const byPointer = name === "" || name.startsWith("/");
    const target = byPointer ? valueAt(resource.root, pathKeys(name)) : resource.anchors.get(name);
    if (target === undefined) throw this.#error(from, `the reference "${reference}" points at nothing`);
    if (this.#places.has(target)) return target;
    // A pointer may lead outside the keywords that hold schemas, as into `x-shared`.
    const fault = shapeFault(target);
    if (fault) throw this.#error(from, `the reference "${reference}" points at no valid schema: ${fault}`);
    this.#index(target, resource, name);
    return target;
  }

  #locate(address: string, from: JsonObject): Resource {
    const here = this.resourceOf(from);
    if (address === "") return here;
    const known = URL.canParse(address, here.uri) && this.#resources.get(new URL(address, here.uri).href);
    if (known) return known;
    if (URL.canParse(address) || address.startsWith("//")) {
      throw this.#error(from, `the reference "${address}" is remote; save the schema and refer to it by its path`);
    }
    const { file, content } = this.#read(decodeURIComponent(address), here.file);
    return this.add(file, content);
  }

  #index(schema: unknown, outer: Resource, pointer: string): Resource {
    if (!isObject(schema)) return outer;
    const resource = this.#enter(schema, outer);
    this.#places.set(schema, { resource, pointer });
    const unknownDraft = schema.$schema !== undefined && !META_SCHEMA.test(String(schema.$schema));
    const fault = unknownDraft ? `unknown $schema "${schema.$schema}"; use draft-07 or 2020-12` : spellingFault(schema);
    if (fault) throw this.#error(schema, fault);

    const idFragment = String(schema.$id ?? "").split("#")[1];
    for (const name of [idFragment, schema.$anchor, schema.$dynamicAnchor]) {
      if (name) resource.anchors.set(String(name), schema);
    }
    if (schema.$dynamicAnchor) resource.dynamicAnchors.set(String(schema.$dynamicAnchor), schema);

    for (const [keyword, value] of Object.entries(schema)) {
      const at = pointer + pointerSegment(keyword);
      if (SUBSCHEMA_MAPS.has(keyword) || (SUBSCHEMAS.has(keyword) && Array.isArray(value))) {
        for (const [key, child] of Object.entries(value ?? {})) this.#index(child, resource, at + pointerSegment(key));
      } else if (SUBSCHEMAS.has(keyword)) this.#index(value, resource, at);
    }
    return resource;
  }

  /** The resource that a schema starts, or else the one around it. */
  #enter(schema: JsonObject, outer: Resource): Resource {
    const refStandsAlone = schema.$schema ? String(schema.$schema).includes("draft-0") : outer.refStandsAlone;
    const [id] = refStandsAlone && "$ref" in schema && schema !== outer.root ? [] : String(schema.$id ?? "").split("#");
    if (!id && schema !== outer.root) return outer;
    const uri = id && URL.canParse(id, outer.uri) ? new URL(id, outer.uri).href : outer.uri;
    const resource = { ...outer, uri, root: schema, refStandsAlone, anchors: new Map(), dynamicAnchors: new Map() };
    if (!this.#resources.has(uri)) this.#resources.set(uri, resource);
    return resource;
  }

  #error(schema: JsonObject, message: string): Error {
    const place = this.#places.get(schema);
    const where = [place?.resource.file, place?.pointer && `at ${place.pointer}`].filter(Boolean).join(" ");
    return new Error(where ? `${where}: ${message}` : message);
  }
}
