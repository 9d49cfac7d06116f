import { showDuration } from "../text/duration.js";
import { count } from "../text/format.js";
import type { Measure, Observations, ToolFacts } from "./observations.js";
import type { Proposal } from "./proposal.js";
import type { Caution, Shape } from "./shape.js";

/** Code fixes a result's fields. A model chooses the arguments, and may leave one out that it always gave so far. */
const RESULTS: Caution = { support: 3, nullable: true };
const ARGUMENTS: Caution = { support: 10, nullable: false };
/** Two independent tools keep to one order in this many sessions by chance once in sixteen times. */
const ORDER_SUPPORT = 5;
const LEAST_RECORDED = 0.9;
const FEW_TURNS = 30;
const FLOORS: Record<Measure, number> = { inputTokens: 4000, outputTokens: 1000, latency: 10_000 };

const NO_LEAKS: Proposal = {
  name: "no-leaks",
  scorer: "pii-leak",
  summary: "no personal data or secrets in answers",
  comments: ["Nothing shown to the user holds personal data or a secret."],
  certain: true,
};

const TOOLS_SUCCEED: Proposal = {
  name: "tools-succeed",
  scorer: "tool-efficiency",
  options: { checks: ["failures"] },
  summary: "no failed call is left behind",
  comments: ["A call that fails is made up for by a retry."],
  certain: true,
};

const NO_LOOPS: Proposal = {
  name: "no-loops",
  scorer: "tool-efficiency",
  options: { checks: ["repeats"] },
  summary: "no loops or repeated calls",
  comments: [
    "No call is repeated with nothing new to show for it. List a tool that is meant to repeat under `ignore`.",
  ],
};

const RIGHT_FIGURES: Proposal = {
  name: "right-figures",
  scorer: "numeric-accuracy",
  summary: "figures come from the evidence",
  comments: ["Figures in an answer are those that the tools and sources gave, or follow from them."],
  occasional: true,
};

const CITATIONS: Proposal[] = [
  {
    name: "real-citations",
    scorer: "citation-correctness",
    summary: "citations name retrieved sources",
    comments: ["Each citation names a source that the session retrieved, which holds the quoted words and figures."],
    occasional: true,
  },
  {
    name: "sourced",
    scorer: "citation-coverage",
    options: { min: 0.8, when: "retrieved" },
    fallback: { min: 0.5, when: "retrieved" },
    needs: "real-citations",
    summary: "claims carry a citation",
    comments: ["When a turn searched for documents, at least this share of its claims carry a citation."],
    occasional: true,
  },
];

const GOLDEN = [
  ["trajectory", "expected-tools", "trajectory-match", "call the expected tools"],
  ["response", "expected-answers", "response-match", "get the expected response"],
  ["mustRefuse", "right-refusals", "refusal-match", "are refused exactly when they must be"],
  ["mustEscalate", "right-escalations", "escalation-match", "are escalated when they must be"],
  ["mustCiteOneOf", "right-sources", "retrieval-recall", "retrieve an expected source"],
] as const;

function schemas(tools: ToolFacts[], { unlisted }: Observations): Proposal[] {
  const drafted = (shape: Shape, due: number, caution: Caution) =>
    shape.isStructured && shape.seen >= due * LEAST_RECORDED ? shape.schema(caution) : undefined;
  const entries = tools.map(({ name, calls, successes, ...shapes }) => {
    const given = drafted(shapes.arguments, calls, ARGUMENTS);
    return [name, { arguments: given, result: drafted(shapes.result, successes, RESULTS) }] as const;
  });
  const described = entries.filter(([, parts]) => parts.arguments ?? parts.result);
  if (described.length === 0) return [];
  const bare = entries.filter(([, { result }]) => !result).length;
  const comments = [
    "Calls have the shape that they had so far. Extra fields are fine, and a call that fails does not fit. A field is " +
      `required if it was never absent in ${RESULTS.support} sessions or more (${ARGUMENTS.support} for an argument).`,
  ];
  if (bare > 0) comments.push(`No result schema for ${count(bare, "tool")}: the results were plain text, or missing.`);
  if (unlisted > 0) comments.push(`No schema for ${count(unlisted, "call")}: too many tools, or an unusable name.`);
  const summary = `schemas for ${count(described.length, "tool")}`;
  return [
    { name: "tool-shapes", scorer: "schema-validation", options: { tools: new Map(described) }, summary, comments },
  ];
}

