import { resolve } from "node:path";
import { BUILTIN_LEVELS, builtinTraits } from "../../core/contract/builtins.js";
import type { Evaluator } from "../../core/contract/contract.js";
import { type EvaluatorEntry, gateOf } from "../../core/contract/evaluator.js";
import { gradingOf } from "../../core/contract/grading.js";
import { alarmOf } from "../../core/contract/production.js";
import { settingsOf } from "../../core/scoring/configure.js";
import type { Scorer } from "../../core/scoring/scorer.js";
import { messageOf } from "../../core/text/format.js";
import { shortHash } from "../../core/text/hash.js";
import { isObject } from "../../core/values/json.js";
import { CATALOGUE } from "../../lambdas/catalogue.js";
import { filesOf } from "./contract-files.js";
import { didYouMean, type Problem, problemsOf, wording } from "./problems.js";

const DEFAULT_TIMEOUT_SECONDS = 30;
const FILE_PATH = /^\.|[/\\]|\.[cm]?[jt]s$/;

type Common = Pick<Evaluator, "name" | "gate" | "alarm" | "online">;

/** Settles an entry's scorer, level and settings, or says what is wrong with paths inside the entry. */
export async function resolveEvaluator(
  name: string,
  entry: EvaluatorEntry,
  folder: string,
): Promise<Evaluator | Problem[]> {
  const common: Common = { name, gate: gateOf(entry), alarm: alarmOf(entry), online: entry.online };
  if (entry.scorer === undefined) return resolveBuiltin(common, entry);
  const stray = (["better", "scale", "labels"] as const).find((key) => entry[key] !== undefined);
  if (stray) return [{ path: [stray], message: "only a built-in takes it: a scorer's values run from 0 up to 1" }];

  let found: Awaited<ReturnType<typeof findScorer>>;
  try {
    found = await findScorer(entry.scorer, folder);
  } catch (error) {
    return [{ path: ["scorer"], message: messageOf(error) }];
  }
  const { definition, file, source } = found;
  const level = entry.level ?? definition.levels[0];
  if (!definition.levels.includes(level)) {
    return [{ path: ["level"], message: `${definition.id} runs at ${definition.levels.join(" or ")}, not ${level}` }];
  }
  try {
    const settings = settingsOf(definition, entry.options, { files: filesOf(folder), level }, wording);
    await definition.verify?.(settings);
    const traits = definition.traits?.(settings) ?? {};
    return {
      ...common,
      scorer: definition.id,
      builtin: false,
      level,
      traits,
      timeoutSeconds: entry.timeoutSeconds ?? traits.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
      optionsHash: shortHash(JSON.stringify([definition.id, settings, source])),
      code: { definition, settings, file },
    };
  } catch (error) {
    // A custom scorer brings its own zod, so the error is told by its shape.
    if (isObject(error) && Array.isArray(error.issues)) return problemsOf(error.issues, ["options"]);
    return [{ path: ["options"], message: messageOf(error) }];
  }
}

async function findScorer(id: string, folder: string): Promise<{ definition: Scorer; file?: string; source?: string }> {
  if (FILE_PATH.test(id)) {
    const file = resolve(folder, id);
    const { loadCustomScorer } = await import("./custom-scorer.js");
    return { file, ...(await loadCustomScorer(file)) };
  }
  const load = Object.hasOwn(CATALOGUE, id) ? CATALOGUE[id] : undefined;
  if (!load) throw new Error(`unknown scorer "${id}"${didYouMean(id, Object.keys(CATALOGUE))}`);
  return { definition: (await load()).default };
}

function resolveBuiltin(common: Common, entry: EvaluatorEntry): Evaluator | Problem[] {
  const { builtin: id = "", level: given } = entry;
  const known = BUILTIN_LEVELS.get(id);
  const level = known ?? given;
  if (!level) {
    const message = `unknown built-in "${id}"${didYouMean(id, BUILTIN_LEVELS.keys())} To use it anyway, give its level`;
    return [{ path: ["builtin"], message }];
  }
  if (given && given !== level) return [{ path: ["level"], message: `${id} runs at ${level}, not ${given}` }];
  if (entry.labels && (entry.better || entry.scale)) {
    return [{ path: ["labels"], message: "give either labels, or better and scale" }];
  }
  const traits = builtinTraits(id);
  const timeoutSeconds = DEFAULT_TIMEOUT_SECONDS;
  const grading = gradingOf(id, entry);
  // A baseline's figures are comparable as long as the grades are read in the same way.
  const isTurned = grading?.better === "lower" && !grading.labels;
  const optionsHash = shortHash(isTurned || entry.scale || entry.labels ? JSON.stringify([id, grading]) : id);
  return { ...common, scorer: id, builtin: true, grading, level, traits, timeoutSeconds, optionsHash };
}
