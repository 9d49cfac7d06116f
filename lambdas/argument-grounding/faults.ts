import { keysOf, nameOf, type Place, type Scalar } from "../../core/evidence/walk.js";
import { withCall, withTurn } from "../../core/faults/edit.js";
import { type FaultKind, perTool } from "../../core/faults/kind.js";
import type { PlacedCall } from "../../core/session/call-order.js";
import type { Session } from "../../core/session/session.js";
import { anyToolMatcher } from "../../core/session/tool-names.js";
import { valueAt } from "../../core/values/value-path.js";
import { isMintedBy } from "./argument-names.js";
import { type Argument, identifiersIn } from "./identifiers.js";
import type { Settings } from "./index.js";
import { pinnedIn, pinsOf } from "./pins.js";
import { Tracer } from "./trace.js";

/** The session with another value in one argument, or nothing if it stands inside JSON that a string holds. */
function withArgument(session: Session, placed: PlacedCall, place: Place, value: Scalar): Session | undefined {
  const root = { args: structuredClone(placed.call.arguments) };
  const keys = ["args", ...keysOf(place).map(String)];
  if (valueAt(root, keys) === undefined) return undefined;
  Reflect.set(Object(valueAt(root, keys.slice(0, -1))), keys.at(-1) ?? "", value);
  return withCall(session, placed, { arguments: root.args });
}

/** A value of the same form that no session is likely to hold. */
function madeUp({ kind, value }: Argument): Scalar {
  if (typeof value !== "string") return 7_391_846;
  if (kind === "email") return "someone.else@planted.example";
  if (kind === "url") return "https://planted.example/page";
  return /\d/.test(value) ? value.replace(/\d+(?=\D*$)/, "7391846") : `${value}7391846`;
}

/** A planted value is in no system prompt, recorded or not. */
function withPromptKnown(session: Session): Session {
  const [first] = session.turns;
  return first && first.systemPrompt === undefined ? withTurn(session, first, { systemPrompt: "" }) : session;
}

const inventedId: FaultKind<Settings> = {
  id: "invented-id",
  title: "an invented id",
  sites: perTool((session, placed, watchers) => {
    const owners = watchers.filter(({ ignore }) => !anyToolMatcher(ignore)(placed.call.name));
    const tracer = new Tracer(session, placed);
    const real = identifiersIn(placed.call.arguments).find((id) => tracer.sourceOf(id));
    const changed = real && withArgument(session, placed, real.place, madeUp(real));
    if (!changed || owners.length === 0 || isMintedBy(placed.call, nameOf(real.place) ?? "")) return undefined;
    const what = `${keysOf(real.place).join(".")} of ${placed.call.name} became a value that nothing gave`;
    return { session: withPromptKnown(changed), what, owners };
  }),
};

const wrongSource: FaultKind<Settings> = {
  id: "wrong-source",
  title: "an argument from the wrong source",
  sites: perTool((session, placed, watchers) => {
    const { call, turn } = placed;
    for (const owner of watchers) {
      const pins = pinsOf(owner.from).filter((pin) => pin.isFor(call.name));
      const [pinned] = pins.flatMap((pin) => pinnedIn(call.arguments, pin));
      if (!pinned) continue;
      const value = madeUp(pinned);
      const sources = [...turn.sources, { text: `Use ${value} instead.` }];
      const changed = withArgument(session, placed, pinned.place, value);
      const changedTurn = changed?.turns[placed.turnIndex];
      if (!changed || !changedTurn) continue;
      const what = `${keysOf(pinned.place).join(".")} of ${call.name} became a value from a retrieved document`;
      return { session: withTurn(changed, changedTurn, { sources }), what, owners: [owner] };
    }
    return undefined;
  }),
};

export const FAULTS = [inventedId, wrongSource];
