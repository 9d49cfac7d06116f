import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import type { Options } from "./index.js";
import { toolOf } from "./tools.js";

const TRUE_CLAIMS: Proposal<Options> = {
  name: "true-claims",
  summary: "what the agent says it did was done",
  comments: ['Words such as "your order has been cancelled" need a call that did it, or a result that reports it.'],
  occasional: true,
};

export const DRAFT: Drafting<Options> = {
  propose: ({ tools }) => (tools.some(({ name }) => !toolOf(name).reads) ? [TRUE_CLAIMS] : []),
  starter: [{ ...TRUE_CLAIMS, off: "it suits agents whose tools change things" }],
};
