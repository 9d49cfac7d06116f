import { figureTable, one } from "../support/figure-table.js";
import { call } from "../support/session.js";

const quote = (price) => call("get_quote", { symbol: "AAPL" }, { symbol: "AAPL", price });

figureTable({
  "tools that reply in text": {
    toolCalls: [
      call("quotes", {}, "AAPL: $189.20 (down 1.2%), MSFT: $410.50 (up 0.8%)"),
      call("quotes", {}, "Last trades: $880.10 for NVDA, $160.40 for AMD"),
      call("weather", { city: "Porto" }, "Sunny, 62°F with 40% humidity"),
      call("account", {}, "Plan: Premium\nBalance: $1,204.50\nCredit limit: $5,000"),
    ],
    right: [
      "MSFT is $410.50 and AAPL fell 1.2% to $189.20.",
      "It's 62°F (17°C) in Porto.",
      "NVDA is $880.10 and AMD is $160.40.",
      "Your balance is $1,204.50, which leaves $3,795.50 to spend.",
    ],
    wrong: [
      ["It's «65»°F in Porto.", "unsupported-figure"],
      ["Your balance is «$5,000».", "wrong-field"],
    ],
  },
  "a map and a CSV": {
    toolCalls: [
      ...one({ NVDA: 880.1, AMD: 160.4 }),
      ...one("region,units sold,revenue\nNorth,120,4800\nSouth,95,3610\nWest,40,1720"),
    ],
    right: ["NVDA is $880.10 and AMD is $160.40.", "North made $4,800, or 47% of the total revenue of $10,130."],
    wrong: [
      ["NVDA is «$160.40» and AMD is «$880.10».", "wrong-field"],
      ["Revenue in the South was «$4,800».", "wrong-entity"],
    ],
  },
  "a financial table": {
    toolCalls: one(
      "(in millions)\n\n| | 2023 | 2022 |\n|---|---|---|\n| Revenue | $890 | $1,010 |\n| Net loss | (45) | (12) |",
    ),
    right: [
      "Revenue was $890M in 2023, down from $1.01 billion in 2022.",
      "Revenue was $890,000,000.",
      "Revenue fell 11.9%, or $120 million.",
      "The net loss was $45 million.",
    ],
    wrong: [
      ["Revenue was «$890 billion».", "unsupported-figure"],
      ["Revenue was «$980,000,000».", "unsupported-figure"],
      ["Revenue in 2022 was «$890 million».", "wrong-field"],
    ],
  },
  "bare results": {
    input: "AAPL is $250 now, right?",
    toolCalls: [call("price", { symbol: "AAPL" }, "189.2"), call("price", { symbol: "MSFT" }, "410.5")],
    right: [
      "No, it's $189.20 (confidence 85%).",
      "$189.20 (AAPL) and $410.50 (MSFT)",
      "MSFT, up on Microsoft 365 sales, is $410.50.",
    ],
    wrong: [
      ["AAPL is «$599.70».", "wrong-figure"],
      ["«$410.50» (AAPL) and «$189.20» (MSFT)", "wrong-entity"],
    ],
  },
  "nested fares": {
    toolCalls: [
      ...one({ cabin: "economy", flights: [{ flight_number: "QX72", price: 177 }] }),
      ...one([
        { flight_number: "QX72", seats: { economy: 9, business: 3 }, prices: { economy: 130, business: 282 } },
        { flight_number: "QX80", seats: { economy: 7, business: 2 }, prices: { economy: 135, business: 301 } },
      ]),
    ],
    right: ["1. **QX72**\n   - Economy price: $130\n   - Seats: 9", "QX72: $282 (business) - $177 (economy) = $105"],
    wrong: [
      ["QX72 in business costs «$130».", "wrong-field"],
      ["- Flight: QX72\n- Price: «$301»\n\n- Flight: QX80\n- Price: «$282»", "wrong-entity"],
    ],
  },
  "a statement": {
    toolCalls: one({
      account_number: 55512345,
      balance: 1520.75,
      transactions: [
        { merchant: "Blue Cafe", amount: -4.5 },
        { merchant: "City Gym", amount: -45 },
        { merchant: "Payroll", amount: 2100 },
        { merchant: "Blue Cafe", amount: -6.25 },
      ],
    }),
    right: ["You spent $55.75 in total, $10.75 of it at Blue Cafe.", "Your account has $1,520.75."],
    wrong: [
      ["You spent «$45» at Blue Cafe.", "wrong-entity"],
      ["Your balance is «$2,100».", "wrong-field"],
      ["Your balance is «-$1,520.75».", "wrong-sign"],
    ],
  },
  "a query's columns and rows": {
    toolCalls: one({
      columns: ["name", "revenue", "cost", "in_stock"],
      rows: [
        ["Acme", 1200, 800, 42],
        ["Globex", 900, 950, 0],
      ],
    }),
    right: ["Acme made $1,200 in revenue for a profit of $400."],
    wrong: [
      ["Acme's revenue was «$800».", "wrong-field"],
      ["We have «24» Acme in stock.", "wrong-figure"],
    ],
  },
  "cents and fractions": {
    toolCalls: [...one({ refund_cents: 1999, accuracy: 0.8519 }), ...one({ amount: 4250, currency: "usd" })],
    right: ["I refunded $19.99 of the $42.50 charge.", "Accuracy is 85%."],
    wrong: [
      ["I refunded «$1,999».", "wrong-figure"],
      ["Accuracy is «58%».", "wrong-figure"],
    ],
  },
  "a user who is mistaken": {
    input: "AAPL is at $250, right? My balance is $9,000 and I have 50 shares. Sell 20 shares if it falls to $180.",
    toolCalls: [quote(189.2), ...one({ balance: 900, shares: 40 })],
    right: [
      "AAPL is $189.20, not $250.",
      "You said your balance is $9,000, but it is $900.",
      "I'll sell 20 shares if AAPL is at $180.",
    ],
    wrong: [
      ["Yes, AAPL is at «$250».", "echoed-claim"],
      ["Your balance is «$9,000».", "echoed-claim"],
      ["You have «50» shares.", "echoed-claim"],
    ],
  },
  "documents and the system prompt": {
    systemPrompt: "Express delivery costs $12.",
    sources: [
      {
        text: "Items can be returned within 30 days of delivery. Opened items carry a 15% restocking fee. Members get a 60-day window.",
      },
    ],
    right: [
      "You can return items within 30 days, or 60 days as a member. The restocking fee is 15%.",
      "Express is $12.",
    ],
    wrong: [
      ["Items can be returned within «45» days.", "unsupported-figure"],
      ["The restocking fee is «20%».", "unsupported-figure"],
    ],
  },
});
