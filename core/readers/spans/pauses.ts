import { parsePythonFields } from "../../text/python-literal.js";
import { asString, isObject, parseJson } from "../../values/json.js";
import { movedText, recorded, type Side } from "./carriers.js";
import { isPaused } from "./failures.js";
import { isModelCall, modelReply, type Part, type Tree } from "./tree.js";

/** Where LangGraph lists what it waits for, in a run's final state. */
export const INTERRUPT_KEY = "__interrupt__";
const NO_INPUT = /^(?:(?:\{"inputs?": ?)+null[,}]|(?:null|None)$)/;
const RESUME_REPR = /^(?:\{"inputs?": ?")?(Command\((?:[^()]*, )?resume=.*\))(?:"[,}].*)?$/s;

function stateOf({ span }: Part, side: Side): string {
  const keys = [`${side}.value`, `traceloop.entity.${side}`, side === "input" ? "gen_ai.prompt" : "gen_ai.completion"];
  return asString(recorded(span, ...keys)) ?? movedText(span, side) ?? "";
}

/** Whether a span of the trace says that the run waits for a person. */
export function showsPause({ parts, roots }: Tree): boolean {
  const last = parts.findLast(isModelCall);
  if (last && modelReply(last)?.some(({ paused }) => paused)) return true;
  return (
    parts.some(({ span }) => isPaused(span)) || roots.some((run) => stateOf(run, "output").includes(INTERRUPT_KEY))
  );
}

function resumeValueIn(state: string): unknown {
  const repr = RESUME_REPR.exec(state)?.[1];
  if (repr) return parsePythonFields(repr).resume;
  const value = state.includes('"resume"') ? parseJson(state) : undefined;
  const command = isObject(value) ? (value.inputs ?? value.input ?? value) : undefined;
  return isObject(command) && ("goto" in command || command.lg_name === "Command") ? command.resume : undefined;
}

/** Whether the run carries on from a pause: with a person's reply, or after a breakpoint with no input at all. */
export function resumes(run: Part | undefined): boolean {
  return run?.isRun === true && (NO_INPUT.test(stateOf(run, "input")) || resumeOf(run) !== undefined);
}

/** What the person replied, if the run carries on from a pause with `Command(resume=…)`. */
export function resumeOf(run: Part | undefined): string | undefined {
  const value = run && resumeValueIn(stateOf(run, "input"));
  return value === undefined || value === null ? undefined : (asString(value) ?? JSON.stringify(value));
}
