import type { JsonObject } from "../../values/json.js";

export interface EvalEvent {
  id: number | string;
  ts: string;
  event_type: string;
  payload: JsonObject;
}

/** A session as AgentEye posts it to an evaluator service, and as it exports it. */
export interface EvalRequest {
  schema_version: string;
  session_id: string;
  agent_id: string;
  environment: string;
  started_at: string;
  ended_at?: string | null;
  events: EvalEvent[];
}

export type EvalResponse =
  | { status: "done"; scores?: Record<string, number>; reasoning?: Record<string, string>; summary?: string }
  | { status: "pending"; job_id: string; next_poll_secs?: number }
  | { status: "error"; error: string };

/**
 * The protocol leaves out a score that does not apply and one that could not be computed alike. Our service names the
 * first kind on a line of its summary that starts like this, so that our caller can tell them apart.
 */
export const NOT_APPLICABLE_LINE = "Not applicable: ";
