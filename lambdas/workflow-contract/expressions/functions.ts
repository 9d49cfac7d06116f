import type { ASTNode, Environment } from "@marcbachmann/cel-js";

/** JSON has one kind of number, and CEL has two that it does not mix. */
export function addNumbers(environment: Environment): void {
  const operations: Record<string, (a: number, b: number) => number> = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => a / b,
    "%": (a, b) => a % b,
  };
  for (const [sign, apply] of Object.entries(operations)) {
    const mixed = (a: number | bigint, b: number | bigint) => apply(Number(a), Number(b));
    environment.registerOperator(`int ${sign} double: double`, mixed);
    environment.registerOperator(`double ${sign} int: double`, mixed);
    if (sign === "%") environment.registerOperator("double % double: double", mixed);
  }
  environment.registerOperator("int == double", (a: bigint, b: number) => Number(a) === b);
  environment.registerFunction("list.sum(): dyn", (items: unknown[]) =>
    items.map(numberOf).reduce((total, item) => decimal(total + item, total), 0),
  );
  environment.registerFunction("round(dyn, int): dyn", (value: unknown, places: bigint) => {
    const scale = 10 ** Number(places);
    return Math.round(decimal(numberOf(value) * scale)) / scale;
  });
}

/** Drops the noise of binary fractions, so that 0.1 and 0.2 make 0.3. A difference has the noise of its `operand`. */
function decimal(value: number, operand = 0): number {
  if (Number.isInteger(value) || !Number.isFinite(value)) return value;
  const magnitude = Math.floor(Math.log10(Math.max(Math.abs(value), Math.abs(operand))));
  return Number(value.toFixed(Math.min(Math.max(14 - magnitude, 0), 100)));
}

/**
 * Makes a checked node add, subtract and multiply as on paper, so that `==` can compare amounts. The library lets none of
 * its operators be replaced, so this wraps the handler that its check leaves on the node.
 */
export function keepDecimal(node: ASTNode): void {
  const handle: unknown = Reflect.get(node, "handle");
  if (!["+", "-", "*"].includes(node.op) || typeof handle !== "function") return;
  Reflect.set(node, "handle", (left: unknown, ...rest: unknown[]) => {
    const value: unknown = handle(left, ...rest);
    return typeof value === "number" ? decimal(value, node.op === "*" ? 0 : Number(left)) : value;
  });
}

function numberOf(value: unknown): number {
  if (typeof value !== "number" && typeof value !== "bigint") throw new Error("a value is not a number");
  return Number(value);
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** A number is seconds since 1970. A time without an offset is UTC, so that a verdict does not depend on the machine. */
export function timestampOf(value: unknown): Date {
  if (value instanceof Date) return value;
  if (typeof value === "number" || typeof value === "bigint")
    return timestampOf(new Date(Number(value) * 1000).toISOString());
  const [, day, clock = "00:00", offset = "Z"] = ISO_TIME.exec(String(value)) ?? [];
  const time = new Date(`${day}T${clock}${offset}`);
  // Date would take 30 February for a day in March.
  const isRealDay = day !== undefined && new Date(day).getUTCDate() === Number(day.slice(-2));
  if (!isRealDay || Number.isNaN(time.getTime())) throw new Error("timestamp() needs a date or a time in ISO 8601");
  return time;
}
