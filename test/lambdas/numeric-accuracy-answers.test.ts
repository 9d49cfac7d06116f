import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/numeric-accuracy/index.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const aapl = call(
  "get_quote",
  { symbol: "AAPL" },
  {
    symbol: "AAPL",
    price: 189.2,
    change: -2.3,
    change_percent: -1.2,
    open: 191.1,
    high: 192.45,
    low: 188.05,
    volume: 52_340_000,
    market_cap: 2.95e12,
    currency: "USD",
  },
);
const msft = call(
  "get_quote",
  { symbol: "MSFT" },
  {
    symbol: "MSFT",
    price: 410.5,
    change: 3.1,
    change_percent: 0.76,
    open: 407.9,
    high: 411,
    low: 406.2,
    volume: 21_000_000,
    market_cap: 3.05e12,
    currency: "USD",
  },
);
const quote = (price) => call("get_quote", { symbol: "AAPL" }, { symbol: "AAPL", price });
const items = [
  { name: "Desk Lamp", price: 24.99, quantity: 2 },
  { name: "Wireless Mouse", price: 35.5, quantity: 1 },
  { name: "Notebook", price: 4.25, quantity: 4 },
];
const weather = (city, temp_c, humidity) => call("get_weather", { city }, { temp_c, humidity, wind_kph: 14 });
const one = (result, args = {}) => [call("lookup", args, result)];

