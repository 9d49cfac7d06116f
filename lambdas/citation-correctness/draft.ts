import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import type { Options } from "./index.js";

const REAL_CITATIONS: Proposal<Options> = {
  name: "real-citations",
  summary: "citations name retrieved sources",
  comments: ["Each citation names a source that the session retrieved, which holds the quoted words and figures."],
  occasional: true,
};

export const DRAFT: Drafting<Options> = { propose: () => [REAL_CITATIONS] };
