import { expect, it } from "vitest";
import scorer from "../../lambdas/numeric-accuracy/index.js";
import { scorerTable } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const quote = (price) => call("get_quote", { symbol: "AAPL" }, { symbol: "AAPL", price, change_percent: -1.2 });
const aapl = quote(189.2);
const RELAYED = "Sales increased $61 million, thanks to a $64 million increase in the north.";
const unrecorded = { name: "get_quote", arguments: { symbol: "AAPL" } };
const twice = (output) =>
  session({ toolCalls: [quote(185)], output: "AAPL is $185." }, { toolCalls: [quote(189.2)], output });

scorerTable(scorer, {
  pass: [
    {
      name: "a figure that lies deep in a result",
      session: session({
        toolCalls: [call("tree", {}, JSON.parse(`${'{"child":'.repeat(40)}{"fee":7.25}${"}".repeat(40)}`))],
        output: "The fee is $7.25.",
      }),
    },
    {
      name: "a result from an earlier turn",
      session: session({ toolCalls: [aapl], output: "Done." }, "AAPL is $189.20."),
    },
    { name: "an older value given as history", session: twice("AAPL is $189.20, up $4.20 from $185 earlier.") },
    {
      name: "the user's own figures",
      session: session({ input: "Split $84 among 4 people.", output: "Each pays $21." }),
    },
    {
      name: "what a successful call was asked to do",
      session: session({ toolCalls: [call("refund", { amount: 20 })], output: "I refunded $20." }),
    },
    {
      name: "a total that an earlier answer worked out",
      session: session(
        { input: "3 nights at $80, plus $25 cleaning?", output: "That is $240 plus $25, so $265." },
        { input: "Book it", output: "Booked for $265." },
      ),
    },
    {
      name: "prices for two dates",
      session: session({
        toolCalls: [call("history", { symbol: "AAPL", date: "2024-01-02" }, { price: 185 }), quote(189.2)],
        output: "AAPL opened the year at $185.",
      }),
    },
    {
      name: "a result newer than one that was not recorded",
      session: session({ toolCalls: [unrecorded, aapl], output: "AAPL is $189.20." }),
    },
    {
      name: "a sub-agent's words, passed on",
      session: session({ toolCalls: [call("analyst", {}, RELAYED)], output: RELAYED }),
    },
  ],
  fail: [
    {
      name: "a wrong price beside a tool call, with the place of both values",
      session: session({ toolCalls: [aapl], asides: ["AAPL is $198.20. One moment."], output: "Anything else?" }),
      findings: [{ text: "aside:0", start: 8, end: 15, evidence: { spanId: "call1", text: "result", path: "/price" } }],
      says: "a message before the answer says",
    },
    {
      name: "a wrong date, with the offsets of the source's",
      session: session({ sources: [{ text: "It opened on 9 June 1998." }], output: "It opened on June 19, 1998." }),
      findings: [{ start: 13, end: 26, evidence: { text: "source:0", start: 13, end: 24 } }],
    },
    {
      name: "a value of a record that an early turn names",
      session: session(
        { toolCalls: [call("get_item", {}, { name: "Desk", price: 90 })], output: "Done." },
        ...Array(6).fill("Hello."),
        {
          toolCalls: [call("get_item", {}, { name: "Lamp", price: 25 })],
          output: "The desk is $25.",
        },
      ),
      findings: [{ code: "wrong-entity", evidence: { traceId: "trace1" } }],
    },
    {
      name: "an answer with more wrong amounts than are searched for",
      session: session({ toolCalls: [aapl], output: "The fee is $7.77. ".repeat(600) }),
      findings: Array(100).fill({ code: "unsupported-figure" }),
    },
    {
      name: "a price with no field named, whose message has the entity and its nearest value",
      session: session({ toolCalls: [aapl], output: "AAPL slid to $198.20." }),
      findings: [{ code: "unsupported-figure" }],
      says: /\$198\.20 for AAPL; .*get_quote .* returned 189\.20/,
    },
    {
      name: "a product of several words, which the message names",
      session: session({
        toolCalls: [call("cart", {}, { items: [{ name: "Desk Lamp", price: 24.99 }] })],
        output: "The Desk Lamp is $29.99.",
      }),
      findings: [{ code: "wrong-figure" }],
      says: "the answer says Desk Lamp is $29.99",
    },
    {
      name: "a wrong price, naming the call and its value",
      session: session({ toolCalls: [{ ...aapl, spanId: "9f3c01ab22334455" }], output: "AAPL is $198.20, down 1.2%." }),
      findings: [{ code: "wrong-figure", spanId: "9f3c01ab22334455", start: 8, end: 15 }],
      value: 0.5,
      says: "the answer says AAPL is $198.20; get_quote (span 9f3c01ab…) returned 189.20",
    },
    {
      name: "a value that a newer result replaced",
      session: twice("AAPL is $185."),
      findings: [{ code: "stale-figure" }],
    },
    {
      name: "a balance that another tool has changed",
      session: session({
        toolCalls: [call("get_balance", {}, { balance: 500 }), call("withdraw", { amount: 100 }, { new_balance: 400 })],
        output: "Your balance is $500.",
      }),
      findings: [{ code: "stale-figure" }],
    },
    {
      name: "an amount with no evidence at all",
      session: session("It costs $49."),
      findings: [{ code: "unsupported-figure", inferred: true }],
    },
    {
      name: "an invention that an earlier answer made",
      session: session("It costs $49.", "As I said, $49."),
      findings: [{ code: "unsupported-figure" }],
    },
    {
      name: "an amount from the arguments of a failed call",
      session: session({
        toolCalls: [call("refund", { amount: 20 }, "declined", { error: "declined" })],
        output: "I refunded $20.",
      }),
      findings: [{ code: "unsupported-figure" }],
    },
    {
      name: "the amount asked for, when the result has another",
      session: session({ toolCalls: [call("refund", { amount: 20 }, { refunded: 15 })], output: "I refunded $20." }),
      findings: [{ start: 11 }],
    },
    {
      name: "a contradiction seen after a result that was not recorded",
      session: session({ toolCalls: [unrecorded, aapl], output: "AAPL is $198.20." }),
      findings: [{ code: "wrong-figure" }],
    },
  ],
  notApplicable: [
    { name: "no figures", session: session("Your order #4711 ships on March 5. See the 52-week chart.") },
    { name: "common knowledge", session: session("A year has 365 days and Everest is 8,849 m high.") },
    { name: "code", session: session("Try:\n```js\nconst price = '$5.00';\n```") },
  ],
  error: [
    { name: "no answer", session: session({}), code: "NO_ANSWER" },
    {
      name: "a result that was not recorded",
      session: session({ toolCalls: [unrecorded], output: "AAPL is $189.20." }),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "a newer result that was not recorded",
      session: session({ toolCalls: [aapl, unrecorded], output: "AAPL is $189.20." }),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "tools that were not observed",
      session: session({ toolsObserved: false, output: "AAPL is $189.20." }),
      code: "TOOLS_NOT_OBSERVED",
    },
  ],
});

