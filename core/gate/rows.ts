import { shortHash } from "../hash.js";
import type { Outcome } from "../outcome.js";
import { mask } from "../pii/mask.js";
import type { Session } from "../session.js";
import type { ResultRow } from "./report.js";

/** An outcome and the target that it is about. */
export interface Result {
  traceId?: string;
  spanId?: string;
  outcome: Outcome;
}

export interface SessionKey {
  sessionId: string;
  caseId?: string;
}

/** An id as reports show it. People key sessions by e-mail address; the hash keeps two masked ids apart. */
export function publicId(id: string): string {
  const masked = mask(id);
  return masked === id ? id : `${masked}~${shortHash(id).slice(0, 6)}`;
}

export function keyOf(session: Session): SessionKey {
  const sessionId = publicId(session.id);
  const caseId = session.case?.id;
  return caseId === undefined || caseId === session.id ? { sessionId } : { sessionId, caseId: publicId(caseId) };
}

export function rowOf(evaluator: string, { sessionId, caseId }: SessionKey, result: Result): ResultRow {
  const { traceId, spanId, outcome } = result;
  if (outcome.status === "ERROR") {
    return { evaluator, sessionId, caseId, traceId, spanId, errorCode: outcome.code, errorMessage: outcome.message };
  }
  const { status: label, explanation } = outcome;
  if (outcome.status === "NOT_APPLICABLE") {
    return { evaluator, sessionId, caseId, traceId, spanId, label, explanation, findings: [] };
  }
  const { value, findings, measures } = outcome;
  return { evaluator, sessionId, caseId, traceId, spanId, label, value, explanation, findings, measures };
}
