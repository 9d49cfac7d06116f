import { distance } from "fastest-levenshtein";

const plain = (name: string) => name.toLowerCase().replace(/[-_. ]/g, "");

/** The closest candidate, whatever the distance. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const ranked = [...candidates].map((candidate) => ({ candidate, edits: distance(plain(name), plain(candidate)) }));
  return ranked.sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

/** The candidate that `name` is probably a slip for: another case or separator, a typo, or two letters swapped. */
export function nearMiss(name: string, candidates: Iterable<string>): string | undefined {
  const candidate = nearest(name, candidates);
  if (candidate === undefined) return undefined;
  const [a, b] = [plain(name), plain(candidate)];
  const edits = distance(a, b);
  const sameLetters = [...a].sort().join("") === [...b].sort().join("");
  // Two free edits would make `lock_card` a slip for `unlock_card`.
  return edits <= 1 || (edits === 2 && sameLetters) ? candidate : undefined;
}
