import { locate, succeeded } from "../../core/session/call-order.js";
import { count, nameCall } from "../../core/text/format.js";
import type { Demand } from "./rule.js";

export function atLeast(min: number, label: string): Demand {
  return ({ covered, undecided }, { findings }) => {
    const made = covered.filter(succeeded).length;
    const message = `${label} succeeded ${count(made, "time")}; the minimum is ${min}`;
    if (made + undecided < min) findings.push({ code: "too-few-calls", message, tool: label, inferred: true });
    return true;
  };
}

export function atMost(max: number, label: string): Demand {
  return ({ covered }, { findings }) => {
    for (const [index, placed] of covered.slice(max).entries()) {
      const breach = max === 0 ? "is forbidden" : `is call ${max + index + 1} of ${label}; the maximum is ${max}`;
      const code = max === 0 ? "forbidden-call" : "too-many-calls";
      findings.push({ code, message: `${nameCall(placed.call)} ${breach}`, ...locate(placed) });
    }
    return true;
  };
}
