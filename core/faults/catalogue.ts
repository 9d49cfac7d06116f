import { CLAIMS } from "./claims.js";
import type { FaultKind } from "./kind.js";
import { LEAKS } from "./leaks.js";
import { ORDER } from "./order.js";
import { REPLIES } from "./replies.js";
import { RUNNING } from "./running.js";
import { SHAPES } from "./shapes.js";

/** Every kind of fault, in the order of the report. */
export const FAULT_KINDS: readonly FaultKind[] = [...LEAKS, ...CLAIMS, ...SHAPES, ...ORDER, ...RUNNING, ...REPLIES];
