import { describe, expect, it, vi } from "vitest";
import { datesIn } from "../../../core/pii/dates.js";
import { detectPii } from "../../../core/pii/detect.js";
import { Held } from "../../../core/pii/held.js";
import { personalIn } from "../../../core/pii/personal.js";
import { plainOf } from "../../../core/pii/plain.js";
import { wordSearch } from "../../../core/pii/word-search.js";
import { randomTexts } from "../../support/pii-random.js";
import { LABELLED_ELSEWHERE } from "../../support/pii-sessions.js";
import { call, session } from "../../support/session.js";

const shortcuts = vi.hoisted(() => ({
  areOn: true,
  /** The module with these functions in place of its own while the shortcuts are off. */
  or(real, longWays) {
    const either = Object.entries(longWays).map(([name, longWay]) => [
      name,
      (...given) => (shortcuts.areOn ? real[name] : longWay)(...given),
    ]);
    return { ...real, ...Object.fromEntries(either) };
  },
}));

vi.mock("../../../core/pii/hints.js", async (original) =>
  shortcuts.or(await original(), {
    nextOddCharacter: (text, from) => (from < text.length ? from : -1),
    nextLongWord: (text, from) => text.split("").findIndex((character, at) => at >= from && character > ","),
    codesIn: (text) => ({ end: text.length, hasLongNumber: true }),
    mayHoldEmphasis: () => true,
    mayHoldIpv6: () => true,
    mayHoldDate: () => true,
    mayBeHeadings: () => true,
    mayGiveNumber: () => true,
  }),
);
vi.mock("../../../core/pii/keywords.js", async (original) =>
  shortcuts.or(await original(), { labelStartsIn: (text) => text.split("").map((_, at) => at) }),
);
vi.mock("../../../core/pii/labels.js", async (original) => {
  const real = await original();
  return shortcuts.or(real, { labelOf: (key) => ({ ...real.labelOf(key), silent: false }) });
});

function bothWays(read) {
  const quick = read();
  shortcuts.areOn = false;
  const long = read();
  shortcuts.areOn = true;
  return [quick, long];
}

describe("the hints lose nothing", () => {
  it("in a text", () => {
    const { text: next } = randomTexts(1);
    let found = 0;
    for (let round = 0; round < 5000; round++) {
      const text = next();
      const [quick, long] = bothWays(() => [detectPii(text), plainOf(text).text, personalIn(text), datesIn(text)]);
      expect(quick, JSON.stringify(text)).toEqual(long);
      if (long[0].length > 0) found++;
    }
    expect(found).toBeGreaterThan(1000);
  });

  it("in replies and records", () => {
    const { pick, times, damaged, text } = randomTexts(2);
    const keys = [
      "id",
      "note",
      "name",
      "first",
      "customer",
      "ssn",
      "card",
      "pin",
      "address",
      "value",
      "order_id",
      "dob",
    ];
    const values = [...LABELLED_ELSEWHERE.map(({ value }) => value), "Noor", "82 Alder Court", "1988-11-23", 4821];
    const record = (depth) =>
      Object.fromEntries(
        times(3, () => [pick(keys), depth > 0 ? pick([record(depth - 1), pick(values), text()]) : pick(values)]),
      );
    const dialogues = LABELLED_ELSEWHERE.map((one) => one.session.turns).filter((turns) => turns.length > 1);
    let found = 0;
    for (let round = 0; round < 1000; round++) {
      const input = damaged(pick(dialogues)[1].input);
      const { turns } = session(pick(dialogues)[0].output, { input, toolCalls: [call("get", {}, record(2))] });
      const [quick, long] = bothWays(() => new Held(turns).values.map(({ type, value }) => [type, value]));
      expect(quick, input).toEqual(long);
      if (long.length > 0) found++;
    }
    expect(found).toBeGreaterThan(500);
  });
});

it("finds words where a search for each of them does", () => {
  const { pick, times } = randomTexts(3);
  const words = ["aba", "abb", " ba ", "bab ", "nn"];
  const search = wordSearch(words);
  const letters = { a: "a", A: "a", á: "a", b: "b", B: "b", ñ: "n", " ": " ", 7: " ", "×": " ", 中: " " };
  for (let round = 0; round < 3000; round++) {
    const characters = times(12, () => pick(Object.keys(letters)));
    const folded = ` ${characters.map((character) => letters[character]).join("")} `;
    const oneByOne = Array.from(folded).flatMap((_, at) =>
      words.filter((word) => folded.endsWith(word, at + 1)).map((word) => ({ word, start: at - word.length })),
    );
    expect(search(characters.join(""))).toEqual(oneByOne);
  }
});
