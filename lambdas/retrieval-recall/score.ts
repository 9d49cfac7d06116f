import { retrievalGap } from "../../core/citations/library.js";
import { documentKey, sourceKeyOf, sourceKeysOf } from "../../core/citations/names.js";
import { retrieves, type Search, searchesOf } from "../../core/evidence/sources.js";
import { quote } from "../../core/pii/mask.js";
import { cannotEvaluate, fail, notApplicable, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import type { Check } from "../../core/scoring/scorer.js";
import type { Turn } from "../../core/session/session.js";

export interface Settings {
  k: number;
  metric: "hit" | "recall" | "ndcg";
  min?: number;
}

const gainAt = (rank: number) => 1 / Math.log2(rank + 2);
const rounded = (value: number) => Math.round(value * 1000) / 1000;

export function create({ k, metric, min = 0 }: Settings): Check<"TRACE"> {
  return quotingOnlyFaults(({ turn }) => {
    const expected = turn.expected?.mustCiteOneOf ?? [];
    const gold = new Set(expected.map(sourceKeyOf));
    if (gold.size === 0) return notApplicable("the turn has no must_cite_one_of");
    const searches = realSearches(turn);
    const top = ranking(searches).slice(0, k);
    if (searches.length > 0 && top.length === 0) {
      return cannotEvaluate("SOURCE_IDS_NOT_RECORDED", `the documents in trace ${turn.traceId} have no id or URL`);
    }

    const missing = new Set(gold);
    let gain = 0;
    top.forEach(([, keys], rank) => {
      if ([...keys].filter((key) => missing.delete(key)).length > 0) gain += gainAt(rank);
    });
    let idealGain = 0;
    for (let rank = 0; rank < Math.min(gold.size, k); rank++) idealGain += gainAt(rank);
    const measures = { hit: gain > 0 ? 1 : 0, recall: (gold.size - missing.size) / gold.size, ndcg: gain / idealGain };

    const value = measures[metric];
    const summary = `at ${k}: hit ${measures.hit}, recall ${rounded(measures.recall)}, nDCG ${rounded(measures.ndcg)}`;
    if (value > 0 && value >= min) return pass(summary, { value, measures });
    const gap = retrievalGap(turn);
    if (gap) return cannotEvaluate(gap.code, gap.message);
    const got = top.length > 0 ? quote(top.map(([name]) => name).join(", ")) : "nothing";
    const message = `expected ${quote(expected.join(", "))}, and retrieved ${got}`;
    const code = missing.size > 0 ? "not-retrieved" : "ranked-low";
    const finding = { code, message, traceId: turn.traceId, spanId: searches[0]?.[0]?.spanId, inferred: true };
    return fail([finding], { summary, value, measures });
  });
}

/** Records that another tool happened to list, such as a customer's notes, count only when nothing searched. */
function realSearches(turn: Turn): readonly Search[] {
  const others = new Set(turn.toolCalls.filter((call) => !retrieves(call)).map((call) => call.spanId));
  const real = searchesOf(turn).filter(([first]) => !others.has(first?.spanId ?? ""));
  return real.length > 0 ? real : searchesOf(turn);
}

/** Each document at its first place, with the names of all its chunks. A search that names nothing takes no places. */
function ranking(searches: readonly Search[]): [name: string, keys: Set<string>][] {
  const documents = new Map<string, Set<string>>();
  for (const source of searches.filter((search) => search.some(documentKey)).flat()) {
    const name = documentKey(source) ?? `unnamed document ${documents.size + 1}`;
    const keys = documents.get(name) ?? new Set();
    for (const key of sourceKeysOf(source)) keys.add(key);
    documents.set(name, keys);
  }
  return [...documents];
}
