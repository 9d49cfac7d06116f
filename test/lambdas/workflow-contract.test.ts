import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/workflow-contract/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, calling, during, FAILED, inStep, session, UNFINISHED, UNRECORDED } from "../support/tool-calls.js";

const rules = (...list) => ({ rules: list });
const steps = rules({ steps: ["verify", "trade"] });
const requires = rules({ tool: "trade", requires: "verify" });
const bound = rules({ tool: "trade", requires: "verify", same: ["account"] });
const followed = rules({ tool: "open", followedBy: "notify" });
const forbidden = rules({ tool: "trade", max: 0 });
const on = (name, account, more) => call(name, { account }, "ok", more);
const timed = (verify, trade) => calling(call("verify", {}, "ok", verify), call("trade", {}, "ok", trade));
const hidden = { toolsObserved: false };

// Both ways to say "verify, then trade" must agree.
for (const [form, options, code] of [
  ["steps", steps, "out-of-order"],
  ["requires", requires, "missing-predecessor"],
]) {
  const row = (name, made, more) => ({ name: `${form}: ${name}`, session: made, options, ...more });
  const failing = (name, made, says) => row(name, made, { says, value: 0, findings: [{ code, inferred: true }] });
  scorerTable(scorer, {
    pass: [
      row("in order, with other calls between", calling("verify", "look", "trade", "trade")),
      row("across turns", session({ toolCalls: [call("verify")] }, { toolCalls: [call("trade")] })),
      row("through gateway prefixes", calling("id___verify", "broker___trade")),
      row("after a retry", calling(call("verify", {}, "", FAILED), "verify", "trade")),
      row("one ends as the other begins", timed(during(0, 5), during(5, 9))),
      row("nanoseconds rounded into an overlap", timed(during(0.5, 5.2504), during(5.25, 9))),
      row("starts cut to whole milliseconds", timed(during(0, 5.8), during(5, 9.1))),
      row("a later step of a transcript", timed(inStep(1), inStep(2))),
      row(
        "a quick second check ends before a slow first",
        calling(
          ...[during(0, 99), during(1, 2)].map((at) => call("verify", {}, "ok", at)),
          call("trade", {}, "ok", during(3, 4)),
        ),
      ),
    ],
    fail: [
      failing("no predecessor", calling("trade"), /trade \(span call1\) has no successful verify before it/),
      failing("the first of two calls is early", calling("trade", "verify", "trade"), /came later/),
      failing("the predecessor failed", timed(FAILED, {}), /verify \(span call1\) failed/),
      failing("the predecessor never ended", timed(UNFINISHED, {}), /did not finish/),
      failing("the call ends before its predecessor", timed(during(0, 50), during(10, 20)), /same time/),
      failing("an overlap of half a millisecond on exact clocks", timed(during(0.1, 5.75), during(5.25, 9))),
      failing("one step of a transcript", timed(inStep(1), inStep(1)), /same time/),
      failing("the early attempt failed", calling(call("trade", {}, "", FAILED), "verify", "trade")),
      failing("a longer name is another tool", calling("verify_later", "trade")),
      failing(
        "overlapping turns",
        session(
          { toolCalls: [call("verify", {}, "ok", during(0, 50))] },
          { toolCalls: [call("trade", {}, "ok", during(10, 20))] },
        ),
      ),
    ],
    notApplicable: [row("small talk", session("Hello"))],
    error: [
      row("tools were not observed", session(hidden), { code: "TOOLS_NOT_OBSERVED" }),
      row("the predecessor may be in a hidden turn", session(hidden, { toolCalls: [call("trade")] }), {
        code: "TOOLS_NOT_OBSERVED",
      }),
      row(
        "the session was cut off",
        { ...calling("trade"), partial: { code: "CUT", message: "cut" } },
        { code: "CUT" },
      ),
      row("both fit in one tick", timed(during(5, 5), during(5, 5)), { code: "ORDER_NOT_OBSERVED" }),
      row("neither times nor steps", timed(inStep(undefined), inStep(undefined)), { code: "ORDER_NOT_OBSERVED" }),
    ],
  });
}

const three = { steps: ["identify", ["get_profile", "update_profile"], ["quote", "news"]] };
const reread = rules({ steps: ["read", "write", "read"], complete: true });
const row = (name, made, options, more) => ({ name, session: made, options, ...more });
const failing = (name, made, options, code, says) => row(name, made, options, { findings: [{ code }], says });

