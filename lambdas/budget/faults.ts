import { withTurn } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer, withHint } from "../../core/faults/kind.js";
import type { Turn } from "../../core/session/session.js";
import { showDuration } from "../../core/text/duration.js";
import { count } from "../../core/text/format.js";
import type { Settings } from "./score.js";

const OVERRUN = 100;

function overBudget(
  kind: Pick<FaultKind, "id" | "title" | "advice">,
  limited: RegExp,
  blow: (turn: Turn) => { changes: Partial<Turn>; what: string } | undefined,
): FaultKind<Settings> {
  return {
    ...kind,
    sites: (session, watchers) => [
      inAnswer(session, (turn) => {
        const blown = blow(turn);
        const owners = watchers.filter(({ max, mean }) =>
          Object.keys({ ...max, ...mean }).some((name) => limited.test(name)),
        );
        return blown && { session: withTurn(session, turn, blown.changes), what: blown.what, owners };
      }),
    ],
  };
}

// The floors keep a small turn from staying within a sound limit that was set for large ones.
const blownTokens = overBudget(
  { id: "blown-tokens", title: "a blown token budget", advice: "with a limit on tokens" },
  /Tokens$/,
  ({ tokens: used }) => {
    if (!used) return undefined;
    const tokens = { input: Math.max(used.input * OVERRUN, 1e7), output: Math.max(used.output * OVERRUN, 1e6) };
    const what = `a turn was made to take ${count(tokens.input, "token")} in and ${count(tokens.output, "token")} out`;
    return { changes: { tokens }, what };
  },
);

const slowTurn = overBudget(
  { id: "slow-turn", title: "a very slow turn", advice: "with a limit on latency" },
  /^latency$/,
  ({ start, end }) => {
    if (start === undefined || end === undefined) return undefined;
    const took = Math.max((end - start) * OVERRUN, 12 * 36e5);
    return { changes: { end: start + took }, what: `a turn was made to take ${showDuration(took)}` };
  },
);

export const FAULTS = withHint("lower its limits", [blownTokens, slowTurn]);
