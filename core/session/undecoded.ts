import type { Turn } from "./session.js";

/** Kept beside the turns and not on them, so that a changed copy of a turn does not inherit what no longer describes it. */
const records = new WeakMap<Turn, () => unknown>();

/** A reader that decodes lazily says here what a turn's content comes from. */
export function keepUndecoded(turn: Turn, record: () => unknown): void {
  records.set(turn, record);
}

/** All that was recorded of the turn, in no particular shape. A word that is not in it is nowhere in the turn. */
export const undecodedOf = (turn: Turn): unknown => records.get(turn)?.();
