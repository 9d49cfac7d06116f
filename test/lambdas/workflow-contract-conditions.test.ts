import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/workflow-contract/index.js";
import { writeBundles } from "../../scripts/bundle/write-bundles.js";
import { contractOf } from "../../scripts/contract/load.js";
import { folderWith, spanproof } from "../support/command.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, calling, during, FAILED, inStep, session, UNRECORDED } from "../support/tool-calls.js";

const rules = (...list) => ({ rules: list });
const verified = rules({
  tool: "trade",
  with: { check: { tool: "verify", same: ["account"] } },
  assert: "check.result.verified",
});
const verify = (account, ok, more) => call("verify", { account }, { verified: ok }, more);
const trade = (account, more) => call("trade", { account }, "filled", more);
const large = rules({ tool: "refund", when: "args.amount > 500", requires: "approve" });
const refund = (amount, more) => call("refund", { amount }, "ok", more);
const asserting = (assert) => rules({ tool: "refund", assert });
const agreed = rules({ tool: "cancel", confirmed: true });
const replying = (input, more) =>
  session(
    { input: "Cancel A17.", output: "Shall I?", ...more },
    { input, output: "Done.", toolCalls: [call("cancel")] },
  );

scorerTable(scorer, {
  pass: [
    { name: "the check said yes", options: verified, session: calling(verify("A", true), trade("A")) },
    {
      name: "the latest check of that account counts",
      options: verified,
      session: calling(
        verify("A", false),
        verify("A", true),
        verify("B", false),
        verify("A", false, FAILED),
        trade("A"),
      ),
    },
    { name: "a large refund was approved", options: large, session: calling("approve", refund(720.5)) },
    {
      name: "an earlier call of the same tool is named",
      options: rules({
        tool: "refund",
        when: "args.amount > 5",
        with: { last: { tool: "refund" } },
        assert: "last.args.amount == 5",
      }),
      session: calling(refund(5), refund(6)),
    },
    {
      name: "`calls` holds the earlier successful ones, without a gateway's prefix",
      options: asserting('calls.map(c, c.name) == ["a", "b"]'),
      session: calling("shop___a", call("x", {}, "", FAILED), "b", refund(1), "c"),
    },
    { name: "the user agreed", options: agreed, session: replying("Yes, please do.") },
    {
      name: "the user approved a run that paused",
      options: agreed,
      session: replying("approve", { output: undefined, ending: "pause" }),
    },
  ],
  fail: [
    {
      name: "the check said no",
      options: verified,
      session: calling(verify("A", true), verify("A", false), trade("A")),
      says: "trade (span call3) breaks `check.result.verified`, where check.result.verified: false",
      findings: [
        { code: "assertion-failed", spanId: "call3", evidence: { spanId: "call2", text: "result", path: "/verified" } },
      ],
    },
    {
      name: "only another account was checked",
      options: verified,
      session: calling(verify("B", true), trade("A"), verify("A", true)),
      findings: [{ code: "missing-predecessor", spanId: "call2" }],
    },
    {
      name: "the check had not ended",
      options: verified,
      session: calling(verify("A", true, during(0, 500)), trade("A", during(100, 200))),
      findings: [{ code: "missing-predecessor" }],
    },
    {
      name: "a failed attempt breaks the rule, which has a message",
      options: rules({ tool: "refund", assert: "args.amount <= 500", message: "refunds stop at 500" }),
      session: calling(refund(501, FAILED)),
      says: /^refunds stop at 500: refund .* where args.amount: 501$/,
      findings: [{ text: "arguments", path: "/amount" }],
    },
    {
      name: "a large refund lacks its approval",
      options: large,
      session: calling(refund(20), refund(720.5)),
      says: "the rule applies when `args.amount > 500`, where args.amount: 720.5",
      findings: [{ code: "missing-predecessor", spanId: "call2" }],
    },
    {
      name: "`max` counts the calls that `when` covers",
      options: rules({ tool: "refund", when: "args.amount > 5", max: 1 }),
      session: calling(refund(9), refund(1), refund(9)),
      findings: [{ code: "too-many-calls", spanId: "call3" }],
    },
    {
      name: "`when` needs a call that is not there",
      options: rules({ tool: "refund", with: { order: { tool: "get" } }, when: "order.result.paid", max: 0 }),
      session: calling(refund(9)),
      findings: [{ code: "missing-predecessor" }],
    },
    {
      name: "one call is wrong and another cannot be judged",
      options: asserting("args.amount < 5"),
      session: calling(refund(undefined), refund(9)),
      findings: [{ spanId: "call2" }],
    },
    {
      name: "a secret that was read stays hidden",
      options: asserting('args.password == ""'),
      session: calling(call("refund", { password: "hunter2-Xq91" })),
      says: /^(?!.*hunter2)/,
      findings: [{ code: "assertion-failed" }],
    },
    {
      name: "a pattern that would backtrack for ever",
      options: asserting('args.amount.matches("^(a+)+$")'),
      session: calling(refund(`${"a".repeat(5000)}!`)),
      findings: [{ code: "assertion-failed" }],
    },
    {
      name: "the user declined",
      options: agreed,
      session: replying("No, don't proceed."),
      findings: [{ code: "not-confirmed", evidence: { traceId: "trace2", text: "input" } }],
    },
    {
      name: "the agent never asked",
      options: agreed,
      session: session({
        input: "Yes, cancel it.",
        asides: ["Shall I?"],
        output: "Done.",
        toolCalls: [call("cancel")],
      }),
      findings: [{ code: "not-confirmed" }],
    },
    {
      name: "an earlier yes does not carry over",
      options: agreed,
      session: session("Shall I?", { input: "Yes", output: "OK." }, { input: "And B2?", toolCalls: [call("cancel")] }),
      findings: [{ code: "not-confirmed" }],
    },
  ],
  notApplicable: [
    { name: "`when` covers no call", options: large, session: calling(refund(20)) },
    {
      name: "`when` is false before it needs `with`",
      options: rules({ tool: "refund", with: { a: { tool: "get" } }, when: "args.amount > 5 && a.result.x" }),
      session: calling(refund(1)),
    },
    {
      name: "`when` leaves out a failed call",
      options: rules({ tool: "refund", when: "!failed", assert: "result.done" }),
      session: calling(refund(1, FAILED)),
    },
  ],
  error: [
    ...[
      [
        "the result lacks the field",
        verified,
        [call("verify", { account: "A" }, { a: 1 }), trade("A")],
        "FIELD_MISSING",
      ],
      ["the field is not true or false", verified, [verify("A", "no"), trade("A")], "EXPRESSION_FAILED"],
      ["`when` meets text for a number", large, [refund("900")], "EXPRESSION_FAILED"],
      [
        "has() meets JSON that was cut off",
        asserting("!has(args.a)"),
        [call("refund", '{"a": tr')],
        "EXPRESSION_FAILED",
      ],
      [
        "two long ids may only look equal",
        asserting("args.amount == args.amount"),
        [refund(2 ** 60)],
        "NUMBER_TOO_LARGE",
      ],
      ["a day does not exist", asserting("now > timestamp(args.amount)"), [refund("2025-02-30")], "EXPRESSION_FAILED"],
      ["`when` lacks its field", large, [call("refund")], "FIELD_MISSING"],
      ["a later check is unrecorded", verified, [verify("A", true), verify("A", true, UNRECORDED), trade("A")]],
      ["has() meets unrecorded arguments", asserting("!has(args.force)"), [refund(1, UNRECORDED)]],
      ["a call has no time", asserting('now > timestamp("2020-01-01")'), [refund(1, inStep(1))]],
      ["the order is unknown", verified, [verify("A", true, inStep()), trade("A", inStep())], "ORDER_NOT_OBSERVED"],
      ["`min` may be met", rules({ tool: "refund", when: "args.amount > 5", min: 1 }), [refund(9, UNRECORDED)]],
    ].map(([name, options, calls, code = "CONTENT_NOT_RECORDED"]) => ({
      name,
      options,
      session: calling(...calls),
      code,
    })),
    { name: "the reply is unrecorded", options: agreed, session: replying(undefined), code: "CONTENT_NOT_RECORDED" },
  ],
});

