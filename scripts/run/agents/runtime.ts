import {
  BedrockAgentCoreClient,
  InvokeAgentRuntimeCommand,
  StopRuntimeSessionCommand,
} from "@aws-sdk/client-bedrock-agentcore";
import pRetry from "p-retry";
import type { AgentSettings } from "../../../core/contract/agent.js";
import { messageOf } from "../../../core/text/format.js";
import { AwsError, callAws, clientConfig } from "../../aws/call.js";
import { warn } from "../../terminal.js";
import { type Agent, bytesOf } from "./agent.js";
import { answerIn } from "./reply.js";

/** The runtime answers with this conflict while the session's machine is being set up, and asks for a retry. */
const isBusy = (error: unknown) => error instanceof AwsError && error.code === "RetryableConflictException";

const STOP_TIMEOUT_MS = 10_000;

/** An agent on AgentCore Runtime. */
export function runtimeAgent(agent: AgentSettings): Agent {
  // The SDK would send a turn again after a 5xx or a timeout, when the agent may have acted on it.
  const client = new BedrockAgentCoreClient({ ...clientConfig({ agent }, 0), maxAttempts: 1 });
  const endpoint = { agentRuntimeArn: agent.runtimeArn, qualifier: agent.endpoint };
  let warned = false;
  return {
    open:
      (runtimeSessionId) =>
      async ({ payload, traceparent, baggage, signal, received }) => {
        const input = {
          ...endpoint,
          runtimeSessionId,
          contentType: "application/json",
          accept: "application/json, text/event-stream",
          payload: JSON.stringify(payload),
          traceParent: traceparent,
          baggage,
        };
        const send = () => client.send(new InvokeAgentRuntimeCommand(input), { abortSignal: signal });
        const { response, contentType } = await pRetry(
          () => callAws("bedrock-agentcore:InvokeAgentRuntime", send, signal),
          { retries: 5, minTimeout: 250, signal, shouldRetry: ({ error }) => isBusy(error) },
        );
        return answerIn(await bytesOf(response as AsyncIterable<Uint8Array>, received), contentType);
      },
    // A session that is left alone is billed, and counts against the account's quota, until it times out.
    async release(runtimeSessionId) {
      const abortSignal = AbortSignal.timeout(STOP_TIMEOUT_MS);
      const send = () => client.send(new StopRuntimeSessionCommand({ ...endpoint, runtimeSessionId }), { abortSignal });
      try {
        await callAws("bedrock-agentcore:StopRuntimeSession", send, abortSignal);
      } catch (error) {
        if (warned || (error instanceof AwsError && error.fault === "not-found")) return;
        warned = true;
        warn(`The runtime's sessions are left to time out: ${messageOf(error)}`);
      }
    },
    stop: () => client.destroy(),
  };
}
