import type { Session, Turn } from "./session.js";

const LENGTHS = [1, 4];
/** Up to here, reading the whole session once costs less than reading its latest turns again for each. */
const SHORT_SESSION = 8;

/**
 * The stretches that end with `turn` and are worth trying before the whole session, shortest first. Decoding every
 * earlier turn costs more than the rest of an invocation, and most answers rest on the latest ones.
 */
export function recentTurns({ turns }: Session, turn: Turn): Turn[][] {
  const end = turns.lastIndexOf(turn) + 1;
  return end > SHORT_SESSION ? LENGTHS.map((length) => turns.slice(end - length, end)) : [];
}
