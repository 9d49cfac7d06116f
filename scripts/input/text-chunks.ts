import { closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { pipeline } from "node:stream";
import type { TextDecoder } from "node:util";
import { decoderFor } from "../files.js";
import { GZIP_FREE_BYTES, GZIP_RATIO_LIMIT, MIB } from "./limits.js";
import { STDIN } from "./paths.js";

const CHUNK_BYTES = MIB;
/** Shared, because a buffer for each of many files lies outside the heap and waits long to be freed. */
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

/** Told how much of the file has been read, from 0 to 1. */
export type OnProgress = (share: number) => void;

const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** A file's text, piece by piece, gunzipped if it is gzip. */
export function textChunks(file: string, onProgress?: OnProgress): Iterable<string> | AsyncIterable<string> {
  if (file === STDIN) return decoded(unpacked(process.stdin));
  const fd = openSync(file, "r");
  const stats = fstatSync(fd);
  if (stats.isFile() && !isGzipFile(fd)) return plainChunks(fd, stats.size, onProgress);
  const stream = createReadStream("", { fd, highWaterMark: CHUNK_BYTES });
  return decoded(unpacked(stream), () => onProgress?.(stream.bytesRead / stats.size));
}

function isGzipFile(fd: number): boolean {
  return readSync(fd, chunk, 0, 2, 0) === 2 && isGzip(chunk);
}

/** A stream would cost more than all the rest of the work on a small file. */
function* plainChunks(fd: number, size: number, onProgress?: OnProgress): Generator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for (let done = 0, hasMore = true; hasMore; ) {
      const bytes = chunk.subarray(0, readSync(fd, chunk));
      done += bytes.length;
      hasMore = bytes.length > 0 && done < size;
      decoder ??= decoderFor(bytes);
      yield decoder.decode(bytes, { stream: hasMore });
      if (hasMore) onProgress?.(done / size);
    }
  } finally {
    closeSync(fd);
  }
}

async function* only(first: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* rest;
}

async function* unpacked(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const iterator = source[Symbol.asyncIterator]();
  const first = await iterator.next();
  if (first.done) return;
  const whole = only(first.value, { [Symbol.asyncIterator]: () => iterator });
  if (!isGzip(first.value)) return yield* whole;

  const { createGunzip } = await import("node:zlib");
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  let expanded = 0;
  // An error in either stream surfaces in the loop below.
  for await (const bytes of pipeline(whole, gunzip, () => {}) as AsyncIterable<Buffer>) {
    expanded += bytes.length;
    if (expanded > GZIP_FREE_BYTES && expanded > gunzip.bytesWritten * GZIP_RATIO_LIMIT) {
      throw new Error(`the gzip data expands more than ${GZIP_RATIO_LIMIT} times; unpack it first if that is right`);
    }
    yield bytes;
  }
}

async function* decoded(source: AsyncIterable<Buffer>, onChunk?: () => void): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const bytes of source) {
    decoder ??= decoderFor(bytes);
    yield decoder.decode(bytes, { stream: true });
    onChunk?.();
  }
  if (decoder) yield decoder.decode();
}
