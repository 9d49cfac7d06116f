import type { Observations } from "../../core/draft/observations.js";
import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import type { Options } from "./index.js";

function freshness({ tools }: Observations): Proposal<Options>[] {
  const dated = tools.flatMap(({ name, timeKey: path }) => (path ? [[name, { path, maxAge: "1h" }] as const] : []));
  if (dated.length === 0) return [];
  return [
    {
      name: "fresh-data",
      options: { tools: Object.fromEntries(dated) },
      summary: "results are recent",
      comments: ["These results say how recent they are."],
      off: "only you can say what maxAge should be",
    },
  ];
}

export const DRAFT: Drafting<Options> = { propose: freshness };
