import { mask, maskFor } from "../pii/mask.js";
import { type CannotEvaluate, ENDINGS, turnsOf } from "../session/gaps.js";
import type { Gap } from "../session/session.js";
import { messageOf } from "../text/format.js";
import { isTooDeep, TOO_DEEP } from "../values/json.js";
import { cannotEvaluate, type Location, notApplicable, type Outcome, type Unscored } from "./outcome.js";
import { quotesNothing } from "./own-words.js";
import { despite } from "./partial.js";
import type { Check, Target } from "./scorer.js";

export interface Detail {
  /** False for an outcome that will only be counted. It loses its text, which saves masking it. */
  isShown?(outcome: Outcome): boolean;
}

const erase = () => "";

/**
 * Runs a check on one target. Every caller goes through here, so that none can throw, pass on partial evidence or
 * repeat personal data. It returns a promise only if the check does.
 */
export function evaluate(check: Check, target: Target, { isShown }: Detail = {}): Outcome | Promise<Outcome> {
  const settle = (given: Outcome): Outcome => {
    const outcome = withTools(despite(target.session.partial, given), target);
    if (isShown?.(outcome) === false) return masked(outcome, erase);
    return masked(outcome, quotesNothing(check, outcome) ? mask : maskFor(target));
  };
  const recover = (error: unknown) => {
    if (error instanceof Error && error.name === "NothingToCheck") return settle(notApplicable(error.message));
    const outcome = outcomeOfError(error);
    // The mask reads the same content, and this message quotes none of it.
    return isTooDeep(error) ? outcome : settle(outcome);
  };
  try {
    const outcome = isOnlyClosing(target) ? notApplicable(ENDINGS.closing) : check(target);
    if (outcome instanceof Promise) return outcome.then((value) => settle(validated(value))).catch(recover);
    return settle(validated(outcome));
  } catch (error) {
    return recover(error);
  }
}

/** Names the tool in each finding about a call, since the gate groups failures by it. */
function withTools(outcome: Outcome, target: Target): Outcome {
  if (outcome.status !== "FAIL") return outcome;
  const names = new Map<string, string>();
  const isAboutSpan = target.level !== "TOOL_CALL" && outcome.findings.some(({ spanId }) => spanId !== undefined);
  for (const { traceId, toolCalls } of isAboutSpan ? turnsOf(target) : []) {
    // Transcripts reuse call ids from turn to turn.
    for (const { spanId, name } of toolCalls) names.set(spanId, name).set(`${traceId} ${spanId}`, name);
  }
  const toolOf = ({ traceId, spanId = "" }: Location) =>
    target.level === "TOOL_CALL" ? target.call.name : (names.get(`${traceId} ${spanId}`) ?? names.get(spanId));
  const findings = outcome.findings.map((finding) => ({ ...finding, tool: finding.tool ?? toolOf(finding) }));
  return { ...outcome, findings };
}

/** The agent neither said nor did anything there, so no check could pass or fail it. */
function isOnlyClosing(target: Target): boolean {
  const [first] = turnsOf(target);
  return first?.ending === "closing" && first.toolsObserved;
}

export function outcomeOfError(error: unknown): Unscored {
  if (isTooDeep(error)) return cannotEvaluate("NESTED_TOO_DEEPLY", TOO_DEEP);
  // Told by name, because a custom scorer is bundled with its own copy of the class.
  const expected = error instanceof Error && error.name === "CannotEvaluate";
  return expected
    ? cannotEvaluate((error as CannotEvaluate).code, error.message)
    : cannotEvaluate("SCORER_FAILED", `the scorer failed: ${messageOf(error)}`);
}

/** Custom scorers are not type-checked when they are loaded. */
function validated(outcome: Outcome): Outcome {
  if (!isComplete(outcome)) {
    throw new Error(
      "it must return pass(why), fail([{ code, message }]), notApplicable(why) or cannotEvaluate(code, why)",
    );
  }
  if (outcome.status === "ERROR" || outcome.status === "NOT_APPLICABLE") return outcome;
  if (typeof outcome.value === "number" && outcome.value >= 0 && outcome.value <= 1) return outcome;
  throw new Error(`it returned the value ${outcome.value}, which is not from 0 to 1`);
}

function isComplete(outcome: Outcome): boolean {
  const explained = ({ code, message }: Gap) => typeof code === "string" && typeof message === "string";
  if (outcome?.status === "ERROR") return explained(outcome);
  if (typeof outcome?.explanation !== "string") return false;
  if (outcome.status === "NOT_APPLICABLE") return true;
  return (outcome.status === "PASS" || outcome.status === "FAIL") && outcome.findings?.every(explained);
}

/** Only known fields are kept. Codes and names are counted by, so they are masked even when the text is erased. */
function masked(outcome: Outcome, hide: (text: string) => string): Outcome {
  if (outcome.status === "ERROR") return cannotEvaluate(mask(outcome.code), hide(outcome.message));
  const explanation = hide(outcome.explanation);
  if (outcome.status === "NOT_APPLICABLE") return { status: outcome.status, explanation };
  const located = ({ traceId, spanId, start, end, text, path }: Location) => ({
    traceId,
    spanId,
    start,
    end,
    text,
    path: path && hide(path),
  });
  const findings = outcome.findings.map((finding) => ({
    code: mask(finding.code),
    message: hide(finding.message),
    type: finding.type && mask(finding.type),
    tool: finding.tool && mask(finding.tool),
    ...located(finding),
    evidence: finding.evidence && located(finding.evidence),
    inferred: finding.inferred,
  }));
  const named = outcome.measures && Object.entries(outcome.measures).map(([name, n]) => [mask(name), Number(n)]);
  return {
    status: outcome.status,
    value: outcome.value,
    explanation,
    findings,
    measures: named && Object.fromEntries(named),
  };
}
