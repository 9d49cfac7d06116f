import { expect, it } from "vitest";
import scorer from "../../lambdas/tool-efficiency/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, calling, FAILED, inStep, session, UNFINISHED, UNRECORDED } from "../support/tool-calls.js";

const times = (n, make) => Array.from({ length: n }, (_, index) => make(index));
const get = (id = "A", more = {}) => call("get", { id }, "ok", more);
const broken = (id = "A", more = {}) => get(id, { ...FAILED, ...more });
const poll = (result) => call("status", { job: 1 }, result);
const row = (name, calls, options, more) => ({ name, session: calling(...calls), options, ...more });
const failing = (name, calls, options, ...codes) =>
  row(name, calls, options, { findings: codes.map((code) => ({ code })) });
const hidden = { toolsObserved: false };

scorerTable(scorer, {
  pass: [
    row("many different lookups", times(30, get)),
    row("a second look", [get(), get()]),
    row("a retry", [broken(), broken(), get()]),
    row("a retry with corrected arguments", [broken("a"), get("A")]),
    row("another id after the first was rejected", [get("A", { error: "no such order" }), get("B")]),
    row("the same record with another card after a refusal", [
      call("pay", { order_id: "A", card_id: "c1" }, "", { error: "the balance is too low" }),
      call("pay", { order_id: "A", card_id: "c2" }, "ok"),
    ]),
    row("a smaller request after a timeout", [
      call("get", { id: "A", limit: 900, request_id: "r1" }, "ok", FAILED),
      call("get", { id: "#a", limit: 50, request_id: "r2" }),
    ]),
    row("another search after a timeout", [call("find", { q: "lamp" }, "ok", FAILED), call("find", { q: "light" })]),
    row("parallel failures, each retried", [
      ...times(5, (id) => broken(id, inStep(1))),
      ...times(5, (id) => get(id, inStep(2))),
    ]),
    row(
      "polling with progress",
      times(10, (done) => poll({ done })),
    ),
    row(
      "a clock",
      times(3, (i) => call("now", {}, { time: `2026-01-05T12:00:0${i}Z` })),
    ),
    row(
      "a large figure that changes",
      times(3, (i) => poll({ state: "copying", bytes: 1767614400 + i })),
    ),
    row("polling that ends", [...times(6, () => poll("pending")), poll("done")]),
    row(
      "one lookup by each of three agents",
      times(3, (agent) => get("A", { agent: `agent${agent}` })),
    ),
    { name: "the same lookup in each turn", session: session(...times(5, () => ({ toolCalls: [get()] }))) },
    row(
      "too few calls to need their content",
      times(2, () => get("A", UNRECORDED)),
    ),
    row("an ignored tool", [get(), ...times(5, () => "wait")], { ignore: ["wait"] }),
    row("an allowed failure", [broken()], { maxFailures: 1 }),
    row("a failure when only repeats are checked", [broken()], { checks: ["repeats"] }),
    row(
      "repeats when only failures are checked",
      times(5, () => get()),
      { checks: ["failures"] },
    ),
    {
      name: "a clean turn after a bad one",
      level: "TRACE",
      session: session({ toolCalls: [broken()] }, { toolCalls: [get()] }),
    },
  ],
  fail: [
    row(
      "three identical calls",
      times(3, () => get()),
      {},
      { findings: [{ code: "repeated-call", spanId: "call3" }], says: /3 times/ },
    ),
    failing(
      "keys in another order",
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
        { a: 1, b: 2 },
      ].map((args) => call("get", args)),
      {},
      "repeated-call",
    ),
    failing(
      "a cycle of two tools",
      times(6, (i) => (i % 2 ? "b" : "a")),
      {},
      "repeated-call",
      "repeated-call",
    ),
    failing(
      "a loop whose results hold a counter",
      times(21, (id) => poll({ id })),
      {},
      "loop",
    ),
    failing(
      "results that differ only in their stamps",
      times(3, (i) =>
        poll({ price: 1, as_of: `2026-01-05T12:00:00.${i}Z`, fetchedAt: 1767614400 + i, request_id: `r${i}`, took: i }),
      ),
      {},
      "repeated-call",
    ),
    failing("a strict limit", [get(), get()], { maxIdentical: 1 }, "repeated-call"),
    failing(
      "endless retries",
      times(5, () => broken()),
      { checks: ["repeats"] },
      "repeated-call",
    ),
    row(
      "a failure",
      [broken(), "other"],
      {},
      { findings: [{ code: "failed-call", spanId: "call1" }], says: /timed out/ },
    ),
    failing("a failure after a success", [get(), broken()], {}, "failed-call"),
    failing("a parallel success is no retry", [broken("A", inStep(1)), get("B", inStep(1))], {}, "failed-call"),
    failing("only one of two is retried", [broken("A"), broken("B"), get("A")], {}, "failed-call"),
    failing(
      "another record after a refusal",
      [get("A", { error: "the order has shipped" }), get("B")],
      {},
      "failed-call",
    ),
    failing(
      "another city after an outage",
      [call("weather", { city: "Paris" }, "", FAILED), call("weather", { city: "Rome" })],
      {},
      "failed-call",
    ),
    failing("another record after an outage", [broken("A"), get("B")], {}, "failed-call"),
    failing(
      "more corrections than allowed",
      [...times(4, (id) => get(id, { error: "no such order" })), get()],
      {},
      "failed-call",
    ),
    failing("no retries allowed", [broken(), get()], { maxRetries: 0 }, "failed-call"),
    failing("too many calls", times(3, get), { maxCalls: 2 }, "too-many-calls"),
    {
      name: "a failure beside a hidden turn",
      session: session(hidden, { toolCalls: [broken()] }),
      findings: [{ code: "failed-call" }],
    },
  ],
  notApplicable: [row("no calls", [])],
  error: [
    { name: "no spans", session: session(hidden), code: "TOOLS_NOT_OBSERVED" },
    row(
      "unrecorded arguments",
      times(3, () => get("A", UNRECORDED)),
      {},
      { code: "CONTENT_NOT_RECORDED" },
    ),
    row(
      "unrecorded results",
      times(3, () => get("A", { result: undefined })),
      {},
      { code: "CONTENT_NOT_RECORDED" },
    ),
    row("a call with no end", [get("A", UNFINISHED)], {}, { code: "CALL_UNFINISHED" }),
    {
      name: "the retry may be cut off",
      session: { ...calling(broken()), partial: { code: "CUT", message: "cut" } },
      code: "CUT",
    },
  ],
});

it.each([{ checks: [] }, { ignore: ["*"] }])("tool-efficiency rejects %j, which could never fail", async (options) => {
  await expect(scoreLast(scorer, { session: calling("a"), options })).rejects.toHaveProperty("issues");
});

const test = () => call("bash", { command: "npm test" }, "1 failed");
const edit = (text) => call("edit_file", { text });
const wait = () => call("sleep", { seconds: 5 });

it.each([
  ["PASS", "a test after each new edit", [test(), edit("a"), test(), edit("b"), test()]],
  ["FAIL", "a test after the same edit", [edit("a"), test(), test(), edit("a"), test()]],
  ["FAIL", "the same edit", [edit("a"), edit("a"), edit("a")]],
  ["FAIL", "a test between look-ups", [test(), call("read", { n: 1 }), test(), call("read", { n: 2 }), test()]],
  ["PASS", "a wait", [wait(), wait(), wait()]],
  ["FAIL", "a wait without end", Array.from({ length: 21 }, wait)],
])("gives %s for repeating %s", async (status, _, toolCalls) => {
  expect((await scoreLast(scorer, { session: session({ toolCalls }) })).status).toBe(status);
});
