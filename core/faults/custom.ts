import type { Session, ToolCall } from "../session/session.js";
import { asResult, firstCallsOf, withCall, withTurn } from "./edit.js";
import { type FaultKind, inAnswer, type Watcher } from "./kind.js";

/** Short ways for a custom scorer to say what `selftest` should plant. Each evaluator of the scorer must catch it. */

interface Fault<Options, Given, Changed> {
  /** Kebab-case. */
  id: string;
  /** What is wrong, for the report: "a long answer". */
  title: string;
  /** Gives the faulty version, or `undefined` where the fault does not fit. */
  plant(given: Given, options: Options): Changed | undefined;
}

const ownedBy = <Options>(owner: Watcher<Options>, what: string, session: Session) => ({
  session,
  what,
  owners: [owner],
});

/** A fault in the last answer that it fits. */
export function answerFault<Options>({ id, title, plant }: Fault<Options, string, string>): FaultKind<Options> {
  const siteOf = (session: Session, owner: Watcher<Options>) =>
    inAnswer(
      session,
      (turn, answer) => {
        const output = plant(answer, owner.settings);
        if (output === undefined) return undefined;
        return ownedBy(owner, `the answer was changed to hold ${title}`, withTurn(session, turn, { output }));
      },
      owner.name,
    );
  return { id, title, sites: (session, watchers) => watchers.map((owner) => siteOf(session, owner)) };
}

type CallChanges = Partial<Pick<ToolCall, "name" | "arguments" | "result" | "error">>;

/** A fault in the first successful call of each tool that it fits. `plant` gives the fields that change. */
export function callFault<Options>({ id, title, plant }: Fault<Options, ToolCall, CallChanges>): FaultKind<Options> {
  const sitesOf = (session: Session, owner: Watcher<Options>) =>
    firstCallsOf(session).map((placed) => ({
      subject: `${placed.call.name} for ${owner.name}`,
      plant() {
        const changes = plant(placed.call, owner.settings);
        if (!changes) return undefined;
        const changed = withCall(
          session,
          placed,
          "result" in changes ? { ...changes, ...asResult(changes.result) } : changes,
        );
        return ownedBy(owner, `a call of ${placed.call.name} was changed to hold ${title}`, changed);
      },
    }));
  return { id, title, sites: (session, watchers) => watchers.flatMap((owner) => sitesOf(session, owner)) };
}

/** Any other fault. `plant` gives a changed copy of the session. */
export function sessionFault<Options>({ id, title, plant }: Fault<Options, Session, Session>): FaultKind<Options> {
  const siteOf = (session: Session, owner: Watcher<Options>) => ({
    subject: owner.name,
    plant() {
      const changed = plant(session, owner.settings);
      return changed && ownedBy(owner, `the session was changed to hold ${title}`, changed);
    },
  });
  return { id, title, sites: (session, watchers) => watchers.map((owner) => siteOf(session, owner)) };
}
