import { expect, it } from "vitest";
import { Held } from "../../../core/pii/held.js";
import { plainOf } from "../../../core/pii/plain.js";
import { outlinesOf, turnsToRead } from "../../../core/pii/screen.js";
import { readTurns } from "../../../core/readers/spans/turns.js";
import { unpack } from "../../../core/readers/spans/unpack.js";
import { LEAKS } from "../../support/pii-examples.js";
import { randomTexts } from "../../support/pii-random.js";
import { CUSTOMER, LABELLED_ELSEWHERE } from "../../support/pii-sessions.js";
import { turnSpans } from "../../support/spans.js";

const QUIET = { answer: "The fund rose 2.5% after a quiet week.", calls: [["get_quote", {}, { price: 412.57 }]] };
const quiet = (length) => Array(length).fill(QUIET);
const turnsOf = (turns) =>
  readTurns(
    unpack(
      turns.flatMap((turn, at) => turnSpans(at + 1, turn)),
      () => {},
    ),
  );

it("reads only the turns that may hold what a message repeats, and their neighbours", () => {
  const turns = [...quiet(2), { input: "Tax id 536904301" }, ...quiet(3), { input: "last_name: Vance" }];
  const outlines = outlinesOf(turnsOf(turns));
  expect(turnsToRead(outlines, "it says 536 904 301").map(Number)).toEqual([0, 1, 1, 1, 0, 1, 1]);
  expect(turnsToRead(outlines, "it says $731.19").map(Number)).toEqual([0, 0, 0, 0, 0, 1, 1]);
});

it("finds in a message all that a reading of every turn finds", () => {
  const { below, pick, damaged, text } = randomTexts(4);
  const escaped = (value) => JSON.stringify(value).replace(/[4añ]/g, (one) => `\\u00${one.charCodeAt(0).toString(16)}`);
  const records = [
    ...Object.entries(CUSTOMER).map(([key, value]) => ({ [key]: value })),
    { name: { first: "Noor" } },
    { name: "Noor Vance", userSSN: "unknown" },
    { Passenger: { name: "Noor Vance" } },
    { endereçoDeEntrega: "Rua Azul, 12" },
    { rows: [["Vance"]], columns: ["LName"] },
  ];
  const makers = [
    () => [{ input: text(), answer: text() }],
    () => [{ answer: damaged(pick(LEAKS).text) }],
    () => [{ calls: [["get", {}, pick(records)]] }],
    () => [{ calls: [["get", {}, escaped(pick(records))]] }],
    () => [{ answer: pick(["What is your name?", "¿Cuál es su nombre?"]) }, { input: "Noor Vance" }],
    () =>
      pick(LABELLED_ELSEWHERE).session.turns.map(({ input, output, toolCalls }) => ({
        input,
        answer: output,
        calls: toolCalls.map((call) => [call.name, call.arguments, call.result]),
      })),
  ];
  const respellings = [
    (value) => value,
    damaged,
    (value) => [...value].join(" "),
    (value) => value.replace(/\W/g, "").toLowerCase(),
    (value) => `${value.slice(0, 3 + below(6))}…`,
    (value) => value.slice(below(4)),
  ];
  let found = 0;
  for (let round = 0; round < 1500; round++) {
    const turns = turnsOf([...quiet(4), ...pick(makers)(), ...quiet(5)]);
    const whole = new Held(turns);
    const message = plainOf(`it says ${pick(respellings)(pick(whole.values)?.value ?? text())} here`).text;
    const matchesOf = (known) => known.findIn(message, { cut: true }).map(({ type, start, end }) => [type, start, end]);
    const longWay = matchesOf(whole.known);
    expect(matchesOf(new Held(turns).knownFor(message)), message).toEqual(longWay);
    if (longWay.length > 0) found++;
  }
  expect(found).toBeGreaterThan(500);
});
