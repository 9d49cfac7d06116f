import { searchesOf } from "../../core/evidence/sources.js";
import { withTurn } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer } from "../../core/faults/kind.js";
import type { Settings } from "./score.js";

const missedSource: FaultKind<Settings> = {
  id: "missed-source",
  title: "a search that misses its source",
  sites: (session, watchers) => [
    inAnswer(session, (turn) => {
      if (!turn.expected?.mustCiteOneOf?.length) return undefined;
      const listing = new Set(searchesOf(turn).map(([first]) => first?.spanId));
      const toolCalls = turn.toolCalls.filter(({ spanId }) => !listing.has(spanId));
      const sources = [{ id: "unrelated-page-qz", text: "The car park is closed on public holidays." }];
      return {
        session: withTurn(session, turn, { sources, toolCalls }),
        what: "the turn's searches were replaced by one that found an unrelated page",
        owners: watchers,
      };
    }),
  ],
};

export const FAULTS = [missedSource];
