import type { core } from "zod";
import { nearest } from "../../core/text/nearest.js";
import { sum } from "../../core/values/sum.js";

export interface Problem {
  path: PropertyKey[];
  message: string;
}

export function didYouMean(name: string, candidates: Iterable<string>): string {
  const meant = nearest(name, candidates);
  return meant === undefined ? "" : `; did you mean "${meant}"?`;
}

/** Words zod's issues for people who edit a file. Only here is the failing schema at hand, with its valid keys. */
export const wording: core.$ZodErrorMap = (issue) => {
  if (issue.code === "unrecognized_keys") {
    const valid = Object.keys((issue.inst as core.$ZodObject)._zod.def.shape);
    return issue.keys.map((key) => `unknown key "${key}"${didYouMean(key, valid)}`).join("\n");
  }
  return issue.code === "invalid_type" && issue.input === undefined ? "this is required" : undefined;
};

export function problemsOf(issues: readonly core.$ZodIssue[], prefix: PropertyKey[] = []): Problem[] {
  return issues.flatMap((issue): Problem[] => {
    const path = [...prefix, ...issue.path];
    if (issue.code === "unrecognized_keys") {
      const messages = issue.message.split("\n");
      return issue.keys.map((key, index) => ({ path: [...path, key], message: messages[index] ?? issue.message }));
    }
    if (issue.code === "invalid_key") return problemsOf(issue.issues, path);
    // Of the shapes that a value may take, the one that it comes closest to gives the useful message.
    const closest = issue.code === "invalid_union" && issue.errors.toSorted((a, b) => misfit(a) - misfit(b))[0];
    if (closest && misfit(closest) < WRONG_TYPE) return problemsOf(closest, path);
    return [{ path, message: issue.message }];
  });
}

const WRONG_TYPE = 1000;

function misfit(issues: readonly core.$ZodIssue[]): number {
  const weigh = (issue: core.$ZodIssue) => {
    if (issue.code === "invalid_type" && issue.path.length === 0) return WRONG_TYPE;
    return issue.code === "unrecognized_keys" ? issue.keys.length : 1;
  };
  return sum(issues.map(weigh));
}

export function describeProblem({ path, message }: Problem, place: string): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`));
  return [place, steps.join("").replace(/^\./, ""), message].filter(Boolean).join(": ");
}