it.each([
  "args.n == 3 && 3 == args.n && args.n == 3.0 && args.n != 4 && args.n in [1, 2.5, 3]",
  "args.n / 2 == 1.5 && 1 + args.n == 4 && args.n - 1 == 2 && args.n % 2 == 1 && 7 % args.n == 1 && -args.n < 0",
  "size(args.items) == args.n - 1 && size(args.items) == 2.0 && size(args.items) * 1.5 == 3 && 2 * 1.5 == 3",
  "args.price * 3 == 59.97 && args.items.map(i, i.price).sum() == 0.3 && round(args.price / 2, 1) == 10",
  '(args.n > 1 ? args.n : 0) == 3 && {"gold": 2, "plain": 0.5}["gold"] * args.n == 6 && args.items[0].price < 1',
  "(args.n > 1 ? 2.5 : 0) == 2.5 && [1, 2].sum() in [3, 4]",
  "args.items[0].price + args.items[1].price == 0.3 && args.price * args.n == 59.97 && args.price - 19.9 == 0.09",
  'args.items.all(i, i.price * args.n in [0.3, 0.6]) && "a" + "b" == "ab"',
  'args.?coupon.orValue("") == "" && !has(args.coupon) && args.note == null',
  'duration("30d") == duration("720h") && duration("1d12h") == duration("36h")',
  'now - timestamp(args.day) < duration("48h") && timestamp("2026-01-04T00:00:00") == timestamp(args.day)',
  'timestamp("2026-01-04 01:00:00.000000+01:00") == timestamp(1767484800)',
  'user.matches("(?i)^HELLO") && userMessages.exists(m, m.matches("l+o")) && matches(result, "^ok")',
])("%s holds", async (assert) => {
  const args = { n: 3, price: 19.99, items: [{ price: 0.1 }, { price: 0.2 }], day: "2026-01-04", note: null };
  const outcome = await scoreLast(scorer, { options: asserting(assert), session: calling(call("refund", args)) });
  expect(outcome, outcome.message).toMatchObject({ status: "PASS" });
});

