import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { accountsFor } from "../support/accounting.js";
import { conforms } from "../support/conformance.js";
import { corpusPath } from "../support/corpus.js";
import { turnsIn } from "../support/telemetry.js";

const read = (file) => JSON.parse(readFileSync(corpusPath("traces", file), "utf8"));
const captures = readdirSync(corpusPath("traces"))
  .filter((file) => file.endsWith(".expected.json"))
  .map((file) => file.replace(".expected.json", ""));

describe.each(captures)("%s", (name) => {
  const capture = read(`${name}.json`);
  const { sessions } = read(`${name}.expected.json`);

  it("has the expected turns", () => {
    const trimmed = ({ traceId, input, output }) => ({ traceId, input: input?.trim(), output: output?.trim() });
    expect(turnsIn(capture).map(trimmed)).toEqual(sessions.flatMap((session) => session.turns).map(trimmed));
  });

  it("has observed every turn's tools", () => {
    expect(turnsIn(capture).filter((turn) => !turn.toolsObserved)).toEqual([]);
  });

  it("has the expected tool calls", () => {
    const calls = turnsIn(capture).flatMap((turn) => turn.toolCalls);
    expect(calls.map((call) => [call.name, call.spanId, call.arguments, call.resultText, !!call.error])).toEqual(
      sessions
        .flatMap((session) => session.toolCalls)
        .map((call) => [
          call.name,
          call.spanId,
          call.arguments,
          call.resultContains && expect.stringContaining(call.resultContains),
          call.error,
        ]),
    );
  });

  conforms(capture);
  accountsFor(capture);
});
