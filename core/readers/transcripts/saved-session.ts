import * as z from "zod";
import { turnWith } from "../../session/copy.js";
import type { Turn } from "../../session/session.js";
import { groupBy } from "../../values/group.js";
import type { JsonObject } from "../../values/json.js";
import type { Skip, TelemetryRecord } from "../spans/record.js";
import { readTurns } from "../spans/turns.js";
import { unpack } from "../spans/unpack.js";
import { FormatError, formatErrorOf, type LoadedSession, type SessionFormat } from "./format.js";
import * as parts from "./session-parts.js";

const { text, flag } = parts;

const turnSchema = z.lazy(() =>
  z.object({
    traceId: z.string(),
    /** The span that `traceparent` named as the agent's parent. */
    spanId: z.string(),
    input: z.string(),
    /** The reply as the user got it, whatever the spans say. A turn that failed has `error` instead. */
    output: text,
    /** Text that was streamed to the user, or sent beside the final reply, and is not part of it. */
    streamed: text,
    /** The other fields and parts that came with the reply, as text. */
    attached: z.array(z.string()).optional(),
    /** Set when a part of the reply could not be read. */
    gap: parts.gap,
    reply: parts.reply,
    error: text,
    /** As the caller saw them, in milliseconds since the epoch. */
    start: z.number(),
    end: z.number(),
    /** Set when the wait ended with some of the turn's spans still missing. */
    spansIncomplete: flag,
    expected: parts.turnExpectations,
  }),
);

/** Users keep these files, so version 1 may gain fields and never loses or changes one. */
const sessionSchema = z.lazy(() =>
  z.object({
    spanproofSession: z.literal(1),
    id: z.string(),
    /** The id that the agent was given, by which its own logs know the session. */
    agentSessionId: text,
    case: parts.goldenCase,
    expected: parts.sessionExpectations,
    partial: parts.gap,
    turns: z.array(turnSchema),
    /** Spans and log records as CloudWatch stores them, each in the trace of its turn. */
    spans: z.array(z.custom<JsonObject>()),
  }),
);

export type SavedTurn = z.output<typeof turnSchema>;
export type SavedSession = z.output<typeof sessionSchema>;

function turnOf(saved: SavedTurn, traced: Turn | undefined): Turn {
  const { traceId, input, output, streamed, attached = [], gap, error, expected, start, end } = saved;
  const reply = saved.reply ?? (traced?.output === output ? traced?.reply : undefined);
  const asides = streamed === undefined ? attached : [streamed, ...attached];
  const said = {
    ...{ input, output, reply, error, expected },
    ...(attached.length > 0 && { attached: [...(traced?.attached ?? []), ...attached] }),
    ...(gap && { asidesGap: gap }),
  };
  // How long a failure took says nothing about the agent's speed.
  const times = error === undefined ? { start, end } : { start: undefined, end: undefined };
  if (!traced) return { traceId, ...said, ...times, asides, toolCalls: [], toolsObserved: false, sources: [] };
  return turnWith(traced, {
    ...said,
    ...((output?.trim() || error !== undefined) && { ending: undefined }),
    // Log records alone give no start.
    ...(traced.start === undefined && times),
    ...(asides.length > 0 && { asides: [...traced.asides, ...asides] }),
    ...((saved.spansIncomplete || error !== undefined) && { ...times, toolsObserved: false, tokens: undefined }),
  });
}

const message = (role: string, content: string) => ({ role, parts: [{ type: "text", content }] });

/** An agent span that holds what the user sent and got. */
function replySpanOf({ traceId, spanId, ...saved }: SavedTurn, turn: Turn): JsonObject {
  const { output = "", reply } = turn;
  const answer = reply?.kind ? JSON.stringify({ ...reply, text: output }) : output;
  const attached = new Set(turn.attached);
  const outputs = [...turn.asides.filter((aside) => !attached.has(aside)), answer].map((content) =>
    message("assistant", content),
  );
  // A data part is read as attached, and a part of an unknown type as a gap.
  const beside = outputs.at(-1)?.parts ?? [];
  for (const content of attached) beside.push({ type: "json", content });
  if (saved.gap) beside.push({ type: "unread", content: "" });
  return {
    traceId,
    spanId,
    name: "invoke_agent",
    scope: { name: "spanproof" },
    startTimeUnixNano: Math.round((turn.start ?? saved.start) * 1e6),
    endTimeUnixNano: Math.round((turn.end ?? saved.end) * 1e6),
    status: saved.error === undefined ? undefined : { code: "ERROR", message: saved.error },
    attributes: {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.input.messages": JSON.stringify([message("user", saved.input)]),
      "gen_ai.output.messages": JSON.stringify(outputs),
      // A run that called no model is known by its count of zero.
      "gen_ai.usage.input_tokens": turn.tokens?.input,
      "gen_ai.usage.output_tokens": turn.tokens?.output,
    },
  };
}

/** A deployed evaluator sees only spans. Where they do not show what the user got, one more that does encloses them. */
function recordsFor(saved: SavedTurn, spans: JsonObject[], turn: Turn, traced: Turn | undefined): TelemetryRecord[] {
  const usable = saved.spansIncomplete ? [] : spans;
  const hasMore = Boolean(saved.streamed || saved.attached || saved.gap);
  const agrees = traced?.output === turn.output && traced?.reply?.kind === turn.reply?.kind && !hasMore;
  if (traced && agrees && usable.length > 0) return unpack(usable, () => {});
  const ids = new Set(usable.map((span) => span.spanId));
  const enclosed = usable.map((span) => (ids.has(span.parentSpanId) ? span : { ...span, parentSpanId: saved.spanId }));
  return unpack([replySpanOf(saved, turn), enclosed], () => {});
}

/** `run` scores what this gives, and so does `gate`, so the two cannot read a session differently. */
export function sessionOfSaved(saved: SavedSession, skip: Skip = () => {}): LoadedSession {
  const byTrace = groupBy(saved.spans, (span) => span?.traceId);
  // An agent that failed before it did anything left no turn to score, and every evaluator then reports why.
  const nothingHappened =
    saved.partial &&
    saved.spans.length === 0 &&
    saved.turns.every((turn) => turn.error !== undefined && !turn.streamed);
  const turns = (nothingHappened ? [] : saved.turns).map((played) => {
    const spans = byTrace.get(played.traceId) ?? [];
    const [traced] = readTurns(unpack(spans, skip), skip);
    return { played, spans, traced, turn: turnOf(played, traced) };
  });
  const { id, expected, partial } = saved;
  return {
    session: { id, case: saved.case, expected, partial, turns: turns.map(({ turn }) => turn) },
    get records() {
      return turns.flatMap(({ played, spans, turn, traced }) => recordsFor(played, spans, turn, traced));
    },
  };
}

/** One played case, as `spanproof run` saves it. */
export const savedSession: SessionFormat = {
  recognises: (value) => "spanproofSession" in value,
  read(value, { skip }) {
    if (Number(value.spanproofSession) > 1) throw new FormatError("a later release of spanproof saved this session");
    const { data, error } = sessionSchema.safeParse(value);
    if (error) throw formatErrorOf(error.issues);
    return sessionOfSaved(data, skip);
  },
};
