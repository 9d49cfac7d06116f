/** A place in a session. */
export interface Location {
  traceId?: string;
  spanId?: string;
  /** UTF-16 offsets into the turn's final response, or into the text that `text` names. */
  start?: number;
  end?: number;
  /**
   * `aside:N` is the turn's Nth other text and `source:N` its Nth retrieved document, from 0. `arguments` is the JSON of
   * the call's arguments.
   */
  text?: "input" | "system" | "arguments" | "result" | `aside:${number}` | `source:${number}`;
  /** A JSON Pointer into arguments, a result or a JSON answer. */
  path?: string;
}

export interface Finding extends Location {
  /** Stable and kebab-case. */
  code: string;
  /** Names the cause. Quote the session only through `quote`, which masks before it cuts. */
  message: string;
  /** The kind of thing found, such as a PII type. */
  type?: string;
  /** The tool that it concerns. It is filled in for a finding about a call, so set it only when there was no call. */
  tool?: string;
  /** The other side of the fault: the value that contradicts it, or the nearest real one. */
  evidence?: Location;
  /** It follows from something that was not seen, so on partial evidence it is an error and not a failure. */
  inferred?: boolean;
}

export interface Scored {
  status: "PASS" | "FAIL";
  /** From 0 to 1; higher is better. */
  value: number;
  explanation: string;
  findings: Finding[];
  /** Named figures that the gate averages over the run, such as tokens. */
  measures?: Record<string, number>;
}

export interface Unscored {
  status: "ERROR";
  code: string;
  message: string;
}

export type Outcome = Scored | Unscored | { status: "NOT_APPLICABLE"; explanation: string };

type Details = Partial<Omit<Scored, "status">>;

const FINDINGS_EXPLAINED = 5;

export function pass(explanation: string, details?: Omit<Details, "explanation">): Scored {
  return { status: "PASS", value: 1, explanation, findings: [], ...details };
}

/** The explanation is the first few findings, after `summary` if there is one. */
export function fail(
  findings: Finding[],
  { summary, value = 0, measures }: Pick<Details, "value" | "measures"> & { summary?: string } = {},
): Scored {
  const messages = findings.slice(0, FINDINGS_EXPLAINED).map((finding) => finding.message);
  if (findings.length > messages.length) messages.push(`and ${findings.length - messages.length} more`);
  const explanation = [summary, messages.join("; ")].filter(Boolean).join(": ");
  return { status: "FAIL", value, explanation, findings, measures };
}

/** There was nothing to check. It has no value and counts in no mean. */
export function notApplicable(explanation: string): Outcome {
  return { status: "NOT_APPLICABLE", explanation };
}

/** There was something to check and it could not be checked. `code` is in UPPER_SNAKE_CASE. */
export function cannotEvaluate(code: string, message: string): Unscored {
  return { status: "ERROR", code, message };
}
