import { quote } from "../../core/pii/mask.js";
import type { Inspection } from "../../core/scoring/inspection.js";
import type { PlacedCall } from "../../core/session/call-order.js";
import { CannotEvaluate } from "../../core/session/gaps.js";
import { onOneLine } from "../../core/text/fold.js";
import { cut, nameCall } from "../../core/text/format.js";
import { causeOf, type Expression } from "./expressions/language.js";
import { type Named, scopeOf } from "./expressions/scope.js";
import { placesRead, roundedIn, valuesRead } from "./expressions/shown.js";
import type { History } from "./history.js";
import { roundedGap } from "./same.js";
import { NoSuchCall } from "./with.js";

const quotedSource = ({ source }: Expression) => `\`${cut(onOneLine(source), 160)}\``;
const where = (values: string) => values && `, where ${values}`;

/** The `with`, `when` and `assert` of one rule, on one session. */
export class Conditions {
  readonly #history: History;
  readonly #named: Named;
  readonly #scopes = new Map<PlacedCall, object>();

  constructor(history: History, named: Named) {
    this.#history = history;
    this.#named = named;
  }

  /** Whether `when` is true of a call. If that cannot be told, it adds why and gives `undefined`. */
  covers(when: Expression, placed: PlacedCall, inspection: Inspection): boolean | undefined {
    return attempt(inspection, () => this.#holds(when, placed));
  }

  /** Demands each call of `with`, and then that `assertion` is true. */
  demand(assertion: Expression | undefined, placed: PlacedCall, inspection: Inspection): void {
    const found = Object.values(this.#named).map((find) => attempt(inspection, () => find(placed)));
    if (!assertion || found.includes(undefined)) return;
    if (attempt(inspection, () => this.#holds(assertion, placed)) !== false) return;
    const scope = this.#scopeOf(placed);
    inspection.findings.push({
      code: "assertion-failed",
      message: `${nameCall(placed.call)} breaks ${quotedSource(assertion)}${where(valuesRead(assertion, scope, this.#named))}`,
      ...placesRead(assertion, scope, placed, this.#named),
      inferred: assertion.readsHistory,
    });
  }

  /** Says why a rule covered a call. */
  reason(when: Expression, placed: PlacedCall): string {
    const values = valuesRead(when, this.#scopeOf(placed), this.#named);
    return `the rule applies when ${quotedSource(when)}${where(values)}`;
  }

  /** The expressions of a rule, and the finding that shows their values, read one call through the same scope. */
  #scopeOf(placed: PlacedCall): object {
    const scope = this.#scopes.get(placed) ?? scopeOf(placed, this.#history, this.#named);
    this.#scopes.set(placed, scope);
    return scope;
  }

  #holds(expression: Expression, placed: PlacedCall): boolean {
    const scope = this.#scopeOf(placed);
    const rounded = expression.equates ? roundedIn(expression, scope) : undefined;
    if (rounded !== undefined) throw new CannotEvaluate(roundedGap(rounded, placed));
    try {
      return expression.holds(scope);
    } catch (error) {
      if (error instanceof CannotEvaluate || error instanceof NoSuchCall) throw error;
      const lacksField = error instanceof Error && "code" in error && error.code === "no_such_key";
      const cause = quote(causeOf(error)) + where(valuesRead(expression, scope, this.#named));
      throw new CannotEvaluate({
        code: lacksField ? "FIELD_MISSING" : "EXPRESSION_FAILED",
        message: `${quotedSource(expression)} could not be evaluated for ${nameCall(placed.call)}: ${cause}`,
      });
    }
  }
}

/** One call that cannot be judged must not keep the others from it. */
function attempt<T>({ findings, gaps }: Inspection, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof NoSuchCall) findings.push(error.finding);
    else if (error instanceof CannotEvaluate) gaps.push({ code: error.code, message: error.message });
    else throw error;
    return undefined;
  }
}
