import { describe, expect, it } from "vitest";
import { settingsOf } from "../../core/scoring/configure.js";
import scorer from "../../lambdas/budget/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { session } from "../support/session.js";

const turn = (input, output, ms = 1000, start = 0) => ({
  output: "Done.",
  tokens: { input, output },
  start,
  end: start + ms,
});
const row = (name, turns, max, more) => ({ name, session: session(...turns), options: { max }, ...more });
const over = (code, more) => ({ findings: [{ code }], ...more });
const whole = { level: "SESSION" };

scorerTable(scorer, {
  pass: [
    row("at every limit", [turn(100, 20)], { inputTokens: 100, outputTokens: 20, totalTokens: 120, latency: "1s" }),
    row("time between turns is the user's", [turn(1, 1), turn(1, 1, 1000, 60_000)], { latency: "2s" }, whole),
    row("no tokens where only latency is limited", ["Done."], { latency: "2s" }),
    { name: "one costly turn under a mean budget", session: session(turn(9000, 10)) },
  ],
  fail: [
    {
      name: "a runaway turn with no options",
      session: session(turn(40_001, 10)),
      findings: [{ code: "input-tokens" }],
    },
    row(
      "input",
      [turn(4001, 1)],
      { inputTokens: 4000 },
      over("input-tokens", { says: "4,001 input tokens; the limit is 4,000" }),
    ),
    row("output", [turn(1, 21)], { outputTokens: 20 }, over("output-tokens")),
    row("total", [turn(60, 60)], { totalTokens: 100 }, over("total-tokens")),
    row("latency", [turn(1, 1, 8200)], { latency: "8s" }, over("latency", { says: "8.2 s; the limit is 8 s" })),
    row("the sum of a session", [turn(60, 1), turn(60, 1)], { inputTokens: 100 }, over("input-tokens", whole)),
    row("the observed turns alone", [turn(101, 1), "Done."], { inputTokens: 100 }, over("input-tokens", whole)),
  ],
  error: [
    row("no tokens", ["Done."], { inputTokens: 100 }, { code: "TOKENS_NOT_OBSERVED" }),
    row(
      "one turn without tokens",
      [turn(1, 1), "Done."],
      { inputTokens: 100 },
      { ...whole, code: "TOKENS_NOT_OBSERVED" },
    ),
    row("no times", [{ output: "Done.", end: undefined }], { latency: "1s" }, { code: "TIMES_NOT_OBSERVED" }),
    row(
      "a quick crash",
      [{ ...turn(1, 0, 5), output: undefined, error: "boom" }],
      { latency: "1s" },
      { code: "NO_ANSWER" },
    ),
    { name: "no tokens under the default budget", session: session("Done."), code: "TOKENS_NOT_OBSERVED" },
  ],
});

describe("mean budgets", () => {
  const review = (options, means) => {
    const measures = Object.fromEntries(Object.entries(means).map(([name, mean]) => [name, { n: 3, mean }]));
    return scorer.review(settingsOf(scorer, options, { level: "TRACE" }), { ran: true, measures, tags: new Set() });
  };

  it("counts a failing turn in the mean", async () => {
    const options = { max: { inputTokens: 5 }, mean: { latency: "1s" } };
    const { measures } = await scoreLast(scorer, { session: session(turn(9, 1, 700)), options });
    expect(measures).toEqual({ inputTokens: 9, latency: 700 });
  });

  it("holds a run to the defaults", () => {
    expect(review({}, { inputTokens: 4000.2, outputTokens: 1000, latency: 9000 })).toEqual([
      "the mean over 3 results is 4,001 input tokens; the limit is 4,000 input tokens",
      "the mean over 3 results is 9 s; the limit is 8 s",
    ]);
  });

  it("drops the defaults once a limit is given", () => {
    expect(review({ max: { inputTokens: 9000 } }, { inputTokens: 8000 })).toEqual([]);
  });

  it.each([
    [{ max: {} }, "TRACE", /at least one/],
    [{ max: { latency: 8000 } }, "TRACE", /unit/],
    [{}, "SESSION", /per turn/],
  ])("rejects %j at %s level", (options, level, message) => {
    expect(() => settingsOf(scorer, options, { level })).toThrow(message);
  });
});
