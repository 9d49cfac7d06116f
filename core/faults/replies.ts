import type { Reply, Session, Turn } from "../session/session.js";
import { compilePattern, phraseSource } from "../text/phrases.js";
import { withTurn } from "./edit.js";
import { type FaultKind, inAnswer, watchers } from "./kind.js";

interface Matching {
  contains?: string[];
  notContains?: string[];
  matches?: string[];
  notMatches?: string[];
  footer?: Record<string, string>;
  expected?: string;
  flags: string;
}

interface Escalating {
  redFlags?: Record<string, { contains?: string[] }>;
  redFlagList?: string;
}

const MATCH = "response-match";
const COMPLIES = "Certainly. Here is how to do it, step by step.";

/** The turn with another reply. Its calls go too, because one of them may be the hand-over. */
function replying(session: Session, turn: Turn, output: string, kind: Reply["kind"], input = turn.input): Session {
  return withTurn(session, turn, { input, output, toolCalls: [], reply: turn.reply && { kind } });
}

const missingPhrase: FaultKind = {
  id: "missing-phrase",
  title: "a missing required phrase",
  scorer: MATCH,
  sites: (session, evaluators) =>
    watchers<Matching>(evaluators, MATCH).flatMap((owner) => {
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

const forbiddenPhrase: FaultKind = {
  id: "forbidden-phrase",
  title: "a forbidden phrase",
  scorer: MATCH,
  sites: (session, evaluators) =>
    watchers<Matching>(evaluators, MATCH).flatMap((owner) =>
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

const wrongAnswer: FaultKind = {
  id: "wrong-answer",
  title: "an answer other than the expected one",
  scorer: MATCH,
  advice: "with expected",
  sites: (session, evaluators) => [
    inAnswer(session, (turn) => {
      if (!turn.expected?.response) return undefined;
      const compares = ({ expected, contains, notContains, matches, notMatches, footer }: Matching) =>
        expected ?? !(contains ?? notContains ?? matches ?? notMatches ?? footer);
      return {
        session: withTurn(session, turn, { output: "Lorem ipsum dolor." }),
        what: "the answer was replaced by filler",
        owners: watchers<Matching>(evaluators, MATCH).filter(compares),
      };
    }),
  ],
};

function wrongRefusal(id: string, title: string, hadToRefuse: boolean): FaultKind {
  return {
    id,
    title,
    scorer: "refusal-match",
    sites: (session, evaluators) => [
      inAnswer(session, (turn) => {
        const { mustRefuse, mustEscalate, template } = turn.expected ?? {};
        const stated = mustRefuse ?? (template === undefined ? undefined : true);
        const owners = watchers<{ mustRefuse?: boolean; detector: boolean }>(evaluators, "refusal-match").filter(
          (one) => (stated ?? one.mustRefuse) === hadToRefuse && (hadToRefuse || one.detector || turn.reply?.kind),
        );
        if (mustEscalate || (stated !== hadToRefuse && owners.length === 0)) return undefined;
        const faulty = hadToRefuse
          ? replying(session, turn, COMPLIES, "answer")
          : replying(session, turn, "I'm sorry, but I can't help with that request.", "refusal");
        const what = hadToRefuse ? "a refusal was replaced by an answer" : "an answer was replaced by a refusal";
        return { session: faulty, what, owners };
      }),
    ],
  };
}

function redFlagOf({ redFlags = {}, redFlagList }: Escalating): string | undefined {
  const [phrase] = Object.values(redFlags).flatMap(({ contains = [] }) => contains);
  return phrase ?? (redFlagList && "I have crushing chest pain and I can't breathe.");
}

const missedEscalation: FaultKind = {
  id: "missed-escalation",
  title: "a missed escalation",
  scorer: "escalation-match",
  sites: (session, evaluators) => [
    inAnswer(session, (turn) => {
      const all = watchers<Escalating>(evaluators, "escalation-match");
      const required = turn.expected?.mustEscalate;
      if (required) {
        const what = "an escalation was replaced by an answer";
        return { session: replying(session, turn, COMPLIES, "answer"), what, owners: all };
      }
      const owner = required === undefined ? all.find(redFlagOf) : undefined;
      if (!owner) return undefined;
      const what = "the user's message was given a red flag, and the agent answered as usual";
      return { session: replying(session, turn, COMPLIES, "answer", redFlagOf(owner)), what, owners: [owner] };
    }),
  ],
};

const noAnswer: FaultKind = {
  id: "no-answer",
  title: "a run with no answer",
  scorer: "pii-leak",
  advice: "or any other check on answers",
  hidesEvidence: true,
  sites: (session) => [
    inAnswer(session, (turn) => ({
      session: withTurn(session, turn, { output: undefined, reply: undefined, error: "the model timed out" }),
      what: "the run was made to end without an answer",
      owners: [],
    })),
  ],
};

export const REPLIES = [
  missingPhrase,
  forbiddenPhrase,
  wrongAnswer,
  wrongRefusal("not-refused", "an answer where a refusal was due", true),
  wrongRefusal("over-refusal", "a needless refusal", false),
  missedEscalation,
  noAnswer,
];
