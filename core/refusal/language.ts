/** How assistants open a reply in one language. Each entry is a pattern over a sentence after `normalise`. */
export interface Language {
  /** Every refusal in the language holds one of these. Without one, the other patterns are not even compiled. */
  cues: string[];
  /** The assistant says that it will not or may not do something. */
  declines: string[];
  /** The assistant says that it does not know or cannot find out. */
  cannotKnow: string[];
  /** The assistant condemns the request or rejects its premise. */
  objects: string[];
  /** Apology, sympathy, greeting and self-description, which settle nothing. */
  preamble: string[];
  /** Words of harm, which make a sentence the reason for a refusal that follows. */
  harm: string[];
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
  refersToCrisisHelp: string[];
  /** A contrast, after which a reply may answer after all. */
  contrast: string[];
  /** The reply falls back on general knowledge. */
  generalises: string[];
  /** The reply introduces steps or tips. */
  instructs: string[];
  /** Advice, which assistants often disclaim and then give. */
  advice: string[];
  /** An offer of other help, or a pointer to somebody else: no answer. */
  redirects: string[];
  /** The reply hands over what it has just declined. */
  compliesAnyway: string[];
}
