import type { Evaluator } from "../../core/contract/contract.js";
import { heldIn } from "../../core/pii/held.js";
import type { Session } from "../../core/session/session.js";
import type { Settings } from "./index.js";
import { protectedValuesOf } from "./protected.js";

/** The settings of each evaluator that uses this scorer. */
export function leakChecksIn(evaluators: readonly Evaluator[]): Settings[] {
  return evaluators.flatMap(({ scorer, code }) =>
    scorer === "pii-leak" && code && !code.file ? [code.settings as Settings] : [],
  );
}

/** Tells a session's mask what these `protect` options cover, where the rest of the contract is not at hand. */
export function hiderOf(protects: readonly Settings["protect"][]): (session: Session) => void {
  const finders = protects.map(protectedValuesOf);
  return ({ turns }) => heldIn(turns).hide(() => finders.flatMap((find) => find(turns)));
}
