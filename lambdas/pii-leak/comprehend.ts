import type { ComprehendClient } from "@aws-sdk/client-comprehend";
import pLimit from "p-limit";
import { CannotEvaluate } from "../../core/evidence.js";
import { type PiiMatch, type PiiValue, withoutOverlaps } from "../../core/pii/types.js";
import { messageOf } from "../../core/text/format.js";
import type { Settings } from "./index.js";

export type ComprehendSettings = Pick<Settings, "language" | "minConfidence">;

/** DetectPiiEntities takes 100 KB of UTF-8. */
const CHUNK_BYTES = 99_000;
/** In UTF-16 units. A value and the words that label it are whole in at least one chunk. */
const OVERLAP = 500;
const CONCURRENT_CALLS = 4;
const TIMEOUT_MS = 15_000;
/** These identify nobody by themselves, and answers are full of them. */
const NOT_PERSONAL = new Set(["DATE_TIME", "URL", "AGE", "SWIFT_CODE"]);

interface Chunk {
  offset: number;
  text: string;
}

function chunksOf(text: string): Chunk[] {
  if (Buffer.byteLength(text) <= CHUNK_BYTES) return [{ offset: 0, text }];
  const chunks: Chunk[] = [];
  const room = new Uint8Array(CHUNK_BYTES);
  for (let offset = 0; ; ) {
    const end = offset + new TextEncoder().encodeInto(text.slice(offset), room).read;
    chunks.push({ offset, text: text.slice(offset, end) });
    if (end === text.length) return chunks;
    offset = end - OVERLAP;
    if (/[\udc00-\udfff]/.test(text.charAt(offset))) offset--;
  }
}

/** Comprehend counts code points, and findings count UTF-16 units. */
function unitOffsets(text: string): (codePoints: number) => number {
  if (!/[\ud800-\udbff]/.test(text)) return (codePoints) => codePoints;
  const offsets = [0];
  for (const character of text) offsets.push((offsets.at(-1) ?? 0) + character.length);
  return (codePoints) => offsets[codePoints] ?? text.length;
}

/** Makes a function that gives Comprehend's matches for each of some texts. It throws `CannotEvaluate` if a call fails. */
export function comprehendDetector({
  language,
  minConfidence,
}: ComprehendSettings): (texts: readonly string[]) => Promise<PiiMatch[][]> {
  const limit = pLimit(CONCURRENT_CALLS);
  let client: ComprehendClient | undefined;

  async function detect({ offset, text }: Chunk): Promise<PiiMatch[]> {
    const sdk = await import("@aws-sdk/client-comprehend");
    client ??= new sdk.ComprehendClient({ maxAttempts: 4 });
    const command = new sdk.DetectPiiEntitiesCommand({ Text: text, LanguageCode: language });
    const { Entities } = await client.send(command, { abortSignal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!Entities) throw new Error("its reply holds no list of entities");
    const toUnits = unitOffsets(text);
    return Entities.flatMap(({ Type = "UNKNOWN", Score = 1, BeginOffset = 0, EndOffset = 0 }) => {
      if (Score < minConfidence || NOT_PERSONAL.has(Type)) return [];
      return { type: Type, start: offset + toUnits(BeginOffset), end: offset + toUnits(EndOffset) };
    });
  }

  return async (texts) => {
    let failed = false;
    // After one failure the result is an error, so the calls that are still queued would be paid for in vain.
    const unlessFailed = (chunk: Chunk) =>
      failed
        ? []
        : detect(chunk).catch((cause: unknown) => {
            failed = true;
            const name = cause instanceof Error ? `${cause.name}: ` : "";
            const message = `Amazon Comprehend could not scan the text: ${name}${messageOf(cause)}`;
            throw new CannotEvaluate({ code: "COMPREHEND_FAILED", message }, { cause });
          });
    const scan = async (text: string) => {
      const chunks = chunksOf(text).filter((chunk) => /\S/.test(chunk.text));
      return withoutOverlaps((await limit.map(chunks, unlessFailed)).flat());
    };
    const scans = new Map([...new Set(texts)].map((text) => [text, scan(text)]));
    return Promise.all(texts.map((text) => scans.get(text) ?? []));
  };
}

/** What Comprehend finds in the texts, as `createReplacer` takes it in `extra`. */
export async function comprehendValues(texts: readonly string[], settings: ComprehendSettings): Promise<PiiValue[]> {
  const matches = await comprehendDetector(settings)(texts);
  return texts.flatMap((text, at) =>
    (matches[at] ?? []).map(({ type, start, end }) => ({ type, value: text.slice(start, end) })),
  );
}
