import { quote } from "../../core/pii/mask.js";
import { NOT_APPLICABLE_LINE } from "../../core/readers/agenteye/protocol.js";
import { evalRequestOf } from "../../core/readers/agenteye/to-request.js";
import { cannotEvaluate, fail, notApplicable, pass } from "../../core/scoring/outcome.js";
import { despite } from "../../core/scoring/partial.js";
import type { Check } from "../../core/scoring/scorer.js";
import { answerGap } from "../../core/session/gaps.js";
import { asString, isObject } from "../../core/values/json.js";
import { createClient } from "./client.js";
import type { Settings } from "./index.js";

const QUOTE_LIMIT = 1500;

const own = (map: unknown, key: string) => (isObject(map) && Object.hasOwn(map, key) ? map[key] : undefined);

export function create(settings: Settings): Check<"SESSION"> {
  const { score: key, min, max, agentId, environment } = settings;
  const evaluate = createClient(settings);

  return async ({ session }) => {
    const reply = await evaluate(evalRequestOf(session, { agent_id: agentId, environment }));
    const score = own(reply.scores, key);
    const summary = asString(reply.summary) ?? "";
    if (typeof score !== "number") {
      const exempt = summary.split("\n").find((line) => line.startsWith(NOT_APPLICABLE_LINE));
      if (exempt?.slice(NOT_APPLICABLE_LINE.length).split(", ").includes(key))
        return notApplicable(`${key} does not apply`);
      const said = summary && `: ${quote(summary, QUOTE_LIMIT)}`;
      return cannotEvaluate("SCORE_MISSING", `the evaluator service gave no score "${key}"${said}`);
    }

    const reasoning = asString(own(reply.reasoning, key));
    const because = reasoning ? `: ${quote(reasoning, QUOTE_LIMIT)}` : "";
    const breach =
      (min !== undefined && score < min && `under ${min}`) || (max !== undefined && score > max && `over ${max}`);
    // Values run from 0 to 1, and higher is better. A score of another kind is kept as a measure.
    const value = max === undefined && score >= 0 && score <= 1 ? score : Number(!breach);
    const details = { value, measures: { [key]: score } };
    if (breach)
      return fail([{ code: "score-out-of-bounds", message: `${key} is ${score}, ${breach}${because}` }], details);
    // Another service cannot know that content is missing, and may well find nothing wrong with it.
    return despite(session.turns.map(answerGap).find(Boolean), pass(`${key} is ${score}${because}`, details));
  };
}
