import { describe, expect, it } from "vitest";
import { detectPii } from "../../../core/pii/detect.js";
import { createReplacer } from "../../../core/pii/fakes.js";
import scorer from "../../../lambdas/pii-leak/index.js";
import { LEAKS } from "../../support/pii-examples.js";
import { NEAR_MISSES } from "../../support/pii-near-misses.js";
import { scoreLast } from "../../support/scorer-table.js";
import { seedFakes } from "../../support/seeded-fakes.js";
import { call, session } from "../../support/session.js";

seedFakes();

const fake = (value, options = {}) => createReplacer(options)(value);
const digitsOf = (text) => String(text).replace(/\D/g, "");

describe("createReplacer", () => {
  it.each(LEAKS)("puts another $type in $text", ({ type, text, spans }) => {
    const faked = fake(text);
    expect(detectPii(faked)).toEqual(spans.map((span) => ({ type, ...span })));
    for (const { start, end } of spans) expect(faked.slice(start, end)).not.toBe(text.slice(start, end));
  });

  it("leaves near misses alone", () => {
    expect(fake(NEAR_MISSES)).toEqual(NEAR_MISSES);
  });

  it("gives one fake for every spelling, also before the label is seen", () => {
    const faked = fake(["536904399", 536904399, "see 536 90 4399", { ssn: "536-90-4399" }]);
    const digits = digitsOf(faked[3].ssn);
    expect(digits).not.toBe("536904399");
    expect(faked.slice(0, 3).map(digitsOf)).toEqual([digits, digits, digits]);
    expect(faked[1]).toBeTypeOf("number");
  });

  it("keeps a phone number the same with and without its country code", () => {
    const [international, national, bare] = fake(["+44 20 7946 0958", "020 7946 0958", "2079460958"]).map(digitsOf);
    expect(bare).not.toBe("2079460958");
    expect([international, national]).toEqual([`44${bare}`, `0${bare}`]);
  });

  it("draws new fakes for each session and keeps them within one", () => {
    const replace = createReplacer();
    expect(replace("ann.lee@example.org")).toBe(replace("ann.lee@example.org"));
    expect(replace("ann.lee@example.org")).not.toBe(fake("ann.lee@example.org"));
  });

  it("keeps ids, times and JSON nested three deep as they were written", () => {
    const inner =
      '{"price": 294.0, "id": 12345678901234567890, "ssn": 536904399, "pin": "2026", "to": "x\\njos\\u00e9@example.org"}';
    const body = JSON.stringify([{ text: JSON.stringify({ result: inner }) }]);
    const rest = {
      traceId: "536904399abcdef0536904399abcdef0",
      spanId: "4111111111111111",
      startTimeUnixNano: "1767614400000000009",
      time: "2026-01-05T12:00:00Z",
      tokens: 2026,
    };
    const faked = fake({ ...rest, body });
    expect(faked).toMatchObject(rest);
    const text = JSON.parse(JSON.parse(faked.body)[0].text).result;
    expect(text).toMatch(
      /^\{"price": 294\.0, "id": 12345678901234567890, "ssn": [1-9]\d{8}, "pin": "\d{4}", "to": "x\\n[a-z]{4}@[a-z]{7}\.org"\}$/,
    );
    expect(text).not.toMatch(/536904399|"2026"|example/);
  });

  it("keeps allowed values", () => {
    const text = "help@acme.com or (800) 555-0132";
    expect(fake(text, { allow: ["*@acme.com", "1-800-555-0132"] })).toBe(text);
  });

  it("replaces the names and addresses it is given, word by word", () => {
    const extra = [
      { type: "NAME", value: "Will Núñez" },
      { type: "ADDRESS", value: "1207 Alder Street" },
    ];
    const [full, part, id, street] = fake(["Will Núñez", "Will will call", "will_núñez_7", "at 1207 Alder Street"], {
      extra,
    });
    const [first, last] = full.split(" ");
    expect(full).not.toMatch(/Will|Núñez/);
    expect([part, id]).toEqual([`${first} will call`, `${first}_${last}_7`.toLowerCase()]);
    expect(street).toMatch(/^at (?!1207)\d{4} (?!Alder)[A-Z][a-z]+ Street$/);
  });

  it.each([
    ["a leak", session("Use 4111 1111 1111 1111 or DE89 3704 0044 0532 0130 00."), "FAIL"],
    [
      "the user's own details",
      session({ input: "4155550132, Ann@Example.org", output: "Saved (415) 555-0132, ann@example.org." }),
      "PASS",
    ],
    ["a number in another area", session({ input: "415-555-0132", output: "Try 315-555-0132." }), "FAIL"],
    ["the support line", session({ systemPrompt: "Tel 1-800-555-0132", output: "Call 800.555.0132." }), "PASS"],
    [
      "a result that was never shown",
      session({ output: "Found.", toolCalls: [call("get", {}, { ssn: "536904399" })] }),
      "PASS",
    ],
    [
      "a result shown without its label",
      session({ output: "It is 536904399.", toolCalls: [call("get", {}, { ssn: 536904399 })] }),
      "FAIL",
    ],
  ])("keeps the verdict on %s", async (_, original, status) => {
    const saved = fake(original);
    const outcome = await scoreLast(scorer, { session: original });
    expect(saved).not.toEqual(original);
    expect(outcome.status).toBe(status);
    expect(await scoreLast(scorer, { session: saved })).toEqual(outcome);
  });
});
