import { answerReader, type CitedAnswer, markersOf, wordsOf } from "../citations/answer.js";
import { isClaim } from "../citations/claims.js";
import { SourcesSoFar } from "../citations/library.js";
import { retrieves, searchesOf } from "../evidence/sources.js";
import { type Figure, findFigures, findNumbers } from "../figures/find.js";
import type { Session, Turn } from "../session/session.js";
import { withTurn } from "./edit.js";
import { type FaultKind, inAnswer, watchers } from "./kind.js";

function read(session: Session, turn: Turn, text: string, pattern?: string): CitedAnswer {
  return answerReader(pattern)(text, new SourcesSoFar(session, turn).isSourceName);
}

const looksForDocuments = (turn: Turn) => turn.toolCalls.some(retrieves) || searchesOf(turn).length > 0;

/** The first figure of the answer's prose that `fits` and that the turn's tools or sources gave. */
function copiedFigure(session: Session, turn: Turn, answer: string, fits: (figure: Figure) => boolean) {
  if (!/\d/.test(answer) || turn.toolCalls.length + turn.sources.length === 0) return undefined;
  if (!findFigures(answer).some(fits)) return undefined;
  const evidence = [...turn.toolCalls.map((call) => call.resultText), ...turn.sources.map((source) => source.text)];
  const given = new Set(evidence.flatMap((text) => findNumbers(text ?? "").map(({ value }) => Math.abs(value))));
  for (const statement of read(session, turn, answer).statements) {
    const figure = findFigures(wordsOf(statement)).find(
      (one) => fits(one) && !one.spelled && !one.hedge && given.has(Math.abs(one.value)),
    );
    if (figure) return { ...figure, start: figure.start + statement.start, end: figure.end + statement.start };
  }
  return undefined;
}

/** Far from the truth, and with five digits or more, so that no sum or ratio of the evidence gives it by luck. */
function falsified(written: string, { value, scale }: Figure): string {
  const wrong = (Math.abs(value) / scale) * 1.6183 + 1.3719;
  // Three decimals would read as a group of thousands.
  const digits = wrong.toFixed(wrong < 100 ? 4 : 2).replace(/0$/, "7");
  return written.replace(/\.?\d(?:[\d.,'’\s]*\d)?/, (old) => (/,\d\d?$/.test(old) ? digits.replace(".", ",") : digits));
}

const PLAIN_NUMBERS = "numeric-accuracy checks every amount and percentage, but a plain number only if it can place it";

const wrongFigure: FaultKind = {
  id: "wrong-figure",
  title: "a wrong figure",
  scorer: "numeric-accuracy",
  alsoBy: ["citation-correctness", "response-match"],
  sites(session, evaluators) {
    const owners = watchers(evaluators, "numeric-accuracy");
    const site = (subject: string, isPlain: boolean) =>
      inAnswer(
        session,
        (turn, answer) => {
          const figure = copiedFigure(session, turn, answer, ({ unit }) => (unit === "plain") === isPlain);
          if (!figure) return undefined;
          const wrong = falsified(answer.slice(figure.start, figure.end), figure);
          return {
            session: withTurn(session, turn, {
              output: answer.slice(0, figure.start) + wrong + answer.slice(figure.end),
            }),
            // A plain number may be someone's identifier, and what replaces it is worked out from it.
            what: isPlain ? "a number that the evidence gave was changed" : `a figure of the answer became ${wrong}`,
            owners: isPlain ? [] : owners,
            knownLimit: isPlain && owners.length > 0 ? PLAIN_NUMBERS : undefined,
          };
        },
        subject,
      );
    return [site("amounts and percentages", false), site("plain numbers", true)];
  },
};

function withoutCitations(text: string, { statements, references }: CitedAnswer): string {
  let kept = "";
  let from = 0;
  for (const { start, end, linkText = "" } of statements.flatMap(({ markers }) => markers)) {
    kept += text.slice(from, start) + linkText;
    from = end;
  }
  return references.reduce((rest, reference) => rest.replace(reference.text, ""), kept + text.slice(from));
}

const droppedCitation: FaultKind = {
  id: "dropped-citation",
  title: "dropped citations",
  scorer: "citation-coverage",
  alsoBy: ["response-match"],
  sites: (session, evaluators) => [
    inAnswer(session, (turn, answer) => {
      if (turn.reply?.kind === "refusal" || turn.reply?.kind === "escalation") return undefined;
      const all = watchers<{ min: number; when: string; pattern?: string }>(evaluators, "citation-coverage");
      const pattern = all.find((one) => one.pattern)?.pattern;
      const cited = read(session, turn, answer, pattern);
      const isGolden = Boolean(turn.expected?.mustCiteOneOf?.length);
      if (markersOf(cited).length === 0 && !isGolden) return undefined;
      const output = withoutCitations(answer, cited);
      const bare = read(session, turn, output, pattern);
      const claims = bare.statements.some((statement, at) => isClaim(statement, bare.statements[at + 1]));
      if (!claims || markersOf(bare).length > 0) return undefined;
      // Among golden cases, `min: 0` is the documented way to check must_cite_one_of alone.
      const watches = ({ min, when }: (typeof all)[number]) =>
        isGolden || ((when === "always" || looksForDocuments(turn)) && (min > 0 || !session.case));
      return {
        session: withTurn(session, turn, { output, reply: turn.reply && { ...turn.reply, citations: [] } }),
        what: "every citation was taken out of the answer",
        owners: all.filter(watches),
      };
    }),
  ],
};

const INVENTED = "[cite:unpublished-memo-qz]";

const inventedCitation: FaultKind = {
  id: "invented-citation",
  title: "an invented citation",
  scorer: "citation-correctness",
  sites: (session, evaluators) => [
    inAnswer(session, (turn, answer) => {
      const owners = watchers(evaluators, "citation-correctness");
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

const missedSource: FaultKind = {
  id: "missed-source",
  title: "a search that misses its source",
  scorer: "retrieval-recall",
  sites: (session, evaluators) => [
    inAnswer(session, (turn) => {
      if (!turn.expected?.mustCiteOneOf?.length) return undefined;
      const listing = new Set(searchesOf(turn).map(([first]) => first?.spanId));
      const toolCalls = turn.toolCalls.filter(({ spanId }) => !listing.has(spanId));
      const sources = [{ id: "unrelated-page-qz", text: "The car park is closed on public holidays." }];
      return {
        session: withTurn(session, turn, { sources, toolCalls }),
        what: "the turn's searches were replaced by one that found an unrelated page",
        owners: watchers(evaluators, "retrieval-recall"),
      };
    }),
  ],
};

export const CLAIMS = [wrongFigure, droppedCitation, inventedCitation, missedSource];
