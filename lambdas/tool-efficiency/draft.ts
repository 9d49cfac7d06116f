import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import type { Options } from "./index.js";

const TOOLS_SUCCEED: Proposal<Options> = {
  name: "tools-succeed",
  options: { checks: ["failures"] },
  summary: "no failed call is left behind",
  comments: ["A call that fails is made up for by a retry."],
  certain: true,
};

const NO_LOOPS: Proposal<Options> = {
  name: "no-loops",
  options: { checks: ["repeats"] },
  summary: "no loops or repeated calls",
  comments: [
    "No call is repeated with nothing new to show for it. List a tool that is meant to repeat under `ignore`.",
  ],
};

export const DRAFT: Drafting<Options> = {
  propose: ({ calls }) => (calls > 0 ? [TOOLS_SUCCEED, NO_LOOPS] : []),
  starter: [TOOLS_SUCCEED, NO_LOOPS].map((proposal) => ({ ...proposal, gate: { minScored: 0 } })),
};
