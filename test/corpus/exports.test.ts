import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { accountsFor } from "../support/accounting.js";
import { corpusPath } from "../support/corpus.js";
import { turnsIn } from "../support/telemetry.js";

const downloads = readdirSync(corpusPath("exports")).filter((name) => /-\d{4}-/.test(name));

describe.each(downloads)("the Langfuse download %s", (name) => {
  const read = (file) => JSON.parse(readFileSync(corpusPath("exports", name, file), "utf8"));
  const capture = read("input.json");
  const { turns, toolCalls } = read("case.json");

  it("has the expected answer and calls, and no gap", () => {
    const [turn, ...others] = turnsIn(capture);
    expect(turn.output.slice(0, turns[0].outputStarts.length)).toBe(turns[0].outputStarts);
    expect([turn, others]).toMatchObject([{ toolCalls, toolsObserved: true, recordingHint: undefined }, []]);
  });

  accountsFor(capture);
});
