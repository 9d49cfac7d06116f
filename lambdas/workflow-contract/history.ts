import { compareBy, endedBefore, orderGap, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import { CannotEvaluate } from "../../core/session/gaps.js";
import type { Turn } from "../../core/session/session.js";
import { countWhile } from "../../core/values/sorted.js";

/** Successful calls in the order in which they ended, to ask which of them came before another call. */
export class EndedCalls {
  readonly #calls: PlacedCall[];

  constructor(calls: readonly PlacedCall[]) {
    this.#calls = calls.filter(succeeded).sort((a, b) => compareBy("end", a, b));
  }

  /** Those that had ended when `placed` began. Throws if the record cannot tell. */
  before(placed: PlacedCall): PlacedCall[] {
    return this.#calls.slice(0, this.#countBefore(placed));
  }

  /** The last of `before`. */
  latestBefore(placed: PlacedCall): PlacedCall | undefined {
    return this.#calls[this.#countBefore(placed) - 1];
  }

  #countBefore(placed: PlacedCall): number {
    const ended = countWhile(this.#calls, (call) => endedBefore(call, placed) !== false);
    // Calls whose order is unknown lie on either side of the cut.
    for (const near of this.#calls.slice(Math.max(ended - 1, 0), ended + 2)) {
      if (endedBefore(near, placed) === undefined) throw new CannotEvaluate(orderGap(near, placed));
    }
    return ended;
  }
}

/** The session that the rules judge. */
export class History {
  readonly turns: readonly Turn[];
  readonly calls: readonly PlacedCall[];
  #timeline: EndedCalls | undefined;

  constructor(turns: readonly Turn[], calls: readonly PlacedCall[]) {
    this.turns = turns;
    this.calls = calls;
  }

  before(placed: PlacedCall): PlacedCall[] {
    this.#timeline ??= new EndedCalls(this.calls);
    return this.#timeline.before(placed);
  }
}
