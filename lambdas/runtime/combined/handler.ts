import { createHash } from "node:crypto";
import pLimit from "p-limit";
import type { Result } from "../../../core/gate/rows.js";
import { count, messageOf } from "../../../core/text/format.js";
import type { LambdaContext } from "../handler.js";
import { publishMeasures, type WatchedMeasures } from "../measures.js";
import { type Author, recordOf } from "./record.js";
import { ResultsLog } from "./results-log.js";
import { ScorerThread } from "./scorer-thread.js";

interface Member extends Author {
  timeoutSeconds: number;
  watched?: WatchedMeasures;
}

interface Scored {
  member: Member;
  result: Result;
  /** Among the member's results. */
  index: number;
}

export interface CombinedConfig {
  /** The bundle that calls `serveScorers`, with the same evaluators in the same order. */
  script: URL;
  evaluators: Member[];
  logGroupName: string;
  timeoutSeconds: number;
}

/** It has no value and is no verdict, so nothing counts it beside the results that it stands for. */
type Receipt = { label: "RECORDED"; explanation: string };
type Response = Receipt | { errorCode: string; errorMessage: string };

/** The share of the function's time that is kept for writing, and the part of that kept for the reply. */
const WRITE_SHARE = 0.1;
const REPLY_RESERVE_MS = 250;

/** The AgentCore evaluator of `online.combined`: it runs every evaluator on a session, and logs each result itself. */
export function createCombinedHandler({ script, evaluators, logGroupName, timeoutSeconds }: CombinedConfig) {
  const thread = new ScorerThread(script);
  const log = new ResultsLog(logGroupName);

  async function scoreAll(json: string, deadline: number) {
    // No step may take more than half of what is left, so every later evaluator still gets its turn.
    const share = () => (deadline - Date.now()) / 2;
    const read = await thread.read(json, share());
    if ("error" in read) return read;
    const scored: Scored[] = [];
    for (const [position, member] of evaluators.entries()) {
      const limits = { totalMs: share(), eachMs: member.timeoutSeconds * 1000 };
      const results = await thread.score(json, position, limits);
      for (const [index, result] of results.entries()) scored.push({ member, result, index });
    }
    return { ...read, scored };
  }

  async function handle(event: unknown, context?: LambdaContext): Promise<Response> {
    const remaining = context?.getRemainingTimeInMillis?.() ?? timeoutSeconds * 1000;
    const end = Date.now() + remaining;
    const json = JSON.stringify(event ?? null);
    const done = await scoreAll(json, end - remaining * WRITE_SHARE);
    if ("error" in done) return { errorCode: done.error.code, errorMessage: done.error.message };
    const eventId = createHash("sha256").update(json).digest("hex").slice(0, 32);
    const entries = done.scored.map(({ member, result, index }) => ({
      member,
      outcome: result.outcome,
      record: recordOf(member, result, { sessionId: done.sessionId, eventId, index }),
    }));
    const records = entries.map(({ record }) => record);
    const results = count(records.length, "result");
    try {
      const inTime = AbortSignal.timeout(Math.max(0, end - Date.now() - REPLY_RESERVE_MS));
      const added = await log.write(eventId, records, inTime);
      for (const { member, outcome, record } of entries) {
        if (added.has(record)) publishMeasures(member.watched, event, outcome);
      }
      return { label: "RECORDED", explanation: `${results} in ${logGroupName}` };
    } catch (error) {
      const errorMessage = `${results} could not be written to ${logGroupName}: ${messageOf(error)}`;
      return { errorCode: "RESULTS_NOT_WRITTEN", errorMessage };
    }
  }

  // The thread holds one session at a time.
  const inTurn = pLimit(1);
  return (event: unknown, context?: LambdaContext): Promise<Response> => inTurn(handle, event, context);
}
