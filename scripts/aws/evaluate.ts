import { setMaxListeners } from "node:events";
import {
  BedrockAgentCoreClient,
  EvaluateCommand,
  type EvaluateCommandInput,
  type EvaluationResultContent,
} from "@aws-sdk/client-bedrock-agentcore";
import pLimit from "p-limit";
import type { Contract } from "../../core/contract/contract.js";
import { asString } from "../../core/values/json.js";
import { valueAt } from "../../core/values/value-path.js";
import { IncompleteError } from "../errors.js";
import { AwsError, callAws, clientConfig } from "./call.js";
import { scopeProblem } from "./scopes.js";

const CONCURRENT_CALLS = 8;
/** A function may run for 300 s. */
const TIMEOUT_MS = 330_000;
/** One session can be refused for its size or its spans. When this many in a row are, the fault is not theirs. */
const REFUSALS_IN_A_ROW = 5;

/** The results, or the refusal of this one request. */
export type EvaluateAnswer = EvaluationResultContent[] | AwsError;

/** AWS adds scopes, so a session is sent whatever its own, and they are looked at once it is refused. */
function withCause(refusal: AwsError, { evaluationInput }: EvaluateCommandInput): AwsError {
  const scopes = (evaluationInput?.sessionSpans ?? []).map((span) => asString(valueAt(span, ["scope", "name"])));
  const problem = /scope/i.test(refusal.message) && scopeProblem(scopes);
  return problem ? new AwsError("refused", "UNSUPPORTED_SCOPE", `${problem}. ${refusal.message}`) : refusal;
}

/** Calls Evaluate with bounded concurrency. A fault that every call would meet stops those in flight and queued. */
export class EvaluateApi {
  private readonly client: BedrockAgentCoreClient;
  private readonly limit = pLimit(CONCURRENT_CALLS);
  private readonly stopped = new AbortController();
  private readonly refusedSessions = new Set<string>();

  constructor(contract: Pick<Contract, "agent">) {
    this.client = new BedrockAgentCoreClient(clientConfig(contract, TIMEOUT_MS));
    // Every call in flight listens, and Node warns of a leak beyond ten listeners.
    setMaxListeners(0, this.stopped.signal);
  }

  /** If `read` throws, all calls stop. */
  call(sessionId: string, input: EvaluateCommandInput, read: (answer: EvaluateAnswer) => void): Promise<void> {
    return this.limit(async () => {
      try {
        read(await this.send(sessionId, input));
      } catch (error) {
        this.stopped.abort(error);
        throw this.stopped.signal.reason;
      }
    });
  }

  private async send(sessionId: string, input: EvaluateCommandInput): Promise<EvaluateAnswer> {
    const abortSignal = this.stopped.signal;
    try {
      const send = () => this.client.send(new EvaluateCommand(input), { abortSignal });
      const { evaluationResults = [] } = await callAws("bedrock-agentcore:Evaluate", send, abortSignal);
      this.refusedSessions.clear();
      return evaluationResults;
    } catch (error) {
      if (!(error instanceof AwsError) || error.fault !== "refused") throw error;
      if (error.code === "ServiceQuotaExceededException") throw error;
      const refusal = withCause(error, input);
      if (this.refusedSessions.add(sessionId).size < REFUSALS_IN_A_ROW) return refusal;
      throw new IncompleteError(
        `stopped after ${REFUSALS_IN_A_ROW} sessions in a row were refused: ${refusal.message}`,
      );
    }
  }
}
