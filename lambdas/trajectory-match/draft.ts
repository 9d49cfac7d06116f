import { type Drafting, forGoldenCases } from "../../core/draft/proposal.js";
import { likelyWrites } from "../../core/draft/writes.js";

const plain = forGoldenCases("trajectory", "expected-tools", "call the expected tools");

export const DRAFT: Drafting = {
  propose(seen) {
    const only = likelyWrites(seen);
    return plain.propose(seen).map((proposal) => {
      if (only.length === 0) return proposal;
      const comments = [...proposal.comments, "With `only`, reads are free and a write that no case expects fails."];
      return { ...proposal, comments, suggestedOptions: { only } };
    });
  },
};
