import { answerReader, type CitedAnswer, markersOf } from "../../core/citations/answer.js";
import { isClaim } from "../../core/citations/claims.js";
import { SourcesSoFar } from "../../core/citations/library.js";
import { looksForDocuments } from "../../core/evidence/sources.js";
import { withTurn } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer, withHint } from "../../core/faults/kind.js";
import type { Session, Turn } from "../../core/session/session.js";
import { refuses } from "./refuses.js";
import type { Settings } from "./score.js";

function read(session: Session, turn: Turn, text: string, pattern?: string): CitedAnswer {
  return answerReader(pattern)(text, new SourcesSoFar(session, turn).isSourceName);
}

function withoutCitations(text: string, { statements, references }: CitedAnswer): string {
  let kept = "";
  let from = 0;
  for (const { start, end, linkText = "" } of statements.flatMap(({ markers }) => markers)) {
    kept += text.slice(from, start) + linkText;
    from = end;
  }
  return references.reduce((rest, reference) => rest.replace(reference.text, ""), kept + text.slice(from));
}

const droppedCitation: FaultKind<Settings> = {
  id: "dropped-citation",
  title: "dropped citations",
  alsoBy: ["response-match"],
  sites: (session, watchers) => [
    inAnswer(session, (turn, answer) => {
      if (turn.reply?.kind === "refusal" || turn.reply?.kind === "escalation") return undefined;
      const pattern = watchers.find((one) => one.pattern)?.pattern;
      const cited = read(session, turn, answer, pattern);
      const isGolden = Boolean(turn.expected?.mustCiteOneOf?.length);
      if (markersOf(cited).length === 0 && !isGolden) return undefined;
      const output = withoutCitations(answer, cited);
      const bare = read(session, turn, output, pattern);
      const claims = bare.statements.some((statement, at) => isClaim(statement, bare.statements[at + 1], refuses));
      if (!claims || markersOf(bare).length > 0) return undefined;
      // Among golden cases, `min: 0` is the documented way to check must_cite_one_of alone.
      const watches = ({ min, when }: Settings) =>
        isGolden || ((when === "always" || looksForDocuments(turn)) && (min > 0 || !session.case));
      return {
        session: withTurn(session, turn, { output, reply: turn.reply && { ...turn.reply, citations: [] } }),
        what: "every citation was taken out of the answer",
        owners: watchers.filter(watches),
      };
    }),
  ],
};

export const FAULTS = withHint("raise min above 0", [droppedCitation]);
