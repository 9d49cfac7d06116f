import { type FaultKind, skipping } from "../../core/faults/kind.js";
import type { Settings } from "./index.js";

const skipped: FaultKind<Settings> = skipping((session, { expected }) =>
  (expected ?? session.expected?.trajectory ?? []).map((step) => (typeof step === "string" ? step : step.tool)),
);

export const FAULTS = [skipped];
