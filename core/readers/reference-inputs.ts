import { expectedToolOf } from "../session/call-order.js";
import { turnWith } from "../session/copy.js";
import { CannotEvaluate } from "../session/gaps.js";
import type { Case, Session, SessionExpectations, TurnExpectations } from "../session/session.js";
import { asArray, asString, isObject, type JsonObject, parseJson } from "../values/json.js";
import { valueAt } from "../values/value-path.js";

/** One entry of AgentCore's `evaluationReferenceInputs`. */
export interface ReferenceInput {
  context: { spanContext: { sessionId: string; traceId?: string } };
  expectedResponse?: { text: string };
  expectedTrajectory?: { toolNames: string[] };
  assertions?: { text: string }[];
}

/** Marks the one assertion that carries the expectations for which AgentCore has no field. */
const PREFIX = "spanproof:";

interface Extras {
  case?: Case;
  /** Set when it names arguments, since AgentCore's own field holds only names. */
  trajectory?: SessionExpectations["trajectory"];
  turns: Record<string, TurnExpectations>;
}

/** A session's expectations for Evaluate. A built-in would judge the extra assertion as prose, so it gets none. */
export function toReferenceInputs(session: Session, { builtin }: { builtin: boolean }): ReferenceInput[] {
  const sessionId = session.id;
  const inputs: ReferenceInput[] = [];
  const extras: Extras = { case: session.case && { ...session.case, metadata: undefined }, turns: {} };
  for (const { traceId, expected: { response, ...rest } = {} } of session.turns) {
    if (response)
      inputs.push({ context: { spanContext: { sessionId, traceId } }, expectedResponse: { text: response } });
    if (Object.values(rest).some((value) => value !== undefined)) extras.turns[traceId] = rest;
  }
  const { trajectory, assertions = [] } = session.expected ?? {};
  if (trajectory?.some((step) => typeof step !== "string")) extras.trajectory = trajectory;
  const hasExtras =
    !builtin && ((extras.case ?? extras.trajectory) !== undefined || Object.keys(extras.turns).length > 0);
  const texts = hasExtras ? [...assertions, PREFIX + JSON.stringify(extras)] : assertions;
  if (trajectory || texts.length > 0) {
    inputs.unshift({
      context: { spanContext: { sessionId } },
      ...(trajectory && { expectedTrajectory: { toolNames: trajectory.map(expectedToolOf) } }),
      ...(texts.length > 0 && { assertions: texts.map((text) => ({ text })) }),
    });
  }
  return inputs;
}

const strings = (values: readonly unknown[]) => values.filter((value) => typeof value === "string");

/** The session with the expectations that an event's `evaluationReferenceInputs` give it. */
export function withReferenceInputs(session: Session, referenceInputs: unknown): Session {
  const inputs = asArray(referenceInputs).filter(isObject);
  if (inputs.length === 0) return session;
  const texts = strings(inputs.flatMap((input) => asArray(input.assertions).map((entry) => valueAt(entry, ["text"]))));
  const extras = extrasOf(texts.find((text) => text.startsWith(PREFIX)));
  const responses = new Map<unknown, string>();
  let trajectory: SessionExpectations["trajectory"];
  for (const input of inputs) {
    const response = asString(valueAt(input, ["expectedResponse", "text"]));
    // With no trace named, the expected response is the session's last.
    if (response !== undefined) responses.set(traceIdOf(input) ?? session.turns.at(-1)?.traceId, response);
    if (isObject(input.expectedTrajectory)) trajectory = strings(asArray(input.expectedTrajectory.toolNames));
  }
  return {
    ...session,
    case: extras.case,
    expected: {
      trajectory: extras.trajectory ?? trajectory,
      assertions: texts.filter((text) => !text.startsWith(PREFIX)),
    },
    turns: session.turns.map((turn) => {
      const [given, response] = [extras.turns[turn.traceId], responses.get(turn.traceId)];
      return given || response !== undefined ? turnWith(turn, { expected: { ...given, response } }) : turn;
    }),
  };
}

function traceIdOf(input: JsonObject): string | undefined {
  return asString(valueAt(input, ["context", "spanContext", "traceId"]))?.toLowerCase();
}

function extrasOf(assertion: string | undefined): Extras {
  if (assertion === undefined) return { turns: {} };
  const extras = parseJson(assertion.slice(PREFIX.length));
  if (isObject(extras) && isObject(extras.turns)) return extras as unknown as Extras;
  throw new CannotEvaluate({ code: "INVALID_EVENT", message: `the "${PREFIX}" assertion could not be read` });
}
