import { answerReader, withoutMarkers } from "../../core/citations/answer.js";
import { SourcesSoFar } from "../../core/citations/library.js";
import { withTurn } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer } from "../../core/faults/kind.js";
import { type Figure, findFigures, findNumbers } from "../../core/figures/find.js";
import type { Session, Turn } from "../../core/session/session.js";
import type { Settings } from "./index.js";

/** The first figure of the answer's prose that `fits` and that the turn's tools or sources gave. */
function copiedFigure(session: Session, turn: Turn, answer: string, fits: (figure: Figure) => boolean) {
  if (!/\d/.test(answer) || turn.toolCalls.length + turn.sources.length === 0) return undefined;
  if (!findFigures(answer).some(fits)) return undefined;
  const evidence = [...turn.toolCalls.map((call) => call.resultText), ...turn.sources.map((source) => source.text)];
  const given = new Set(evidence.flatMap((text) => findNumbers(text ?? "").map(({ value }) => Math.abs(value))));
  for (const statement of answerReader()(answer, new SourcesSoFar(session, turn).isSourceName).statements) {
    const figure = findFigures(withoutMarkers(statement)).find(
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

const wrongFigure: FaultKind<Settings> = {
  id: "wrong-figure",
  title: "a wrong figure",
  alsoBy: ["citation-correctness", "response-match"],
  sites(session, owners) {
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

export const FAULTS = [wrongFigure];
