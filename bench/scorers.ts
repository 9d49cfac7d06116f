import { readTurns } from "../core/readers/spans/turns.js";
import { unpack } from "../core/readers/spans/unpack.js";
import { chatTranscript } from "../core/readers/transcripts/chat-transcript.js";
import { turnWith } from "../core/session/copy.js";
import type { Turn } from "../core/session/session.js";
import type { JsonObject } from "../core/values/json.js";
import { contractOf } from "../scripts/contract/load.js";
import { localBackend } from "../scripts/gate/backend.js";
import { EXPECTED, OFFLINE } from "./contracts.js";
import { type Call, prose, quoteCall, searchCall, times, turnMessages, turnSpans } from "./generate.js";
import { elapsed, ms, report, sideBySide } from "./measure.js";

const OPENING: Call[] = [["identify_broker", {}, "ok"], searchCall(3)];
const MOST_GROWTH = 10;
/** Linear work comes out on either side of ten, so one scorer is named only when it is well past that. */
const WORTH_NAMING = 15;
/** Under this, a ratio measures the clock and the garbage collector. */
const NOISE_MS = 2;

type Reader = () => readonly Turn[];

function oneTurn(answer: string, calls: Call[]): Reader {
  const spans = turnSpans("s", answer, calls);
  return () => readTurns(unpack(spans, () => {}));
}

function manyTurns(count: number): Reader {
  const turn = (n: number): JsonObject[] => [
    { role: "system", content: `This is turn ${n}. ${prose(200)}` },
    ...turnMessages(prose(200), [...(n === 0 ? OPENING : []), quoteCall(n)]),
  ];
  const transcript = { messages: times(count, turn).flat() };
  return () => chatTranscript.read(transcript, { fallbackId: "s", skip: () => {} }).session.turns;
}

function manyFigures(count: number): Reader {
  const rows = times(count, (n) => quoteCall(n)[2] as { symbol: string; price: number });
  const stated = rows.map(({ symbol, price }, n) => `${symbol} is at $${(price + (n % 10 ? 0 : 7)).toFixed(2)}.`);
  return oneTurn(stated.join("\n"), [...OPENING, ["list_quotes", {}, rows]]);
}

function manySources(count: number): Reader {
  const answer = times(count, (n) => `Demand in the north held steady after a quiet week [${n + 1}].`).join(" ");
  return oneTurn(answer, [searchCall(count), quoteCall(1)]);
}

const SHAPES: Record<string, (scale: number) => Reader> = {
  "1,000 turns, a system message in each": (scale) => manyTurns(100 * scale),
  "10,000 tool calls": (scale) => oneTurn(prose(500), [...OPENING, ...times(1000 * scale, quoteCall)]),
  "5,000 figures, a tenth wrong": (scale) => manyFigures(500 * scale),
  "1,000 sources, each cited": (scale) => manySources(100 * scale),
  "a 1 MB answer": (scale) => oneTurn(prose(100_000 * scale), [...OPENING, quoteCall(1)]),
};

/** Reads a session and scores it with every scorer. One scorer's own growth is shown where it stands out. */
export async function growth(): Promise<void> {
  const { evaluators } = await contractOf({ evaluators: OFFLINE });
  const scorers = await Promise.all(evaluators.map((evaluator) => localBackend.scorerFor(evaluator)));
  // The session is read anew each time, so that nothing a scorer cached for it is left.
  const scoring = (read: Reader, chosen: typeof scorers) =>
    elapsed(async () => {
      const turns = read().map((turn) => turnWith(turn, { expected: EXPECTED.turn }));
      const session = { id: "s", turns, expected: EXPECTED.session };
      for (const score of chosen) await score({ session });
    });
  for (const [shape, readerOf] of Object.entries(SHAPES)) {
    const readers = [readerOf(10), readerOf(1)];
    const compare = async (title: string, chosen: typeof scorers, shownFrom = 0) => {
      const [large = 0, small = 0] = await sideBySide(5, ...readers.map((read) => scoring(read, chosen)));
      const met = large / small <= MOST_GROWTH || large < NOISE_MS;
      const figure = `${(large / small).toFixed(1)}× (${ms(large)} / ${ms(small)})`;
      if (large / small >= shownFrom) report(title, figure, { text: `≤ ${MOST_GROWTH}×`, met });
    };
    await compare(shape, scorers);
    for (const [index, { name }] of evaluators.entries()) {
      await compare(`  ${name}`, scorers.slice(index, index + 1), WORTH_NAMING);
    }
  }
}
