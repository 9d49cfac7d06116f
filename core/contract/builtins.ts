import type { Level } from "../scoring/scorer.js";
import type { Traits } from "../scoring/traits.js";

const NAMES: Record<Level, string[]> = {
  SESSION: ["GoalSuccessRate", "TrajectoryExactOrderMatch", "TrajectoryInOrderMatch", "TrajectoryAnyOrderMatch"],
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
