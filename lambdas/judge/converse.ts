import type { BedrockRuntimeClient, ConverseCommandInput, ConverseResponse } from "@aws-sdk/client-bedrock-runtime";
import pLimit from "p-limit";
import pRetry from "p-retry";
import { quote } from "../../core/pii/mask.js";
import { CannotEvaluate } from "../../core/session/gaps.js";
import type { Settings } from "./index.js";
import { malformed, VERDICT_TOOL } from "./verdict.js";

type ServiceError = NodeJS.ErrnoException & { $metadata?: { httpStatusCode?: number } };

const FIRST_BACKOFF_MS = 250;

function isTransient({ $metadata, code }: ServiceError): boolean {
  const status = $metadata?.httpStatusCode ?? 0;
  return (
    status === 408 || status === 429 || status >= 500 || code === "ECONNRESET" || code === "ERR_HTTP2_STREAM_ERROR"
  );
}

const FIRST_USE =
  "Besides bedrock:InvokeModel, an account's first use of a model needs a Marketplace subscription: call it once " +
  "with aws-marketplace:Subscribe, Unsubscribe and ViewSubscriptions, and for Anthropic's send the use-case form";

function codeOf({ name, message }: ServiceError): string {
  if (name === "ThrottlingException") return "JUDGE_THROTTLED";
  // Bedrock reports a missing use-case form as a model that was not found.
  if (name === "AccessDeniedException" || /use case details/i.test(message)) return "JUDGE_ACCESS_DENIED";
  const badId = name === "ValidationException" && /model (?:identifier|id)\b/i.test(message);
  return badId || name === "ResourceNotFoundException" ? "UNKNOWN_MODEL" : "JUDGE_UNAVAILABLE";
}

function toolInputOf({ stopReason, output }: ConverseResponse, maxTokens: number): unknown {
  if (stopReason === "max_tokens") {
    const message = `the judge's reply was cut off at maxTokens (${maxTokens})`;
    throw new CannotEvaluate({ code: "VERDICT_CUT_OFF", message });
  }
  if (stopReason?.startsWith("malformed")) throw malformed(`could not be parsed (${stopReason})`);
  if (stopReason !== "tool_use" && stopReason !== "end_turn") {
    throw new CannotEvaluate({ code: "JUDGE_STOPPED", message: `the judge stopped with the reason ${stopReason}` });
  }
  const calls = (output?.message?.content ?? []).filter(({ toolUse }) => toolUse?.name === VERDICT_TOOL);
  if (calls.length !== 1) throw malformed(`was recorded ${calls.length} times instead of once`);
  return calls[0]?.toolUse?.input;
}

/** A function that sends a request to Bedrock and gives the verdict as the model wrote it. */
export function converser(settings: Settings): (request: ConverseCommandInput) => Promise<unknown> {
  const { model, timeout, retries, concurrency, maxTokens } = settings;
  const limit = pLimit(concurrency);
  let client: BedrockRuntimeClient | undefined;

  async function send(request: ConverseCommandInput): Promise<ConverseResponse> {
    const sdk = await import("@aws-sdk/client-bedrock-runtime");
    // The SDK's own retries leave out ModelTimeoutException, and stop for good once throttling has drained their quota.
    client ??= new sdk.BedrockRuntimeClient({ maxAttempts: 1 });
    const bedrock = client;
    const signal = AbortSignal.timeout(timeout);
    try {
      return await pRetry(() => bedrock.send(new sdk.ConverseCommand(request), { abortSignal: signal }), {
        retries,
        minTimeout: FIRST_BACKOFF_MS,
        randomize: true,
        signal,
        shouldRetry: ({ error }) => isTransient(error),
      });
    } catch (thrown) {
      const error = thrown as ServiceError;
      const code = codeOf(error);
      const failure = `the call to ${model} failed: ${error.name}: ${quote(error.message, 300)}`;
      const gap = signal.aborted
        ? { code: "JUDGE_TIMED_OUT", message: `${model} gave no verdict within the timeout of ${timeout} ms` }
        : { code, message: code === "JUDGE_ACCESS_DENIED" ? `${failure}. ${FIRST_USE}` : failure };
      throw new CannotEvaluate(gap, { cause: error });
    }
  }

  return async (request) => toolInputOf(await limit(send, request), maxTokens);
}
