import * as z from "zod";
import * as parts from "../transcripts/session-parts.js";

// The schemas are lazy because every run loads this file, and few read such a transcript.

const time = z.string().refine((text) => !Number.isNaN(Date.parse(text)), "expected an RFC 3339 time");
const { text } = parts;
const number = z.number().optional();

/** Versions 1 and 2 share the event envelope. Unknown fields are ignored, as the protocol asks. */
export const requestSchema = z.lazy(() =>
  z.object({
    schema_version: z.enum(["1", "2"]),
    session_id: z.string().min(1),
    agent_id: z.string(),
    environment: z.string(),
    started_at: time,
    ended_at: time.nullish(),
    events: z
      .array(
        z.object({
          id: z.union([z.number(), z.string()]),
          ts: time,
          event_type: z.string(),
          payload: z.looseObject({}).nullish(),
        }),
      )
      .default([]),
  }),
);

// What a session holds beyond the protocol's fields travels in custom ones, which other services ignore.

export const sessionExtras = z.lazy(() =>
  z.object({
    expected: parts.sessionExpectations,
    case: parts.goldenCase.optional(),
    partial: parts.gap,
  }),
);

export const turnExtras = z.lazy(() =>
  z.object({
    traceId: z.string(),
    toolsObserved: z.boolean(),
    answered: z.boolean(),
    asidesGap: parts.gap,
    attached: z.array(z.string()).optional(),
    error: text,
    start: number,
    end: number,
    tokens: z.object({ input: z.number(), output: z.number() }).optional(),
    sources: z.array(z.object({ id: text, parentId: text, url: text, title: text, text, spanId: text })),
    reply: parts.reply,
    expected: parts.turnExpectations,
  }),
);

export const callExtras = z.lazy(() => z.object({ start: number, end: number, step: number, agent: text }));

export type TurnExtras = z.output<typeof turnExtras>;