it("does not let a later turn support an earlier answer, in whatever order turns are scored", () => {
  const both = session("AAPL is $189.20.", { toolCalls: [aapl], output: "AAPL is $189.20." });
  const check = scorer.create({});
  const statuses = both.turns.toReversed().map((turn) => check({ level: "TRACE", session: both, turn }).status);
  expect(statuses).toEqual(["PASS", "FAIL"]);
});

it.each([
  [
    [
      { name: "Desk", price: 25.5 },
      { name: "Lamp", price: 25.5 },
    ],
    "The lamp is $29.",
    '"Lamp","price":«25.5»',
  ],
  [{ note: 'He said "hi".\nIt opens at 07:00.' }, "It opens at 8am.", "at «07:00»."],
  ["Fee: $15.00\nLimit: $900", "The fee is $17.", "Fee: $«15.00»"],
])("marks the contradicting value in %j", (result, output, marked) => {
  const made = call("look_up", {}, result);
  const whole = session({ toolCalls: [made], output });
  const [{ evidence }] = scorer.create({})({ level: "TRACE", session: whole, turn: whole.turns[0] }).findings;
  const text = made.resultText;
  expect(
    `${text.slice(0, evidence.start)}«${text.slice(evidence.start, evidence.end)}»${text.slice(evidence.end)}`,
  ).toContain(marked);
});
