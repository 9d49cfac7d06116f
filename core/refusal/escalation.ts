import { answerOf, CannotEvaluate, callsOf } from "../session/gaps.js";
import type { Session, Turn } from "../session/session.js";
import { statedIn } from "../session/shown.js";
import { anyToolMatcher } from "../session/tool-names.js";
import { nameCall } from "../text/format.js";
import { byEnvelope, byTemplate, type Recognised, type Templates, templateMatcher } from "./templates.js";

/** How an agent that has no reply envelope escalates. */
export interface EscalationSigns {
  templates?: Templates;
  tools?: string[];
}

/** Finds a turn's escalation. It ends the check with an error where one could have happened unseen. */
export function escalationFinder({ templates, tools = [] }: EscalationSigns) {
  const matchTemplate = templateMatcher(templates);
  const escalates = anyToolMatcher(tools);
  const attempts = (turn: Turn) => (tools.length === 0 ? [] : turn.toolCalls.filter(({ name }) => escalates(name)));

  function find(session: Session, turn: Turn): Recognised | undefined {
    const matches = statedIn(turn).map(({ content, place }) => ({
      place,
      match: matchTemplate(content, session.case?.locale, turn.expected?.template),
    }));
    const { match, place } = matches.findLast((one) => one.match) ?? {};
    const kind = turn.reply?.kind;
    if (kind === "escalation") return byEnvelope(turn, match);
    const calls = attempts(turn);
    const done = calls.find((call) => call.error === undefined && !call.unfinished);
    if (done) return { by: `the call to ${nameCall(done)}`, template: match, where: { spanId: done.spanId } };
    const open = calls.find((call) => call.unfinished);
    if (open) throw new CannotEvaluate({ code: "CALL_UNFINISHED", message: `${nameCall(open)} was not seen to end` });
    // "I am passing you to a colleague" is no escalation when the hand-over failed.
    if (calls.length > 0) return undefined;
    if (match && kind === undefined) return byTemplate(match, turn, place);
    if (turn.ending === "hand-off") {
      // With `tools`, only those hand over, whatever else a conversation may end on.
      return tools.length > 0 ? undefined : { by: "the hand-off", where: { spanId: turn.toolCalls.at(-1)?.spanId } };
    }
    if (tools.length > 0) callsOf(turn);
    answerOf(turn);
    return undefined;
  }

  return { find, attempts };
}
