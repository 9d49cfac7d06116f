import { quote } from "../../core/pii/mask.js";
import { locate, type PlacedCall } from "../../core/session/call-order.js";
import { notRecorded } from "../../core/session/gaps.js";
import type { Turn } from "../../core/session/session.js";
import { statedIn } from "../../core/session/shown.js";
import { nameCall } from "../../core/text/format.js";
import { groupBy } from "../../core/values/group.js";
import { recordsNamed } from "./agreement/action.js";
import { readReply, type Stance } from "./agreement/reply.js";
import type { Demand } from "./rule.js";

const SHORTFALLS: Record<Exclude<Stance, "agrees">, string> = {
  objects: "declines or holds back",
  conditional: "sets a condition or changes the plan",
  silent: "does not agree",
  unasked: "answers another question, since the agent had not asked for a go-ahead",
};

/** A run that pauses for approval asks through its interface, and may say nothing. */
const spoke = (turn: Turn) => turn.ending === "pause" || statedIn(turn).length > 0;

/** A message is read once for all the calls that it cannot tell apart. */
const matterOf = ({ turnIndex, turn, call }: PlacedCall) =>
  `${turnIndex} ${call.name} ${turn.toolCalls.length > 1 ? recordsNamed(turn.input ?? "", call.arguments) : ""}`;

/** `confirmed`: the agent spoke, and the user's latest message before the call agrees. */
export const confirmed: Demand = ({ covered, history: { turns } }, { findings, gaps }) => {
  if (covered.length === 0) return false;
  const first = turns.findIndex(spoke);
  const unrecorded = turns.findIndex(({ input, output }) => input === undefined && output === undefined);
  for (const calls of groupBy(covered, matterOf).values()) {
    const [{ turn, turnIndex, call }] = calls;
    const report = (cause: string, inferred = false) => {
      for (const placed of calls) {
        const message = `${nameCall(placed.call)} was not confirmed: ${cause}`;
        const evidence = { traceId: turn.traceId, text: "input" as const };
        findings.push({ code: "not-confirmed", message, ...locate(placed), evidence, inferred });
      }
    };
    if (first < 0 || first >= turnIndex) {
      const blank = unrecorded < turnIndex ? turns[unrecorded] : undefined;
      if (blank) gaps.push(notRecorded("the conversation", blank));
      else report("the agent had said nothing that the user could agree to", true);
    } else if (turn.input === undefined) {
      gaps.push(notRecorded("the user's message", turn));
    } else {
      const asked = statedIn(turns[turnIndex - 1] ?? turn).at(-1)?.content ?? "";
      const stance = readReply(turn.input, { asked, tool: call.name, args: call.arguments });
      if (stance !== "agrees") report(`the user's latest message ${SHORTFALLS[stance]}: "${quote(turn.input)}"`);
    }
  }
  return true;
};
