import { expect, it } from "vitest";
import scorer from "../../lambdas/retrieval-recall/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const turn = (gold, more) => session({ output: "Done.", expected: { mustCiteOneOf: gold.split(" ") }, ...more });
const ranked = (ids, gold) => turn(gold, { sources: ids.split(" ").map((id) => ({ id })) });
const missed = [{ code: "not-retrieved" }];
const notes = call(
  "get_notes",
  {},
  [..."wxyz"].map((id) => ({ id, text: "A note" })),
);

scorerTable(scorer, {
  pass: [
    { name: "a hit at the last place", session: ranked("w x y a", "a b"), value: 1 },
    { name: "chunks of one document take one place", session: ranked("x::0 x::1 x::2 x::3 a::4", "a") },
    { name: "a parent id", session: turn("a", { sources: [{ id: "9f", parentId: "a" }] }) },
    { name: "a tool's result", session: turn("a", { toolCalls: [call("search", {}, { results: ["x", "a"] })] }) },
    {
      name: "a search after another tool's records",
      session: turn("a", { toolCalls: [notes, call("search", {}, ["a"])] }),
    },
    { name: "recall as the value", options: { metric: "recall", min: 0.5 }, session: ranked("a", "a b"), value: 0.5 },
  ],
  fail: [
    { name: "a hit below k", session: ranked("w x y z a", "a"), findings: missed, says: "retrieved w, x, y, z" },
    { name: "a near miss of the id", session: ranked("a-10 A-1", "a-1"), findings: missed },
    { name: "a citation without retrieval", session: turn("a", { output: "Yes [cite:a]." }), findings: missed },
    {
      name: "a low rank",
      options: { metric: "ndcg", min: 0.9 },
      session: ranked("x y a", "a"),
      value: 0.5,
      findings: [{ code: "ranked-low" }],
    },
  ],
  notApplicable: [{ name: "no expected source", session: session("Done.") }],
  error: [
    { name: "unseen tools", session: turn("a", { toolsObserved: false }), code: "TOOLS_NOT_OBSERVED" },
    {
      name: "an unrecorded result",
      session: turn("a", { toolCalls: [{ name: "search" }] }),
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "documents without names",
      session: turn("a", { sources: [{ text: "x" }] }),
      code: "SOURCE_IDS_NOT_RECORDED",
    },
  ],
});

// The nDCG values are those of scikit-learn's ndcg_score, with the expected sources that were missed ranked last.
it.each([
  ["a b x y", "a b", 4, 2 / 2, 1.0],
  ["x a y b", "a b", 4, 2 / 2, 0.650921],
  ["x y z a", "a b c", 4, 1 / 3, 0.202107],
  ["a x b y", "a b c d e f", 4, 2 / 6, 0.58557],
  ["x a b", "a b", 2, 1 / 2, 0.386853],
  ["w x y z", "a", 4, 0 / 1, 0.0],
])("measures %s against %s at %i", async (ids, gold, k, recall, ndcg) => {
  const { measures } = await scoreLast(scorer, { session: ranked(ids, gold), options: { k } });
  expect(measures).toEqual({ hit: Math.ceil(recall), recall, ndcg: expect.closeTo(ndcg, 5) });
});
