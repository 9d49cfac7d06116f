import type { Case } from "../session/session.js";
import { pathKeys, valueAt } from "../values/value-path.js";

export interface Slice {
  by: string;
  value: string;
}

const METADATA = "metadata.";

/** The `metadata.KEY` entries of a gate's `per`. */
export function metadataKinds(per: readonly string[]): string[] {
  return per.filter((kind) => kind.startsWith(METADATA));
}

function metadataSlices({ metadata = {} }: Case, by: string): Slice[] {
  const key = by.slice(METADATA.length);
  const held = valueAt(metadata, [key]) ?? valueAt(metadata, pathKeys(key));
  const values = [held].flat().filter((value) => value !== undefined && typeof value !== "object");
  return [...new Set(values.map(String))].map((value) => ({ by, value }));
}

/** The slices that a case is in. Metadata may differ for every case, so only the keys in `kinds` make slices. */
export function slicesOf(golden: Case | undefined, kinds: readonly string[]): Slice[] {
  if (!golden) return [];
  const slices = (golden.tags ?? []).map((value): Slice => ({ by: "tag", value }));
  if (golden.category) slices.unshift({ by: "category", value: golden.category });
  if (golden.locale) slices.unshift({ by: "locale", value: golden.locale });
  return slices.concat(kinds.flatMap((kind) => metadataSlices(golden, kind)));
}
