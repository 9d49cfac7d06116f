import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { secretReader } from "../../lambdas/runtime/secret.js";
import { secretTraits } from "../../lambdas/runtime/secret-options.js";
import { loopback } from "../support/loopback.js";

const ARN = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:quotes-AbCdEf";
const SECRETS = { quotes: "tok-123\n", [ARN]: "tok-456", lines: "tok-1\ntok-2" };
const requests = [];
const server = await loopback((request, body, response) => {
  requests.push(request);
  const SecretString = SECRETS[JSON.parse(body).SecretId];
  response.writeHead(SecretString ? 200 : 400, { "content-type": "application/x-amz-json-1.1" });
  response.end(JSON.stringify(SecretString ? { SecretString } : { __type: "ResourceNotFoundException" }));
});
afterAll(() => server.close());
afterEach(() => vi.unstubAllEnvs());
beforeEach(() => {
  requests.length = 0;
  const env = {
    AWS_ENDPOINT_URL: server.url,
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "test",
    AWS_SECRET_ACCESS_KEY: "test",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
});

describe("a secret by reference", () => {
  it("is read from the environment", async () => {
    vi.stubEnv("QUOTES_TOKEN", "tok-123");
    expect(await secretReader({ env: "QUOTES_TOKEN" })()).toBe("tok-123");
  });

  it("is fetched once, on first use", async () => {
    const read = secretReader({ secretId: "quotes" });
    expect(requests).toHaveLength(0);
    expect([...(await Promise.all([read(), read()])), await read()]).toEqual(["tok-123", "tok-123", "tok-123"]);
    expect(requests).toHaveLength(1);
  });

  it("is asked of the region in its ARN", async () => {
    await secretReader({ secretId: ARN })();
    expect(requests[0].headers.authorization).toContain("/eu-west-1/");
  });

  it("is asked for again after a failure", async () => {
    const read = secretReader({ secretId: "missing" });
    await expect(read()).rejects.toThrow("ResourceNotFoundException");
    await expect(read()).rejects.toMatchObject({ code: "SECRET_UNAVAILABLE" });
    expect(requests).toHaveLength(2);
  });

  it("is refused, unquoted, when no header could carry it", async () => {
    await expect(secretReader({ secretId: "lines" })()).rejects.toThrow(
      /^the secret lines must be one line of ASCII text$/,
    );
  });

  it.each([
    [{ env: "TOKEN" }, []],
    [{ secretId: "quotes" }, ["arn:{partition}:secretsmanager:{region}:{account}:secret:quotes-??????"]],
    [{ secretId: ARN }, [ARN, `${ARN}-??????`]],
  ])("%j grants only that secret", (reference, resources) => {
    expect((secretTraits(reference).permissions ?? []).flatMap((grant) => grant.resources)).toEqual(resources);
  });
});