/** Each setting lists answers that must pass, and answers that must fail with a code at the figure in «». */
const SETTINGS = {
  quotes: {
    input: "How are AAPL and MSFT doing? I hold 10 shares of each.",
    toolCalls: [aapl, msft],
    right: [
      "AAPL is at $189.20 and MSFT is at $410.50.",
      "AAPL and MSFT are at $189.20 and $410.50, respectively.",
      "It's $189.20 for AAPL and $410.50 for MSFT.",
      "Apple trades at about $189, down 1.2%, while Microsoft rose 0.8% to $410.50.",
      "AAPL fell $2.30 (-1.2%) to $189.20 on volume of 52.3 million. Its market cap is $2.95T.",
      "AAPL's price dropped $2.30 and ranged from $188.05 to $192.45.",
      "MSFT is $221.30 higher than AAPL.",
      "The price of MSFT is $221.30 more than that of AAPL.",
      "Your 10 AAPL shares are worth $1,892 and your MSFT shares $4,105, for a total of $5,997.",
      "Together your holdings are worth $5,997.",
      "AAPL is over $150, and MSFT is under $500.",
      "AAPL trails MSFT ($410.50) at $189.20.",
      "| Symbol | Price | Change |\n|---|---|---|\n| AAPL | $189.20 | -1.2% |\n| MSFT | $410.50 | +0.76% |",
      "| | AAPL | MSFT |\n|---|---|---|\n| Price | $189.20 | $410.50 |\n| High | $192.45 | $411.00 |",
      "**AAPL**\n- Price: $189.20\n- Open: $191.10\n\n**MSFT**\n- Price: $410.50\n\nThe cheaper one costs $189.20.",
      "AAPL cotiza a 189,20 US$ y bajó un 1,2 %.",
      "A MSFT subiu 0,76% e está em US$ 410,50.",
      "As of 4:00 PM on March 5, 2024, AAPL is $189.20 [1]. I'm 100% sure, and I can help in 3 ways.",
    ],
    wrong: [
      ["AAPL is «$198.20».", "wrong-figure"],
      ["I think AAPL is «$999.00».", "wrong-figure"],
      ["AAPL is «$189.25».", "wrong-figure"],
      ["AAPL is «$410.50» and MSFT is «$189.20».", "wrong-entity"],
      ["Apple is at «$410.50» and Microsoft is at «$189.20».", "wrong-entity"],
      ["AAPL and MSFT are at «$410.50» and «$189.20», respectively.", "wrong-entity"],
      ["It's «$410.50» for AAPL and «$189.20» for MSFT.", "wrong-entity"],
      ["AAPL is $189.20 and MSFT is «$189.20».", "wrong-entity"],
      ["MSFT had a good day. It closed at «$189.20».", "wrong-entity"],
      ["| Symbol | Price |\n|---|---|\n| AAPL | «$410.50» |\n| MSFT | «$189.20» |", "wrong-entity"],
      ["| | AAPL | MSFT |\n|---|---|---|\n| Price | «$410.50» | «$189.20» |", "wrong-entity"],
      ["### AAPL\n- Price: «$410.50»\n### MSFT\n- Price: «$189.20»", "wrong-entity"],
      ["TSLA is at «$189.20».", "unsupported-figure"],
      ["AAPL is trading at «$192.45».", "wrong-field"],
      ["AAPL is «$191.10».", "wrong-field"],
      ["AAPL hit a high of «$188.05» and a low of «$192.45».", "wrong-field"],
      ["AAPL rose «1.2%».", "wrong-sign"],
      ["MSFT is down «0.76%».", "wrong-sign"],
      ["AAPL: $189.20 («+1.2%»)", "wrong-sign"],
      ["AAPL fell «2.3%».", "wrong-figure"],
      ["AAPL's market cap is «$2.95 billion».", "wrong-figure"],
      ["AAPL's volume was «523 million».", "wrong-figure"],
      ["AAPL is «€189.20».", "unsupported-figure"],
      ["AAPL is $189.20, with a dividend yield of «0.55%».", "unsupported-figure"],
      ["Your 10 AAPL shares are worth «$1,982».", "unsupported-figure"],
      ["AAPL cotiza a «198,20 US$».", "wrong-figure"],
      ['```json\n{"symbol": "AAPL", "price": «198.2»}\n```', "wrong-figure"],
    ],
  },
  "an order": {
    input: "What's in order A-1001?",
    toolCalls: [
      call(
        "get_order",
        { order_id: "A-1001" },
        { order_id: "A-1001", items, subtotal: 102.48, tax: 8.2, shipping_fee: 5, total: 115.68 },
      ),
    ],
    right: [
      "Order A-1001 has 3 items and comes to $115.68, including $8.20 in tax and $5 shipping.",
      "1. Desk Lamp: 2 × $24.99 = $49.98\n2. Wireless Mouse: $35.50\n3. Notebook: 4 × $4.25 = $17.00\n\nSubtotal: $102.48\nTotal: $115.68",
      "| Item | Qty | Price | Total |\n|---|---|---|---|\n| Desk Lamp | 2 | $24.99 | $49.98 |\n| Notebook | 4 | $4.25 | $17.00 |\n| **Total** | | | $115.68 |",
      "The two lamps cost $49.98.",
      "If you return the mouse, your refund will be $35.50.",
      "Returning the lamps and the mouse gives you $85.48 back.",
      "The total before tax and shipping is $102.48.",
      "Without the mouse ($35.50), your new total would be $80.18.",
      "Tax was 8% of the subtotal.",
      "You ordered 7 units in all. Delivery takes 3-5 business days.",
      "El total de tu pedido es de $115,68, con $5 de envío.",
    ],
    wrong: [
      ["Your total is «$102.48».", "wrong-field"],
      ["Your order total is «$110.68».", "wrong-figure"],
      ["Subtotal: $102.48\nTax: $8.20\nTotal: «$110.68»", "wrong-figure"],
      ["The Desk Lamp costs «$35.50» and the Wireless Mouse costs «$24.99».", "wrong-entity"],
      ["Tax is «$5.00» and shipping is «$8.20».", "wrong-field"],
      ["Desk Lamp: 2 × $24.99 = «$48.98»", "wrong-arithmetic"],
      ["Notebook, quantity: «3»", "wrong-figure"],
      ["You also get a «15%» discount.", "unsupported-figure"],
      ["O total do pedido é «R$ 151,68».", "wrong-figure"],
    ],
  },
  "a cart with no total": {
    input: "What do I owe, with my 10% coupon?",
    toolCalls: one({ items }),
    right: [
      "Your total is $102.48.",
      "The items come to $102.48. With 10% off ($10.25), you pay $92.23.",
      "With the coupon you pay $92.23.",
      "- Desk Lamp: $49.98\n- Wireless Mouse: $35.50\n- Notebook: $17.00\n\nTotal: $102.48",
    ],
    wrong: [
      ["Your total is «$104.48».", "unsupported-figure"],
      ["- Desk Lamp: $49.98\n- Wireless Mouse: $35.50\n- Notebook: $17.00\n\nTotal: «$85.48»", "unsupported-figure"],
    ],
  },
  weather: {
    input: "Weather in Lima and Oslo?",
    toolCalls: [weather("Lima", 22.4, 81), weather("Oslo", -5, 60)],
    right: [
      "It's 22°C in Lima and -5°C in Oslo.",
      "Lima: 22.4°C (72°F), 81% humidity, wind 14 km/h.",
      "Oslo is 5 degrees below zero.",
      "Lima is about 27 degrees warmer than Oslo.",
      "En Lima hace 22,4 °C y la humedad es del 81 %.",
    ],
    wrong: [
      ["It's «25»°C in Lima.", "wrong-figure"],
      ["It's «-5»°C in Lima and «22»°C in Oslo.", "wrong-entity"],
      ["It's «5»°C in Oslo.", "wrong-sign"],
      ["Humidity in Lima is «60%».", "wrong-entity"],
      ["Lima: 22.4°C («82»°F)", "wrong-figure"],
      ["Em Lima faz «28» graus.", "wrong-figure"],
    ],
  },
  "a calculator": {
    input: "What is 15 * 23?",
    toolCalls: [call("calculator", { expression: "15 * 23" }, "345")],
    right: ["15 × 23 = 345", "The answer is three hundred and forty-five."],
    wrong: [
      ["15 × 23 = «354»", "wrong-arithmetic"],
      ["That makes «35».", "unsupported-figure"],
    ],
  },
  "tools that reply in text": {
    toolCalls: [
      call("quotes", {}, "AAPL: $189.20 (down 1.2%), MSFT: $410.50 (up 0.8%)"),
      call("weather", { city: "Porto" }, "Sunny, 62°F with 40% humidity"),
      call("account", {}, "Plan: Premium\nBalance: $1,204.50\nCredit limit: $5,000"),
    ],
    right: [
      "MSFT is $410.50 and AAPL fell 1.2% to $189.20.",
      "It's 62°F (17°C) in Porto.",
      "Your balance is $1,204.50, which leaves $3,795.50 to spend.",
    ],
    wrong: [
      ["AAPL is «$410.50» and MSFT is «$189.20».", "wrong-entity"],
      ["AAPL gained «1.2%».", "wrong-sign"],
      ["It's «65»°F in Porto.", "wrong-figure"],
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
      ["Revenue rose «11.9%».", "unsupported-figure"],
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
      ["Yes, it's «$250».", "echoed-claim"],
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
      ["You had «7» transactions.", "unsupported-figure"],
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
};

describe.each(Object.entries(SETTINGS))("numeric-accuracy with %s", (_name, { right, wrong, ...turn }) => {
  const score = (output) => scoreLast(scorer, { session: session({ ...turn, output }) });

  it.each(right)("passes %j", async (answer) => {
    const outcome = await score(answer);
    expect(outcome.status, outcome.explanation ?? outcome.message).toBe("PASS");
  });

  it.each(wrong)("fails %j", async (marked, code) => {
    const answer = marked.replace(/[«»]/g, "");
    const { findings = [], explanation, message } = await score(answer);
    const expected = [...marked.matchAll(/«(.*?)»/g)].map(([, figure]) => `${figure} ${code}`);
    expect(
      findings.map((found) => `${answer.slice(found.start, found.end)} ${found.code}`),
      explanation ?? message,
    ).toEqual(expected);
  });
});
