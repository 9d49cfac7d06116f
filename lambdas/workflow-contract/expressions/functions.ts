import type { Environment } from "@marcbachmann/cel-js";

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
    const mixed = (a: number | bigint, b: number | bigint) => decimal(apply(Number(a), Number(b)));
    environment.registerOperator(`int ${sign} double: double`, mixed);
    environment.registerOperator(`double ${sign} int: double`, mixed);
    if (sign === "%") environment.registerOperator("double % double: double", mixed);
  }
  environment.registerOperator("int == double", (a: bigint, b: number) => Number(a) === b);
  environment.registerFunction("list.sum(): dyn", (items: unknown[]) =>
    decimal(items.reduce<number>((total, item) => total + numberOf(item), 0)),
  );
  environment.registerFunction("round(dyn, int): dyn", (value: unknown, places: bigint) => {
    const scale = 10 ** Number(places);
    return Math.round(decimal(numberOf(value) * scale)) / scale;
  });
}

/** Drops the noise of binary fractions, so that three at 19.99 make 59.97. */
const decimal = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));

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
  if (!day || Number.isNaN(time.getTime())) throw new Error("timestamp() needs a date or a time in ISO 8601");
  return time;
}
