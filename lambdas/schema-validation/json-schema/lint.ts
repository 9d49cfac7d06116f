import { Format } from "typebox/format";
import { Check } from "typebox/schema";
import { nearMiss } from "../../../core/text/nearest.js";
import type { JsonObject } from "../../../core/values/json.js";
import { describeFault } from "./describe.js";
import { KEYWORDS, metaSchema } from "./keywords.js";
import { inPlace, type LinkedSchema, referenceTo, type Schema } from "./node.js";
import { validator } from "./validate.js";

const META_SCHEMA = metaSchema(0);
let validateShape: ReturnType<typeof validator> | undefined;

/** Why a value is not a schema, if it is not. */
export function shapeFault(schema: unknown): string | undefined {
  // Compiling the meta-schema takes longer than interpreting it for the few schemas of a contract.
  if (Check({ [referenceTo(0, true)]: META_SCHEMA }, META_SCHEMA, schema)) return undefined;
  validateShape ??= validator([META_SCHEMA]);
  const [fault] = validateShape(schema);
  return fault && describeFault(fault);
}

/** The standard ignores what it does not know, so that a misspelt keyword or format would pass every value. */
export function spellingFault(schema: JsonObject): string | undefined {
  const unknown = Object.keys(schema).find((key) => !KEYWORDS.has(key) && !key.startsWith("x-"));
  if (unknown !== undefined) {
    const meant = nearMiss(unknown, KEYWORDS.keys());
    const hint = meant
      ? `did you mean "${meant}"?`
      : 'fields go under "properties", and your own keywords start with x-';
    return `unknown keyword "${unknown}"; ${hint}`;
  }
  const format = String(schema.format ?? "");
  const meant =
    format &&
    !knownFormat(format) &&
    nearMiss(
      format,
      Format.Entries().map(([name]) => name),
    );
  return meant ? `unknown format "${format}"; did you mean "${meant}"?` : undefined;
}

/** The name under which a format is checked. Others, such as OpenAPI's `int64`, only describe. */
export function knownFormat(format: string): string | undefined {
  // Pydantic adds the version, as in `uuid4`.
  const name = format.replace(/^uuid\d$/, "uuid");
  return Format.Has(name) ? name : undefined;
}

/** Whether references lead back to a schema without moving into the value, so that validation would never end. */
export function loopsForever(linked: LinkedSchema): boolean {
  const state = new Map<Schema, "open" | "done">();
  const loops = (schema: Schema): boolean => {
    if (typeof schema === "boolean" || state.has(schema)) return state.get(schema) === "open";
    state.set(schema, "open");
    const found = inPlace(schema, linked).some(loops);
    state.set(schema, "done");
    return found;
  };
  return linked.some(loops);
}
