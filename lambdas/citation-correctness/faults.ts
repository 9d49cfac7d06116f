import { looksForDocuments } from "../../core/evidence/sources.js";
import { withTurn } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer } from "../../core/faults/kind.js";
import type { Settings } from "./score.js";

const INVENTED = "[cite:unpublished-memo-qz]";

const inventedCitation: FaultKind<Settings> = {
  id: "invented-citation",
  title: "an invented citation",
  sites: (session, owners) => [
    inAnswer(session, (turn, answer) => {
      if (owners.length === 0 && !looksForDocuments(turn)) return undefined;
      return {
        // In front, because the end of an answer may be a list of references or an open code fence.
        session: withTurn(session, turn, { output: `An internal memo confirms this ${INVENTED}.\n\n${answer}` }),
        what: `the answer was made to cite ${INVENTED}, which nothing retrieved`,
        owners,
      };
    }),
  ],
};

export const FAULTS = [inventedCitation];
