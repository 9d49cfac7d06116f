import type { ASTNode, Environment } from "@marcbachmann/cel-js";
import type { RE2JS } from "re2js";
import { messageOf } from "../../../core/text/format.js";
import { nearMiss } from "../../../core/text/nearest.js";
import { addNumbers, keepDecimal, timestampOf } from "./functions.js";
import { nodesOf, type SelectedValue, selectionsOf } from "./selections.js";

/** A CEL expression that gives true or false. */
export interface Expression {
  source: string;
  /** The values of the session that it names. */
  readings: SelectedValue[];
  /** A call or a message that was not seen could change its value. */
  readsHistory: boolean;
  /** It asks whether values are equal. */
  equates: boolean;
  /** Throws if a value is missing or of the wrong type. */
  holds(scope: object): boolean;
}

/** What every expression sees, with the type by which it is checked. */
export const VARIABLES = {
  args: "dyn",
  result: "dyn",
  failed: "bool",
  user: "string",
  userMessages: "list<string>",
  now: "google.protobuf.Timestamp",
  calls: "list<dyn>",
};

const CALL_FIELDS = ["name", "args", "result", "time"];

const usesPatterns = (source: string) => /\bmatches\b/.test(source);

/** The packages that these expressions do without. */
export function packagesSpared(sources: readonly string[]): string[] {
  return [...(sources.length > 0 ? [] : ["@marcbachmann/cel-js"]), ...(sources.some(usesPatterns) ? [] : ["re2js"])];
}

let language: Environment | undefined;
let engine: typeof RE2JS | undefined;
/** The patterns that contracts spell out. Those that come from a session are not kept. */
const patterns = new Map<string, RE2JS>();

export function isLoadedFor(sources: readonly string[]): boolean {
  return sources.every((source) => language && (engine || !usesPatterns(source)));
}

/** Loads as much of the language as these expressions need. */
export async function loadFor(sources: readonly string[]): Promise<void> {
  if (sources.some(usesPatterns)) engine ??= (await import("re2js")).RE2JS;
  if (sources.length === 0) return;
  const cel = await import("@marcbachmann/cel-js");
  language ??= extended(new cel.Environment({ homogeneousAggregateLiterals: false, enableOptionalTypes: true }));
}

function extended(environment: Environment): Environment {
  for (const [name, type] of Object.entries(VARIABLES)) environment.registerVariable(name, type);
  addNumbers(environment);
  environment.registerFunction(`isoTimestamp(dyn): ${VARIABLES.now}`, timestampOf);
  const matches = (text: string, pattern: string) => (patterns.get(pattern) ?? engine?.compile(pattern))?.test(text);
  environment.registerFunction("linearMatches(string, string): bool", matches);
  return environment.registerFunction("string.linearMatches(string): bool", matches);
}

/** `calls` are the names in the `with` of its rule. It needs `loadFor` first, and throws if the expression is wrong. */
export function compileExpression(source: string, calls: readonly string[]): Expression {
  if (!language) throw new Error("the expression language is not loaded");
  const environment = language.clone();
  for (const name of calls) environment.registerVariable(name, "map<string, dyn>");
  const program = environment.parse(source);
  for (const node of nodesOf(program.ast)) {
    const pattern = literalPatternOf(node);
    if (engine && pattern !== undefined && !patterns.has(pattern)) patterns.set(pattern, engine.compile(pattern));
    redirect(node);
    mixBranches(node);
    allowDays(node);
  }
  const names = [...Object.keys(VARIABLES), ...calls];
  const { type, error } = program.check();
  if (error?.code === "unknown_variable") throw unknownName(source.slice(error.range?.start, error.range?.end), names);
  if (error) throw error;
  if (type !== "bool" && type !== "dyn") throw new Error(`it gives a value of type ${type}, and not true or false`);
  nodesOf(program.ast).forEach(keepDecimal);
  const readings = selectionsOf(program.ast, names);
  for (const { keys } of readings) rejectUnknownField(keys, calls);
  return {
    source,
    readings,
    readsHistory: readings.some(({ keys: [root] }) => root === "calls" || root === "userMessages"),
    equates: nodesOf(program.ast).some(({ op }) => op === "==" || op === "!=" || op === "in"),
    holds(scope) {
      const value: unknown = program(scope);
      if (typeof value !== "boolean") throw new Error("it gave neither true nor false");
      return value;
    },
  };
}

/**
 * The library lets none of its functions be replaced, so calls are pointed at ours. Its `matches` backtracks, and its
 * `timestamp` refuses a plain date and reads some times in the machine's zone.
 */
function redirect(node: ASTNode): void {
  if ((node.op === "call" || node.op === "rcall") && node.args[0] === "matches") node.args[0] = "linearMatches";
  if (node.op === "call" && node.args[0] === "timestamp") node.args[0] = "isoTimestamp";
}

/** The branches of `big ? 2.5 : 0` must have one type. */
function mixBranches(node: ASTNode): void {
  const branches = node.op === "?:" ? node.args.slice(1) : [];
  if (!branches.some(({ args }) => typeof args === "number")) return;
  for (const branch of branches)
    if (typeof branch.args === "bigint") Object.assign(branch, { args: Number(branch.args) });
}

/** Policies count in days, and CEL's longest unit is the hour. */
function allowDays(node: ASTNode): void {
  const [span] = node.op === "call" && node.args[0] === "duration" ? node.args[1] : [];
  if (span?.op !== "value" || typeof span.args !== "string") return;
  Object.assign(span, { args: span.args.replace(/^(\d+)d/, (_, days) => `${days * 24}h`) });
}

function literalPatternOf(node: ASTNode): string | undefined {
  if ((node.op !== "call" && node.op !== "rcall") || node.args[0] !== "matches") return undefined;
  const pattern = (node.op === "call" ? node.args[1] : node.args[2]).at(-1);
  return pattern?.op === "value" && typeof pattern.args === "string" ? pattern.args : undefined;
}

function unknownName(name: string, names: readonly string[]): Error {
  const meant = nearMiss(name, names);
  return new Error(`unknown name "${name}"; ${meant ? `did you mean "${meant}"?` : `there are ${names.join(", ")}`}`);
}

function rejectUnknownField([root = "", field]: readonly string[], calls: readonly string[]): void {
  if (field === undefined || !calls.includes(root) || CALL_FIELDS.includes(field)) return;
  throw new Error(`a call has ${CALL_FIELDS.join(", ")} and no "${field}"; did you mean "${root}.result.${field}"?`);
}

/** Why an expression was refused or could not be evaluated, on one line. */
export function causeOf(error: unknown): string {
  const summary = error instanceof Error && "summary" in error ? String(error.summary) : messageOf(error);
  return summary.replace("linearMatches", "matches").replace("isoTimestamp", "timestamp");
}
