import type { AgentSettings } from "../../core/contract/agent.js";
import type { Contract } from "../../core/contract/contract.js";
import { nameCases } from "../../core/gate/cases.js";
import { verdictOf } from "../../core/gate/decide.js";
import { goesUnchecked, unreadExpectations } from "../../core/gate/expectations.js";
import { publicId } from "../../core/gate/rows.js";
import { mask } from "../../core/pii/mask.js";
import { type SavedSession, sessionOfSaved } from "../../core/readers/transcripts/saved-session.js";
import { count } from "../../core/text/format.js";
import { loadContract } from "../contract/load.js";
import { InputError } from "../errors.js";
import { assertDeployed } from "../gate/aws-flags.js";
import { prepareGate } from "../gate/gate-command.js";
import { listSource } from "../input/source.js";
import { warn } from "../terminal.js";
import { interruptibly } from "./abort.js";
import { connect } from "./connect.js";
import { inLocales, readDatasets } from "./dataset.js";
import type { RunFlags } from "./flags.js";
import type { GoldenCase } from "./golden-case.js";
import { knowledgeBaseOf } from "./knowledge-base.js";
import { playAll } from "./play-all.js";
import { SessionFile } from "./save.js";

interface Played {
  sessions: SavedSession[];
  notices: string[];
  /** Why the run cannot pass. */
  missing: string[];
}

function spanNotices(sessions: readonly SavedSession[]): string[] {
  const answered = sessions.flatMap(({ turns, spans }) => {
    const traced = new Set(spans.map((span) => span.traceId));
    return turns.flatMap((turn) => (turn.error === undefined ? { ...turn, traced: traced.has(turn.traceId) } : []));
  });
  const of = (some: readonly unknown[]) => `${some.length} of ${count(answered.length, "turn")}`;
  const bare = answered.filter(({ traced }) => !traced);
  const incomplete = answered.filter(({ spansIncomplete }) => spansIncomplete);
  return [
    bare.length > 0 && `no spans came for ${of(bare)}, so their replies alone were scored`,
    incomplete.length > 0 && `only some spans came in time for ${of(incomplete)}; agent.spanTimeout sets the wait`,
  ].filter((notice) => notice !== false);
}

function scriptNotices(cases: readonly GoldenCase[]): string[] {
  const scripted = cases.filter(({ scriptedReplies }) => scriptedReplies > 0).length;
  if (scripted === 0) return [];
  return [`assistant turns in ${count(scripted, "case")} were left out, as the agent gives its own replies`];
}

function uncheckedCases(cases: readonly GoldenCase[], { evaluators }: Contract): string[] {
  const unread = unreadExpectations(evaluators);
  const ids = cases.filter((golden) => goesUnchecked(golden, unread)).map((golden) => publicId(golden.case.id));
  if (ids.length === 0) return [];
  return [`no evaluator checks what is expected of ${nameCases(ids)}; add one, or choose the checks with --only`];
}

function play(cases: GoldenCase[], contract: Contract, settings: AgentSettings, flags: RunFlags): Promise<Played> {
  return interruptibly(async (interrupted) => {
    const { repeat, concurrency = settings.concurrency, verbose = false } = flags;
    const file = await SessionFile.open(contract, flags.save);
    const { agent, spans } = await connect(contract, settings, { verbose, interrupted });
    const notices: string[] = [];
    const stage = { agent, spans, timeout: settings.timeout, interrupted };
    const sessions = await playAll(cases, stage, {
      repeat,
      concurrency,
      onSession: (session) => file.add(session),
    }).finally(async () => {
      // The receiver stays up meanwhile, so that an exporter's last flush does not hang.
      await agent.stop();
      notices.push(...spans.close());
    });
    if (file.saved > 0) warn(`Saved ${count(file.saved, "session")} to ${file.path}`);
    const begun = `${sessions.length} of ${count(cases.length * repeat, "case")}`;
    return {
      sessions,
      notices: [...(settings.spanTimeout === 0 ? [] : spanNotices(sessions)), ...notices, ...file.notices],
      missing: interrupted.aborted ? [`the run was interrupted with ${begun} begun`] : [],
    };
  });
}

/** Plays the datasets against the contract's agent and gates the sessions. All that can be checked first is. */
export async function runDatasets(inputs: readonly string[], flags: RunFlags): Promise<void> {
  const { otlp, traceUrl } = flags;
  if (traceUrl !== undefined && !otlp) throw new InputError("--trace-url links exported traces, so it needs --otlp");
  const contract = await loadContract(flags.config);
  const { agent } = contract;
  if (!agent) throw new InputError(`${contract.file} names no agent; add agent.url, agent.command or agent.runtimeArn`);
  const gate = await prepareGate(contract, flags);
  const { cases: all, files } = await readDatasets(inputs, knowledgeBaseOf(contract));
  const cases = inLocales(all, flags.locale);
  await assertDeployed(contract, flags);

  const { sessions, notices, missing } = await play(cases, contract, agent, flags);
  const loaded = sessions.map((session) => sessionOfSaved(session));
  await gate(listSource(loaded, { files, missing }), async (report) => {
    report.notices.push(...[...scriptNotices(cases), ...notices].map(mask));
    if (!flags.only) report.problems.push(...uncheckedCases(cases, contract));
    report.verdict = verdictOf(report);
    if (otlp) await (await import("./export/export-run.js")).exportRun(sessions, report, { otlp, traceUrl });
  });
}
