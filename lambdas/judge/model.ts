import type { Traits } from "../../core/scoring/traits.js";

/** A dated id, so that scores do not move when Bedrock adds a model. */
export const DEFAULT_MODEL = "global.anthropic.claude-haiku-4-5-20251001-v1:0";

/** No wildcard, since the id goes into an IAM policy. */
export const MODEL_ID = /^[\w.:/-]+$/;

const PROFILE_PREFIX = /^(?:global|us|us-gov|eu|apac|jp|au|ca)\./;

/** `JUDGE_MODEL`, unless it is blank, which is how CI passes a variable that was never set. */
export function modelFromEnvironment(): string | undefined {
  const model = process.env.JUDGE_MODEL?.trim() || undefined;
  if (model && !MODEL_ID.test(model)) throw new Error(`JUDGE_MODEL is not a Bedrock model id or ARN: "${model}"`);
  return model;
}

/** The model behind an id or ARN. Inference profiles of different regions serve the same one. */
export function foundationModel(model: string): string {
  return model.slice(model.lastIndexOf("/") + 1).replace(PROFILE_PREFIX, "");
}

/** A call through an inference profile needs the profile, and the model in every region that it may be routed to. */
export function permissionsFor(model: string): Traits["permissions"] {
  const inAnyRegion = (id: string) => `arn:{partition}:bedrock:*::foundation-model/${id}`;
  const allow = (...resources: string[]) => [{ actions: ["bedrock:InvokeModel"], resources }];
  // An application profile's ARN does not say which model it serves.
  if (model.includes(":application-inference-profile/")) return allow(model, inAnyRegion("*"));
  if (model.includes(":inference-profile/")) return allow(model, inAnyRegion(foundationModel(model)));
  if (model.startsWith("arn:")) return allow(model);
  if (!PROFILE_PREFIX.test(model)) return allow(`arn:{partition}:bedrock:{region}::foundation-model/${model}`);
  const profile = `arn:{partition}:bedrock:{region}:{account}:inference-profile/${model}`;
  return allow(profile, inAnyRegion(foundationModel(model)));
}
