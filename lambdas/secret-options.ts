import * as z from "zod";
import type { Traits } from "../core/traits.js";
import type { SecretReference } from "./secret.js";

/** The option block for a secret. It is apart from `secret.ts` so that zod stays out of the Lambda bundles. */
export const secretReference: z.ZodType<SecretReference> = z.union(
  [
    z.strictObject({
      env: z
        .string()
        .regex(/^[A-Za-z_]\w*$/, "expected the name of an environment variable")
        .describe("The environment variable that holds the secret."),
    }),
    z.strictObject({
      secretId: z
        .string()
        .regex(/^(?:arn:[\w-]+:secretsmanager:[\w-]+:\d{12}:secret:)?[\w/+=.@!-]+$/, "expected a secret's name or ARN")
        .describe("The name or ARN of a Secrets Manager secret that holds it as plain text."),
    }),
  ],
  { error: "expected { env: NAME } or { secretId: NAME_OR_ARN }; a contract never holds the secret itself" },
);

/** What a Lambda needs in order to read the secret. */
export function secretPermissions(reference: SecretReference | undefined): NonNullable<Traits["permissions"]> {
  if (!reference || "env" in reference) return [];
  const { secretId } = reference;
  // Secrets Manager ends each ARN with a hyphen and six random characters, which a partial ARN leaves out.
  const resources = secretId.startsWith("arn:")
    ? [secretId, `${secretId}-??????`]
    : [`arn:{partition}:secretsmanager:{region}:{account}:secret:${secretId}-??????`];
  return [{ actions: ["secretsmanager:GetSecretValue"], resources }];
}
