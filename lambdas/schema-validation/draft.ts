import type { Observations } from "../../core/draft/observations.js";
import { type Drafting, example, type Proposal } from "../../core/draft/proposal.js";
import type { Caution, Shape } from "../../core/draft/shape.js";
import { count } from "../../core/text/format.js";
import type { Options } from "./index.js";

/** Code fixes a result's fields. A model chooses the arguments, and may leave one out that it always gave so far. */
const RESULTS: Caution = { support: 3, nullable: true };
const ARGUMENTS: Caution = { support: 10, nullable: false };
const LEAST_RECORDED = 0.9;
function schemas({ tools, unlisted }: Observations): Proposal<Options>[] {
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
    "Calls have the shape that they had so far. Extra fields are fine, and a failed call is left to tools-succeed. A field is " +
      `required if it was never absent in ${RESULTS.support} sessions or more (${ARGUMENTS.support} for an argument).`,
  ];
  if (bare > 0) comments.push(`No result schema for ${count(bare, "tool")}: the results were plain text, or missing.`);
  if (unlisted > 0) comments.push(`No schema for ${count(unlisted, "call")}: too many tools, or an unusable name.`);
  const summary = `schemas for ${count(described.length, "tool")}`;
  return [
    {
      name: "tool-shapes",
      options: { failedCalls: "skip", tools: Object.fromEntries(described) },
      summary,
      comments,
    },
  ];
}

export const DRAFT: Drafting<Options> = {
  propose: schemas,
  starter: [
    example("tool-shapes", "Calls fit a JSON Schema, inline or in a file.", {
      failedCalls: "skip",
      tools: { get_order: { result: { type: "object", required: ["status"] } } },
    }),
  ],
};
