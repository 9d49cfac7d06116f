import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { plainWordsOf, stemOf } from "../../core/citations/vocabulary.js";
import { exhibitsByTurn } from "../../core/evidence/exhibits.js";
import { fieldsOf, locationOf } from "../../core/evidence/fields.js";
import { maskForSession } from "../../core/pii/mask.js";
import { chatTranscript } from "../../core/readers/transcripts/chat-transcript.js";
import { givenWordsIn } from "../../lambdas/citation-correctness/given.js";

const WORDS = ["harbour", "lantern", "meadow", "quartz", "saddle", "timber"];
const sessionOf = (messages) => chatTranscript.read({ messages }, { fallbackId: "s", skip() {} }).session;
const system = (content) => ({ role: "system", content });
const EXCHANGE = [
  { role: "user", content: "Hi" },
  { role: "assistant", content: "Hello." },
];

/** For each turn, the system messages that come before it. */
const additions = fc.array(fc.array(fc.constantFrom(...WORDS), { maxLength: 2 }), { minLength: 1, maxLength: 6 });

function forAnySession(check) {
  const property = fc.property(additions, (added) => {
    const { turns } = sessionOf(added.flatMap((texts) => [...texts.map(system), ...EXCHANGE]));
    for (const at of turns.keys()) check(turns, at, added.slice(0, at + 1).flat());
  });
  fc.assert(property, { seed: 18 });
}

describe("system messages between turns", () => {
  it("give each turn all of them so far", () => {
    forAnySession((turns, at, soFar) => expect(turns[at].systemPrompt ?? "").toBe(soFar.join("\n")));
  });

  it("are all evidence, at their offsets in the prompt", () => {
    forAnySession((turns, at, soFar) => {
      const exhibits = exhibitsByTurn(turns).slice(0, at + 1);
      const ofSystem = exhibits.flat().filter(({ kind }) => kind === "system");
      expect(new Set(ofSystem.flatMap(({ text }) => text.split("\n")))).toEqual(new Set(soFar));
      for (const exhibit of ofSystem) {
        const { start, end } = locationOf(fieldsOf(exhibit)[0], { start: 0, end: exhibit.text.length });
        expect(exhibit.turn.systemPrompt.slice(start, end)).toBe(exhibit.text);
      }
    });
  });

  it("give the words of the whole prompt, and of no later one", () => {
    forAnySession((turns, at, soFar) => {
      const stems = plainWordsOf(soFar.join(" ")).map(stemOf);
      const isGiven = givenWordsIn(turns[at], turns);
      for (const stem of WORDS.map(stemOf)) expect(isGiven(stem)).toBe(stems.includes(stem));
    });
  });

  it("are all known to the mask", () => {
    const notes = ["Be brief.", "The password is Tr0ub4dor&3", "It is noon."];
    const session = sessionOf(notes.flatMap((note) => [system(note), ...EXCHANGE]));
    expect(maskForSession(session)("it said Tr0ub4dor&3")).toBe("it said [PASSWORD]");
  });
});
