import { contentGap } from "../../../core/scoring/inspection.js";
import type { PlacedCall } from "../../../core/session/call-order.js";
import { CannotEvaluate, notRecorded } from "../../../core/session/gaps.js";
import type { Gap, Turn } from "../../../core/session/session.js";
import { withoutGatewayPrefix } from "../../../core/session/tool-names.js";
import { nameCall } from "../../../core/text/format.js";
import { memoByObject } from "../../../core/values/memo.js";
import type { History } from "../history.js";

// Every value here is a getter: content is decoded only if an expression reads it, and what was not recorded is an
// error even inside `has()`.

function recorded<T>(value: T | undefined, gap: () => Gap): T {
  if (value === undefined) throw new CannotEvaluate(gap());
  return value;
}

/** JSON that was cut off stays text, in which `has()` would find no field. */
function whole(value: unknown, part: "arguments" | "result", placed: PlacedCall): unknown {
  if (typeof value === "string" && /^\s*(?:\[\s*)?\{\s*["']/.test(value)) {
    const message = `the JSON in the ${part} of ${nameCall(placed.call)} is broken or cut off`;
    throw new CannotEvaluate({ code: "EXPRESSION_FAILED", message });
  }
  return recorded(value, () => contentGap(part, placed));
}

const inputOf = (turn: Turn) => recorded(turn.input, () => notRecorded("the user's message", turn));

function newView(placed: PlacedCall) {
  const { call, turn } = placed;
  return {
    name: withoutGatewayPrefix(call.name),
    get args() {
      return whole(call.arguments, "arguments", placed);
    },
    get result() {
      return whole(call.result === undefined ? call.error : call.result, "result", placed);
    },
    get time() {
      return new Date(recorded(call.start, () => notRecorded(`the time of ${nameCall(call)}`, turn)));
    },
  };
}

const viewOf = memoByObject(newView);

/** Finds the call that a name of `with` stands for. Throws if there is none. */
export type Named = Record<string, (placed: PlacedCall) => PlacedCall>;

/** What the expressions about one call see. */
export function scopeOf(placed: PlacedCall, history: History, named: Named): object {
  const own = viewOf(placed);
  let earlier: object[] | undefined;
  const scope = {
    failed: placed.call.error !== undefined,
    get args() {
      return own.args;
    },
    get result() {
      return own.result;
    },
    get now() {
      return own.time;
    },
    get user() {
      return inputOf(placed.turn);
    },
    get userMessages() {
      return history.turns.slice(0, placed.turnIndex + 1).flatMap((turn, at) => {
        const agentOpened = at === 0 && !turn.input && turn.output !== undefined;
        return agentOpened ? [] : inputOf(turn);
      });
    },
    get calls() {
      earlier ??= history.before(placed).map(viewOf);
      return earlier;
    },
  };
  for (const [name, find] of Object.entries(named)) {
    let view: object | undefined;
    const get = () => {
      view ??= viewOf(find(placed));
      return view;
    };
    Object.defineProperty(scope, name, { get });
  }
  return scope;
}
