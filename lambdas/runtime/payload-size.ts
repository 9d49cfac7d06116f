/** AgentCore cuts `sessionSpans` to fit 6 MB and sets no flag, so an event this close may have lost spans. */
const SUSPECT_BYTES = 5_500_000;
/** Room for the error of the sample, which is about 0.2% at this size. */
const MARGIN = 0.99;
const MEAN_STRIDE = 48;

function extraBytes(unit: number): number {
  if (unit >= 0x80) return unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  if (unit === 0x22 || unit === 0x5c || unit === 0x0a || unit === 0x0d || unit === 0x09) return 1;
  return unit < 0x20 ? 5 : 0;
}

/**
 * The size of a value as UTF-8 JSON. Lengths are exact. Escapes and multi-byte characters are counted in a sample,
 * because reading every character would cost as much as parsing the event did. The stride varies, so that text which
 * repeats cannot fall in step with it.
 */
export function estimateJsonBytes(root: unknown): number {
  let bytes = 0;
  let sampledExtra = 0;
  let nextSample = 0;
  let random = 1;
  const pending: object[] = [];

  const measure = (value: unknown): void => {
    if (typeof value === "string") {
      bytes += value.length + 2;
      while (nextSample < value.length) {
        sampledExtra += extraBytes(value.charCodeAt(nextSample));
        random = (Math.imul(random, 1664525) + 1013904223) | 0;
        nextSample += 1 + ((random >>> 8) % (2 * MEAN_STRIDE - 1));
      }
      nextSample -= value.length;
    } else if (typeof value === "object" && value !== null) pending.push(value);
    // Printing a nanosecond time is slow, and there are two on every span.
    else bytes += typeof value === "number" && value >= 1e18 && value < 1e19 ? 19 : String(value).length;
  };

  measure(root);
  for (let container = pending.pop(); container; container = pending.pop()) {
    bytes += 1;
    if (Array.isArray(container)) {
      bytes += container.length || 1;
      for (const item of container) measure(item);
    } else {
      for (const key in container) {
        bytes += key.length + 4;
        measure((container as Record<string, unknown>)[key]);
      }
    }
  }
  return bytes + sampledExtra * MEAN_STRIDE;
}

export function mayBeCut(event: unknown): boolean {
  return estimateJsonBytes(event) >= SUSPECT_BYTES * MARGIN;
}
