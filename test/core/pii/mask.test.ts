import { describe, expect, it } from "vitest";
import { isCommonWording, isOwnWording } from "../../../core/pii/common-words.js";
import { detectPii } from "../../../core/pii/detect.js";
import { finderFor, mask, maskFor, maskForSession, maskValue, quote } from "../../../core/pii/mask.js";
import { LEAKS } from "../../support/pii-examples.js";
import { NEAR_MISSES } from "../../support/pii-near-misses.js";
import { seeded } from "../../support/random.js";
import { call, session } from "../../support/session.js";

const profile = {
  ssn: 536904399,
  phone: "+44 20 7946 0958",
  password: "!swordfish!",
  pin: "4821",
  bank_account: "20260105",
};
const talk = session(
  { input: "My passport is X4821937", output: "Thanks.", toolCalls: [call("get", {}, profile)] },
  "Bye.",
);
const maskTurn = maskFor({ level: "TRACE", session: talk, turn: talk.turns[0] });

describe("mask", () => {
  it.each(LEAKS)("hides $type in $text, once and for all", ({ type, text, spans }) => {
    const masked = mask(text);
    expect(masked.split(`[${type}]`)).toHaveLength(spans.length + 1);
    expect(mask(masked)).toBe(masked);
  });

  it("hides a value that the same text repeats without its label", () => {
    expect(mask("Passport X4821937. I booked with X4821937.")).toBe(
      "Passport [PASSPORT_NUMBER]. I booked with [PASSPORT_NUMBER].",
    );
  });

  it("does not take its own masks for labels", () => {
    const masked = mask("Tel 415-555-0132 Room is 48219376");
    expect([masked, mask(masked)]).toEqual(["Tel [PHONE] Room is 48219376", masked]);
  });

  it("leaves near misses alone", () => {
    expect(NEAR_MISSES.map(mask)).toEqual(NEAR_MISSES);
  });
});

it.each([
  ["ORD-536-90-4399", "ORD-[SSN]"],
  ["user_4111111111111111_face", "user_[CREDIT_DEBIT_NUMBER]_face"],
])("masks %s, which the detector takes for an id", (id, masked) => {
  expect(detectPii(id)).toEqual([]);
  expect([mask(id), maskValue(id)]).toEqual([masked, masked]);
});