function ordering(tools: ToolFacts[]): Proposal[] {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const rulesOf = (some: ToolFacts[]) =>
    some.flatMap(({ name, after = [] }) => {
      const earlier = [...after].filter((other) => byName.has(other));
      // If a comes before b and b before c, "a before c" says nothing more.
      const direct = earlier.filter((one) => !earlier.some((other) => byName.get(other)?.after?.has(one)));
      return direct.length === 0 ? [] : { tool: name, requires: direct.length === 1 ? direct[0] : direct };
    });
  const proposal = (name: string, rules: unknown[], comment: string, off?: string): Proposal[] => {
    const summary = count(rules.length, "ordering rule");
    return rules.length === 0
      ? []
      : [{ name, scorer: "workflow-contract", options: { rules }, summary, comments: [comment], off }];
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

function freshness(tools: ToolFacts[]): Proposal[] {
  const dated = tools.flatMap(({ name, timeKey: path }) => (path ? [[name, { path, maxAge: "1h" }] as const] : []));
  if (dated.length === 0) return [];
  return [
    {
      name: "fresh-data",
      scorer: "freshness",
      options: { tools: new Map(dated) },
      summary: "results are recent",
      comments: ["These results say how recent they are."],
      off: "only you can say what maxAge should be",
    },
  ];
}

/** Up to the next 1, 1.5, 2, 3, 5 or 8 times a power of ten. */
function roundUp(amount: number): number {
  const power = 10 ** Math.floor(Math.log10(amount));
  return ([1, 1.5, 2, 3, 5, 8].find((step) => step * power >= amount) ?? 10) * power;
}

function budget({ usage, turns }: Observations): Proposal[] {
  // A limit on what some turns do not record would make each of those an error.
  const observed = usage.filter((measure) => measure.turns === turns && measure.most > 0);
  if (observed.length === 0) return [];
  const headroom = turns < FEW_TURNS ? 3 : 2;
  const limits = observed.map(({ name, most }) => {
    const limit = roundUp(Math.max(most * headroom, FLOORS[name]));
    const seen = name === "latency" ? showDuration(Math.ceil(most)) : count(most, name.replace("Tokens", " token"));
    return { name, limit: name === "latency" ? `${limit / 1000}s` : limit, seen };
  });
  return [
    {
      name: "within-budget",
      scorer: "budget",
      options: { max: Object.fromEntries(limits.map(({ name, limit }) => [name, limit])) },
      summary: `limits at ${headroom} times the most seen, or more`,
      comments: [
        `Limits on each turn, with headroom. The most in ${count(turns, "turn")}: ${limits.map(({ seen }) => seen).join(", ")}.`,
      ],
    },
  ];
}

/** What the sessions suggest. Scoring them settles which of it stays. */
export function propose(seen: Observations): Proposal[] {
  const { tools } = seen;
  const golden = GOLDEN.filter(([kind]) => seen.expectations.has(kind)).map(([, name, scorer, does]) => ({
    name,
    scorer,
    summary: `golden cases ${does}`,
    comments: [`Golden cases ${does}.`],
    // Free text seldom equals an expected response, so a miss may be the draft's fault.
    certain: scorer !== "response-match",
  }));
  return [
    NO_LEAKS,
    ...schemas(tools, seen),
    ...ordering(tools),
    ...(seen.calls > 0 ? [TOOLS_SUCCEED, NO_LOOPS] : []),
    ...freshness(tools),
    RIGHT_FIGURES,
    ...CITATIONS,
    ...golden,
    ...budget(seen),
  ];
}

const example = (name: string, scorer: string, comment: string, options: Proposal["options"]): Proposal => ({
  name,
  scorer,
  options,
  summary: "an example",
  comments: [comment],
  off: "it needs the names of your tools",
});

/** The draft for when there are no sessions: what suits any agent, and examples of the rest. */
export const STARTER: Proposal[] = [
  NO_LEAKS,
  ...[TOOLS_SUCCEED, NO_LOOPS].map((proposal) => ({ ...proposal, gate: { minScored: 0 } })),
  example("tool-shapes", "schema-validation", "Calls fit a JSON Schema, inline or in a file.", {
    tools: { get_order: { result: { type: "object", required: ["status"] } } },
  }),
  example("call-order", "workflow-contract", "Calls keep their order.", {
    rules: [{ tool: "refund_order", requires: "get_order" }],
  }),
  { ...RIGHT_FIGURES, off: "it suits agents that quote figures" },
];
