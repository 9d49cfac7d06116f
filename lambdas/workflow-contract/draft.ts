import type { Observations, ToolFacts } from "../../core/draft/observations.js";
import { type Drafting, example, type Proposal } from "../../core/draft/proposal.js";
import { likelyWrites } from "../../core/draft/writes.js";
import { count } from "../../core/text/format.js";
import type { Options } from "./options.js";

/** Two independent tools keep to one order in this many sessions by chance once in sixteen times. */
const ORDER_SUPPORT = 5;
function ordering({ tools }: Observations): Proposal<Options>[] {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const rulesOf = (some: ToolFacts[]) =>
    some.flatMap(({ name, after = [] }) => {
      const earlier = [...after].filter((other) => byName.has(other));
      // If a comes before b and b before c, "a before c" says nothing more.
      const direct = earlier.filter((one) => !earlier.some((other) => byName.get(other)?.after?.has(one)));
      return direct.length === 0 ? [] : { tool: name, requires: direct.length === 1 ? direct[0] : direct };
    });
  const proposal = (name: string, rules: Options["rules"], comment: string, off?: string): Proposal<Options>[] => {
    const summary = count(rules.length, "ordering rule");
    return rules.length === 0 ? [] : [{ name, options: { rules }, summary, comments: [comment], off }];
  };
  return [
    ...proposal(
      "call-order",
      rulesOf(tools.filter(({ sessions }) => sessions >= ORDER_SUPPORT)),
      `Orders that held without exception in ${ORDER_SUPPORT} sessions or more. Delete any that is a habit and not a rule.`,
    ),
    ...proposal(
      "likely-order",
      rulesOf(tools.filter(({ sessions }) => sessions > 1 && sessions < ORDER_SUPPORT)),
      "Orders that held without exception. Keep those that are rules.",
      `seen in fewer than ${ORDER_SUPPORT} sessions`,
    ),
  ];
}

/** Sessions cannot show whether a policy asks for this, so it is only suggested. */
function confirming(seen: Observations): Proposal<Options>[] {
  const tool = likelyWrites(seen);
  if (tool.length === 0) return [];
  return [
    {
      name: "confirmed-writes",
      options: { rules: [{ tool, confirmed: true }] },
      summary: `the user agrees before a call of ${count(tool.length, "tool")}`,
      comments: ["The user agreed before each of these calls. Keep the tools for which your policy asks that."],
      off: "only your policy can say",
    },
  ];
}

export const DRAFT: Drafting<Options> = {
  propose: (seen) => [...ordering(seen), ...confirming(seen)],
  starter: [
    example("call-order", "Calls keep their order.", { rules: [{ tool: "refund_order", requires: "get_order" }] }),
  ],
};
