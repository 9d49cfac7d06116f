import fc from "fast-check";
import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/trajectory-match/index.js";
import { pairInAnyOrder, pairInOrder, successorsOf } from "../../lambdas/trajectory-match/pairing.js";
import { scorerTable } from "../support/scorer-table.js";
import { call, calling, during, FAILED, inStep, session, UNRECORDED } from "../support/tool-calls.js";

const row = (name, expected, calls, options, more) => ({
  name,
  session: { ...calling(...calls), expected: { trajectory: expected } },
  options,
  ...more,
});
const failing = (name, expected, calls, options, ...codes) =>
  row(name, expected, calls, options, { findings: codes.map((code) => ({ code })) });
const [exact, anyOrder] = [{ mode: "exact" }, { mode: "any-order" }];
const placed = (name, more) => call(name, {}, "ok", more);
const both = ["verify", "trade"];
const searches = { ...anyOrder, expected: ["search", { tool: "search", arguments: { filter: { year: 2026 } } }] };
const [broad, narrow] = [call("search", { q: "a" }), call("search", { q: "a", filter: { year: 2026, lang: "en" } })];
const nested = [placed("agent", during(0, 100)), placed("trade", during(10, 20)), placed("verify", during(30, 40))];

scorerTable(scorer, {
  pass: [
    row("a harmless extra call", both, ["verify", "look", "broker___trade", "verify"]),
    row("an exact run", both, both, exact),
    row("two identical calls", ["get", "get"], ["get", "get"], exact),
    row(
      "swapped in one message",
      ["a", "b", "c"],
      [placed("b", inStep(1)), placed("a", inStep(1)), placed("c", inStep(2))],
      exact,
    ),
    row("swapped while overlapping", ["a", "b"], [placed("b", during(0, 9)), placed("a", during(2, 5))], exact),
    row("any order", both, ["trade", "look", "verify"], anyOrder),
    row("a wildcard leaves the call that a name needs", ["get_*", "get_quote"], ["get_quote", "get_news"], anyOrder),
    row(
      "the same among parallel calls",
      ["get_*", "get_quote"],
      ["get_quote", "get_news"].map((name) => placed(name, inStep(1))),
      exact,
    ),
    row("partial arguments, broad call first", undefined, [broad, narrow], searches),
    row("partial arguments, narrow call first", undefined, [narrow, broad], searches),
    row("a tool listed twice", ["search", "read", "search"], ["search", "search", "read", "search"]),
    row("a retry", both, [placed("verify", FAILED), ...both]),
    row("a failure that the case expects", ["get"], [placed("get", FAILED)], { countFailed: true }),
    row("no tool expected and none called", [], []),
    row("options outrank the case", ["other"], both, { expected: both }),
    {
      name: "across turns",
      session: session(...both.map((name) => ({ toolCalls: [call(name)] }))),
      options: { expected: both },
    },
  ],
  fail: [
    failing(
      "a later call that finishes before the earlier returns",
      both,
      [
        placed("verify", { ...during(0, 500), step: undefined }),
        placed("trade", { ...during(100, 200), step: undefined }),
      ],
      {},
      "out-of-order",
    ),
    row(
      "the wrong order",
      both,
      ["trade", "verify"],
      {},
      {
        findings: [{ code: "out-of-order", spanId: "call1" }],
        says: "trade (span call1) ran before verify (span call2)",
      },
    ),
    failing("an early call that is made again", both, ["trade", "verify", "trade"], {}, "out-of-order"),
    failing("the wrong order inside a long call", ["agent", ...both], nested, exact, "out-of-order"),
    failing("the second listing comes too soon", ["a", "b", "a"], ["a", "a", "b"], exact, "out-of-order"),
    row(
      "a failed step",
      both,
      [placed("verify", FAILED), "trade"],
      {},
      { findings: [{ code: "missing-call" }], says: /never succeeded/ },
    ),
    failing("an empty run", both, [], anyOrder, "missing-call", "missing-call"),
    failing("one call for two steps", ["get", "get"], ["get"], anyOrder, "missing-call"),
    failing("an extra call", both, [...both, "look"], exact, "unexpected-call"),
    failing("a call where none is expected", [], ["look"], {}, "unexpected-call"),
    failing("other arguments", undefined, [broad, broad], searches, "missing-call"),
  ],
  notApplicable: [row("no expectation", undefined, both)],
  error: [
    {
      name: "no spans",
      session: session({ toolsObserved: false }),
      options: { expected: both },
      code: "TOOLS_NOT_OBSERVED",
    },
    {
      name: "no spans, no tool expected",
      session: session({ toolsObserved: false }),
      options: { expected: [] },
      code: "TOOLS_NOT_OBSERVED",
    },
    row("unrecorded arguments", undefined, [broad, placed("search", UNRECORDED)], searches, {
      code: "CONTENT_NOT_RECORDED",
    }),
    row(
      "neither times nor steps",
      both,
      ["trade", "verify"].map((name) => placed(name, inStep(undefined))),
      {},
      { code: "ORDER_NOT_OBSERVED" },
    ),
  ],
});

describe("trajectory-match", () => {
  it("needs ground truth only without a list of its own", () => {
    expect(scorer.traits({})).toEqual({ tools: [], reads: ["trajectory"], needsGroundTruth: true });
    expect(scorer.traits({ expected: ["a", { tool: "b" }, "a"] })).toEqual({ tools: ["a", "b"] });
  });

  it("pairs whenever trying every assignment can", () => {
    const span = fc.record({ start: fc.nat(8), length: fc.integer({ min: 1, max: 6 }), fits: fc.subarray([0, 1, 2]) });
    const lists = [fc.array(span, { maxLength: 7 }), fc.array(fc.nat(2), { maxLength: 5 })];
    const agrees = (spans, wanted) => {
      const calls = spans.map((one) => ({ ...one, end: one.start + one.length })).sort((a, b) => a.start - b.start);
      const kinds = [0, 1, 2].map((kind) => ({
        candidates: calls.flatMap(({ fits }, i) => (fits.includes(kind) ? i : [])),
      }));
      const steps = wanted.map((kind) => kinds[kind]);
      const possible = (allowed, chosen = []) =>
        chosen.length === steps.length ||
        steps[chosen.length].candidates.some(
          (next) =>
            chosen.every((old) => old !== next && allowed(calls[old], calls[next])) &&
            possible(allowed, [...chosen, next]),
        );
      const successors = successorsOf(calls.map((made) => ({ call: made, turnIndex: 0 })));
      expect(pairInAnyOrder(steps).missing.length === 0).toBe(possible(() => true));
      expect(pairInOrder(steps, successors).length === steps.length).toBe(
        possible((old, next) => next.end > old.start),
      );
    };
    fc.assert(fc.property(...lists, agrees), { numRuns: 5000, seed: 1 });
  });
});
