import pRetry from "p-retry";
import type { Contract } from "../../core/contract/contract.js";
import { parseRuntimeArn } from "../../core/contract/runtime-arn.js";
import { messageOf } from "../../core/text/format.js";
import { IncompleteError } from "../errors.js";

const CONNECT_TIMEOUT_MS = 10_000;
/** Beyond the SDK's own three attempts, whose retry budget a long throttled run would use up. */
export const THROTTLE_BACKOFF = { retries: 7, minTimeout: 200, maxTimeout: 5000, randomize: true };

/** Settings for any SDK client. Evaluators and log groups are in the agent's Region, so its ARN decides if there is one. */
export function clientConfig({ agent }: Pick<Contract, "agent">, timeoutMs = 60_000) {
  return {
    region: parseRuntimeArn(agent?.runtimeArn)?.region,
    requestHandler: { connectionTimeout: CONNECT_TIMEOUT_MS, requestTimeout: timeoutMs, throwOnRequestTimeout: true },
  };
}

/** `setup` is credentials, the Region or the network. Only `refused` may be the fault of the one request. */
type Fault = "denied" | "setup" | "throttled" | "not-found" | "refused";

/** A failed AWS call. The message says how to mend it. */
export class AwsError extends IncompleteError {
  constructor(
    readonly fault: Fault,
    /** The service's name for the error, or for a denial the missing permission. */
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

interface SdkError extends Error {
  code?: string;
  $metadata?: { httpStatusCode?: number };
}

const BAD_CREDENTIALS = /Credentials|Token|UnrecognizedClient|Signature|Unauthorized/;

const isThrottle = ({ name, $metadata }: SdkError) =>
  $metadata?.httpStatusCode === 429 || /^(?:Throttl|LimitExceeded|TooManyRequests)/.test(name);

/** The error for a denial. AWS's own text may name another action than the call's, as it does for Evaluate. */
export function denial(action: string, said: string): AwsError {
  const missing =
    /\bperform:? ([\w-]+:\w+)/.exec(said)?.[1] ?? (/lambda/i.test(said) ? "lambda:InvokeFunction" : action);
  const why = missing.startsWith("lambda:") ? ", because Evaluate invokes each function as the caller" : "";
  const remedy = "Grant it, or attach the managed policy that the deployment made for this command";
  return new AwsError("denied", missing, `the caller lacks ${missing}${why}. ${remedy}. AWS said: ${said}`);
}

function explained(action: string, error: SdkError): AwsError {
  const { name } = error;
  const said = messageOf(error) || (error.code ?? name);
  const status = error.$metadata?.httpStatusCode;
  const setup = (message: string) => new AwsError("setup", name, message);
  if (BAD_CREDENTIALS.test(name) || /security token/.test(said)) {
    return setup(`there are no valid AWS credentials. Sign in, or set AWS_PROFILE. The SDK said: ${said}`);
  }
  if (/Region is missing/.test(said)) return setup("no AWS Region is set. Set AWS_REGION to that of the deployment");
  if (name.startsWith("AccessDenied") || status === 403) return denial(action, said);
  if (isThrottle(error)) {
    return new AwsError("throttled", name, `${action} stayed throttled. Try later, or raise the quota: ${said}`);
  }
  if (status === undefined && name !== "TimeoutError") {
    return setup(`${action} did not reach AWS. Check the network and the Region: ${said}`);
  }
  const fault = name === "ResourceNotFoundException" ? "not-found" : "refused";
  return new AwsError(fault, name, `${action} failed with ${name}: ${said}`);
}

/** Makes a call, backs off while it is throttled, and throws `AwsError` if it fails. `action` is its IAM name. */
export async function callAws<T>(action: string, send: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  try {
    return await pRetry(send, { ...THROTTLE_BACKOFF, signal, shouldRetry: ({ error }) => isThrottle(error) });
  } catch (error) {
    signal?.throwIfAborted();
    throw explained(action, error as SdkError);
  }
}
