/** UTF-16 offsets; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Sorts ranges and joins those that overlap, so that no part of either is left out. The first to start takes in the rest. */
export function withoutOverlaps<T extends Range>(ranges: T[]): T[] {
  if (ranges.length < 2) return ranges;
  const apart: T[] = [];
  for (const range of ranges.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = apart.at(-1);
    if (!last || range.start >= last.end) apart.push(range);
    else if (range.end > last.end) apart[apart.length - 1] = { ...last, end: range.end };
  }
  return apart;
}

/** Two lists of ranges, each in order and apart, as one. Where they overlap, the range of `others` is dropped. */
export function interleaved<T extends Range>(preferred: T[], others: T[]): T[] {
  if (others.length === 0) return preferred;
  if (preferred.length === 0) return others;
  let next = 0;
  const apart = others.filter(({ start, end }) => {
    while ((preferred[next]?.end ?? Infinity) <= start) next++;
    return (preferred[next]?.start ?? Infinity) >= end;
  });
  return [...preferred, ...apart].sort((a, b) => a.start - b.start);
}
