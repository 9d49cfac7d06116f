import { closeSync, openSync, readSync } from "node:fs";

const HEAD_BYTES = 4096;
/** Pages and programs quote JSON and name span ids without holding any. */
const NO_DATA = /\.(?:md|html?|xml|ya?ml|toml|svg|png|jpe?g|[cm]?[jt]sx?|py|sh)$/i;
const NOTES = /(?:^|[\\/])(?:readme|licen[cs]e|changelog|notes)(?:\.(?:txt|rst))?$/i;
const PACKED_DATA = /\.(?:zip|zst|bz2|xz|lz4|tar|tgz|7z|parquet|avro|pb|binpb|otlp|eval)$/i;
const JSON_RECORDS = /^\uFEFF?\s*\[?\s*\{\s*"/m;
const NAMES_SPANS = /(?:trace|span)_?id/i;

/** Whether a file in an input folder, which its name keeps from being read, may hold sessions all the same. */
export function mayHoldSessions(path: string): boolean {
  if (NO_DATA.test(path)) return false;
  if (PACKED_DATA.test(path)) return true;
  const fd = openSync(path, "r");
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    const text = head.toString("utf8", 0, readSync(fd, head));
    return JSON_RECORDS.test(text) || (NAMES_SPANS.test(text) && !NOTES.test(path));
  } finally {
    closeSync(fd);
  }
}
