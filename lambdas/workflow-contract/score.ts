import { conclude, newInspection } from "../../core/scoring/inspection.js";
import { notApplicable, type Outcome, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check } from "../../core/scoring/scorer.js";
import { placeCalls } from "../../core/session/call-order.js";
import type { Session } from "../../core/session/session.js";
import { count } from "../../core/text/format.js";
import { compileRule, expressionsIn } from "./compile.js";
import { isLoadedFor, loadFor } from "./expressions/language.js";
import { History } from "./history.js";
import type { Settings } from "./options.js";
import type { Rule } from "./rule.js";

export function create(settings: Settings): Check<"SESSION"> {
  const sources = settings.rules.flatMap(expressionsIn);
  let rules: Rule[] | undefined;
  const check = (session: Session) => {
    rules ??= settings.rules.map(compileRule);
    return judge(session, rules);
  };
  return quotingOnlyFaults(({ session }) =>
    rules || isLoadedFor(sources) ? check(session) : loadFor(sources).then(() => check(session)),
  );
}

function judge({ turns }: Session, rules: readonly Rule[]): Outcome {
  const { calls, gap } = placeCalls(turns);
  const history = new History(turns, calls);
  const inspection = newInspection();
  const applied = rules.filter((rule) => rule(history, inspection));
  const held = `${count(applied.length, "rule")} held over ${count(calls.length, "tool call")}`;
  return despite(
    gap,
    conclude(inspection, applied.length > 0 ? pass(held) : notApplicable("no call falls under a rule")),
  );
}
