import type { SavedTurn } from "../../../core/readers/transcripts/saved-session.js";
import type { JsonObject } from "../../../core/values/json.js";

/** What the user got. */
export type Answer = Pick<SavedTurn, "reply" | "streamed" | "attached" | "gap"> & { output: string };

export interface Invocation {
  payload: JsonObject;
  /** The conversation so far, for an agent that keeps none. */
  history: readonly { role: "user" | "assistant"; content: string }[];
  /** W3C Trace Context and Baggage, by which the turn's spans are known. */
  traceparent: string;
  baggage: string;
  signal: AbortSignal;
  /** Takes the reply as it comes, since the user has seen that much even if the turn then fails. */
  received: Uint8Array[];
}

/** Plays one turn. It rejects, with a message that names the cause, if the agent fails. */
export type PlayTurn = (invocation: Invocation) => Promise<Answer>;

export interface Agent {
  /** Those of the headers that it is sent. */
  secrets?: readonly string[];
  open(sessionId: string): PlayTurn | Promise<PlayTurn>;
  /** Settles once the process that served the latest turn has ended, if `run` started it. It never rejects. */
  exited?(): Promise<unknown>;
  /** Frees what a session holds, once its spans are in. It never rejects. */
  release?(sessionId: string): Promise<void>;
  /** Ends whatever was started for it. */
  stop(): void | Promise<void>;
}

/** Ends a reply that never stops. What came before it is still checked, which takes several times its size in memory. */
const MAX_REPLY_BYTES = 16e6;

export async function bytesOf(stream: AsyncIterable<Uint8Array>, chunks: Uint8Array[] = []): Promise<Buffer> {
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is over ${MAX_REPLY_BYTES / 1e6} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
