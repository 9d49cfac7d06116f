import { mask, maskForSession } from "../pii/mask.js";
import type { Outcome } from "../scoring/outcome.js";
import type { Session } from "../session/session.js";
import { shortHash } from "../text/hash.js";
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

const OUR_OWN_ID = /^(?:[0-9a-f]{16}|[0-9a-f]{32}|turn-\d{1,6})$/;

/** An id as reports show it. People key sessions by e-mail address; the hash keeps two masked ids apart. */
export function publicId(id: string): string {
  if (OUR_OWN_ID.test(id)) return id;
  const masked = mask(id);
  return masked === id ? id : `${masked}~${shortHash(id).slice(0, 6)}`;
}

export function sessionKeyOf(session: Session): SessionKey {
  const sessionId = publicId(session.id);
  const caseId = session.case?.id;
  return caseId === undefined || caseId === session.id ? { sessionId } : { sessionId, caseId: publicId(caseId) };
}

/** Masked first, or the hash of a short message would give away the value in it. */
export function fingerprintOf(session: Session): string {
  const asked = session.turns.map(({ input, output }) => input || output).join("\n");
  return shortHash(maskForSession(session)(asked));
}

/** A transcript's call ids are the user's text. */
function publicIdsOf({ traceId, spanId }: Omit<Result, "outcome">): Omit<Result, "outcome"> {
  return { traceId: traceId && publicId(traceId), spanId: spanId && publicId(spanId) };
}

export function rowOf(evaluator: string, { sessionId, caseId }: SessionKey, result: Result): ResultRow {
  const { outcome } = result;
  const { traceId, spanId } = publicIdsOf(result);
  if (outcome.status === "ERROR") {
    return { evaluator, sessionId, caseId, traceId, spanId, errorCode: outcome.code, errorMessage: outcome.message };
  }
  const { status: label, explanation } = outcome;
  if (outcome.status === "NOT_APPLICABLE") {
    return { evaluator, sessionId, caseId, traceId, spanId, label, explanation, findings: [] };
  }
  const { value, measures } = outcome;
  const findings = outcome.findings.map((finding) => ({
    ...finding,
    ...publicIdsOf(finding),
    evidence: finding.evidence && { ...finding.evidence, ...publicIdsOf(finding.evidence) },
  }));
  return { evaluator, sessionId, caseId, traceId, spanId, label, value, explanation, findings, measures };
}
