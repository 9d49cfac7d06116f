import { asString } from "../../values/json.js";
import type { Span } from "./spans.js";

const STACK_TRACE = /\n\n\w*Error: |\n {4}at |Traceback \(most recent/;

/**
 * The exceptions by which LangGraph, Strands and PydanticAI wait for a person: as a class, a `repr`, the head of a
 * JavaScript stack, or the bare tuple that Python prints for a GraphInterrupt.
 */
const PAUSE =
  /(?:^|\n\n)(?:[\w.]+\.)?(?:GraphInterrupt|NodeInterrupt|InterruptException|ApprovalRequired)(?:[(:]|$)|^[([]Interrupt\(/;
/** How a LangGraph subgraph passes control to its parent. */
const JUMP = /(?:^|\n\n)(?:[\w.]+\.)?ParentCommand(?:[(:]|$)|^Command\(graph=/;

/** What the span says about its exception, most telling first. */
function causesOf(span: Span): string[] {
  const exception = span.events.findLast((event) => event.name === "exception")?.attributes;
  const causes = [
    span.record.status.message,
    exception?.["exception.message"],
    exception?.["exception.type"],
    span.attributes["error.type"],
  ];
  return causes.flatMap((cause) => (asString(cause)?.trim() ? [String(cause)] : []));
}

/** Whether the span ended to wait for a person. Newer instrumentations leave its status OK. */
export function isPaused(span: Span): boolean {
  return causesOf(span).some((cause) => PAUSE.test(cause));
}

/** Why the span failed, if it did; never empty. An exception that only steers the run is no failure. */
export function failureOf(span: Span): string | undefined {
  return span.record.status.code === "ERROR" || span.attributes["error.type"] ? causeOf(span) : undefined;
}

/** An exception that the span recorded without setting its status, as `record_exception` alone does. */
export function unflaggedExceptionOf(span: Span): string | undefined {
  const isRecorded = span.record.status.code !== "OK" && span.events.some(({ name }) => name === "exception");
  return isRecorded ? causeOf(span) : undefined;
}

function causeOf(span: Span): string | undefined {
  const causes = causesOf(span);
  if (causes.some((cause) => PAUSE.test(cause) || JUMP.test(cause))) return undefined;
  // OpenInference appends the stack trace to the message.
  return causes[0]?.split(STACK_TRACE, 1)[0]?.trim() || "the span failed";
}
