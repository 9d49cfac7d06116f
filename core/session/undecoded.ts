import { memoByObject } from "../values/memo.js";
import type { Turn } from "./session.js";

/** No field of the turn, so that a changed copy of it does not inherit what no longer describes it. */
const sourceOf = memoByObject((_: Turn): { record?: () => unknown } => ({}));

/** A reader that decodes lazily says here what a turn's content comes from. */
export function keepUndecoded(turn: Turn, record: () => unknown): void {
  sourceOf(turn).record = record;
}

/** All that was recorded of the turn, in no particular shape. A word that is not in it is nowhere in the turn. */
export const undecodedOf = (turn: Turn): unknown => sourceOf(turn).record?.();
