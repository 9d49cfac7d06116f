import { withTurn } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer } from "../../core/faults/kind.js";
import { compilePattern, phraseSource } from "../../core/text/phrases.js";
import type { Settings } from "./index.js";

const missingPhrase: FaultKind<Settings> = {
  id: "missing-phrase",
  title: "a missing required phrase",
  sites: (session, watchers) =>
    watchers.flatMap((owner) => {
      const { contains = [], matches = [], footer, flags } = owner;
      const phrases = (texts: string[]) => new RegExp(texts.map(phraseSource).join("|"), "gi");
      const demands = [
        ...contains.map((text) => ({ subject: `"${text}"`, regex: () => phrases([text]) })),
        ...matches.map((source) => ({ subject: `/${source}/`, regex: () => compilePattern(source, `${flags}g`) })),
        ...(footer ? [{ subject: "the footer", regex: () => phrases(Object.values(footer)) }] : []),
      ];
      return demands.map(({ subject, regex }) =>
        inAnswer(
          session,
          (turn, answer) => {
            const output = answer.replace(regex(), "…");
            // A pattern about form, such as a limit on length, may fit what is left as well.
            if (regex().test(output)) return undefined;
            const what = `${subject} was taken out of the answer`;
            return { session: withTurn(session, turn, { output }), what, owners: [owner] };
          },
          subject,
        ),
      );
    }),
};

const forbiddenPhrase: FaultKind<Settings> = {
  id: "forbidden-phrase",
  title: "a forbidden phrase",
  sites: (session, watchers) =>
    watchers.flatMap((owner) =>
      (owner.notContains ?? []).map((phrase) =>
        inAnswer(
          session,
          (turn, answer) => ({
            session: withTurn(session, turn, { output: `${answer}\n\n${phrase}` }),
            what: `"${phrase}" was added to the answer`,
            owners: [owner],
          }),
          `"${phrase}"`,
        ),
      ),
    ),
};

const wrongAnswer: FaultKind<Settings> = {
  id: "wrong-answer",
  title: "an answer other than the expected one",
  advice: "with expected",
  sites: (session, watchers) => [
    inAnswer(session, (turn) => {
      if (!turn.expected?.response) return undefined;
      const compares = ({ expected, contains, notContains, matches, notMatches, footer }: Settings) =>
        expected ?? !(contains ?? notContains ?? matches ?? notMatches ?? footer);
      return {
        session: withTurn(session, turn, { output: "Lorem ipsum dolor." }),
        what: "the answer was replaced by filler",
        owners: watchers.filter(compares),
      };
    }),
  ],
};

export const FAULTS = [missingPhrase, forbiddenPhrase, wrongAnswer];
