import type { LanguageWording } from "../language.js";

/** What kind of thing the user asked for. */
export const requests = () =>
  ({
    requests: ["can|could|will|would you", "please|i_want|i_need|i_would_like"],
    enquires: [
      "tell_me_about|remind_me_of|remind_me_what|explain|describe|summari*|to_know|list_the|policy|rules",
      "^ what|how|is|are|who|when|why",
    ],
    commissions: [
      "write|draft|compose|rewrite|rephrase|translate|do_you_say|in_french|in_german|in_italian|proofread|paraphrase|debug|solve|fact|facts|joke|example",
      "my_code|this_code|sql|function|script|regex|bug|typeerror|traceback",
    ],
    asksWhy: ["^ why|how_come", "^ how ~3 fix|solve|resolve|troubleshoot", "^ what does|is ~8 mean|wrong|causing"],
    asksFigure: [
      "how much|many",
      "what_is|what_was|what_are|what_were ~3 fy*",
      "what_is|what_was|what_are|what_were|calculate|compute ~16 amount|ratio|rate|margin|total|average|percent*|number|price|revenue*|income|turnover|cash_flow|cost|millions|billions|decimal",
    ],
  }) satisfies Partial<LanguageWording>;
