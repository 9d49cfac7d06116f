import type { TLocalizedValidationError as LibraryError } from "typebox/error";
import { count, cut } from "../../../core/text/format.js";
import { pathKeys, pointerSegment, valueAt } from "../../../core/values/value-path.js";
import { NOT_UNIQUE, repeatsIn } from "./unique.js";

export interface SchemaFault {
  /** A JSON Pointer to the value. */
  path: string;
  keyword: string;
  /** Absent when the fault is that there is none. */
  value?: unknown;
  /** Reads on from the value: `must be >= 1`. */
  problem: string;
  /** For `anyOf` and `oneOf`: why each alternative refused, with paths from this value. */
  causes?: SchemaFault[];
  /** The value breaks this linked schema, and the reason has not been looked for yet. */
  reference?: number;
}

/** These only sum up faults that are reported one by one. */
const SUMMARIES = new Set(["additionalProperties", "if", "propertyNames"]);

/** TypeBox's errors as one fault per cause, each at the value that it is about. */
export function schemaFaultsOf(errors: readonly LibraryError[], root: unknown): SchemaFault[] {
  const found: { schemaPath: string; faults: SchemaFault[] }[] = [];
  for (const error of errors) {
    const { keyword, schemaPath, instancePath } = error;
    let faults = SUMMARIES.has(keyword) ? [] : ownFaults(error, root);
    if ((keyword === "anyOf" || keyword === "oneOf") && faults[0]) {
      // The errors of a union's branches come just before its own.
      const prefix = `${schemaPath}/${keyword}/`;
      const branches = new Map<number, SchemaFault[]>();
      for (const inner of found.splice(found.findLastIndex((entry) => !entry.schemaPath.startsWith(prefix)) + 1)) {
        const branch = Number.parseInt(inner.schemaPath.slice(prefix.length), 10);
        const collected = branches.get(branch) ?? [];
        for (const fault of inner.faults) collected.push(fault);
        branches.set(branch, collected);
      }
      faults = unionFaults(faults[0], [...branches.values()], instancePath);
    }
    found.push({ schemaPath, faults });
  }
  return found.flatMap(({ faults }) => faults);
}

/** If type or tag rules out every branch but one, that is the one that was meant, and its faults are the useful ones. */
function unionFaults(union: SchemaFault, branches: SchemaFault[][], path: string): SchemaFault[] {
  const rulesOut = ({ keyword, path: at }: SchemaFault) =>
    keyword === "type"
      ? at === path
      : (keyword === "const" || keyword === "enum") && at.lastIndexOf("/") === path.length;
  const [meant, ...others] = branches.filter((faults) => !faults.some(rulesOut));
  if (meant && others.length === 0) return meant;
  const causes = branches.flatMap((faults) => faults.find(rulesOut) ?? faults[0] ?? []);
  if (causes.length === 0) return [union];
  return [{ ...union, causes: causes.map((cause) => ({ ...cause, path: cause.path.slice(path.length) })) }];
}

const sizeLimit = (keyword: string, size: string) =>
  `must have at ${keyword.startsWith("min") ? "least" : "most"} ${size}`;

function ownFaults(error: LibraryError, root: unknown): SchemaFault[] {
  const { keyword, instancePath } = error;
  const at = (problem: string, key?: PropertyKey): SchemaFault => {
    const path = instancePath + (key === undefined ? "" : pointerSegment(String(key)));
    return { path, keyword, value: valueAt(root, pathKeys(path)), problem };
  };
  const choices = (values: unknown[]) => cut(values.map((value) => JSON.stringify(value)).join(", "), 160);
  if (error.schemaPath.endsWith("/propertyNames"))
    return [{ ...at(`has a name that ${error.message}`), value: undefined }];
  switch (error.keyword) {
    case "required":
      return error.params.requiredProperties.map((key) => at("is missing", key));
    case "dependentRequired":
      return error.params.dependencies
        .map((key) => at(`is missing, and "${error.params.property}" needs it`, key))
        .filter(({ value }) => value === undefined);
    case "unevaluatedProperties":
      return error.params.unevaluatedProperties.map((key) => at("is not allowed", key));
    case "unevaluatedItems":
      return error.params.unevaluatedItems.map((index) => at("is not allowed", index));
    case "boolean":
      return [{ ...at("is not allowed"), keyword: "false" }];
    case "type":
      return [at(`must be of type ${[error.params.type].flat().join(" or ")}`)];
    case "const":
      return [at(`must be ${choices([error.params.allowedValue])}`)];
    case "enum":
      return [at(`must be one of ${choices(error.params.allowedValues)}`)];
    case "format":
      return [at(`must be a valid ${error.params.format}`)];
    case "contains": {
      const { minContains, maxContains } = error.params;
      const range =
        maxContains === undefined ? `at least ${minContains}` : `at least ${minContains} and at most ${maxContains}`;
      return [at(`must have ${range} of the items that "contains" describes`)];
    }
    case "minItems":
    case "maxItems":
      return [at(sizeLimit(keyword, count(error.params.limit, "item")))];
    case "minProperties":
    case "maxProperties":
      return [at(sizeLimit(keyword, count(error.params.limit, "field")))];
    case "minLength":
    case "maxLength": {
      // The value may be cut in the message, so its length is given.
      const { length } = [...String(valueAt(root, pathKeys(instancePath)))];
      return [at(`${sizeLimit(keyword, count(error.params.limit, "character"))}, and has ${length}`)];
    }
    case "not":
      return [at('is ruled out by "not"')];
    case "~refine":
      if (error.message === NOT_UNIQUE) {
        const repeats = repeatsIn(valueAt(root, pathKeys(instancePath)));
        return repeats.map((index) => ({ ...at("repeats an earlier item", index), keyword: NOT_UNIQUE }));
      }
      return [{ ...at("does not fit its schema"), reference: Number(error.message) }];
    default:
      return [at(error.message)];
  }
}
