import type { Claim } from "./claims/claims.js";
import type { Fact } from "./evidence/facts.js";

export interface Ruling {
  readonly claim: Claim;
  /** `unchecked` is a claim that the evidence neither holds nor speaks to. */
  readonly status: "quoted" | "derived" | "unchecked" | "wrong" | "unsupported";
  /** Why it is wrong. */
  readonly code?: `wrong-${"figure" | "entity" | "field" | "sign" | "arithmetic"}` | "stale-figure" | "echoed-claim";
  /** The fact that it quotes, that contradicts it, or that comes nearest to it. */
  readonly fact?: Fact;
  /** The fact that has its value and is about something else. */
  readonly match?: Fact;
  /** Says why it is wrong, where the code does not. */
  readonly note?: string;
}

export const isFault = ({ status }: Ruling): boolean => status === "wrong" || status === "unsupported";
