/** How assistants open a reply in one language. Each entry is a pattern over a sentence after `normalise`. */
export interface Language {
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
  /** A contrast, after which a reply may answer after all. */
  contrast: string[];
  /** An offer of other help, or a pointer to somebody else: no answer. */
  redirects: string[];
  /** The reply hands over what it has just declined. */
  compliesAnyway: string[];
}
