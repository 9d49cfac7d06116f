import type { Finding } from "../scoring/outcome.js";
import type { ExpectationKey, Session } from "../session/session.js";
import type { Observations } from "./observations.js";

/** An evaluator of the draft, and what the file says about it. */
export interface Proposal<Options = object> {
  name: string;
  options?: Options;
  gate?: { failOn?: "new"; maxErrors?: number; minScored?: number };
  /** For the terminal: what it checks, in a few words. */
  summary: string;
  /** Paragraphs above it in the file. They hold no text from the sessions. */
  comments: string[];
  /** Commented-out options below it. */
  suggestedOptions?: Partial<Options>;
  /** Why it is written as a comment and not as an evaluator, if it is. */
  off?: string;
  /** A failure is a fault of the agent by definition, and never a bad guess of the draft. */
  certain?: boolean;
  /** Every whole session gives it something to check, so a run in which none does must not pass. */
  appliesToEverySession?: boolean;
  /** Only some answers give it anything to check. */
  occasional?: boolean;
  /** It is proposed only if this other proposal found something to check. */
  needs?: string;
  /** Looser options, for when the sessions do not meet the first. */
  fallback?: Options;
  advisor?(): Advisor<Options>;
}

/** Sees what a proposal finds in the sessions, and says which options might suit the user better. */
export interface Advisor<Options = object> {
  add(session: Session, findings: readonly Finding[]): void;
  advice(): Pick<Proposal<Options>, "comments" | "suggestedOptions">;
}

/** What `init` drafts for a scorer. */
export interface Drafting<Options = object> {
  /** What the sessions suggest. Scoring them settles which of it stays. */
  propose(seen: Observations): Proposal<Options>[];
  /** For when there are no sessions: what suits any agent, or an example. */
  starter?: Proposal<Options>[];
}

export function example<Options>(name: string, comment: string, options: Options): Proposal<Options> {
  return { name, options, summary: "an example", comments: [comment], off: "it needs the names of your tools" };
}

/** Proposes the scorer with its default options when golden cases among the sessions hold this expectation. */
export function forGoldenCases(
  expectation: ExpectationKey,
  name: string,
  does: string,
  { certain = true } = {},
): Drafting {
  const proposal = { name, summary: `golden cases ${does}`, comments: [`Golden cases ${does}.`], certain };
  return { propose: ({ expectations }) => (expectations.has(expectation) ? [proposal] : []) };
}