describe("maskFor", () => {
  it.each([
    ["nothing supports X4821937", "nothing supports [PASSPORT_NUMBER]"],
    ["nothing supports x 482 1937", "nothing supports [PASSPORT_NUMBER]"],
    ["the answer says 536904399", "the answer says [SSN]"],
    ["get returned 536,904,399", "get returned [SSN]"],
    ["the answer says 02079460958", "the answer says [PHONE]"],
    ['expected "!swordfish!"', 'expected "[PASSWORD]"'],
    ["the answer says 4821.", "the answer says [PIN]."],
  ])("hides a value that has lost its label in %s", (message, masked) => {
    expect(maskTurn(message)).toBe(masked);
    expect(maskTurn(masked)).toBe(masked);
  });

  it("leaves ids, prices and dates that share its digits", () => {
    const message =
      "span 536904399abcdef0 of 550e8400-4821-41d4 paid $4821, 4821.50 and 202601.05 on 2026-01-05 for 100";
    expect(maskTurn(message)).toBe(message);
  });

  it("reads no turn for a message in common words", () => {
    const unreadable = {
      get turns() {
        throw new Error("read");
      },
    };
    expect(maskFor({ session: unreadable })("3 tool calls within the limits")).toBe("3 tool calls within the limits");
  });

  it("loses nothing by that", () => {
    const random = seeded(15);
    const next = (limit) => Math.floor(random() * limit);
    const pick = (choices) => choices[next(choices.length)];
    const words = [
      "the",
      "answer",
      "no",
      "source",
      "a",
      "is",
      "secrets",
      "call",
      "4",
      "12",
      "88",
      "Source",
      "tigerlily",
      "4821",
      "1988",
      "may",
    ];
    const phrase = (most) =>
      Array.from(
        { length: 1 + next(most) },
        () => pick(words) + pick([" ", " ", " ", "", "-", "/", ", ", "…", "@", ".", ": "]),
      ).join("");
    const seen = { skipped: 0, found: 0 };
    for (let round = 0; round < 3000; round++) {
      const keys = ["password", "pin", "last_name", "address1", "dob", "phone"];
      const record = { ...Object.fromEntries(keys.map((key) => [key, phrase(3).trim()])), born: "1988-04-12" };
      const held = session({ toolCalls: [call("get", {}, record)] });
      const message = pick([phrase(5), `${pick(Object.values(record))} ${phrase(2)}`]);
      const longWay = finderFor(held)(message).filter((match) => !isOwnWording(message, match));
      expect(maskFor({ session: held })(message) === message, message).toBe(longWay.length === 0);
      if (isCommonWording(message)) seen.skipped++;
      if (longWay.length > 0) seen.found++;
    }
    expect(Math.min(seen.skipped, seen.found)).toBeGreaterThan(100);
  });

  it("hides a password that is a common word wherever it is not the check's own", () => {
    const held = session({ toolCalls: [call("get", {}, { password: "answer" })] });
    const hide = maskFor({ session: held });
    expect(hide("the answer says Try answer first.")).toBe("the answer says Try [PASSWORD] first.");
    expect(hide('the answer says "it is the answer to this"')).toBe('the answer says "it is the [PASSWORD] to this"');
    expect(maskForSession(held)("answer")).toBe("[PASSWORD]");
  });

  it("hides a value that another turn labelled", () => {
    const turn = { traceId: "t", asides: [], toolCalls: [], sources: [] };
    const mask = maskFor({ level: "TRACE", session: { turns: [...talk.turns, turn] }, turn });
    expect(mask("X4821937")).toBe("[PASSPORT_NUMBER]");
  });

  it.each([
    "arn:aws:secretsmanager:us-east-1:123456789012:secret:quotesApi2Key-Ab12Cd is missing",
    "arn:aws:lambda:us-east-1:123456789012:function:market_no_leaks",
    "http://127.0.0.1:8080/invocations and http://[::1]:4318/v1/traces refused",
    "runs/2026-01-05T12-00-00/s1.json:12: not JSON",
    "the answer says AAPL is $198.20; get_quote (span 0123456789012345) returned 189.20",
  ])("leaves %s alone", (message) => expect(maskTurn(message)).toBe(message));

  it("covers every turn for a report", () => {
    expect(maskForSession(talk)("in turn 2: X4821937")).toBe("in turn 2: [PASSPORT_NUMBER]");
  });
});

describe("quote", () => {
  it("masks, joins lines and cuts", () => {
    expect(quote("Her SSN\n is 536-90-4399, as she told us today", 30)).toBe("Her SSN is [SSN], as she told…");
  });

  it("masks a value that follows a long run of spaces", () => {
    expect(quote(`${" ".repeat(2112)}536-90-4399 is hers`)).toBe("[SSN] is hers");
  });

  it.each([10, 12, 14, 16])("does not leave the first part of a number at %i characters", (limit) => {
    expect(quote("It is 536 904 399 for sure", limit)).toBe("It is …");
  });
});

describe("maskValue", () => {
  it("masks strings, numbers and keys, and reads keys as labels", () => {
    const value = {
      note: "use X4821937",
      passport: { number: "X4821937" },
      ssn: 536904399,
      password: 'a "b" c!',
      "a@example.org": [1.5, null],
      "b@example.org": true,
    };
    expect(maskValue(value)).toEqual({
      note: "use [PASSPORT_NUMBER]",
      passport: { number: "[PASSPORT_NUMBER]" },
      ssn: "[SSN]",
      password: "[PASSWORD]",
      "[EMAIL]": [1.5, null],
      "[EMAIL] 6": true,
    });
  });

  it("reads the key of an OTLP attribute", () => {
    expect(maskValue({ key: "user.ssn", value: { intValue: "536904399" } }).value.intValue).toBe("[SSN]");
  });

  it("changes nothing in clean data", () => {
    const value = JSON.parse(
      '{"__proto__":{"spanId":"4111111111111111"},"start":1767614400004,"card":{"price":189.2}}',
    );
    expect(JSON.stringify(maskValue(value))).toBe(JSON.stringify(value));
  });
});
