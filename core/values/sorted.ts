/** How many items at the start of a sorted list pass the test, by binary search. The first `skipped` count as passing. */
export function countWhile<T>(sorted: readonly T[], test: (item: T) => boolean, skipped = 0): number {
  let low = skipped;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(sorted[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
