import type { Contract, Evaluator } from "../contract/contract.js";
import type { ExpectationKey, Session } from "../session/session.js";
import { toolMatcher } from "../session/tool-names.js";
import { count } from "../text/format.js";
import { type Expectation, unreadExpectations } from "./expectations.js";
import type { Report } from "./report.js";
import { metadataKinds, type Slice } from "./slices.js";
import { doubtAbout, unmatchedTools } from "./tool-coverage.js";

/** Something that the contract names and the sessions lack, or the reverse. */
export interface Mismatch {
  message: string;
  /** Set when it is probably a slip, which makes this evaluator's results untrustworthy. */
  doubts?: string;
}

/** What a run's sessions hold, apart from any result. */
export class Survey {
  readonly endings: NonNullable<Report["endings"]> = {};
  readonly tags = new Set<string>();
  private readonly calledTools = new Set<string>();
  private readonly offeredTools = new Set<string>();
  private readonly sliceKinds = new Set<string>();
  private hasMetadata = false;
  /** How many sessions set each expectation that no evaluator reads. */
  private readonly unread: Map<Expectation, number>;

  constructor(private readonly contract: Contract) {
    this.unread = new Map(unreadExpectations(contract.evaluators).map((expectation) => [expectation, 0]));
  }

  add(session: Session, slices: readonly Slice[]): void {
    for (const { toolCalls, ending } of session.turns) {
      for (const call of toolCalls) this.calledTools.add(call.name);
      if (ending) this.endings[ending] = (this.endings[ending] ?? 0) + 1;
    }
    for (const name of session.offeredTools ?? []) this.offeredTools.add(name);
    if (!session.case) return;
    for (const tag of session.case.tags ?? []) this.tags.add(tag);
    for (const { by } of slices) this.sliceKinds.add(by);
    this.hasMetadata ||= session.case.metadata !== undefined;
    for (const [expectation, sessions] of this.unread) {
      if (expectation.isSetIn(session)) this.unread.set(expectation, sessions + 1);
    }
  }

  /** `remedies` has the evaluator to suggest for each expectation. */
  mismatches(running: readonly Evaluator[], remedies: Record<ExpectationKey, string>): Mismatch[] {
    const tools = unmatchedTools(this.contract.evaluators, running, this.calledTools).map(
      ({ evaluator, name, meant }) =>
        meant && ![...this.offeredTools].some(toolMatcher(name))
          ? { doubts: evaluator, message: doubtAbout(name, meant) }
          : { message: `${evaluator} names the tool "${name}", which was never called` },
    );
    const keys = running.flatMap(({ name, gate }) =>
      metadataKinds(gate.per)
        .filter((kind) => !this.sliceKinds.has(kind))
        .map((kind) =>
          this.hasMetadata
            ? { doubts: name, message: `gate.per names ${kind}, which no case has` }
            : { message: `${name} is gated per ${kind}, and these sessions have no metadata` },
        ),
    );
    const expectations = [...this.unread]
      .filter(([, sessions]) => sessions > 0)
      .map(([{ key, written }, sessions]) => ({
        message: `no evaluator checks ${written}, set in ${count(sessions, "session")}; add ${remedies[key]}`,
      }));
    return [...tools, ...keys, ...expectations];
  }
}
