import type { Contract, Evaluator } from "../../core/contract/contract.js";
import { faultsOf } from "../../core/gate/faults.js";
import { hideProtected, withoutLeaks } from "../../core/gate/leaks.js";
import { publicId, type Result } from "../../core/gate/rows.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import type { Finding } from "../../core/scoring/outcome.js";
import { endingsMarker } from "../../core/session/endings.js";
import type { Session, Turn } from "../../core/session/session.js";
import { count, cut } from "../../core/text/format.js";
import { localBackend } from "../gate/backend.js";
import { firstOf } from "../reports/wording.js";
import { type Colours, inert } from "../terminal.js";
import type { LiveSession } from "./live-sessions.js";

const FAULTS_SHOWN = 10;
const MESSAGE_LIMIT = 400;
const EARLIER_TURNS_GONE = {
  code: "SESSION_INCOMPLETE",
  message: "the session's earlier turns are no longer in memory; the summary reads them again",
};

/** A fault that has not been printed before. */
interface Remark {
  evaluator: Evaluator;
  isError: boolean;
  text: string;
}

/** That a session lacks something, such as a required call, is not yet a fault while the session goes on. */
const mayYetCome = ({ inferred, traceId, spanId }: Partial<Finding>) => inferred && !traceId && !spanId;

function remarksOn(turn: Turn, evaluator: Evaluator, results: Result[], said: Set<string>): Remark[] {
  const isOfTurn = ({ traceId = turn.traceId }: Pick<Finding, "traceId">) => traceId === turn.traceId;
  return results.filter(isOfTurn).flatMap(({ outcome, traceId }) =>
    faultsOf(outcome).flatMap((fault: Finding) => {
      const text = `${fault.code}: ${fault.message}`;
      const isError = outcome.status === "ERROR";
      // A session that cannot be evaluated leaves each later turn unchecked too, so its error is said for every one.
      const key = `${evaluator.name} ${isError ? turn.traceId : traceId} ${text}`;
      if (!isOfTurn(fault) || (traceId === undefined && mayYetCome(fault)) || said.has(key)) return [];
      said.add(key);
      return { evaluator, isError, text };
    }),
  );
}

function verdictOf(remarks: Remark[], results: Result[], { red, yellow, green, dim }: Colours): string {
  const deciding = remarks.filter(({ evaluator }) => !evaluator.gate.advisory);
  if (deciding.some(({ isError }) => !isError)) return red("✗ FAIL ");
  if (deciding.length > 0) return yellow("! ERROR");
  return results.some(({ outcome }) => "value" in outcome) ? green("✓ PASS ") : dim("– N/A  ");
}

/**
 * Gives a function that scores a session so far and describes the turns of some of its traces. Evaluators that call a
 * service would be paid again for every turn, so they are left to the summary.
 */
export async function commentaryFor(contract: Contract, colours: Colours) {
  const evaluators = contract.evaluators.filter((each) => !localBackend.leavesOut(each) && !localBackend.waits(each));
  const scorers = await Promise.all(evaluators.map((evaluator) => localBackend.scorerFor(evaluator)));
  const markEndings = endingsMarker(contract.conversation);

  function describe(live: LiveSession, turn: Turn, number: number, results: Result[][]): string[] {
    const remarks = evaluators.flatMap((evaluator, at) => remarksOn(turn, evaluator, results[at] ?? [], live.said));
    const isRepeat = live.said.has(turn.traceId);
    live.said.add(turn.traceId);
    const ofTurn = results.flat().filter(({ traceId = turn.traceId }) => traceId === turn.traceId);
    // A fault of this turn that was said before still stands, so late spans get a line only if they bring news.
    const stands = ofTurn.some(({ outcome }) => faultsOf(outcome).length > 0);
    if (isRepeat && remarks.length === 0 && stands) return [];
    const place = `${inert(publicId(live.id))} ${live.isContinued ? "later turn" : "turn"} ${number}`;
    const notes = [count(turn.toolCalls.length, "tool call"), ...(isRepeat ? ["with spans that came late"] : [])];
    const faults = remarks.map(({ evaluator: { name, gate }, text }) => {
      return `${colours.bold(name)}${gate.advisory ? " (advisory)" : ""} ${inert(cut(text, MESSAGE_LIMIT))}`;
    });
    return [
      `${verdictOf(remarks, ofTurn, colours)} ${place} ${colours.dim(`(${notes.join(", ")})`)}`,
      ...firstOf(faults, FAULTS_SHOWN).map((line) => `    ${line}`),
    ];
  }

  return async (live: LiveSession, traceIds: ReadonlySet<string>): Promise<string[]> => {
    const partial = live.isContinued ? EARLIER_TURNS_GONE : undefined;
    const session: Session = markEndings({ id: live.id, turns: readTurns(live.records), partial });
    hideProtected(session, contract.evaluators);
    const results = withoutLeaks(session, await Promise.all(scorers.map((score) => score({ session }))));
    return session.turns.flatMap((turn, at) =>
      traceIds.has(turn.traceId) ? describe(live, turn, at + 1, results) : [],
    );
  };
}
