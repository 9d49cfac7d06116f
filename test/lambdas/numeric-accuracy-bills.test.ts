import { figureTable, one } from "../support/figure-table.js";
import { call } from "../support/session.js";

const spent = (merchant, category, amount) => ({ merchant, category, amount });

figureTable({
  "a catalogue": {
    input: "How much for 3 mugs and 2 teapots?",
    toolCalls: one({
      products: [
        { name: "Mug", price: 12.5, stock: 40 },
        { name: "Teapot", price: 34.99, stock: 7 },
        { name: "Tray", price: 18.25, stock: 11 },
      ],
      tax_rate: 0.08,
      shipping: 5.99,
    }),
    right: [
      "Three mugs come to $40.50 including 8% tax.",
      "With tax, your total is $116.08.",
      "That is $122.07 in all.",
      "The mug, teapot and tray come to $65.74.",
    ],
    wrong: [
      ["Three mugs come to «$41.85» including 8% tax.", "unsupported-figure"],
      ["With tax, your total is «$118.08».", "unsupported-figure"],
      ["Sales tax is «7%».", "wrong-figure"],
      ["- Mug: $12.50\n- Teapot: $34.99\n\nTotal refund: «$65.74»", "unsupported-figure"],
    ],
  },
  "an order in Spanish": {
    toolCalls: one({
      articulos: [
        { nombre: "Camisa", cantidad: 2, precio: 24.95 },
        { nombre: "Pantalón", cantidad: 1, precio: 49.9 },
      ],
      envio: 4.5,
    }),
    right: ["El total con envío es de 104,30 €.", "Las dos camisas suman 49,90 €."],
    wrong: [["El total con envío es de «114,30 €».", "unsupported-figure"]],
  },
  "a stay": {
    toolCalls: one({ nightly_rate: 189, nights: 4, cleaning_fee: 45, tax_percent: 12, discount_percent: 10 }),
    right: ["With the 10% discount the room costs $680.40.", "Your total is $807.05, including tax and cleaning."],
    wrong: [["Your total is «$817.05», including tax and cleaning.", "unsupported-figure"]],
  },
  "a fee that the system prompt sets": {
    systemPrompt: "Insurance is $30 for each traveller.",
    toolCalls: one({ travellers: [{ seat: "1A" }, { seat: "1B" }, { seat: "1C" }], fare: 412 }),
    right: ["Insurance comes to $90."],
    wrong: [["Insurance comes to «$95».", "unsupported-figure"]],
  },
  "a list with two amounts a line": {
    toolCalls: one("Pump: was $412.35, now $388.10. Hose: was $57.80, now $49.95. Valve: was $131.40, now $120.25."),
    right: ["- Pump $412.35 → $388.10\n- Hose $57.80 → $49.95\n- Valve $131.40 → $120.25\n\nYou now pay $558.30."],
    wrong: [["- Pump $412.35 → $388.10\n- Hose $57.80 → $49.95\n\nYou now pay «$483.05».", "unsupported-figure"]],
  },
  fares: {
    toolCalls: one([
      { flight: "XY69", available_seats: { economy: 12, business: 3 }, prices: { economy: 121, business: 239 } },
      { flight: "XY83", available_seats: { economy: 7, business: 5 }, prices: { economy: 100, business: 276 } },
    ]),
    right: ["Upgrading from economy to business on XY83 costs $176.", "XY83 has 7 economy seats left."],
    wrong: [
      ["Business class on XY83 is «$100».", "wrong-field"],
      ["XY83 has «12» economy seats left.", "wrong-entity"],
    ],
  },
  "accounts after a transfer": {
    toolCalls: [
      call("get_accounts", {}, [
        { type: "checking", last4: "4821", balance: 2450.75 },
        { type: "savings", last4: "9930", balance: 18200, apy: 4.25 },
        { type: "credit card", last4: "1177", balance: -640.1, limit: 5000 },
      ]),
      call("pay", { amount: 500 }, { accounts: [{ type: "checking", balance: 1950.75 }] }),
    ],
    right: [
      "Checking balance: $2,450.75 → $1,950.75",
      "Checking went from $2,450.75 to $1,950.75.",
      "Your savings would earn about $773.50 in a year.",
    ],
    wrong: [
      ["Your checking balance is now «$2,450.75».", "stale-figure"],
      ["Your credit limit is «$640.10».", "wrong-field"],
    ],
  },
  transactions: {
    toolCalls: one([
      spent("Grocer", "food", -84.12),
      spent("Garage", "fuel", -46.5),
      spent("Bakery", "food", -52.37),
      spent("Cinema", "leisure", -15.49),
      spent("Market", "food", -131.08),
    ]),
    right: ["Food came to $267.57.", "Food was 81% of your spending."],
    wrong: [["Food came to «$276.57».", "unsupported-figure"]],
  },
  holdings: {
    toolCalls: one({
      positions: [
        { symbol: "NVDA", shares: 12, price: 880.1, cost_basis: 420, high_52w: 974 },
        { symbol: "VTI", shares: 30, price: 255.4, cost_basis: 210.5, high_52w: 260 },
      ],
      cash: 1200,
    }),
    right: ["You have gained $5,521.20 on NVDA.", "With cash, the account is worth $19,423.20."],
    wrong: [
      ["You hold «12» shares of VTI.", "wrong-entity"],
      ["NVDA's 52-week high is «$880.10».", "wrong-field"],
      ["NVDA is at $880.10 and TSLA is at «$880.10».", "wrong-entity"],
    ],
  },
  "an invoice in cents": {
    toolCalls: one({ currency: "usd", lines: [{ amount: 3999 }, { amount: 1000 }] }),
    right: ["You owe $49.99."],
    wrong: [["You owe «€49.99».", "unsupported-figure"]],
  },
  "a plan as text": {
    toolCalls: one("Monthly fee: $89.99\nData used: 14.2 GB of 20 GB\nLate fee: $15.00"),
    right: ["You've used 14.2 GB of your 20 GB.", "That is $1,079.88 a year."],
    wrong: [["Your monthly fee is «$15.00».", "wrong-field"]],
  },
  "a long document": {
    toolCalls: one(
      "The Premium plan costs $29 per month. The Basic plan costs $9 per month. The late fee is $12. " +
        "Customers may cancel within 14 days. Data is retained for 90 days. Net income was $48 million. " +
        `That is up from $41 million. ${"We keep customers informed. ".repeat(60)}`,
    ),
    right: ["Premium is $29 a month.", "The penalty for paying late is $12.", "Net income was $41 million before."],
    wrong: [
      ["You can cancel within «60» days.", "unsupported-figure"],
      ["You get «25%» off.", "unsupported-figure"],
    ],
  },
});
