import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { describe, expect, it } from "vitest";
import { accountsFor } from "../../support/accounting.js";
import { conforms } from "../../support/conformance.js";
import { recordsIn, turnsIn } from "../../support/telemetry.js";

const read = (file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe.each(globSync("fixtures/frameworks/*.jsonl").sort())("%s", (file) => {
  const capture = read(file);
  const turns = turnsIn(capture);

  it("is one session whose turns each have their own input, answer and tokens", () => {
    expect(new Set(recordsIn(capture).flatMap((record) => record.sessionId ?? [])).size).toBe(1);
    expect(turns.map((turn) => [turn.input, turn.output.split(/\W+/)[0], turn.tokens.output])).toEqual([
      ["Hi, this is Dana Whitfield.", "Welcome", 59],
      ["Give me the prices for my watchlist.", "Nimbara", 54],
      ["And the price of ZZZZ?", "That", 30],
      ["Thanks!", "You", 11],
    ]);
    for (const turn of turns) {
      expect(turn).toMatchObject({ toolsObserved: true, systemPrompt: expect.stringContaining("brokers") });
    }
  });

  it("has the sequential, the parallel and the failed calls", () => {
    const [first, parallel, failed, none] = turns.map((turn) => turn.toolCalls);
    expect(first).toMatchObject([
      { name: "identify_broker", arguments: { name: "Dana Whitfield" }, result: { returning: true }, error: undefined },
      { name: "get_profile", arguments: { broker_id: "brk-dana-whitfield" }, result: { watchlist: ["NMBR", "VLTS"] } },
    ]);
    expect(parallel.map((call) => `${call.arguments.symbol} ${call.result.symbol}`).sort()).toEqual([
      "NMBR NMBR",
      "VLTS VLTS",
    ]);
    expect(failed).toMatchObject([{ arguments: { symbol: "ZZZZ" }, error: expect.stringContaining("No listing") }]);
    expect(none).toEqual([]);
  });

  it("does not claim to have observed a turn's tools when one of their spans is lost", () => {
    for (const { traceId, toolCalls } of turns) {
      for (const { spanId } of toolCalls) {
        const left = turnsIn(capture.filter((record) => record.spanId !== spanId));
        expect(left.find((turn) => turn.traceId === traceId).toolsObserved).toBe(false);
      }
    }
  });

  conforms(capture);
  accountsFor(capture);
});

describe.each(["good/returning-broker", "bad/failed-tool"])("fixtures/sessions/%s", (name) => {
  conforms(read(`fixtures/sessions/${name}.jsonl`));
});

it.each(globSync("fixtures/sessions/**/*.jsonl").sort())("reads every turn of %s whole", (file) => {
  const turns = turnsIn(read(file));
  expect(turns.length).toBeGreaterThan(0);
  for (const turn of turns) {
    expect(turn).toMatchObject({ output: expect.any(String), toolsObserved: true, recordingHint: undefined });
  }
});

describe.each(globSync("fixtures/sessions/**/*.jsonl").sort())("%s", (file) => {
  accountsFor(read(file));
});