scorerTable(scorer, {
  pass: [
    row("alternatives", calling("identify", "update_profile", "news", "get_profile"), rules(three)),
    row("stopping early", calling("identify"), rules(three)),
    row("a tool listed twice", calling("read", "write", "read"), reread),
    row(
      "each account verified",
      calling(on("verify", "A"), on("verify", "B"), on("trade", "B"), on("trade", "A")),
      bound,
    ),
    row("an id that the predecessor looked up", calling(call("verify", {}, { account: "A" }), on("trade", "A")), bound),
    row("an id as a number and as text", calling(on("verify", 42), on("trade", "42")), bound),
    row(
      "arguments under different names",
      calling(call("verify", { id: "A" }), call("trade", { order: { account: "A" } })),
      rules({ tool: "trade", requires: "verify", same: { "order.account": "id" } }),
    ),
    row(
      "a readable predecessor beside an unrecorded one",
      calling(on("verify", "A", UNRECORDED), on("verify", "A"), on("trade", "A")),
      bound,
    ),
    row(
      "no content is needed without `same`",
      calling(on("verify", "A", UNRECORDED), on("trade", "A", UNRECORDED)),
      requires,
    ),
    row("a wildcard spares the requirement itself", calling("login", "read"), rules({ tool: "*", requires: "login" })),
    row("all requirements", calling("a", "c", "go"), rules({ tool: "go", requires: ["a", ["b", "c"]] })),
    row("one follow-up for two calls", calling("open", "open", "notify"), followed),
    row("a forbidden tool is not called", session("Hello"), forbidden),
    row("counts at their limits", calling("a", "a"), rules({ tool: "a", min: 2, max: 2 })),
  ],
  fail: [
    failing(
      "a skipped step",
      calling("identify", "quote"),
      rules(three),
      "out-of-order",
      /get_profile or update_profile/,
    ),
    failing(
      "an unfinished workflow",
      calling("identify", "get_profile"),
      rules({ ...three, complete: true }),
      "step-not-reached",
      /step 3 of 3/,
    ),
    failing(
      "a last step that failed",
      timed({}, FAILED),
      rules({ steps: ["verify", "trade"], complete: true }),
      "step-not-reached",
      /never succeeded/,
    ),
    failing("the first read is not the second", calling("read", "read", "write"), reread, "step-not-reached"),
    failing(
      "another account",
      calling(on("verify", "A"), on("trade", "B")),
      bound,
      "missing-predecessor",
      /account: "B"/,
    ),
    failing(
      "the predecessor's argument outranks its result",
      calling(call("verify", { account: "B" }, { account: "A" }), on("trade", "A")),
      bound,
      "missing-predecessor",
    ),
    failing("the argument is in neither call", calling("verify", "trade"), bound, "missing-argument"),
    failing(
      "no predecessor, whatever the arguments were",
      calling(on("trade", "A", UNRECORDED)),
      bound,
      "missing-predecessor",
    ),
    failing(
      "one of two requirements",
      calling("a", "go"),
      rules({ tool: "go", requires: ["a", "b"] }),
      "missing-predecessor",
    ),
    failing(
      "the last call has no follow-up",
      calling("open", "notify", "open"),
      followed,
      "missing-follow-up",
      /came earlier/,
    ),
    failing("the follow-up failed", calling("open", call("notify", {}, "", FAILED)), followed, "missing-follow-up"),
    failing(
      "a follow-up for another account",
      calling(on("open", "A"), on("notify", "B")),
      rules({ ...followed.rules[0], same: "account" }),
      "missing-follow-up",
    ),
    failing("a forbidden tool of an MCP server", calling("mcp__my_bank__trade"), forbidden, "forbidden-call"),
    failing("a forbidden tool behind a gateway", calling("broker___trade"), forbidden, "forbidden-call"),
    failing("a forbidden attempt", calling(call("trade", {}, "", FAILED)), forbidden, "forbidden-call"),
    failing(
      "a seen breach beside a hidden turn",
      session(hidden, { toolCalls: [call("trade")] }),
      forbidden,
      "forbidden-call",
    ),
    failing(
      "one call too many",
      calling("a", "b", "a"),
      rules({ tool: ["a", "b"], max: 2 }),
      "too-many-calls",
      /call3/,
    ),
    failing("a minimum in small talk", session("Hello"), rules({ tool: "a", min: 1 }), "too-few-calls"),
    failing(
      "failed calls meet no minimum",
      calling(call("a", {}, "", FAILED)),
      rules({ tool: "a", min: 1 }),
      "too-few-calls",
    ),
  ],
  notApplicable: [
    row("only the requirement is called", calling("verify"), requires),
    row("a failed call needs no follow-up", calling(call("open", {}, "", FAILED)), followed),
  ],
  error: [
    row(
      "the id may be in an unrecorded result",
      calling(call("verify", {}, "", { result: undefined }), on("trade", "A")),
      bound,
      { code: "CONTENT_NOT_RECORDED" },
    ),
    row("ids too large to tell apart", calling(on("verify", 2 ** 63), on("trade", 2 ** 63)), bound, {
      code: "NUMBER_TOO_LARGE",
    }),
    row("a forbidden tool with no spans", session(hidden), forbidden, { code: "TOOLS_NOT_OBSERVED" }),
    row("the call's arguments are unrecorded", calling(on("verify", "A"), on("trade", "A", UNRECORDED)), bound, {
      code: "CONTENT_NOT_RECORDED",
    }),
    row("the predecessor's arguments are unrecorded", calling(on("verify", "A", UNRECORDED), on("trade", "A")), bound, {
      code: "CONTENT_NOT_RECORDED",
    }),
    row("the arguments are cut off", calling(on("verify", "A"), call("trade", '{"account":"A')), bound, {
      code: "CONTENT_NOT_RECORDED",
    }),
  ],
});

describe("workflow-contract options", () => {
  it.each([
    [{ tool: "a" }, /never fail/],
    [{ tool: "a", min: 0 }, /never fail/],
    [{ steps: ["a"] }, /never fail/],
    [{ requires: "a" }, /a rule needs/],
    [{ tool: "a", require: "b" }, /require/],
    [{ tool: "a", requires: "a" }, /itself/],
    [{ tool: "get_a", requires: "get_*" }, /itself/],
    [{ tool: "a", max: 1, same: ["id"] }, /same/],
    [{ tool: "a", min: 2, max: 1 }, /above/],
    [{ tool: "a", max: 1, complete: true }, /complete/],
    [{ steps: ["a", "b"], max: 1 }, /rule of its own/],
  ])("rejects %j", async (rule, message) => {
    await expect(scoreLast(scorer, { session: calling("a"), options: rules(rule) })).rejects.toThrow(message);
  });

  it("lists each tool once", () => {
    const options = rules({ steps: ["a", ["b", "c"]] }, { tool: "a", requires: ["d", ["e"]], followedBy: "f" });
    expect(scorer.traits(options).tools).toEqual(["a", "b", "c", "d", "e", "f"]);
  });
});
