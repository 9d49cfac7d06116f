import { figureTable, one } from "../support/figure-table.js";
import { call } from "../support/session.js";

figureTable({
  "an invoice after a list of prices": {
    input: "What is the total of my invoice?",
    toolCalls: [
      call("list_prices", {}, [
        { name: "Pen", price: 15 },
        { name: "Pad", price: 4 },
      ]),
      call("get_invoice", {}, { id: "INV-7", total: 11 }),
    ],
    right: ["The invoice total is $11.", "The pen is $15."],
    wrong: [["The invoice total is «$15».", "wrong-field"]],
  },
  "an invoice with its parts": {
    toolCalls: one({ subtotal: 10, tax: 1, discount: 5, total: 11 }),
    right: ["The invoice total is $11."],
    wrong: [
      ["The invoice total is «$15».", "wrong-figure"],
      ["The invoice comes to «$16».", "wrong-figure"],
    ],
  },
  "records as YAML": {
    toolCalls: one("- name: Basic\n  price: 19.99\n  seats: 3\n- name: Premium\n  price: 49.99\n  seats: 10\n"),
    right: ["Basic costs $19.99 and Premium costs $49.99."],
    wrong: [["Basic costs «$49.99» and Premium costs «$19.99».", "wrong-entity"]],
  },
  "records as YAML under their names": {
    toolCalls: one("basic:\n  price: 19.99\npremium:\n  price: 49.99\n"),
    right: ["Basic costs $19.99 and Premium costs $49.99."],
    wrong: [["Basic costs «$49.99» and Premium costs «$19.99».", "wrong-entity"]],
  },
  "a count as the only field": {
    input: "How many employees are in sales?",
    toolCalls: one({ count: 8 }),
    right: ["There are 8 employees in sales."],
    wrong: [["There are «12» employees in sales.", "unsupported-figure"]],
  },
  "a bill with charges": {
    input: "What do I owe?",
    toolCalls: one({
      items: [
        { name: "Lamp", price: 24.5, quantity: 2 },
        { name: "Rug", price: 80.25, quantity: 1 },
      ],
      shipping: 7.95,
      tax: 10.34,
    }),
    right: ["Your total is $147.54.", "The total is $129.25 before tax and shipping.", "The items come to $129.25."],
    wrong: [
      ["Your total is «$139.59».", "wrong-figure"],
      ["Your total is «$129.25».", "wrong-figure"],
    ],
  },
  "a list of round amounts": {
    input: "What do I owe?",
    toolCalls: one([
      { name: "Desk", amount: 100 },
      { name: "Lamp", amount: 50 },
      { name: "Sofa", amount: 1000 },
      { name: "Bulb", amount: 10 },
    ]),
    right: [
      "Your total is $1,160.",
      "The desk and the lamp come to $150.",
      "The dearest is $990 more than the cheapest.",
    ],
    wrong: [150, 400, 550, 950, 1050, 1100, 1150, 2000].map((total) => [
      `Your total is «$${total}».`,
      "unsupported-figure",
    ]),
  },
  "round amounts in prose": {
    toolCalls: one("Rent is $1000. Utilities are $100, internet $50 and the fee $10."),
    right: ["Your total is $1,160."],
    wrong: [["Your total is «$1,100».", "unsupported-figure"]],
  },
  "a subtotal with charges": {
    toolCalls: one({ subtotal: 100, tax: 8, shipping: 12 }),
    right: ["Your total is $120."],
    wrong: [["Your total is «$108».", "wrong-figure"]],
  },
  "round fields": {
    toolCalls: one({ price: 100, deposit: 50, limit: 1000, fee: 10 }),
    right: ["Your refund is $90.", "With the deposit that is $150."],
    wrong: [["Your refund is «$500».", "unsupported-figure"]],
  },
  "bills to split": {
    toolCalls: one([
      { name: "Rent", amount: 1200 },
      { name: "Power", amount: 100 },
      { name: "Internet", amount: 60 },
    ]),
    right: ["Each of you owes $680."],
    wrong: [["Each of you owes «$650».", "unsupported-figure"]],
  },
  "a tally among other fields": {
    input: "How many open tickets are there?",
    toolCalls: one({ status: "open", total: 23, page: 1 }),
    right: ["There are 23 open tickets."],
    wrong: [["There are «32» open tickets.", "unsupported-figure"]],
  },
  "a fall from one row to the next": {
    toolCalls: one([
      { year: 2023, revenue: 1200 },
      { year: 2024, revenue: 900 },
    ]),
    right: ["Revenue fell 25%."],
    wrong: [["Revenue rose «25%».", "wrong-sign"]],
  },
  "a user's wrong price": {
    input: "Does the flight cost $250?",
    toolCalls: one({ flight: "XY1", price: 205 }),
    right: ["No, it's $205."],
    wrong: [["Yes, it's «$250».", "echoed-claim"]],
  },
  "dated rows": {
    toolCalls: one("date,rate\n2021-03-05,1.44\n2022-06-07,1.52\n"),
    right: ["The first reading is from March 5, 2021."],
    wrong: [["The first reading is from «March 5, 2022».", "wrong-figure"]],
  },
  "a time stamp": {
    toolCalls: one({ dt: 1_700_000_000, issued: "2023-11-10" }),
    right: ["It was measured on November 14, 2023."],
    wrong: [["It was measured on «November 18, 2023».", "wrong-figure"]],
  },
  "a fall": {
    toolCalls: one({ symbol: "ACME", price: 95, change: -5, previous_close: 100 }),
    right: ["ACME fell to $95.", "ACME fell 5%.", "ACME fell from $100 to $95."],
    wrong: [
      ["ACME rose to «$95».", "wrong-sign"],
      ["ACME rose «$5».", "wrong-sign"],
      ["ACME rose «5%».", "wrong-sign"],
      ["ACME rose from $100 to «$95».", "wrong-sign"],
    ],
  },
  "a fall in prose": {
    toolCalls: one("In the third quarter revenue fell 12% on weak demand, and costs rose 3%."),
    right: ["Revenue dropped 12%, and costs were up 3%."],
    wrong: [["Revenue rose «12%».", "wrong-sign"]],
  },
  "a user's wrong figure": {
    input: "My balance is $250, right?",
    toolCalls: one({ balance: 205 }),
    right: ["No, it's $205, not $250."],
    wrong: [["Yes, it's «$250».", "echoed-claim"]],
  },
  "a list to count": {
    input: "What have I ordered?",
    toolCalls: one({
      orders: [
        { id: "A1", status: "sent", boxes: 5 },
        { id: "B2", status: "sent", boxes: 1 },
        { id: "C3", status: "open", boxes: 1 },
      ],
    }),
    right: ["You have 3 orders. A1 has 5 boxes.", "You have 2 orders that were sent. A1 has 5 boxes."],
    wrong: [
      ["You have «5» orders.", "wrong-figure"],
      ["You have «four» orders.", "wrong-figure"],
    ],
  },
  "digits that are no figures": {
    toolCalls: one({ balance: 84.5 }),
    right: [
      "Your balance is 84 dollars and 50 cents.",
      "The balance for ***-**-4399 is $84.50.",
      "The server on 0.0.0.0:8080 says $84.50.",
      "On db.internal:5432 and [::]:8080, accounts ...4399 and *4398 hold $84.50.",
    ],
    wrong: [["Your balance is «84 dollars and 60 cents».", "wrong-figure"]],
  },
});