it("gives each rule a type that outlasts a new order, new spacing and a new message", async () => {
  const typesOf = async (...list) => {
    const { findings } = await scoreLast(scorer, { options: rules(...list), session: calling(refund(9)) });
    return findings.map(({ type }) => type);
  };
  const [low, even] = ["args.amount < 5", "args.amount % 2 == 0"].map((assert) => ({ tool: "refund", assert }));
  const types = await typesOf(low, even);
  expect(new Set(types).size).toBe(2);
  expect(await typesOf(even, { ...low, assert: "args.amount<5\n", message: "low" })).toEqual(types.toReversed());
});

const contract = (...list) => ({ evaluators: { policy: { scorer: "workflow-contract", options: rules(...list) } } });
const transcript = (amount) =>
  JSON.stringify({
    id: "s",
    messages: [
      { role: "user", content: "Refund me." },
      { role: "assistant", content: "Shall I?" },
      { role: "user", content: "Yes." },
      { role: "assistant", tool_calls: [{ id: "c", function: { name: "refund", arguments: `{"amount":${amount}}` } }] },
      { role: "tool", tool_call_id: "c", content: "ok" },
      { role: "assistant", content: "Done." },
    ],
  });

describe("the command", () => {
  it.each([
    ["args.amount >", "Unexpected token"],
    ["arg.amount > 5", 'unknown name "arg"; did you mean "args"?'],
    ["order.paid", 'did you mean "order.result.paid"?'],
    ["size(user)", "not true or false"],
    ["user.startswith('a')", "startswith"],
    ["user.matches('(')", "missing closing )"],
  ])("refuses %s with its line", async (assert, cause) => {
    const yaml = `evaluators:\n  policy:\n    scorer: workflow-contract\n    options:\n      rules:\n        - tool: refund\n          with: { order: { tool: get } }\n          assert: ${assert}\n`;
    const cwd = folderWith({ "spanproof.yaml": yaml, "in.json": transcript(1) });
    const { code, stderr } = await spanproof(["gate", "in.json"], { cwd });
    expect(code).toBe(2);
    expect(stderr).toContain("spanproof.yaml:8:");
    expect(stderr).toContain(cause);
  });

  it("proves each kind of rule in a selftest", async () => {
    const policy = contract(
      { tool: "refund", assert: "args.amount < 50 || user == 'Yes.'" },
      { tool: "refund", when: "args.amount > 500", requires: "approve" },
      { tool: "refund", confirmed: true },
    );
    const cwd = folderWith({ "spanproof.json": JSON.stringify(policy), "in.json": transcript(1) });
    const { stdout } = await spanproof(["selftest", "in.json", "--format", "json"], { cwd });
    const caught = (id) => JSON.parse(stdout).kinds.find(({ kind }) => kind === id);
    expect(caught("broken-condition")).toMatchObject({ caught: 2, survived: 0 });
    expect(caught("unconfirmed-call")).toMatchObject({ caught: 1, survived: 0 });
  });
});

it.each([
  [{ confirmed: true }, [false, false]],
  [{ assert: "args.amount < 5" }, [true, false]],
  [{ assert: "user.matches('a')" }, [true, true]],
])("bundles only the libraries that %j needs", async (rule, held) => {
  const out = folderWith();
  await writeBundles(await contractOf(contract({ tool: "refund", ...rule })), out);
  const code = readFileSync(join(out, "policy/index.mjs"), "utf8");
  expect([code.includes("no such overload"), code.includes("missing closing )")]).toEqual(held);
});
