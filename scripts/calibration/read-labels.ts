import * as z from "zod";
import { dimensionKey, type LabelRow } from "../../core/calibration/assess.js";
import type { Label } from "../../core/calibration/kappa.js";
import { nearMiss } from "../../core/text/nearest.js";
import { foundationModel } from "../../lambdas/judge/model.js";
import { describeProblem, problemsOf, wording } from "../contract/problems.js";
import { InputError } from "../errors.js";
import { readLabelRecords } from "./label-records.js";

/** Every score to two decimals. The confusion matrix grows with the square of this. */
const MAX_LABELS = 101;
const PROBLEMS_SHOWN = 20;
const MODEL_WORDS =
  "models?|llms?|ai|auto(?:mat(?:ed|ic))?|synthetic|machine|bot|(?:chat)?gpt|gemini|llama|sonnet|opus|haiku|mixtral|" +
  "deepseek|qwen|grok|copilot|codex|anthropic|openai|cohere|bedrock|ollama";
/** These may also be part of a person's name, role or address, so they count alone, or before a version or a product. */
const MODEL_NAMES = "claude|nova|gemma|mistral|kimi|titan|phi|glm|o[134]|google|meta|amazon|judge|assistant|agent";
const A_MODEL = new RegExp(
  String.raw`(?<!\p{L})(?:${MODEL_WORDS})(?!\p{L})|(?<!\p{L})(?:claude|nova)(?:-| ?\d)|` +
    String.raw`"\s*(?:\w+[./])*(?:${MODEL_NAMES})(?:\s*"|(?<!judge|assistant|agent)[-_ ]?(?:[kv]?\d|(?:code|pro|lite|micro|mini|small|medium|large)\b))`,
  "iu",
);
const LABELLER_KEY = /^(?:(?:label+ed|annotated|rated).?by|label+er|annotator|rater)$/i;

const text = z.string().trim().min(1, "this is empty");

/** Spreadsheets export numbers and truth values as text. */
function labelOf(given: string | number | boolean): Label {
  if (typeof given !== "string") return Number(given) || 0;
  const lower = given.toLowerCase();
  if (lower === "true" || lower === "false") return Number(lower === "true");
  return Number.isFinite(Number(lower)) ? Number(lower) : lower;
}

const word = text
  .refine((given) => !/^-?\d+,\d+$/.test(given), "write the number with a point")
  .refine((given) => !/^(?:#?n\/?a|nan|null|[-?])$/i.test(given), "the label is missing; give one or remove the row");

const label = z
  .union([z.number(), z.boolean(), word], {
    error: "expected a number, true, false or a word",
  })
  .transform(labelOf);

const row = z.looseObject({
  case_id: z.union([text, z.number()], { error: "expected the id of a case" }),
  dimension: text.transform(dimensionKey),
  human: label,
  judge: label,
  judge_model: text.transform(foundationModel),
  labelled_by: z.string().nullish(),
});

/** The key counts in any spelling: one that went unread would pass a model's labels off as a person's. */
const isModelLabelled = (fields: Record<string, unknown>) =>
  Object.entries(fields).some(([key, by]) => LABELLER_KEY.test(key) && A_MODEL.test(JSON.stringify(by) ?? ""));

/** The rows of a labels file by dimension. Throws `InputError` naming the line of each bad row. */
export async function readLabels(file: string, safety: readonly string[]): Promise<Map<string, LabelRow[]>> {
  const dimensions = new Map<string, LabelRow[]>();
  const firstSeen = new Map<string, string>();
  const problems: string[] = [];

  function add(value: unknown, place: string): void {
    const { data, error } = row.safeParse(value, { error: wording });
    if (error) {
      problems.push(...problemsOf(error.issues).map((problem) => describeProblem(problem, place)));
      return;
    }
    const { dimension, human, judge, judge_model: judgeModel } = data;
    const key = JSON.stringify([String(data.case_id), dimension, judgeModel]);
    const rows = dimensions.get(dimension) ?? [];
    const kind = typeof (rows[0]?.human ?? human);
    // A slip in the name would make a safety dimension advisory.
    const meant = safety.includes(dimension) ? undefined : nearMiss(dimension, safety);
    if (meant) problems.push(`${place}: this dimension is nearly the safety dimension "${meant}"; spell them alike`);
    // A repeat would count towards the number of cases that a dimension needs.
    else if (firstSeen.has(key))
      problems.push(`${place}: this case already has a label for ${dimension} at ${firstSeen.get(key)}`);
    else if (typeof human !== kind || typeof judge !== kind)
      problems.push(`${place}: ${dimension} mixes numbers and words`);
    else {
      firstSeen.set(key, place);
      rows.push({ human, judge, judgeModel, modelLabelled: isModelLabelled(data) });
      dimensions.set(dimension, rows);
    }
  }

  for (const record of await readLabelRecords(file)) {
    if ("problem" in record) problems.push(`${record.place}: ${record.problem}`);
    else add(record.value, record.place);
  }
  for (const [dimension, rows] of dimensions) {
    const { size } = new Set(rows.flatMap(({ human, judge }) => [human, judge]));
    if (size > MAX_LABELS)
      problems.push(`${file}: ${dimension} has ${size} different labels, over ${MAX_LABELS}; round them`);
  }
  if (problems.length > 0) {
    const more = problems.length > PROBLEMS_SHOWN ? [`and ${problems.length - PROBLEMS_SHOWN} more`] : [];
    throw new InputError([...problems.slice(0, PROBLEMS_SHOWN), ...more].join("\n"));
  }
  if (dimensions.size === 0) throw new InputError(`${file}: there are no labels in it`);
  return dimensions;
}
