import type { Contract, Evaluator } from "../../core/contract/contract.js";
import type { Planted } from "../../core/faults/kind.js";
import { hideProtected } from "../../core/gate/leaks.js";
import { publicId, type Result } from "../../core/gate/rows.js";
import { maskForSession } from "../../core/pii/mask.js";
import type { Session } from "../../core/session/session.js";
import { groupBy } from "../../core/values/group.js";
import { localBackend } from "../gate/backend.js";
import { attemptUntilWhole, type SessionSource, type Sessions, withEndings } from "../input/source.js";
import { judge } from "./judge.js";
import { type BoundKind, faultKindsFor } from "./kinds.js";
import { objects, reactionOf } from "./reaction.js";
import type { SelftestReport, Trial } from "./report.js";
import { summarise } from "./summarise.js";

/** A contract with thousands of tools or rules is sampled like one with this many. */
const MOST_SUBJECTS = 500;
/** A fault that fitted none of this many sites is tried no more: looking would cost as much as a gate. */
const MOST_ATTEMPTS = 2000;

function whyLeftOut({ builtin, traits }: Evaluator): string | undefined {
  if (builtin) return "AgentCore scores it";
  if (traits.usesModel) return "it needs a model";
  return traits.usesNetwork ? "it needs a service" : undefined;
}

/** Plants each kind of fault in the first `sample` passing sessions that it fits, for each tool or rule. */
export async function runSelftest(contract: Contract, source: SessionSource, sample: number): Promise<SelftestReport> {
  const running = contract.evaluators.filter((evaluator) => !whyLeftOut(evaluator));
  const scorers = await Promise.all(running.map((evaluator) => localBackend.scorerFor(evaluator)));
  const faultKinds = await faultKindsFor(running);
  const score = (session: Session) => Promise.all(scorers.map((scorer) => scorer({ session })));

  async function trialOf(kind: BoundKind, planted: Planted, before: Result[][]) {
    const after = await score(planted.session);
    const reactions = running.map((evaluator, at) => ({
      evaluator,
      ...reactionOf(evaluator, before[at] ?? [], after[at] ?? []),
    }));
    return judge(kind, planted, reactions);
  }

  async function plantIn(all: Sessions) {
    const faults: Trial[] = [];
    const sessions = { scored: 0, passing: 0 };
    const books = faultKinds.map((kind) => ({
      kind,
      tried: new Map<string, { planted: number; attempts: number }>(),
    }));
    for await (const { session } of withEndings(all, contract.conversation)) {
      let before: Result[][] | undefined;
      planting: for (const { kind, tried } of running.length > 0 ? books : []) {
        for (const { subject, plant } of kind.sites(session)) {
          const tally = tried.get(subject ?? "") ?? { planted: 0, attempts: 0 };
          if (tried.size >= MOST_SUBJECTS && !tried.has(subject ?? "")) continue;
          if (tally.planted >= sample || tally.attempts >= MOST_ATTEMPTS + sample) continue;
          if (!before) {
            const results = await score(session);
            sessions.scored++;
            if (running.some((evaluator, at) => objects(evaluator, results[at] ?? []))) break planting;
            sessions.passing++;
            before = results;
          }
          tried.set(subject ?? "", tally);
          tally.attempts++;
          const planted = plant();
          const judged = planted && (await trialOf(kind, planted, before));
          if (!planted || !judged) continue;
          tally.planted++;
          hideProtected(session, contract.evaluators);
          const mask = maskForSession(session);
          const place = { subject: subject && mask(subject), sessionId: publicId(session.id) };
          faults.push({ kind: kind.id, ...place, what: mask(planted.what), ...judged });
        }
      }
    }
    return { faults, sessions };
  }

  const { result, reading } = await attemptUntilWhole(await source(), plantIn);
  const kinds = [...groupBy(faultKinds, ({ id }) => id).values()].map(([kind]) => summarise(kind, result.faults));
  const proven = new Set(kinds.flatMap(({ caughtBy }) => caughtBy));
  const survived = kinds.some(({ status }) => status === "survived");
  // Each of these would bring about those after it, so only the first is told.
  const obstacles: [holds: boolean, problem: string][] = [
    [reading.sessions === 0, "no sessions were read"],
    [running.length === 0, "no evaluator runs offline"],
    [result.sessions.passing === 0, "no session passes the contract; `spanproof gate` shows why"],
    [result.faults.length === 0, "no fault fits these sessions"],
    [proven.size === 0 && !survived, "no evaluator covers any fault that was planted"],
  ];
  const problems = obstacles.flatMap(([holds, problem]) => (holds ? problem : [])).slice(0, 1);
  if (reading.broken.length + reading.missing.length > 0) problems.push("some input was not read");
  return {
    schemaVersion: 1,
    verdict: survived ? "fail" : problems.length > 0 ? "incomplete" : "pass",
    contractHash: contract.hash,
    sessions: result.sessions,
    kinds,
    unproven: running.map(({ name }) => name).filter((name) => !proven.has(name)),
    leftOut: contract.evaluators.flatMap((evaluator) => {
      const reason = whyLeftOut(evaluator);
      return reason ? { evaluator: evaluator.name, reason } : [];
    }),
    problems,
    reading,
    faults: result.faults,
  };
}
