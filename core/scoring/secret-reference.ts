import * as z from "zod";

/** Where a secret is kept. Only the reference is built into a Lambda, never the value. */
export type SecretReference = { env: string } | { secretId: string };

/** The option block for a secret. Code that is bundled imports only the type, so that zod stays out. */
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
