import type { SecretReference } from "../../core/scoring/secret-reference.js";
import { CannotEvaluate } from "../../core/session/gaps.js";

/** How long a fetched secret is reused, so that a rotation reaches a warm Lambda. */
const CACHE_MS = 5 * 60_000;
const TIMEOUT_MS = 5000;

/**
 * A function that gives the secret, fetched on first use. It throws `CannotEvaluate` with the code
 * `SECRET_UNAVAILABLE`, whose message names the reference and never the value.
 */
export function secretReader(reference: SecretReference): () => Promise<string> {
  if ("env" in reference) {
    return async () => usable(process.env[reference.env], `the environment variable ${reference.env}`);
  }
  let cached: { value: Promise<string>; until: number } | undefined;
  return () => {
    if (cached && Date.now() < cached.until) return cached.value;
    const value = fetchSecret(reference.secretId);
    cached = { value, until: Date.now() + CACHE_MS };
    value.catch(() => {
      cached = undefined;
    });
    return value;
  };
}

async function fetchSecret(secretId: string): Promise<string> {
  const { GetSecretValueCommand, SecretsManagerClient } = await import("@aws-sdk/client-secrets-manager");
  // A secret is only served by its own region, which an ARN names.
  const client = new SecretsManagerClient(secretId.startsWith("arn:") ? { region: secretId.split(":")[3] } : {});
  const what = `the secret ${secretId}`;
  const reply = await client
    .send(new GetSecretValueCommand({ SecretId: secretId }), { abortSignal: AbortSignal.timeout(TIMEOUT_MS) })
    .catch((error: NodeJS.ErrnoException) => {
      // Only the name: a parser's message can quote the reply.
      throw unavailable(`${what} could not be read from Secrets Manager (${error.code ?? error.name})`);
    })
    .finally(() => client.destroy());
  return usable(reply.SecretString, what);
}

function usable(text: string | undefined, what: string): string {
  const secret = text?.trim();
  if (!secret) throw unavailable(`${what} is not set or holds no text`);
  // `fetch` quotes a header value that it refuses, which would put the secret in a message.
  if (/[^\x20-\x7e]/.test(secret)) throw unavailable(`${what} must be one line of ASCII text`);
  return secret;
}

function unavailable(message: string): CannotEvaluate {
  return new CannotEvaluate({ code: "SECRET_UNAVAILABLE", message });
}
