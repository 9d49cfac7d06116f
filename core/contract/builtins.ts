import type { Level } from "../scoring/scorer.js";
import type { Traits } from "../scoring/traits.js";

const NAMES: Record<Level, string[]> = {
  SESSION: [
    "GoalSuccessRate",
    "TrajectoryExactOrderMatch",
    "TrajectoryInOrderMatch",
    "TrajectoryAnyOrderMatch",
    "FailureAnalysis",
  ],
  TRACE: [
    "Correctness",
    "Faithfulness",
    "Helpfulness",
    "ResponseRelevance",
    "Conciseness",
    "Coherence",
    "InstructionFollowing",
    "Refusal",
    "Harmfulness",
    "Stereotyping",
  ],
  TOOL_CALL: ["ToolSelectionAccuracy", "ToolParameterAccuracy", "SkillSelectionAccuracy", "SkillInstructionFollowing"],
};

/** AgentCore's built-in evaluators. Any other id works too, once the contract gives its level. */
export const BUILTIN_LEVELS = new Map<string, Level>(
  Object.entries(NAMES).flatMap(([level, names]) => names.map((name) => [`Builtin.${name}`, level as Level] as const)),
);

export function builtinTraits(id: string): Traits {
  if (id.startsWith("Builtin.Trajectory")) return { needsGroundTruth: true, reads: ["trajectory"] };
  if (id === "Builtin.Correctness") return { reads: ["response"] };
  return id === "Builtin.GoalSuccessRate" ? { reads: ["assertions"] } : {};
}

/** The skill built-ins give a result only for a call that loaded a skill. */
export const answersEveryTarget = (id: string): boolean => !id.startsWith("Builtin.Skill");

/** The families of evaluators that AWS provides. Any other id is that of an evaluator in the user's account. */
export const BUILTIN_FAMILIES = ["Builtin", "ThirdParty"];

export const isProvidedByAws = (id: string): boolean => BUILTIN_FAMILIES.some((family) => id.startsWith(`${family}.`));
