/** An evaluator of the draft, and what the file says about it. */
export interface Proposal {
  name: string;
  scorer: string;
  options?: Record<string, unknown>;
  gate?: { minPassRate?: number; per?: never[]; maxErrors?: number; minScored?: number };
  /** For the terminal: what it checks, in a few words. */
  summary: string;
  /** Paragraphs above it in the file. They hold no text from the sessions. */
  comments: string[];
  /** Commented-out options below it. */
  suggestedOptions?: Record<string, unknown>;
  /** Why it is written as a comment and not as an evaluator, if it is. */
  off?: string;
  /** A failure is a fault of the agent by definition, and never a bad guess of the draft. */
  certain?: boolean;
  /** Only some answers give it anything to check. */
  occasional?: boolean;
  /** It is proposed only if this other proposal found something to check. */
  needs?: string;
  /** Looser options, for when the sessions do not meet the first. */
  fallback?: Record<string, unknown>;
}
