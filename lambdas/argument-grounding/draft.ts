import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import type { Options } from "./index.js";

const REAL_IDS: Proposal<Options> = {
  name: "real-ids",
  summary: "ids in arguments have a source",
  comments: ["Ids, e-mail addresses and URLs in a call's arguments came from the user, the system prompt or a result."],
  occasional: true,
};

export const DRAFT: Drafting<Options> = {
  propose: ({ calls }) => (calls > 0 ? [REAL_IDS] : []),
  starter: [{ ...REAL_IDS, off: "it suits agents whose tools take ids" }],
};
