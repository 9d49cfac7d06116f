import { mask } from "../../core/pii/mask.js";
import { isMessage } from "../../core/readers/messages/index.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import { unpack } from "../../core/readers/spans/unpack.js";
import { UNPLACED } from "../../core/readers/spans/unplaced.js";
import { isOwnFile, looksLike } from "../../core/readers/transcripts/foreign.js";
import { FormatError, type LoadedSession } from "../../core/readers/transcripts/format.js";
import { SESSION_FORMATS } from "../../core/readers/transcripts/index.js";
import type { Session } from "../../core/session/session.js";
import { isObject, isTooDeep, type JsonObject, TOO_DEEP } from "../../core/values/json.js";
import { InputError } from "../errors.js";
import { type Document, readDocuments } from "./documents.js";
import { Grouper, type RecordGroup } from "./grouper.js";
import { STDIN } from "./paths.js";
import { countSession, emptyReading } from "./reading.js";
import type { OnProgress } from "./text-chunks.js";

function notASession(value: unknown): string {
  return ["not a span, a log record or a transcript", looksLike(value)].filter(Boolean).join("; ");
}

/** A path, `-`, or what such a file would hold, already parsed. */
export type Input = string | object;

function nameOf(input: Input, index: number): string {
  if (typeof input !== "string") return `input ${index + 1}`;
  return input === STDIN ? "standard input" : input;
}

const formatOf = (value: unknown) =>
  isObject(value) ? SESSION_FORMATS.find((format) => format.recognises(value)) : undefined;

/** The whole sessions that a value holds, or `undefined` if it may hold spans instead. */
function wholeSessionsIn(value: unknown): unknown[] | undefined {
  if (!Array.isArray(value)) return formatOf(value) && [value];
  if (value.some(formatOf)) return value;
  return (isObject(value[0]) && "role" in value[0]) || value.slice(0, 2).some(isMessage)
    ? [{ messages: value }]
    : undefined;
}

export interface Grouping {
  /** How many characters of spans go by between two releases of quiet sessions. */
  window: number;
  /** The scattered sessions that earlier passes found, and this one adds to. Without it, the first ends the pass. */
  pinned?: Set<string>;
}

/** What one input has held so far, which decides what its odd lines mean. */
interface Contents {
  name: string;
  isEmpty: boolean;
  hasSpans: boolean;
  /** The first line with a record that may hold an agent run and could not be opened. */
  firstUnplaced?: number;
  /** What is wrong with each line that held neither spans nor sessions. */
  strays: string[];
}

/** The same records under another session. A saved session builds its records only when they are asked for. */
export function withSession(loaded: LoadedSession, session: Session): LoadedSession {
  if (session === loaded.session) return loaded;
  return {
    session,
    get records() {
      return loaded.records;
    },
  };
}

/** One pass over the input files. */
export class SessionReader {
  readonly reading = emptyReading();
  private readonly grouper: Grouper;
  private readonly timesSeen = new Map<string, number>();
  /** Contracts and reports. They are a mistake only if nothing else was given. */
  private readonly ownFiles: string[] = [];
  private readSinceRelease = 0;

  constructor(private readonly grouping: Grouping) {
    this.grouper = new Grouper(grouping.pinned ?? new Set());
  }

  private readonly skip = (reason: string, records = 1): void => {
    this.reading.skipped[reason] = (this.reading.skipped[reason] ?? 0) + records;
  };

  private broken(message: string): void {
    this.reading.broken.push(mask(message));
  }

  /** True once a session that was given out got another record. */
  get isSpoiled(): boolean {
    return this.grouper.spoiled;
  }

  /** A spoiled pass goes on only if it is to find every session that must be pinned. */
  private get isAbandoned(): boolean {
    return this.isSpoiled && !this.grouping.pinned;
  }

  async *read(inputs: readonly Input[], onProgress?: OnProgress): AsyncGenerator<LoadedSession> {
    for (const [index, input] of inputs.entries()) {
      const onInputProgress = (share: number) => onProgress?.((index + share) / inputs.length);
      onInputProgress(0);
      yield* this.readInput(input, nameOf(input, index), onInputProgress);
      if (this.isAbandoned) return;
    }
    yield* this.release("all");
    if (this.reading.sessions === 0) for (const problem of this.ownFiles) this.broken(problem);
  }

  private async *readInput(input: Input, name: string, onProgress: OnProgress): AsyncGenerator<LoadedSession> {
    const contents: Contents = { name, isEmpty: true, hasSpans: false, strays: [] };
    if (typeof input === "string") this.reading.files++;
    try {
      const batches =
        typeof input === "string" ? readDocuments(input, onProgress) : [[{ line: 1, value: input, size: 0 }]];
      for await (const batch of batches) {
        for (const loaded of this.readBatch(batch, contents)) yield loaded;
        if (this.isAbandoned) return;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      contents.isEmpty = false;
      this.broken(error.message);
    }
    // Application logs lie among spans. Among transcripts, a line that is none may be a session that was lost.
    if (!contents.hasSpans) for (const problem of contents.strays) this.broken(problem);
    if (contents.hasSpans && contents.firstUnplaced !== undefined) {
      this.reading.missing.push(mask(`${name}:${contents.firstUnplaced}: a record ${UNPLACED}`));
    }
    if (contents.isEmpty) this.reading.missing.push(mask(`${name} is empty`));
  }

  private *readBatch(documents: Iterable<Document>, contents: Contents): Generator<LoadedSession> {
    for (const document of documents) {
      if ("value" in document && Array.isArray(document.value) && document.value.length === 0) continue;
      contents.isEmpty = false;
      const place = `${contents.name}:${document.line}`;
      if ("problem" in document) {
        this.broken(`${place}: ${document.problem}`);
        continue;
      }
      const whole = wholeSessionsIn(document.value);
      if (whole) yield* this.readWhole(whole, place);
      else if (isOwnFile(document.value)) this.ownFiles.push(`${place}: ${notASession(document.value)}`);
      else if (this.gather(document, contents)) contents.hasSpans = true;
      else if (!contents.hasSpans) contents.strays.push(`${place}: ${notASession(document.value)}`);
      if (this.readSinceRelease >= this.grouping.window) yield* this.release("quiet");
    }
  }

  private gather({ value, size, line }: Extract<Document, { value: unknown }>, contents: Contents): boolean {
    const records = unpack(value, (reason) => {
      if (reason === UNPLACED) contents.firstUnplaced ??= line;
      this.skip(reason);
    });
    for (const record of records) this.grouper.add(record);
    this.readSinceRelease += size;
    return records.length > 0;
  }

  private *readWhole(values: unknown[], place: string): Generator<LoadedSession> {
    for (const [index, value] of values.entries()) {
      const here = values.length > 1 ? `${place}[${index}]` : place;
      try {
        const format = formatOf(value);
        if (!format) throw new FormatError(notASession(value));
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
    if (this.isSpoiled) return;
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
    return times === 1 ? loaded : withSession(loaded, { ...loaded.session, id: `${id}#${times}`, case: golden });
  }
}

/** Spans with no agent run are noise, unless they name a session: then an agent ran and was not recorded. */
function sessionOfGroup(
  { sessionId, traceId, records }: RecordGroup,
  skip: (reason: string) => void,
): LoadedSession | undefined {
  const turns = readTurns(records, skip);
  if (turns.length === 0 && sessionId === undefined) return undefined;
  return { session: { id: sessionId ?? traceId, turns }, records };
}
