import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import type { Options } from "./index.js";

const SOURCED: Proposal<Options> = {
  name: "sourced",
  options: { min: 0.8, when: "retrieved" },
  fallback: { min: 0.5, when: "retrieved" },
  needs: "real-citations",
  summary: "claims carry a citation",
  comments: ["When a turn searched for documents, at least this share of its claims carry a citation."],
  occasional: true,
};

export const DRAFT: Drafting<Options> = { propose: () => [SOURCED] };
