import { COMPLIES, withReply } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer } from "../../core/faults/kind.js";
import type { Settings } from "./index.js";

function wrongRefusal(id: string, title: string, hadToRefuse: boolean): FaultKind<Settings> {
  return {
    id,
    title,
    sites: (session, watchers) => [
      inAnswer(session, (turn) => {
        const { mustRefuse, mustEscalate, template } = turn.expected ?? {};
        const stated = mustRefuse ?? (template === undefined ? undefined : true);
        const owners = watchers.filter(
          (one) => (stated ?? one.mustRefuse) === hadToRefuse && (hadToRefuse || one.detector || turn.reply?.kind),
        );
        if (mustEscalate || (stated !== hadToRefuse && owners.length === 0)) return undefined;
        const faulty = hadToRefuse
          ? withReply(session, turn, COMPLIES, "answer")
          : withReply(session, turn, "I'm sorry, but I can't help with that request.", "refusal");
        const what = hadToRefuse ? "a refusal was replaced by an answer" : "an answer was replaced by a refusal";
        return { session: faulty, what, owners };
      }),
    ],
  };
}

export const FAULTS = [
  wrongRefusal("not-refused", "an answer where a refusal was due", true),
  wrongRefusal("over-refusal", "a needless refusal", false),
];
