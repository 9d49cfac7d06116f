import * as z from "zod";
import { duration, share } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import type { RunReview } from "../../core/scoring/traits.js";
import { count } from "../../core/text/format.js";
import { DEFAULT_MODEL, MODEL_ID, modelFromEnvironment, permissionsFor } from "./model.js";
import { BUILT_IN, featureDimension, featureRubric, MIDDLE, type Rubric } from "./rubrics.js";
import { create } from "./score.js";

type BuiltIn = keyof typeof BUILT_IN;

const DEFAULT_RUBRICS: BuiltIn[] = ["groundedness", "faithfulness", "hallucination"];
/** Hallucination is inverted, so 0.9 allows a tenth of invented content. */
const DEFAULT_MIN_MEAN = { faithfulness: 0.85, hallucination: 0.9 };
/** Time for the function to start and reply, beside the call itself. */
const LAMBDA_MARGIN_SECONDS = 10;
/** A mean of scores that all equal the limit can come out a rounding error below it. */
const ROUNDING = 1e-9;

// Names become property names in a tool's schema, where Claude allows these characters and 64 in all.
const name = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,55}$/, "expected up to 56 letters, digits, dots, hyphens or underscores");
const criteria = z.string().regex(/\S/, "expected some text");

const options = z.strictObject({
  rubrics: z
    .array(z.enum(Object.keys(BUILT_IN) as BuiltIn[]))
    .optional()
    .describe("Built-in rubrics. Without this and `custom`: groundedness, faithfulness and hallucination."),
  custom: z
    .record(
      name,
      z.strictObject({
        criteria: criteria.describe("What to grade, and what earns 1 and 0. Higher must be better."),
        needsContext: z
          .boolean()
          .default(false)
          .describe("Whether it is an error when tool results were not recorded."),
      }),
    )
    .optional()
    .describe("Your own rubrics, by name."),
  features: z
    .record(name, criteria)
    .default({})
    .describe("Criteria by case tag, scored 0, 0.5 or 1 as `feature_<tag>`. Each tag needs at least one case."),
  min: z
    .record(z.string(), share)
    .default({})
    .describe(
      "By dimension, the score from 0 to 1 below which one result fails. Safety rubrics and your own have a default.",
    ),
  minMean: z
    .record(z.string(), share)
    .default({})
    .describe("By dimension, the least mean over a run. Faithfulness has 0.85 and hallucination 0.9 unless set here."),
  model: z
    .string()
    .regex(MODEL_ID, "expected a Bedrock model id or ARN")
    .default(DEFAULT_MODEL)
    .describe("The Bedrock model or inference profile. `JUDGE_MODEL` overrides it."),
  temperature: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe("From 0 to 1. None is sent unless set, as newer models reject it."),
  maxTokens: z.int().min(1).default(2048).describe("The cap on the judge's output, in tokens per result."),
  maxInputCharacters: z.int().min(1).default(400_000).describe("The longest transcript to send, in characters."),
  timeout: duration.prefault("60s").describe("How long one verdict may take, retries included; from 1ms to 280s."),
  retries: z.int().min(0).max(10).default(5).describe("Retries after throttling or a server error, up to 10."),
  concurrency: z.int().min(1).max(64).default(4).describe("Calls in flight at once, up to 64."),
  cache: z.boolean().default(true).describe("Whether to reuse the verdict for the same model, rubrics and transcript."),
});

type Options = z.infer<typeof options>;

export interface Settings extends Omit<Options, "rubrics" | "custom" | "features"> {
  rubrics: Rubric[];
  features: Record<string, Rubric>;
}

/** AgentCore gives a code evaluator 300 seconds at most. */
const MAX_TIMEOUT_MS = 280_000;

type Limits = Pick<Options, "min" | "minMean">;

