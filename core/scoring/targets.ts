import { toolsGap } from "../session/gaps.js";
import type { Gap, Session, Turn } from "../session/session.js";
import type { Level, Target } from "./scorer.js";

/** A place where targets may exist that could not be seen. It is reported as an error. */
export interface HiddenTarget {
  turn?: Turn;
  gap: Gap;
}

export const NO_TURNS: Gap = {
  code: "NO_AGENT_RUN",
  message: "no agent run was recognised in the session; `spanproof inspect` shows what was read",
};

/** Everything in a session that an evaluator at this level gives a result for. */
export function targetsOf(session: Session, level: Level): (Target | HiddenTarget)[] {
  if (session.turns.length === 0) return [{ gap: session.partial ?? NO_TURNS }];
  if (level === "SESSION") return [{ level, session }];
  if (level === "TRACE") return session.turns.map((turn) => ({ level, session, turn }));
  const targets: (Target | HiddenTarget)[] = [];
  for (const turn of session.turns) {
    for (const call of turn.toolCalls) targets.push({ level, session, turn, call });
    const gap = toolsGap(turn);
    if (gap) targets.push({ turn, gap });
  }
  if (session.partial && targets.length === 0) targets.push({ gap: session.partial });
  return targets;
}
