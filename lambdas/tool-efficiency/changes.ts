import { type PlacedCall, succeeded } from "../../core/session/call-order.js";
import type { ToolCall, Turn } from "../../core/session/session.js";
import { withoutGatewayPrefix } from "../../core/session/tool-names.js";
import { wordSet, wordsOfName } from "../../core/text/name-words.js";
import { canonicalJson } from "../../core/values/canonical-json.js";
import { memoByObject } from "../../core/values/memo.js";

const CHANGES = wordSet("edit write patch replace apply update modify set create add delete remove install restart");
const WAITS = /^(?:wait|sleep)(?: seconds)?$/;

const wordsOf = ({ name }: ToolCall) => wordsOfName(withoutGatewayPrefix(name));

export const onlyWaits = (call: ToolCall): boolean => WAITS.test(wordsOf(call).join(" "));

const changeCountsIn = memoByObject((turn: Turn): ReadonlyMap<ToolCall, number> => {
  const made = new Set<string>();
  return new Map(
    turn.toolCalls.map((call) => {
      const isChange = succeeded({ call }) && wordsOf(call).some((word) => CHANGES.has(word));
      if (isChange) made.add(canonicalJson([call.name, call.arguments ?? null]));
      return [call, made.size];
    }),
  );
});

/** How many different changes the turn had made with this call. One that is made again changes nothing. */
export const changesUpTo = ({ call, turn }: PlacedCall): number => changeCountsIn(turn).get(call) ?? 0;
