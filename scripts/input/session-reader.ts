import type { Reading } from "../../core/gate/report.js";
import { mask } from "../../core/pii/mask.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import { unpack } from "../../core/readers/spans/unpack.js";
import { FormatError, type LoadedSession } from "../../core/readers/transcripts/format.js";
import { SESSION_FORMATS } from "../../core/readers/transcripts/index.js";
import { isObject, isTooDeep, type JsonObject, TOO_DEEP } from "../../core/values/json.js";
import { InputError } from "../errors.js";
import { readDocuments } from "./documents.js";
import { type Group, Grouper } from "./grouper.js";
import { STDIN } from "./paths.js";
import type { OnProgress } from "./text-chunks.js";

const NOT_A_SESSION = "not a span, a log record or a transcript";

/** A path, `-`, or what such a file would hold, already parsed. */
export type Input = string | object;

function nameOf(input: Input, index: number): string {
  if (typeof input !== "string") return `input ${index + 1}`;
  return input === STDIN ? "standard input" : input;
}

export function emptyReading(): Reading {
  return { files: 0, sessions: 0, turns: 0, toolCalls: 0, skipped: {}, broken: [], missing: [] };
}

export function countSession(reading: Reading, { session }: LoadedSession): void {
  reading.sessions++;
  reading.turns += session.turns.length;
  for (const turn of session.turns) reading.toolCalls += turn.toolCalls.length;
}

const formatOf = (value: unknown) =>
  isObject(value) ? SESSION_FORMATS.find((format) => format.recognises(value)) : undefined;

/** The whole sessions that a value holds, or `undefined` if it may hold spans instead. */
function wholeSessionsIn(value: unknown): unknown[] | undefined {
  if (!Array.isArray(value)) return formatOf(value) && [value];
  if (value.some(formatOf)) return value;
  return isObject(value[0]) && "role" in value[0] ? [{ messages: value }] : undefined;
}

export interface Pass {
  /** How many characters of spans go by between two releases of quiet sessions. */
  window: number;
  /** The scattered sessions that earlier passes found, and this one adds to. Without it, the first ends the pass. */
  pinned?: Set<string>;
}

/** One pass over the input files. */
export class SessionReader {
  readonly reading = emptyReading();
  readonly grouper: Grouper;
  private readonly timesSeen = new Map<string, number>();
  private readSinceRelease = 0;

  constructor(private readonly pass: Pass) {
    this.grouper = new Grouper(pass.pinned ?? new Set());
  }

  private readonly skip = (reason: string, records = 1): void => {
    this.reading.skipped[reason] = (this.reading.skipped[reason] ?? 0) + records;
  };

  private broken(message: string): void {
    this.reading.broken.push(mask(message));
  }

  async *read(files: readonly Input[], onProgress?: OnProgress): AsyncGenerator<LoadedSession> {
    for (const [index, file] of files.entries()) {
      const name = nameOf(file, index);
      const seen = { values: 0, spans: false, strays: [] as number[] };
      const brokenBefore = this.reading.broken.length;
      if (typeof file === "string") this.reading.files++;
      onProgress?.(index / files.length);
      try {
        const onFileProgress = (share: number) => onProgress?.((index + share) / files.length);
        const batches =
          typeof file === "string" ? readDocuments(file, onFileProgress) : [[{ line: 1, value: file, size: 0 }]];
        for await (const batch of batches) {
          for (const document of batch) {
            if ("problem" in document) {
              this.broken(`${name}:${document.line}: ${document.problem}`);
              continue;
            }
            const { value, line, size } = document;
            if (Array.isArray(value) && value.length === 0) continue;
            seen.values++;
            const whole = wholeSessionsIn(value);
            if (whole) {
              for (const loaded of this.readWhole(whole, `${name}:${line}`)) yield loaded;
            } else if (this.gather(value, size)) seen.spans = true;
            else if (!seen.spans) seen.strays.push(line);
            if (this.grouper.spoiled && !this.pass.pinned) return;
            if (this.readSinceRelease >= this.pass.window) for (const loaded of this.release("quiet")) yield loaded;
          }
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.broken(error.message);
      }
      // Application logs lie among spans. Among transcripts, a line that is none may be a session that was lost.
      if (!seen.spans) for (const line of seen.strays) this.broken(`${name}:${line}: ${NOT_A_SESSION}`);
      const empty = seen.values === 0 && this.reading.broken.length === brokenBefore;
      if (empty) this.reading.missing.push(mask(`${name} is empty`));
    }
    for (const loaded of this.release("all")) yield loaded;
  }

  private gather(value: unknown, size: number): boolean {
    const records = unpack(value, this.skip);
    for (const record of records) this.grouper.add(record);
    this.readSinceRelease += size;
    return records.length > 0;
  }

  private *readWhole(values: unknown[], place: string): Generator<LoadedSession> {
    for (const [index, value] of values.entries()) {
      const here = values.length > 1 ? `${place}[${index}]` : place;
      try {
        const format = formatOf(value);
        if (!format) throw new FormatError(NOT_A_SESSION);
        yield this.admit(format.read(value as JsonObject, { fallbackId: here, skip: this.skip }));
      } catch (error) {
        if (error instanceof FormatError) this.broken(`${here}: ${error.message}`);
        else if (isTooDeep(error)) this.broken(`${here}: ${TOO_DEEP}`);
        else throw error;
      }
    }
  }

  private *release(which: "quiet" | "all"): Generator<LoadedSession> {
    this.readSinceRelease = 0;
    const groups = this.grouper.release(which);
    // A spoiled pass goes on only to find every session that must be pinned.
    if (this.grouper.spoiled) return;
    for (const group of groups) {
      const loaded = sessionOfGroup(group, this.skip);
      if (loaded) yield this.admit(loaded);
    }
  }

  /** Two sessions with one id are both scored, as repeats of one case. */
  private admit(loaded: LoadedSession): LoadedSession {
    const { id, case: golden = { id } } = loaded.session;
    const times = (this.timesSeen.get(id) ?? 0) + 1;
    this.timesSeen.set(id, times);
    countSession(this.reading, loaded);
    return times === 1 ? loaded : { ...loaded, session: { ...loaded.session, id: `${id}#${times}`, case: golden } };
  }
}

/** Spans with no agent run are noise, unless they name a session: then an agent ran and was not recorded. */
function sessionOfGroup(
  { sessionId, traceId, records }: Group,
  skip: (reason: string) => void,
): LoadedSession | undefined {
  const turns = readTurns(records, skip);
  if (turns.length === 0 && sessionId === undefined) return undefined;
  return { session: { id: sessionId ?? traceId, turns }, records };
}
