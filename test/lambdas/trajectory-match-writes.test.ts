import { expect, it } from "vitest";
import { toReferenceInputs, withReferenceInputs } from "../../core/readers/reference-inputs.js";
import scorer from "../../lambdas/trajectory-match/index.js";
import { folderWith, spanproof } from "../support/command.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, calling, FAILED, UNFINISHED, UNRECORDED } from "../support/tool-calls.js";

const only = ["cancel_*", "refund_*"];
const CANCEL = { tool: "cancel_order", arguments: { id: "A17" } };
const cancel = (id, more) => call("cancel_order", { id, reason: "late" }, "ok", more);
const row = (name, trajectory, calls, more) => ({
  name,
  options: { only },
  session: { ...calling(...calls), expected: { trajectory } },
  ...more,
});

scorerTable(scorer, {
  pass: [
    row("reads and failed attempts are free", [CANCEL], ["get_order", cancel("B2", FAILED), cancel("A17")], {
      options: { only, mode: "exact" },
    }),
    row("reads in the list are ignored", ["get_order", "list_*", CANCEL], [cancel("A17")]),
    row("no write is expected, and only reads ran", [], ["get_order"]),
    row("an entry's pattern overlaps one of `only`", ["*_order"], [cancel("A17")]),
  ],
  fail: [
    ...["exact", "in-order", "any-order"].map((mode) =>
      row(`a further write, in ${mode}`, [CANCEL], [cancel("A17"), "refund_order"], {
        options: { only, mode },
        findings: [{ code: "unexpected-call", spanId: "call2" }],
      }),
    ),
    row("the write was on another record", [CANCEL], [cancel("B2")], {
      says: 'has /id: "B2" where /id: "A17" was expected',
      findings: [{ code: "missing-call", spanId: "call1", path: "/id" }, { code: "unexpected-call" }],
    }),
    row("the write only failed", [CANCEL], [cancel("A17", FAILED)], { findings: [{ code: "missing-call" }] }),
    row("no write is expected, and one ran", ["get_order"], [cancel("A17")], {
      findings: [{ code: "unexpected-call" }],
    }),
  ],
  error: [
    row("a write may have gone through", [], [cancel("A17", UNFINISHED)], { code: "CALL_UNFINISHED" }),
    row("the arguments are unrecorded", [CANCEL], [cancel("A17", UNRECORDED)], { code: "CONTENT_NOT_RECORDED" }),
  ],
});

it("refuses an entry of `expected` that `only` leaves out", async () => {
  const options = { only, expected: ["cancle_order"] };
  await expect(scoreLast(scorer, { options, session: calling() })).rejects.toThrow("leaves this tool out");
});

it("carries a case's arguments to a Lambda, and only names to a built-in", () => {
  const played = { ...calling(), expected: { trajectory: ["get_order", CANCEL] } };
  const arrived = (builtin) =>
    withReferenceInputs(calling(), toReferenceInputs(played, { builtin })).expected.trajectory;
  expect(arrived(false)).toEqual(["get_order", CANCEL]);
  expect(arrived(true)).toEqual(["get_order", "cancel_order"]);
});

const project = (entry) =>
  folderWith({
    "spanproof.json": { evaluators: { writes: { scorer: "trajectory-match", options: { only } } } },
    "in.json": {
      id: "s",
      expected_trajectory: [entry],
      messages: [
        { role: "user", content: "Cancel A17." },
        { role: "assistant", tool_calls: [{ id: "c", function: { name: "cancel_order", arguments: '{"id":"A17"}' } }] },
        { role: "tool", tool_call_id: "c", content: "ok" },
        { role: "assistant", content: "Done." },
      ],
    },
  });

it("does not pass a case whose arguments are under another key", async () => {
  const cwd = project({ tool: "cancel_order", args: { id: "B2" } });
  const { code, stdout, stderr } = await spanproof(["gate", "in.json"], { cwd });
  expect(code).toBeGreaterThan(1);
  expect(stdout + stderr).toContain("expected_trajectory");
});

it("proves expected writes in a selftest", async () => {
  const { stdout } = await spanproof(["selftest", "in.json", "--format", "json"], { cwd: project(CANCEL) });
  const caught = JSON.parse(stdout).kinds.filter(({ status }) => status === "caught");
  expect(caught.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["skipped-call", "mismatched-argument", "unexpected-write"]),
  );
});

it.each([
  ["any-order", { item_ids: ["b", "a"], new_item_ids: ["B", "A"] }, "PASS"],
  ["any-order", { item_ids: ["b", "a"], new_item_ids: ["A", "B"] }, "FAIL"],
  ["any-order", { item_ids: ["a", "a"], new_item_ids: ["A", "A"] }, "FAIL"],
  ["in-order", { item_ids: ["b", "a"], new_item_ids: ["B", "A"] }, "FAIL"],
])("in %s, the lists of ids in %j give %s", async (mode, args, status) => {
  const expected = [{ tool: "exchange", arguments: { item_ids: ["a", "b"], new_item_ids: ["A", "B"] } }];
  const outcome = await scoreLast(scorer, {
    options: { mode, expected, only: ["exchange"] },
    session: calling(call("exchange", args)),
  });
  expect(outcome.status).toBe(status);
});
