import { expect, it } from "vitest";
import scorer from "../../lambdas/numeric-accuracy/index.js";
import { figureTable, one } from "../support/figure-table.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const ROWS = [
  ["Revenue", "9,640", "8,815"],
  ["Marketing", "1,372", "1,466"],
  ["Operating income", "1,907", "1,538"],
  ["Net income", "1,413", "1,127"],
  ["Total costs", "7,733", "7,277"],
];
const lines = (joint, edge = "") => ROWS.map((row) => `${edge}${row.join(joint)}${edge}`).join("\n");
const LAYOUTS = {
  "plain text": `(In millions)\nYear ended December 31, 2025 2024\n${lines(" ")}`,
  "one cell a line": `(In millions)\n2025\n2024\n${lines("\n")}`,
  Markdown: `(In millions)\n| | 2025 | 2024 |\n|---|---|---|\n${lines(" | ", "|")}`,
};

const accounts = (page) => ({
  input: "How did the company do in 2025?",
  toolCalls: one(page),
  right: [
    "Marketing expense was $1,372 million in 2025.",
    "In 2025, marketing fell from $1,466 million to $1,372 million.",
    "Marketing was $1,372 million in 2025 versus $1,466 million.",
    "Marketing was $1,372 million in 2025, against $1,466 million a year earlier.",
    "Net income was $1,413 million and $1,127 million in 2025 and 2024, respectively.",
    "For 2024 and 2025, net income was $1,127 million and $1,413 million.",
    "Marketing in 2025: $1,466 million → $1,372 million.",
    "2024 revenue was down $825 million relative to 2025.",
    "Profit from operations was $1,907 million in 2025.",
    "Revenue rose 9.4% in 2025, and marketing fell 6.4%.",
    "| | 2024 | 2025 |\n|---|---|---|\n| Net income | $1,127 million | $1,413 million |",
  ],
  wrong: [
    ["Marketing expense was «$1,466 million» in 2025.", "wrong-field"],
    ["In FY2024, revenue was «$9.64 billion».", "wrong-field"],
    ["Revenue was «$8,815 million» in 2025 and «$9,640 million» in 2024.", "wrong-field"],
    ["Net income was «$1,907 million» in 2025.", "wrong-field"],
    ["Revenue fell «9.4%» in 2025.", "wrong-sign"],
    ["Marketing increased by «$94 million».", "wrong-sign"],
    ["Operating income was «$2.03 million».", "unsupported-figure"],
  ],
});

figureTable({
  ...Object.fromEntries(Object.entries(LAYOUTS).map(([name, page]) => [`accounts in ${name}`, accounts(page)])),
  "a fiscal year that ends in January": {
    toolCalls: one(`(In millions)\nJanuary 31, 2026 February 1, 2025\n${lines(" ")}`),
    right: ["Revenue was $9,640 million in fiscal 2025.", "Revenue was $9,640 million in fiscal 2026."],
    wrong: [["Revenue was «$8,815 million» in 2026.", "wrong-field"]],
  },
  "the owners' share of a profit": {
    toolCalls: one("(In millions)\n2025 2024\nNet income 1,413 1,127\nEarnings attributable to Acme 1,390 1,102"),
    right: ["Net income was $1,390 million in 2025."],
    wrong: [["Net income was «$1,102 million» in 2025.", "wrong-field"]],
  },
  "a bill and the one before": {
    toolCalls: [call("get_bill", {}, { plan: 70, calls_abroad: 22, total: 118.4, previous_total: 96.4 })],
    right: [
      "Your bill is $118.40, which is $22 more than last month.",
      "Your bill is $118.40. That is 23% higher than last month.",
      "Your bill went up $22 from last month.",
      "Your total is $118.40, with $96.40 from last month.",
      "Your plan is $48 more than your calls abroad.",
    ],
    wrong: [
      ["Your bill is $118.40, which is «$48» more than last month because of calls abroad.", "wrong-figure"],
      ["Your bill is «$70» higher than last month.", "wrong-figure"],
      ["Your bill is $118.40, which is «$22» less than last month.", "wrong-sign"],
    ],
  },
});

it.each([
  ["Net income was $1,431 million.", LAYOUTS["plain text"], "returned 1,413"],
  ["Net income was $1,431 million.", LAYOUTS.Markdown, "returned 1,413"],
  ["Free cash flow was $6,123.4 million.", LAYOUTS["plain text"], "no tool result"],
  ["You can pay $171.37 interest free.", { total: 930, months_interest_free: 6 }, "no tool result"],
])("cites only a value that bears on %j", async (output, result, cited) => {
  const { findings } = await scoreLast(scorer, { session: session({ toolCalls: one(result), output }) });
  expect(findings[0].message, findings[0].message).toContain(cited);
});
