import { asObject, asString } from "../values/json.js";
import { turnWith } from "./copy.js";
import { notRecorded } from "./gaps.js";
import type { ToolCall, Turn } from "./session.js";

// Some agents never write a reply: they call a tool such as `final_answer`, and the user reads its arguments.

const TEXT_KEY = /^(?:(?:final_?)?(?:answer|response|result|output)|reply|message|text|content)$/i;

/** The words among a call's arguments, if they are one text with nothing beside it but switches. */
export function messageIn({ arguments: given }: ToolCall): string | undefined {
  const [only, ...others] = Object.entries(asObject(given)).filter(([, value]) => typeof value !== "boolean");
  return only && others.length === 0 && TEXT_KEY.test(only[0]) ? asString(only[1]) : undefined;
}

/** Any other arguments are a structured answer. */
function shownBy(call: ToolCall): string | undefined {
  return messageIn(call) ?? asString(call.arguments) ?? JSON.stringify(call.arguments);
}

/** The turn with what these calls told the user. `final` is the one that it ends on, if it has no other answer. */
export function withToolAnswers(turn: Turn, calls: readonly ToolCall[], final: ToolCall | undefined): Turn {
  const output = final ? shownBy(final) : turn.output;
  // A framework may also record such a text as the run's output or as a message.
  const known = new Set([output, ...turn.asides]);
  const more = calls.flatMap((call) => shownBy(call) ?? []).filter((text) => !known.has(text));
  const isUnread = calls.some((call) => call.arguments === undefined);
  const asidesGap = turn.asidesGap ?? (isUnread ? notRecorded("what a tool told the user", turn) : undefined);
  return turnWith(turn, { output, asides: [...turn.asides, ...more], asidesGap });
}