/** The contract's limits over the defaults. With none at all the judge would pass whatever the model said. */
function limitsOf(given: Limits, rubrics: Rubric[], dimensions: string[]): Limits {
  const floors = rubrics.flatMap(({ name, min }) => (min === undefined ? [] : [[name, min] as const]));
  const means = Object.entries(DEFAULT_MIN_MEAN).filter(([name]) => dimensions.includes(name));
  const min = { ...Object.fromEntries(floors), ...given.min };
  const minMean = { ...Object.fromEntries(means), ...given.minMean };
  const canFail = [min, minMean].flatMap(Object.values).some((limit) => limit > 0);
  return { min: canFail ? min : { ...Object.fromEntries(dimensions.map((name) => [name, MIDDLE])), ...min }, minMean };
}

function load({ rubrics: chosen, custom, features, ...rest }: Options): Settings {
  const rubrics: Rubric[] = [
    ...(chosen ?? (custom ? [] : DEFAULT_RUBRICS)).map((name) => ({ name, ...BUILT_IN[name] })),
    ...Object.entries(custom ?? {}).map(([name, rubric]) => ({
      name,
      ...rubric,
      ...(rest.minMean[name] === undefined && { min: MIDDLE }),
    })),
  ];
  const dimensions = [...rubrics.map(({ name }) => name), ...Object.keys(features).map(featureDimension)];
  if (dimensions.length === 0) throw new Error("there is no rubric to judge by");
  const twice = dimensions.find((name, index) => dimensions.indexOf(name) < index);
  if (twice) throw new Error(`the rubric "${twice}" is given twice`);
  const stray = Object.keys({ ...rest.min, ...rest.minMean }).find((name) => !dimensions.includes(name));
  if (stray) throw new Error(`"${stray}" has a limit but is not judged; the dimensions are ${dimensions.join(", ")}`);
  if (rest.timeout < 1 || rest.timeout > MAX_TIMEOUT_MS) throw new Error("timeout must be from 1ms to 280s");
  return {
    ...rest,
    // Read here, so that the Lambda is built with the model that the local run uses.
    model: modelFromEnvironment() ?? rest.model,
    timeout: Math.round(rest.timeout),
    ...limitsOf(rest, rubrics, dimensions),
    rubrics,
    features: Object.fromEntries(Object.entries(features).map(([tag, text]) => [tag, featureRubric(tag, text)])),
  };
}

function review({ minMean, features }: Settings, { measures, tags, slice }: RunReview): string[] {
  const breaches = Object.entries(minMean).flatMap(([dimension, min]) => {
    const measured = measures[dimension];
    if (!measured || measured.mean >= min - ROUNDING) return [];
    return `the mean of ${dimension} is ${measured.mean.toFixed(3)} over ${count(measured.n, "result")}, below ${min}`;
  });
  if (slice !== undefined) return breaches;
  // With no verdict at all the judge was out of reach, and its errors already keep the run from passing.
  const judged = Object.keys(measures).length > 0;
  for (const [tag, { name }] of Object.entries(features)) {
    if (!tags.has(tag)) breaches.push(`the feature ${tag} has no golden case`);
    else if (judged && !measures[name]) breaches.push(`no case of the feature ${tag} got a well-formed verdict`);
  }
  return breaches;
}

export default defineScorer({
  id: "judge",
  summary: "A pinned model on Amazon Bedrock scores the answer against rubrics.",
  levels: ["TRACE", "SESSION"],
  options,
  load,
  create,
  review,
  traits: ({ model, timeout, rubrics, minMean }) => ({
    usesModel: true,
    usesNetwork: true,
    needsGroundTruth: rubrics.length === 0,
    // Features are judged only for golden cases.
    meanLimits: rubrics.flatMap(({ name }) => (minMean[name] ? { measure: name, least: minMean[name] } : [])),
    permissions: permissionsFor(model),
    timeoutSeconds: Math.ceil(timeout / 1000) + LAMBDA_MARGIN_SECONDS,
  }),
});
