export const MIB = 2 ** 20;

/** One line of JSON Lines, or one JSON document. A file of lines is streamed, so it may be any size. */
export const DOCUMENT_LIMIT = 256 * MIB;

/** Real telemetry packs 10 to 100 times, and gzip's ceiling is about 1,030. Small files may expand freely. */
export const GZIP_RATIO_LIMIT = 500;
export const GZIP_FREE_BYTES = 64 * MIB;
