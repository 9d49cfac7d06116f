import type { Evaluator } from "../../core/contract/contract.js";
import type { Result } from "../../core/gate/rows.js";
import { scoreSession } from "../../core/gate/score-session.js";
import type { LoadedSession } from "../../core/readers/transcripts/format.js";
import type { Detail } from "../../core/scoring/evaluate.js";
import { onPlainCopies } from "../../core/scoring/plain.js";
import { messageOf } from "../../core/text/format.js";
import { InputError } from "../errors.js";

export type SessionScorer = (loaded: LoadedSession) => Promise<Result[]>;

/** Where evaluators run: in this process, or behind the Evaluate API. */
export interface Backend {
  /** Why it leaves an evaluator out, if it does. */
  leavesOut(evaluator: Evaluator): string | undefined;
  /** Whether scoring waits on a service. Sessions are then scored side by side, and never twice. */
  waits(evaluator: Evaluator): boolean;
  scorerFor(evaluator: Evaluator, detail?: Detail): SessionScorer | Promise<SessionScorer>;
}

export const localBackend: Backend = {
  leavesOut: ({ builtin }) => (builtin ? "AgentCore scores it, so it runs online and with --remote" : undefined),
  waits: ({ traits }) => traits.usesNetwork === true,
  scorerFor({ name, code, level }, detail) {
    try {
      if (!code) throw new Error("only AgentCore can score it");
      const own = code.definition.create(code.settings);
      const check = code.file === undefined ? own : onPlainCopies(own);
      return ({ session }) => scoreSession(check, level, session, detail);
    } catch (error) {
      throw new InputError(`the evaluator ${name} could not start: ${messageOf(error)}`, { cause: error });
    }
  },
};
