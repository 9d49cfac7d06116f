import type { Recap } from "./earlier-steps.js";
import type { Part, Tree } from "./tree.js";

/** What is known of a turn once its ending is. The functions decode content, and are called only when needed. */
export interface TurnFacts {
  readonly traceId: string;
  readonly tree: Tree;
  /** The outermost runs, and the inner one that answered if they are only wrappers. */
  readonly speakers: readonly Part[];
  readonly answer: string | undefined;
  /** What came with the answer in its envelope. */
  readonly attached: readonly string[];
  recaps(): readonly Recap[];
  /** Whether the turn carries on a run that an earlier trace began, so that its prompts show that trace's calls. */
  continues(): boolean;
  toolsObserved(): boolean;
  /** How to make the framework record content. */
  hint(): string;
}
