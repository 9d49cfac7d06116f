import { figureTable, one } from "../support/figure-table.js";

const PAGE = `Consolidated Statements
(In millions, except per share data)
Years ended December 31,
2025
2024
Net sales
$
34,229
$
35,355
Cost of sales
19,232
18,795
Operating income
6,539
7,369
Depreciation and amortization
1,831
1,915
Purchases of property, plant and equipment
(1,749)
(1,603)
Inventories
5,372
4,985
Accounts payable
3,183
2,994
Total assets
46,455
47,072
Earnings per share
10.18
10.12`;
const tex = String.raw;

figureTable({
  "a word problem": {
    input: "Stamps cost $1.25 and I buy two books of six. I pay with $20, get 10% off and wait 90 minutes.",
    right: [
      "You buy 2 x 6 = 12 stamps, which cost $1.25 x 12 = **$15**. Your change is $20 - $15 = **$5**.",
      "6 stamps + 6 stamps = 12 stamps",
      "10% of $20 = $2, and $20 - 10% = $18.",
      "20 / 6 ≈ 3.33, so 20/6 = 3 books.",
      "2 + 6 = 8 + 20 = 28",
      "90 minutes + 2 hours = 3.5 hours",
      "6 / 1/2 = 12 and 1 1/2 + 2 = 3.5",
      "With 2x + 6 + 2 = 20, x is 6.",
      "Half of 20 + 2 = 12.",
      "sqrt(20 * 2) = sqrt(40) ≈ 6.32",
    ],
    wrong: [
      ["You buy 2 x 6 = «14» stamps.", "wrong-arithmetic"],
      ["A total of 6 stamps + 6 stamps = «13» stamps", "wrong-arithmetic"],
      ["- $20 (cash) − $1.25 (one stamp) = **«$18.25»**", "wrong-arithmetic"],
      ["| Cost | (2 + 6) × $1.25 = «$11» |", "wrong-arithmetic"],
      ["10% of $20 is «$4».", "wrong-arithmetic"],
      ["10% of $20 = «$4»", "wrong-arithmetic"],
      [tex`\[ \frac{20}{1.25} \times 2 = «36» \]`, "wrong-arithmetic"],
      ["20 divided by 2 equals «12».", "wrong-arithmetic"],
      ["Cost = 6 × $1.25\n= «$8.50»", "wrong-arithmetic"],
    ],
  },
  "a page of a filing": {
    input: "Using FY2025 and FY2024, what are the margins and ratios? Round to two decimals.",
    toolCalls: one(PAGE),
    right: [
      "Capital expenditure was $1,749 million, or $1.75 billion. EPS was $10.18.",
      "Net sales were $34.2 billion ($34,229,000,000), down 3.2% from $35.4 billion.",
      "The operating margin was 19.1% in FY2025, down from 20.8% in FY2024, a fall of 1.7 percentage points.",
      "Gross profit was $14,997 million, a margin of 43.8%.",
      "EBITDA = $6,539 + $1,831 = $8,370 million\n\nMargin = ($8,370 million / $34,229 million) * 100 = 24.45%",
      "Average inventory = ($5,372 + $4,985) / 2\nAverage inventory = $5,178.5 million\n\nTurnover = $19,232 / $5,178.5\nTurnover ≈ 3.71\n\nSo it turned over 3.71 times, or every 98 days.",
      tex`\[ \text{DPO} = 365 \times \frac{(3{,}183 + 2{,}994)/2}{19{,}232 + (5{,}372 - 4{,}985)} \]
\[ \text{DPO} = 365 \times \frac{3{,}088.5}{19{,}619} \]
\[ \text{DPO} \approx 365 \times 0.1574 \]
\[ \text{DPO} \approx 57.45 \]
DPO is about 57.45 days.`,
      tex`\[ \text{Margin} = \left( \frac{\$6,539 \text{ million}}{\$34,229 \text{ million}} \right) \times 100 \approx 19.10\% \]`,
      "CAGR = (34,229 / 35,355)^(1/2) - 1\nCAGR = (0.96815)^(0.5) - 1\nCAGR = 0.98395 - 1\nCAGR = -0.01605, or -1.6%.",
      "Depreciation was 5.3% of sales, and assets were 1.36 times sales. For every $1 of assets it makes $0.74. A ratio above 20% is typically high.",
      "EBITDA was $8,370 million, and D&A was 5.3% of sales.",
      "Capex averaged $1,676 million.",
      "Capex was 5.11% of net sales in FY2025.",
      "The return on average assets is 13.98% and inventory turnover is 3.71.",
      "Total assets: $46,455 million / 1,000 = $46.455 billion",
      "$6,539 million + ($1,749) million = $4,790 million",
      "Cost of sales / inventories = 19,232 / 5,372 = 3.58, and 3.58 × 365 = 1,306.72",
      "In USD billions, total assets are 46.46.",
      tex`\(\sqrt{\frac{34,229}{35,355}} - 1 \approx -0.0161\)`,
      tex`\[ \frac{34,229 - 35,355}{35,355} = \frac{-1,126}{35,355} \approx -3.18\% \]`,
      "The average operating margin = (19.1% + 20.8%) / 2 = 19.95%",
      "As of December 31, 2025, total assets were $46,455 million; see the 10-K for the fiscal year ended December 31, 2024.",
    ],
    wrong: [
      ["Net sales were «$34,229 billion».", "unsupported-figure"],
      ["Capital expenditure was «$2,274 million».", "unsupported-figure"],
      ["Operating income was «$8,370 million».", "unsupported-figure"],
      ["Net sales were «$44.5 billion».", "unsupported-figure"],
      ["The operating margin was «29.1%».", "unsupported-figure"],
      ["EBITDA = $6,539 million + $1,831 million = «$8,470 million»", "wrong-arithmetic"],
      ["EBITDA = $6,539 million + $1,831 million = «$8,370 billion»", "wrong-arithmetic"],
      ["EBITDA = «$8,501 million» + $1,831 million = $10,332 million", "unsupported-figure"],
      [tex`\[ \frac{6{,}539}{34{,}229} \approx «0.25» \]`, "wrong-arithmetic"],
    ],
  },
});
