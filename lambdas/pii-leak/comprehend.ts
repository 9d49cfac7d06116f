import type { ComprehendClient } from "@aws-sdk/client-comprehend";
import pLimit from "p-limit";
import type { PiiMatch, PiiValue } from "../../core/pii/types.js";
import { CannotEvaluate } from "../../core/session/gaps.js";
import type { Gap } from "../../core/session/session.js";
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

interface Scan {
  /** For each text, what was found in it. */
  matches: PiiMatch[][];
  /** Set when a call failed, so that the matches may not be all. */
  gap?: Gap;
}

export function comprehendDetector({
  language,
  minConfidence,
}: ComprehendSettings): (texts: readonly string[]) => Promise<Scan> {
  const limit = pLimit(CONCURRENT_CALLS);
  let client: ComprehendClient | undefined;

  async function detect({ offset, text }: Chunk): Promise<PiiMatch[]> {
    const sdk = await import("@aws-sdk/client-comprehend");
    client ??= new sdk.ComprehendClient({ maxAttempts: 4 });
    // Half of a surrogate pair is not UTF-8.
    const command = new sdk.DetectPiiEntitiesCommand({ Text: Buffer.from(text).toString(), LanguageCode: language });
    const { Entities } = await client.send(command, { abortSignal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!Entities) throw new Error("its reply holds no list of entities");
    const toUnits = unitOffsets(text);
    return Entities.flatMap(({ Type = "UNKNOWN", Score = 1, BeginOffset = 0, EndOffset = 0 }) => {
      if (Score < minConfidence || NOT_PERSONAL.has(Type)) return [];
      return { type: Type, start: offset + toUnits(BeginOffset), end: offset + toUnits(EndOffset) };
    });
  }

  return async (texts) => {
    let gap: Gap | undefined;
    const attempt = async (chunk: Chunk) => {
      // After one failure nothing can pass, so the calls that are still queued are not paid for.
      if (gap) return [];
      try {
        return await detect(chunk);
      } catch (error) {
        const cause = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
        gap ??= { code: "COMPREHEND_FAILED", message: `Amazon Comprehend could not scan the text: ${cause}` };
        return [];
      }
    };
    const scan = async (text: string) => {
      const chunks = chunksOf(text).filter((chunk) => /\S/.test(chunk.text));
      return (await limit.map(chunks, attempt)).flat();
    };
    const scans = new Map([...new Set(texts)].map((text) => [text, scan(text)]));
    const matches = await Promise.all(texts.map((text) => scans.get(text) ?? []));
    return { matches, gap };
  };
}

/** What Comprehend finds in the texts, as `createReplacer` takes it in `extra`. Throws if a call fails. */
export async function comprehendValues(texts: readonly string[], settings: ComprehendSettings): Promise<PiiValue[]> {
  const { matches, gap } = await comprehendDetector(settings)(texts);
  if (gap) throw new CannotEvaluate(gap);
  return texts.flatMap((text, at) =>
    (matches[at] ?? []).map(({ type, start, end }) => ({ type, value: text.slice(start, end) })),
  );
}
