import type { CitedAnswer } from "../../core/citations/answer.js";
import type { SourcesSoFar } from "../../core/citations/library.js";
import type { Retrieved } from "../../core/evidence/sources.js";
import { quote } from "../../core/pii/mask.js";
import type { Finding } from "../../core/scoring/outcome.js";
import type { Gap, Turn } from "../../core/session/session.js";
import type { ShownText } from "../../core/session/shown.js";

/** One text that the user read, and what its citations are checked against. */
export interface CitedText {
  turn: Turn;
  shown: ShownText;
  answer: CitedAnswer;
  resolve(name: string): readonly Retrieved[];
  sources: SourcesSoFar;
  /** Whether the user or the system prompt used a word, by its stem. */
  isGiven(stem: string): boolean;
  usesKnowledgeBase: boolean;
}

/** With a `gap`, the fault may lie in the recording, so it decides no failure. */
export interface CitationFault {
  names: readonly string[];
  finding: Finding;
  gap: Gap | undefined;
}

export const bracketed = (names: readonly string[]): string => `[${quote(names.join(", "))}]`;
