import type { Observations, ObservedMeasure } from "../../core/draft/observations.js";
import type { Drafting, Proposal } from "../../core/draft/proposal.js";
import { showDuration } from "../../core/text/duration.js";
import { count } from "../../core/text/format.js";
import type { Options } from "./index.js";

const FEW_TURNS = 30;
const FLOORS: Record<ObservedMeasure, number> = { inputTokens: 4000, outputTokens: 1000, latency: 10_000 };

/** Up to the next 1, 1.5, 2, 3, 5 or 8 times a power of ten. */
function roundUp(amount: number): number {
  const power = 10 ** Math.floor(Math.log10(amount));
  return ([1, 1.5, 2, 3, 5, 8].find((step) => step * power >= amount) ?? 10) * power;
}

function budget({ usage, turns }: Observations): Proposal<Options>[] {
  // A limit on what some turns do not record would make each of those an error.
  const observed = usage.filter((measure) => measure.turns === turns && measure.most > 0);
  if (observed.length === 0) return [];
  const headroom = turns < FEW_TURNS ? 3 : 2;
  const limits = observed.map(({ name, most }) => {
    const limit = roundUp(Math.max(most * headroom, FLOORS[name]));
    const seen = name === "latency" ? showDuration(Math.ceil(most)) : count(most, name.replace("Tokens", " token"));
    return { name, limit: name === "latency" ? `${limit / 1000}s` : limit, seen };
  });
  return [
    {
      name: "within-budget",
      options: { max: Object.fromEntries(limits.map(({ name, limit }) => [name, limit])) },
      summary: `limits at ${headroom} times the most seen, or more`,
      comments: [
        `Limits on each turn, with headroom. The most in ${count(turns, "turn")}: ${limits.map(({ seen }) => seen).join(", ")}.`,
      ],
    },
  ];
}

export const DRAFT: Drafting<Options> = { propose: budget };
