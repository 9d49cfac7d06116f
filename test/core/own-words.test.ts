import { describe, expect, it } from "vitest";
import { EXPECTED, OFFLINE } from "../../bench/contracts.js";
import { EXAMPLE_SESSIONS } from "../../bench/generate.js";
import { scoreSession } from "../../core/gate/score-session.js";
import { chatTranscript } from "../../core/readers/transcripts/chat-transcript.js";
import { evaluate } from "../../core/scoring/evaluate.js";
import { fail, pass } from "../../core/scoring/outcome.js";
import { quotingOnlyFaults } from "../../core/scoring/own-words.js";
import { turnWith } from "../../core/session/copy.js";
import { contractOf } from "../../scripts/contract/load.js";
import { collect, fileSource } from "../../scripts/input/source.js";

const { evaluators } = await contractOf({ evaluators: OFFLINE });
const { sessions } = await collect(fileSource(EXAMPLE_SESSIONS, { progress: false }));

describe("a check that quotes only faults", () => {
  const messages = [
    { role: "user", content: "My password is Tr0ub4dor&3" },
    { role: "assistant", content: "Noted." },
  ];
  const { session } = chatTranscript.read({ messages }, { fallbackId: "s", skip() {} });
  const findings = [{ code: "said", message: "it said Tr0ub4dor&3" }];

  it.each([
    ["a failure", fail(findings)],
    ["a pass with findings", pass("it said Tr0ub4dor&3", { findings })],
  ])("still has %s masked by the whole session", (_, outcome) => {
    const check = quotingOnlyFaults(() => outcome);
    expect(evaluate(check, { level: "SESSION", session }).explanation).toBe("it said [PASSWORD]");
  });

  it("leaves the other turns unread for a pass", () => {
    const unread = new Proxy({}, { get: () => expect.unreachable() });
    const target = { level: "TRACE", turn: session.turns[0], session: { id: "s", turns: [unread, ...session.turns] } };
    const check = quotingOnlyFaults(() => pass("1,100 total tokens"));
    expect(evaluate(check, target).explanation).toBe("1,100 total tokens");
  });

  it.each(evaluators)("gives what the long way gives for $name", async ({ code, level }) => {
    const check = code.definition.create(code.settings);
    const unmarked = (target) => check(target);
    for (const { session: given } of sessions) {
      const session = { ...given, turns: given.turns.map((turn) => turnWith(turn, { expected: EXPECTED.turn })) };
      expect(await scoreSession(check, level, session)).toEqual(await scoreSession(unmarked, level, session));
    }
  });
});
