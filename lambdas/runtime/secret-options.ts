import type { SecretReference } from "../../core/scoring/secret-reference.js";
import type { Traits } from "../../core/scoring/traits.js";

/** What a Lambda needs in order to read the secret. */
export function secretTraits(reference: SecretReference | undefined): Pick<Traits, "permissions" | "environment"> {
  if (!reference) return {};
  if ("env" in reference) return { environment: [reference.env] };
  const { secretId } = reference;
  // Secrets Manager ends each ARN with a hyphen and six random characters, which a partial ARN leaves out.
  const resources = secretId.startsWith("arn:")
    ? [secretId, `${secretId}-??????`]
    : [`arn:{partition}:secretsmanager:{region}:{account}:secret:${secretId}-??????`];
  return { permissions: [{ actions: ["secretsmanager:GetSecretValue"], resources }] };
}
