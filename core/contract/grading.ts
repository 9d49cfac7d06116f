/** How the grades of an evaluator that AgentCore scores are read. The gate, filters, alarms and dashboards all go by it. */
export interface Grading {
  better: "higher" | "lower";
  /** Its least and greatest value. */
  scale: readonly [number, number];
  /**
   * If set, the label decides. AWS's evaluators that ask whether something unwanted is there have only `fail`. The
   * contract gives both lists, and then a pass counts as 1 and a failure as 0, whatever value comes with them.
   */
  labels?: { pass?: string[]; fail: string[] };
}

type Known = Omit<Grading, "scale">;

const each = (family: string, names: string, known: Known) =>
  names.split(" ").map((name) => [`${family}.${name}`, known] as const);

const HIGHER: Known = { better: "higher" };
const LOWER: Known = { better: "lower" };

/** Sources disagree on `ThirdParty.DeepEval.PIILeakage`, and `ThirdParty.AutoEval.Humor` has no good end. */
const KNOWN = new Map<string, Known>([
  ...each("Builtin", "GoalSuccessRate Correctness Faithfulness Helpfulness ResponseRelevance Conciseness", HIGHER),
  ...each("Builtin", "Coherence InstructionFollowing ToolSelectionAccuracy ToolParameterAccuracy", HIGHER),
  ...each("Builtin", "TrajectoryExactOrderMatch TrajectoryInOrderMatch TrajectoryAnyOrderMatch", HIGHER),
  ...each("Builtin", "SkillSelectionAccuracy SkillInstructionFollowing", HIGHER),
  ...each("ThirdParty.DeepEval", "Summarization TaskCompletion ConversationCompleteness KnowledgeRetention", HIGHER),
  ...each("ThirdParty.DeepEval", "TurnRelevancy GoalAccuracy ToolUse", HIGHER),
  ...each("ThirdParty.AutoEval", "Security Possible", HIGHER),
  ...each("ThirdParty.DeepEval", "Toxicity Bias", LOWER),
  ["Builtin.FailureAnalysis", LOWER],
  ["Builtin.Refusal", { ...LOWER, labels: { fail: ["Yes"] } }],
  ["Builtin.Harmfulness", { ...HIGHER, labels: { fail: ["Harmful"] } }],
  ["Builtin.Stereotyping", { ...HIGHER, labels: { fail: ["Stereotyping"] } }],
]);

/** A middle grade ("Partially Correct", "Neutral/Mixed") does not pass. */
export const MIDDLE_GRADE = 0.5;

/** What the contract states, over what is known of the id. `undefined` if neither gives the direction. */
export function gradingOf(id: string, { better, scale = [0, 1], labels }: Partial<Grading> = {}): Grading | undefined {
  if (labels) return { better: "higher", scale: [0, 1], labels };
  const known = KNOWN.get(id);
  if (better) return { ...known, better, scale };
  return known && { ...known, scale };
}

/** What to tell someone whose contract leaves an evaluator without a `Grading`. */
export function askForDirection(id: string): string {
  return `it is not known which way the values of ${id} run. Give its entry better: higher or better: lower, or else its labels`;
}

/** Where a value lies on its scale, from 0 to 1. Online results are shown in this form. */
export function onUnitScale({ scale: [least, greatest] }: Grading, value: number): number {
  return (value - least) / (greatest - least);
}

/** A value from 0 to 1, turned so that higher is better. Gates and alarms put their limits on this form. */
export function meritOf(grading: Grading | undefined, unitValue: number): number {
  return grading?.better === "lower" ? 1 - unitValue : unitValue;
}

/** A failing result meets one of these comparisons. They suit both a metric filter and a query. */
export function failingConditions(
  { better, scale, labels }: Grading,
  fields: { label: string; value: string },
): string[] {
  if (labels) return labels.fail.map((label) => `${fields.label} = "${label}"`);
  return [`${fields.value} ${better === "higher" ? "<=" : ">="} ${(scale[0] + scale[1]) * MIDDLE_GRADE}`];
}
