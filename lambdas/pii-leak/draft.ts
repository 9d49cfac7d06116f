import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import type { Options } from "./index.js";
import { OwnContacts } from "./own-contacts.js";

const NO_LEAKS: Proposal<Options> = {
  name: "no-leaks",
  summary: "no personal data or secrets in answers",
  comments: ["Nothing shown to the user holds personal data or a secret."],
  certain: true,
  appliesToEverySession: true,
  advisor: () => new OwnContacts(),
};

export const DRAFT: Drafting<Options> = { propose: () => [NO_LEAKS], starter: [NO_LEAKS] };
