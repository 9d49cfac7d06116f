import { figureTable, one } from "../support/figure-table.js";
import { call } from "../support/session.js";

figureTable({
  "units in keys": {
    toolCalls: one({ drug: "amoxicillin", dose_mg: 500, interval_hours: 8, distanceKm: 120, free_bytes: 5368709120 }),
    right: [
      "Take 500 mg every 8 hours.",
      "It is 394,000 ft.",
      "Take 0.5 g every eight hours.",
      "It is 74.6 miles, or about 75 miles.",
      "There are 5 GiB free, which is 5.4 GB.",
      "Take 500mg 3 times a day, 1,500 mg in all.",
    ],
    wrong: [
      ["Take «5000» mg.", "wrong-figure"],
      ["Take «500» g.", "wrong-figure"],
      ["Take it every «8» days.", "wrong-figure"],
      ["It is «120» miles.", "wrong-figure"],
      ["There are «50» GiB free.", "wrong-figure"],
      ["Drink «750» ml of water.", "unsupported-figure"],
    ],
  },
  "units in heads and beside values": {
    toolCalls: [
      ...one("| Parcel | Weight (kg) | Cost ($) |\n|---|---|---|\n| P1 | 2.5 | 14 |\n| P2 | 10 | 31 |"),
      ...one({ sensor: "roof", value: 21.5, unit: "celsius" }),
    ],
    right: ["P1 weighs 5.5 lb and costs $14.", "Together they weigh 12.5 kg.", "The roof is at 70.7°F."],
    wrong: [
      ["P1 weighs «2.5» lb.", "wrong-figure"],
      ["P1 weighs «10» kg.", "wrong-entity"],
      ["The roof is at «21.5»°F.", "wrong-figure"],
    ],
  },
  "terms, a rate and a heading": {
    toolCalls: [
      ...one({ warranty_months: 12, price_usd: 150, eur_rate: 0.92 }),
      ...one("(in thousands)\nRevenue\n1,250,400"),
    ],
    right: ["It has a 1-year warranty and costs €138.", "Revenue was $1.25 billion."],
    wrong: [
      ["It has a «2»-year warranty.", "wrong-figure"],
      ["Revenue was «$1.25 million».", "unsupported-figure"],
    ],
  },
  "text that lost its spaces": {
    toolCalls: one("(Amountsinmillions)\nTotalliabilities9,674 8,284\nEPS (cents) 73.3 80.5"),
    right: ["Liabilities were $9,674 million, or $9.7 billion.", "EPS was 73.3 cents."],
    wrong: [["Liabilities were «$9,674 billion».", "unsupported-figure"]],
  },
  "numbers that name things": {
    toolCalls: one({ address: "82 Alder Court, Tacoma, WA 98402", match: "4%" }),
    right: ["Your 401(k) and 403(b) have a 4% match. See Form 1099, at 311 Birch Road, Salem, OR 97301, or room 214."],
    wrong: [["Your 401(k) has a «6%» match.", "wrong-figure"]],
  },
  "the agent's own notes": {
    toolCalls: [
      ...one({ paid: 566 }),
      call("think", { thought: "The refund is $987." }, "The refund is $987."),
      call("save_note", { amount: 741 }, { amount: 741 }),
      call("search", { query: "is the fee 63 dollars" }, "Nothing found for: is the fee 63 dollars"),
    ],
    right: ["Your refund is $566."],
    wrong: [
      ["Your refund is «$987».", "unsupported-figure"],
      ["Your refund is «$741».", "unsupported-figure"],
      ["The fee is «$63».", "unsupported-figure"],
    ],
  },
});
