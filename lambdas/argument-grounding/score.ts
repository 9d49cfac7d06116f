import type { Exhibit } from "../../core/evidence/exhibits.js";
import { placeIn } from "../../core/evidence/mentions.js";
import { timelineOf } from "../../core/evidence/timeline.js";
import { nameOf, pointerOf } from "../../core/evidence/walk.js";
import { quote } from "../../core/pii/mask.js";
import { conclude, contentGap, type Inspection, newInspection } from "../../core/scoring/inspection.js";
import { type Finding, notApplicable, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check, Target } from "../../core/scoring/scorer.js";
import { locate, type PlacedCall, placeCalls, succeeded } from "../../core/session/call-order.js";
import { toolsGap, turnsOf } from "../../core/session/gaps.js";
import type { Session, ToolCall } from "../../core/session/session.js";
import { anyToolMatcher } from "../../core/session/tool-names.js";
import { count, nameCall } from "../../core/text/format.js";
import { memoByName, memoByObject } from "../../core/values/memo.js";
import { isMintedBy } from "./argument-names.js";
import { type Argument, identifiersIn, wantedOf } from "./identifiers.js";
import type { Settings } from "./index.js";
import { nearestTo, type Peer, showsId } from "./nearest.js";
import { type Pin, pinnedIn, pinsOf } from "./pins.js";
import { findsNothing } from "./results.js";
import { Tracer } from "./trace.js";

/** What the options say of one tool. */
interface Plan {
  readonly pins: readonly Pin[];
  readonly isIgnored: boolean;
}

export function create({ from, ignore }: Settings): Check {
  const pins = pinsOf(from);
  const isIgnored = anyToolMatcher(ignore);
  const planFor = memoByName(
    (tool): Plan => ({ pins: pins.filter((pin) => pin.isFor(tool)), isIgnored: isIgnored(tool) }),
  );
  return quotingOnlyFaults((target) => {
    const inspection = newInspection();
    let sourced = 0;
    for (const placed of callsIn(target, inspection)) {
      const plan = planFor(placed.call.name);
      if (plan.isIgnored && plan.pins.length === 0) continue;
      if (placed.call.arguments === undefined) inspection.gaps.push(contentGap("arguments", placed));
      else sourced += inspect(target.session, placed, plan, inspection);
    }
    const passed = pass(`${count(sourced, "value has", "values have")} a source`);
    return conclude(inspection, sourced > 0 ? passed : notApplicable("no argument holds an identifier"));
  });
}

function callsIn(target: Target, { gaps }: Inspection): PlacedCall[] {
  const timeline = timelineOf(target.session);
  if (target.level === "TOOL_CALL") return [timeline.place(target.call, target.turn)];
  return turnsOf(target).flatMap((turn) => {
    const gap = toolsGap(turn);
    if (gap) gaps.push(gap);
    return turn.toolCalls.map((call) => timeline.place(call, turn));
  });
}

/** Adds what is wrong with one call to the inspection, and gives the number of its values that have a source. */
function inspect(
  session: Session,
  placed: PlacedCall,
  { pins, isIgnored }: Plan,
  { findings, gaps }: Inspection,
): number {
  const args = placed.call.arguments;
  const free = isIgnored ? [] : identifiersIn(args).filter(({ place }) => !pins.some((pin) => pin.covers(place)));
  const groups = [{ pin: undefined, values: free }, ...pins.map((pin) => ({ pin, values: pinnedIn(args, pin) }))];
  let sourced = 0;
  for (const { pin, values } of groups) {
    const tracer = new Tracer(session, placed, pin);
    for (const argument of values) {
      if (tracer.sourceOf(argument) || tracer.opensAddress(argument)) {
        sourced++;
        continue;
      }
      if (!pin && isAgentsOwn(session, placed, argument)) continue;
      const peer = nearestTo(argument, tracer.recent());
      if (argument.isDoubtful && !showsId(peer) && !(values.length === 1 && findsNothing(placed.call))) continue;
      // A real value of the same form shows a slip, whatever an unrecorded system prompt held.
      const gap = tracer.gapFor(argument) ?? (peer ? undefined : tracer.promptGap());
      if (gap) gaps.push(gap);
      else findings.push(findingOf(session, placed, argument, { pin, peer }));
    }
  }
  return sourced;
}

const mints = (call: ToolCall, { kind, place }: Argument) => kind === "id" && isMintedBy(call, nameOf(place) ?? "");

const mintedIn = memoByObject((turns: Session["turns"]) => {
  const creations = placeCalls(turns).calls.filter((placed) => isMintedBy(placed.call, "id") && succeeded(placed));
  const chosen = creations.flatMap(({ call }) => identifiersIn(call.arguments).filter((id) => mints(call, id)));
  return new Set(chosen.map((id) => wantedOf(id).core));
});

/** Whether the agent chose this id for something that it creates, in this call or in one that succeeded. */
function isAgentsOwn({ turns }: Session, { call }: PlacedCall, argument: Argument): boolean {
  return mints(call, argument) || mintedIn(turns).has(wantedOf(argument).core);
}

const NAMES = {
  user: "the user's message",
  system: "the system prompt",
  source: "a retrieved document",
  result: "a result",
};
const nameExhibit = ({ kind, call }: Exhibit) => (call ? `the result of ${nameCall(call)}` : NAMES[kind]);

function findingOf(
  session: Session,
  placed: PlacedCall,
  argument: Argument,
  { pin, peer }: { pin?: Pin; peer?: Peer },
): Finding {
  const path = pointerOf(argument.place);
  const given = `${nameCall(placed.call)} was given ${quote(`${path.slice(1) || "the value"}: ${argument.value}`)}`;
  const place = { ...locate(placed), text: "arguments", path, type: argument.kind, inferred: true } as const;
  const allowed = pin ? `it may only come from ${pin.sources.join(" or ")}` : "";
  const elsewhere = pin && new Tracer(session, placed).sourceOf(argument);
  if (elsewhere) {
    const message = `${given}, which came from ${nameExhibit(elsewhere)}; ${allowed}`;
    return { code: "wrong-source", message, ...place, evidence: placeIn(elsewhere, wantedOf(argument)) };
  }
  const suggestion = peer && `the nearest real value is ${quote(peer.value)}, in ${nameExhibit(peer.exhibit)}`;
  return {
    code: "no-source",
    message: [`${given}, which no message or earlier result holds`, allowed, suggestion].filter(Boolean).join("; "),
    ...place,
    evidence: peer && placeIn(peer.exhibit, wantedOf({ kind: argument.kind, value: peer.value })),
  };
}
