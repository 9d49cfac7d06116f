import { madeUpCall, withCall, withMoreCalls } from "../../core/faults/edit.js";
import { type FaultKind, type Site, skipping, type Watcher } from "../../core/faults/kind.js";
import { expectedToolOf, placeCalls, succeeded } from "../../core/session/call-order.js";
import type { Session } from "../../core/session/session.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { isObject } from "../../core/values/json.js";
import type { Settings } from "./index.js";
import { selection } from "./only.js";

const listOf = (session: Session, { expected }: Settings) => expected ?? session.expected?.trajectory;
const entriesOf = (session: Session, settings: Settings) =>
  (listOf(session, settings) ?? []).filter(selection(settings.only).hasEntry);

const skipped: FaultKind<Settings> = skipping((session, settings) => entriesOf(session, settings).map(expectedToolOf));

/** Every call of the tool is changed, since any one of them might stand for the entry. */
function otherArgument(session: Session, tool: string, key: string, owner: Watcher<Settings>): Site {
  const matches = toolMatcher(tool);
  const plant = () => {
    const calls = placeCalls(session.turns).calls.filter(({ call }) => matches(call.name) && isObject(call.arguments));
    if (!calls.some(succeeded)) return undefined;
    const changed = calls.reduce((from, placed) => {
      const turn = from.turns[placed.turnIndex] ?? placed.turn;
      return withCall(from, { ...placed, turn }, { arguments: { ...Object(placed.call.arguments), [key]: "another" } });
    }, session);
    return { session: changed, what: `${tool} was given another ${key}`, owners: [owner] };
  };
  return { subject: `${key} of ${tool}`, plant };
}

const mismatched: FaultKind<Settings> = {
  id: "mismatched-argument",
  title: "a call on the wrong record",
  sites: (session, watchers) =>
    watchers.flatMap((owner) =>
      entriesOf(session, owner).flatMap((entry) => {
        const [key] = typeof entry === "string" ? [] : Object.keys(entry.arguments ?? {});
        return key === undefined ? [] : otherArgument(session, expectedToolOf(entry), key, owner);
      }),
    ),
};

const unexpected: FaultKind<Settings> = {
  id: "unexpected-write",
  title: "a write that was not expected",
  sites: (session, watchers) =>
    watchers.flatMap((owner) =>
      (listOf(session, owner) ? (owner.only ?? []) : []).map((pattern) => ({
        subject: pattern,
        plant() {
          const turn = session.turns.at(-1);
          const call = madeUpCall(pattern);
          const what = `a call of ${call.name} was added`;
          return turn && { session: withMoreCalls(session, turn, [call]), what, owners: [owner] };
        },
      })),
    ),
};

export const FAULTS = [skipped, mismatched, unexpected];
