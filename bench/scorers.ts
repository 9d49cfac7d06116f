import { readTurns } from "../core/readers/spans/turns.js";
import { unpack } from "../core/readers/spans/unpack.js";
import { turnWith } from "../core/session/copy.js";
import { contractOf } from "../scripts/contract/load.js";
import { localBackend } from "../scripts/gate/backend.js";
import { EXPECTED, OFFLINE } from "./contracts.js";
import { type Call, prose, quoteCall, times, turnSpans } from "./generate.js";
import { elapsed, ms, report, sideBySide } from "./measure.js";

const OPENING: Call[] = [
  ["identify_broker", {}, "ok"],
  ["search_news", {}, { documents: times(3, (n) => ({ id: String(n + 1), text: prose(600) })) }],
];
const MOST_GROWTH = 12;
/** Under this, a ratio measures the clock and the garbage collector. */
const NOISE_MS = 2;

const SHAPES = {
  "a 1 MB answer": (scale: number) => turnSpans("s", prose(100_000 * scale), [...OPENING, quoteCall(1)]),
  "10,000 tool calls": (scale: number) => turnSpans("s", prose(500), [...OPENING, ...times(1000 * scale, quoteCall)]),
};

export async function growth(): Promise<void> {
  const { evaluators } = await contractOf({ evaluators: OFFLINE });
  for (const [shape, spansOf] of Object.entries(SHAPES)) {
    const inputs = [spansOf(10), spansOf(1)];
    for (const evaluator of evaluators) {
      const score = await localBackend.scorerFor(evaluator);
      // The session is read anew each time, so that nothing a scorer cached for it is left.
      const measurements = inputs.map((spans) => () => {
        const turns = readTurns(unpack(spans, () => {})).map((turn) => turnWith(turn, { expected: EXPECTED.turn }));
        return elapsed(() => score({ session: { id: "s", turns, expected: EXPECTED.session } }))();
      });
      const [large = 0, small = 0] = await sideBySide(9, ...measurements);
      const met = large / small <= MOST_GROWTH || large < NOISE_MS;
      report(`${evaluator.name}, ${shape}`, `${(large / small).toFixed(1)}× (${ms(large)} / ${ms(small)})`, {
        text: `≤ ${MOST_GROWTH}×`,
        met,
      });
    }
  }
}
