import type { Contract, Evaluator } from "../../core/contract/contract.js";
import { hideProtected } from "../../core/gate/leaks.js";
import { publicId, type Result } from "../../core/gate/rows.js";
import { maskForSession } from "../../core/pii/mask.js";
import type { Session } from "../../core/session/session.js";
import { groupBy } from "../../core/values/group.js";
import { localBackend } from "../gate/backend.js";
import { attemptUntilWhole, type SessionSource, type Sessions, withEndings } from "../input/source.js";
import { judge } from "./judge.js";
import { faultKindsFor } from "./kinds.js";
import { keepsFromPassing, reactionOf } from "./reaction.js";
import type { FaultTrial, SelftestReport } from "./report.js";
import { type OpenSite, Sampler } from "./sampler.js";
import { summariseKind } from "./summarise.js";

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

  async function trialAt(
    { kind, subject, plant }: OpenSite,
    session: Session,
    before: Result[][],
  ): Promise<FaultTrial | undefined> {
    const planted = plant();
    if (!planted) return undefined;
    const after = await score(planted.session);
    const reactions = running.map((evaluator, at) => ({
      evaluator,
      ...reactionOf(evaluator, before[at] ?? [], after[at] ?? []),
    }));
    const judged = judge(kind, planted, reactions);
    if (!judged) return undefined;
    hideProtected(session, contract.evaluators);
    const mask = maskForSession(session);
    const place = { subject: subject && mask(subject), sessionId: publicId(session.id) };
    return { kind: kind.id, ...place, what: mask(planted.what), ...judged };
  }

  /** What the session scores as it is, or nothing if it does not pass. */
  async function resultsIfPassing(session: Session) {
    const results = await score(session);
    return running.some((evaluator, at) => keepsFromPassing(evaluator, results[at] ?? [])) ? undefined : results;
  }

  async function plantIn(all: Sessions) {
    const faults: FaultTrial[] = [];
    const sessions = { scored: 0, passing: 0 };
    const sampler = new Sampler(running.length > 0 ? faultKinds : [], sample);
    for await (const { session } of withEndings(all, contract.conversation)) {
      // Once every sample is full, sessions are only read.
      if (sampler.openSites(session).next().done) continue;
      sessions.scored++;
      const before = await resultsIfPassing(session);
      if (!before) continue;
      sessions.passing++;
      for (const site of sampler.openSites(session)) {
        const trial = await trialAt(site, session, before);
        sampler.record(site, trial !== undefined);
        if (trial) faults.push(trial);
      }
    }
    return { faults, sessions };
  }

  const { result, reading } = await attemptUntilWhole(await source(), plantIn);
  const kinds = [...groupBy(faultKinds, ({ id }) => id).values()].map(([kind]) => summariseKind(kind, result.faults));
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
