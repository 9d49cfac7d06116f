import { Compile, Errors, type XSchema } from "typebox/schema";
import { Settings } from "typebox/system";
import { isObject } from "../../../core/values/json.js";
import { pathKeys, valueAt } from "../../../core/values/value-path.js";
import { type SchemaFault, schemaFaultsOf } from "./faults.js";
import { widenFormats } from "./formats.js";
import { type LinkedSchema, referenceTo } from "./node.js";
import { withExactUniqueness } from "./unique.js";

type Context = Record<string, XSchema>;

/** The faults of a value. TypeBox's compiled check decides, and its slower interpreter explains a refusal. */
export function validator(source: LinkedSchema): (value: unknown) => SchemaFault[] {
  widenFormats();
  const linked = withExactUniqueness(source);
  const contextWith = (recursive: (index: number) => XSchema): Context =>
    Object.fromEntries(
      linked.flatMap((schema, index) => [
        [referenceTo(index), schema],
        [referenceTo(index, true), recursive(index)],
      ]),
    );
  const whole = contextWith((index) => linked[index] ?? false);
  const compiled: ReturnType<typeof Compile>[] = [];
  const fits = (index: number, value: unknown): boolean => {
    compiled[index] ??= Compile(whole, linked[index] ?? false);
    return compiled[index].Check(value);
  };

  // The interpreter tries every branch of a union in full, which is exponential on a recursive one. So it stops at each
  // recursive reference, and only the faults that are reported are followed further.
  const shallow = contextWith((index) => ({
    "~refine": [{ check: (value: unknown) => fits(index, value), error: () => String(index) }],
  }));
  const explain = (index: number, value: unknown, prefix: string): SchemaFault[] => {
    Settings.Set({ maxErrors: Number.MAX_SAFE_INTEGER });
    const faults = schemaFaultsOf(Errors(shallow, linked[index] ?? false, value)[1], value).flatMap((fault) => {
      const path = prefix + fault.path;
      if (fault.reference === undefined) return { ...fault, path };
      return explain(fault.reference, valueAt(value, pathKeys(fault.path)), path);
    });
    return faults.length > 0 ? faults : [{ path: prefix, keyword: "$ref", value, problem: "does not fit its schema" }];
  };

  // TypeBox looks for properties with `in`, which finds `toString` on every object.
  const text = JSON.stringify(linked);
  const namesInherited = Object.getOwnPropertyNames(Object.prototype).some((name) => text.includes(`"${name}"`));
  return (given) => {
    const value = namesInherited ? withoutPrototypes(given) : given;
    return fits(0, value) ? [] : explain(0, value, "");
  };
}

function withoutPrototypes(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value), (_key, item) => (isObject(item) ? Object.setPrototypeOf(item, null) : item));
}
