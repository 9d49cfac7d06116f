import { call, session } from "./session.js";

export { call, session };

/** A session of one turn with these calls. A name stands for a call that succeeded. */
export const calling = (...calls) =>
  session({ output: "Done.", toolCalls: calls.map((made) => (typeof made === "string" ? call(made) : made)) });

export const NOON = Date.UTC(2026, 0, 5, 12);

/** For the last argument of `call`. */
export const FAILED = { error: "upstream timed out" };
export const UNRECORDED = { arguments: undefined, result: undefined, resultText: undefined };
export const UNFINISHED = { unfinished: true, end: undefined, result: undefined, resultText: undefined };
export const during = (start, end) => ({ start: NOON + start, end: NOON + end });
export const inStep = (step) => ({ step, start: undefined, end: undefined });
