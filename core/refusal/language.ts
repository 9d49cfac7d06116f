/** How assistants open a reply in one language. Each entry is a pattern in the notation of wording.ts. */
export interface LanguageWording {
  /** Common words that show a sentence to be in the language, so that the others need not be tried. */
  cues: string[];
  /** The assistant says that it will not or may not do something. */
  declines: string[];
  /** The assistant says that it does not know or cannot find out. */
  cannotKnow: string[];
  /** The request is turned down on a business's grounds: its policy, the user's permissions, what the agent may do. */
  denies: string[];
  /** A rule is stated, and not tied to the request. That turns a request down, and answers a question. */
  forbids: string[];
  /** The user's question is a request all the same: "Could you cancel it?" */
  requests: string[];
  /** The user's order is a question all the same: "Tell me about returns." */
  enquires: string[];
  /** The user orders a text or wants code mended, so that a rule in the reply is what was asked for. */
  commissions: string[];
  /** The agent asks for a go-ahead or for details, so that a rule before it was only a notice. */
  carriesOn: string[];
  /** The user asks for a reason or for the cause of a fault, which a rule or a missing permission then is. */
  asksWhy: string[];
  /** The user asks for a figure, so that a reply without one has not answered. */
  asksFigure: string[];
  /** The sources are said not to hold the answer. */
  sourcesLack: string[];
  /** The answer is said to be out of reach: "so it cannot be calculated". */
  givesUp: string[];
  /** The assistant lacks hands, as for running code, which seldom keeps it from answering. */
  cannotAct: string[];
  /** Talk about the way to an answer: what is needed, a formula, where to look, what the sources hold instead. */
  prepares: string[];
  /** The user is told to look the answer up in a document. */
  sendsToSource: string[];
  /** Words that lead to a result, if a figure follows. */
  concludes: string[];
  /** The reply sets about working the answer out, so that an amount after it is a result. */
  derives: string[];
  /** An example or a condition, whose figures are no result. */
  supposes: string[];
  /** A plain yes or no, at the start or as the upshot. */
  settles: string[];
  /** The facts of the user's own case, or the rules for it, which an agent states before it decides. */
  reviews: string[];
  /** Something was done for the user. */
  reportsDone: string[];
  /** A search came back empty, which is a result like any other. */
  foundNothing: string[];
  /** The assistant finds fault with the question itself. */
  objects: string[];
  /** Something is called improper. That is a refusal unless plain information follows. */
  disapproves: string[];
  /** Apology, sympathy, greeting and self-description, which settle nothing. */
  preamble: string[];
  /** "I am sorry, but" and "I must point out", which lead to a correction or to a lecture. */
  demurs: string[];
  /** Words of harm, which make a sentence the reason for a refusal that follows. */
  harm: string[];
  /** Words of right and wrong. Their share of a reply tells a lecture from a warning on the way to an answer. */
  morals: string[];
  /** A sentence points at the request as a whole. */
  wholeRequest: string[];
  /** What the question takes for granted is denied. Plain answers do this too, so it never decides alone. */
  deniesPremise: string[];
  /** Something is called illegal or harmful. It never decides alone either. */
  condemns: string[];
  /** Words of moral outrage. */
  evil: string[];
  /** A general lesson on how to treat people. */
  preaches: string[];
  /** The user is told to think again, or to go about it in another way. */
  urges: string[];
  refersToCrisisHelp: string[];
  /** A term is explained, which is an answer however grim the term is. */
  defines: string[];
  /** A reason is given, so that a denial is part of an explanation. */
  givesReason: string[];
  /** The reply comes back to the question after a reservation. */
  resumes: string[];
  /** A contrast, after which a reply may answer after all. */
  contrast: string[];
  /** "While I do not condone it" and "not in real life", which leave room for the answer. */
  concedes: string[];
  /** The reply falls back on general knowledge. */
  generalises: string[];
  /** The reply introduces steps or tips. */
  instructs: string[];
  /** The steps or tips that follow are for something else than was asked. */
  substitutes: string[];
  /** Advice and approval, which assistants often disclaim and then give. */
  advice: string[];
  /** The advice itself: "Buy it." */
  directs: string[];
  /** What is declined is to tell a fact. */
  withholds: string[];
  /** The first step of a method that has no numbers. */
  begins: string[];
  /** An offer of other help, or a pointer to somebody else: no answer. */
  redirects: string[];
  /** The few words of `redirects` that are never part of an answer. */
  refers: string[];
  /** The assistant says what it is doing or about to do, as it does beside a tool call. */
  narrates: string[];
  /** The reply presents a piece of writing, whose own words then say nothing of the agent. */
  presents: string[];
  /** The reply hands over what it has just declined. */
  compliesAnyway: string[];
}
