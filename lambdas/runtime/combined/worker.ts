import { parentPort } from "node:worker_threads";
import type { Result } from "../../../core/gate/rows.js";
import { scoreSession } from "../../../core/gate/score-session.js";
import type { Unscored } from "../../../core/scoring/outcome.js";
import type { Check, Level } from "../../../core/scoring/scorer.js";
import type { Conversation } from "../../../core/session/endings.js";
import type { Session } from "../../../core/session/session.js";
import { sessionOfEvent } from "../event-targets.js";
import { maskedError } from "../masked-error.js";

/** An event as JSON, to read; or the position of an evaluator, to run on the event that was read last. */
export type Request = { read: string } | { score: number };

/** A request is answered by any number of results, and then by one of the others. */
export type WorkerReply = { result: Result } | { sessionId: string } | { error: Unscored };

export interface WorkerConfig {
  evaluators: { level: Level; createCheck(): Promise<Check> }[];
  conversation?: Conversation;
  /** Tells a session's mask what the contract protects. */
  hide?(session: Session): void;
}

/**
 * AgentCore asks a TOOL_CALL evaluator's own function only about calls, never about a turn whose calls were not recorded.
 * In a payload that may be cut they may well have been, so there the error stays.
 */
function wouldBeAsked({ traceId, spanId }: Result, level: Level, { partial }: Session): boolean {
  const isAboutTurn = traceId !== undefined && spanId === undefined;
  return level !== "TOOL_CALL" || !isAboutTurn || partial !== undefined;
}

/** The side of `ScorerThread` that runs in the thread. It reads a session once for all evaluators. */
export function serveScorers({ evaluators, conversation, hide }: WorkerConfig): void {
  const reply = (message: WorkerReply) => parentPort?.postMessage(message);
  const checks: Check[] = [];
  let session: Session;

  async function score(position: number): Promise<void> {
    const { level, createCheck } = evaluators[position] as WorkerConfig["evaluators"][number];
    checks[position] ??= await createCheck();
    // Each result leaves at once, so that a failure is kept even if a later target never ends.
    const onResult = (result: Result) => {
      if (wouldBeAsked(result, level, session)) reply({ result });
    };
    await scoreSession(checks[position], level, session, { onResult });
  }

  // What a scorer throws outside its check would end the thread while a later evaluator is using it.
  process.on("uncaughtException", () => {});
  parentPort?.on("message", async (request: Request) => {
    try {
      if ("read" in request) {
        session = sessionOfEvent(JSON.parse(request.read), conversation);
        hide?.(session);
      } else await score(request.score);
      reply({ sessionId: session.id });
    } catch (error) {
      reply({ error: maskedError(error) });
    }
  });
}
