import type { Baseline } from "../../core/gate/baseline-schema.js";
import { describeProblem, problemsOf, wording } from "../contract/problems.js";
import { InputError } from "../errors.js";
import { readValues } from "../input/documents.js";

export async function readBaseline(file: string): Promise<Baseline> {
  const { baselineSchema } = await import("../../core/gate/baseline-schema.js");
  const [first] = await readValues(file);
  if (!first) throw new InputError(`${file}: the baseline is empty; save one with \`gate --format json\``);
  const { data, error } = baselineSchema.safeParse(first.value, { error: wording });
  if (data) return data;
  const causes = problemsOf(error.issues.slice(0, 3)).map((problem) => describeProblem(problem, ""));
  throw new InputError(`${file}: not a report from \`gate --format json\` (${causes.join("; ")})`);
}
