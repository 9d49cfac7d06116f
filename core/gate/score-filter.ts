/** One entry of `key:min..max`. Both bounds are inclusive, and one may be left out. */
export interface ScoreFilter {
  key: string;
  min?: number;
  max?: number;
}

/** AgentEye's limit for `score_filters`. */
const MAX_ENTRIES = 20;
const DECIMAL = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)`;
// A third dot would make `0...5` mean either "0 to .5" or "0. to 5".
const RANGE = new RegExp(String.raw`^(${DECIMAL})?\s*\.\.(?!\.)\s*(${DECIMAL})?$`);

function parseEntry(entry: string): ScoreFilter {
  const colon = entry.lastIndexOf(":");
  const key = entry.slice(0, Math.max(colon, 0)).trim();
  const [range, low, high] = RANGE.exec(entry.slice(colon + 1).trim()) ?? [];
  if (!key || !range) throw new Error(`"${entry}" is not key:min..max, such as sourced:0.5..0.8 or sourced:..0.5`);
  if (low === undefined && high === undefined) throw new Error(`"${entry}" needs a minimum, a maximum or both`);
  if (Number(low) > Number(high)) throw new Error(`"${entry}" has its minimum above its maximum`);
  return { key, ...(low && { min: Number(low) }), ...(high && { max: Number(high) }) };
}

/** Reads `accuracy:0.9..,loops:..3`. It throws on an entry that it cannot read: dropping one would widen the result. */
export function parseScoreFilters(text: string): ScoreFilter[] {
  const entries = text.trim() === "" ? [] : text.split(",");
  if (entries.length > MAX_ENTRIES) throw new Error(`${entries.length} score filters; the limit is ${MAX_ENTRIES}`);
  return entries.map((entry) => parseEntry(entry.trim()));
}

/** Whether every filter holds. A key with no number matches none. */
export function matchesScores(filters: readonly ScoreFilter[], scoreOf: (key: string) => unknown): boolean {
  return filters.every(({ key, min = -Infinity, max = Infinity }) => {
    const score = scoreOf(key);
    return typeof score === "number" && score >= min && score <= max;
  });
}
