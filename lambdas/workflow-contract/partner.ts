import type { Inspection } from "../../core/scoring/inspection.js";
import { compareBy, endedBefore, locate, orderGap, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import type { Gap } from "../../core/session/session.js";
import { nameCall } from "../../core/text/format.js";

/** Where a rule wants another call, seen from the call that it judges. */
export type Direction = "before" | "after";

/** Of two candidates, the one that satisfies the most calls; so one candidate is enough to judge each call by. */
export function better(side: Direction, held: PlacedCall | undefined, other: PlacedCall): PlacedCall {
  if (!held) return other;
  if (succeeded(held) !== succeeded(other)) return succeeded(held) ? held : other;
  const gain = side === "before" ? compareBy("end", held, other) : compareBy("start", other, held);
  return gain > 0 ? other : held;
}

interface Wish {
  side: Direction;
  code: string;
  /** The call that was wanted, in words. */
  wanted: () => string;
  /** Why a miss cannot be trusted, if it cannot. */
  doubt?: Gap;
}

/** Reports `placed` unless `partner` succeeded on the demanded side of it. */
export function demand(placed: PlacedCall, partner: PlacedCall | undefined, wish: Wish, inspection: Inspection): void {
  let doubt = wish.doubt;
  if (partner && succeeded(partner)) {
    const [first, second] = wish.side === "before" ? [partner, placed] : [placed, partner];
    const ordered = endedBefore(first, second);
    if (ordered) return;
    if (ordered === undefined) doubt ??= orderGap(first, second);
  }
  if (doubt) {
    inspection.gaps.push(doubt);
    return;
  }
  const cause = partner ? `: ${nameCall(partner.call)} ${shortfall(placed, partner, wish.side)}` : "";
  const message = `${nameCall(placed.call)} has no successful ${wish.wanted()} ${wish.side} it${cause}`;
  inspection.findings.push({
    code: wish.code,
    message,
    ...locate(placed),
    evidence: partner && locate(partner),
    inferred: true,
  });
}

function shortfall(placed: PlacedCall, partner: PlacedCall, side: Direction): string {
  if (partner.call.error !== undefined) return "failed";
  if (partner.call.unfinished) return "did not finish";
  if (side === "before" && endedBefore(placed, partner)) return "came later";
  if (side === "after" && endedBefore(partner, placed)) return "came earlier";
  return "ran at the same time";
}
