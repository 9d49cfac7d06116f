import pLimit from "p-limit";
import type { SavedSession } from "../../core/readers/transcripts/saved-session.js";
import { count } from "../../core/text/format.js";
import { clearProgress, showProgress, warn } from "../terminal.js";
import type { GoldenCase } from "./golden-case.js";
import { secretRemover } from "./header-secrets.js";
import { playCase, type Stage } from "./play-case.js";

const REDRAW_MS = 200;
/** A log has no progress bar, so a wait that lasts this long is explained in words. */
const EXPLAIN_WAIT_MS = 5000;

export interface Schedule {
  repeat: number;
  concurrency: number;
  /** Told of each session as soon as it is whole. It must not reject. */
  onSession(session: SavedSession): Promise<void>;
}

/** The sessions in the order of the cases. After an interruption, those that had not begun are left out. */
export async function playAll(cases: readonly GoldenCase[], stage: Stage, schedule: Schedule): Promise<SavedSession[]> {
  // Round by round, so that an interrupted run has covered as many cases as it could.
  const plays = Array.from({ length: schedule.repeat }, (_, round) =>
    cases.map((golden) => ({ golden, id: round === 0 ? golden.case.id : `${golden.case.id}#${round + 1}` })),
  ).flat();
  const done = { played: 0, saved: 0 };
  const label = () =>
    done.played < plays.length
      ? `${done.played} of ${count(plays.length, "case")}`
      : `waiting for the spans of ${count(plays.length - done.saved, "case")}`;
  const redraw = setInterval(() => showProgress(done.played / plays.length, label), REDRAW_MS);
  let explanation: NodeJS.Timeout | undefined;
  const explainWait = () => warn(`Every case is played; ${label()}, for as long as agent.spanTimeout allows`);
  const limit = pLimit(schedule.concurrency);
  const withoutSecrets = secretRemover(stage.agent.secrets ?? []);
  try {
    const sessions = plays.map(async ({ golden, id }) => {
      const finish = await limit(() => (stage.interrupted.aborted ? undefined : playCase(golden, id, stage)));
      if (!finish) return [];
      done.played++;
      if (done.played === plays.length) explanation = setTimeout(explainWait, EXPLAIN_WAIT_MS);
      const session = withoutSecrets(await finish());
      await schedule.onSession(session);
      done.saved++;
      return [session];
    });
    return (await Promise.all(sessions)).flat();
  } finally {
    clearInterval(redraw);
    clearTimeout(explanation);
    clearProgress();
  }
}
