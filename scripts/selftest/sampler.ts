import type { Planted } from "../../core/faults/kind.js";
import type { Session } from "../../core/session/session.js";
import type { BoundKind } from "./kinds.js";

/** A contract with thousands of tools or rules is sampled like one with this many. */
const MOST_SUBJECTS = 500;
/** A fault that fitted none of this many sites is tried no more: looking would cost as much as a gate. */
const MOST_ATTEMPTS = 2000;

/** A place in a session where a fault of this kind may fit. */
export interface OpenSite {
  kind: BoundKind;
  /** The tool or rule that the fault tests. */
  subject?: string;
  plant: () => Planted | undefined;
}

/** Decides where faults are still wanted: `size` of each kind, for each tool or rule. */
export class Sampler {
  private readonly tallies: Map<BoundKind, Map<string, { planted: number; attempts: number }>>;

  constructor(
    kinds: readonly BoundKind[],
    private readonly size: number,
  ) {
    this.tallies = new Map(kinds.map((kind) => [kind, new Map()]));
  }

  /** Lazy, so that what is recorded for one site counts for the next. */
  *openSites(session: Session): Generator<OpenSite> {
    for (const [kind, bySubject] of this.tallies) {
      for (const { subject, plant } of kind.sites(session)) {
        const tally = bySubject.get(subject ?? "");
        const isOpen = tally
          ? tally.planted < this.size && tally.attempts < MOST_ATTEMPTS + this.size
          : bySubject.size < MOST_SUBJECTS;
        if (isOpen) yield { kind, subject, plant };
      }
    }
  }

  record({ kind, subject = "" }: OpenSite, wasPlanted: boolean): void {
    const bySubject = this.tallies.get(kind);
    const { planted, attempts } = bySubject?.get(subject) ?? { planted: 0, attempts: 0 };
    bySubject?.set(subject, { planted: planted + Number(wasPlanted), attempts: attempts + 1 });
  }
}
