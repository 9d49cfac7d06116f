import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import type { Options } from "./index.js";

const RIGHT_FIGURES: Proposal<Options> = {
  name: "right-figures",
  summary: "figures come from the evidence",
  comments: ["Figures in an answer are those that the tools and sources gave, or follow from them."],
  occasional: true,
};

export const DRAFT: Drafting<Options> = {
  propose: () => [RIGHT_FIGURES],
  starter: [{ ...RIGHT_FIGURES, off: "it suits agents that quote figures" }],
};
