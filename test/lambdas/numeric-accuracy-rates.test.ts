import { figureTable, one } from "../support/figure-table.js";

figureTable({
  "a quantity from the user and prices for one": {
    input: "We want 5 nights, 2 bikes and 3 passes.",
    toolCalls: one({ price_per_night: 84, bike_fee: 17, pass_price: 31, bike_weight_kg: 14 }),
    right: [
      "The price for 5 nights is $420.",
      "Renting 2 bikes costs $34.",
      "Your bike fee is $34 for 2 bikes.",
      "The price for 3 passes is $93.",
    ],
    wrong: [["The price for 5 nights is «$440».", "unsupported-figure"]],
  },
  "a bare price": {
    input: "We want 5 nights.",
    toolCalls: one({ price: 84 }),
    right: ["The price for 5 nights is $420."],
    wrong: [["The price is «$48».", "wrong-figure"]],
  },
  "a quantity that a tool corrects": {
    input: "I booked 5 nights and 4 bikes, I think.",
    toolCalls: one({ nights: 6, bike_count: 2, bike_fee: 17 }),
    right: ["You have 2 bikes."],
    wrong: [["You have «4» bikes.", "echoed-claim"]],
  },
  "a fee for each night beside a tax": {
    input: "A cabin from June 3 to 7, please.",
    toolCalls: one({ nightly_rate: 143, tax_rate: 0.09, parking_fee_per_night: 18 }),
    right: [
      "Four nights at $143 is $572, plus 9% tax ($51.48) and a $72 parking fee, for a total of $695.48.",
      "4 nights at $143 is $572, plus 9% tax ($51.48) and a $72 parking fee.",
    ],
    wrong: [["Four nights at $143 is $572, plus 9% tax ($51.48) and a «$76» parking fee.", "wrong-figure"]],
  },
  "a yearly rate from the user": {
    input: "My loan is at 9% APR.",
    right: ["9% a year is 0.75% a month.", "The monthly rate is 0.75%.", "That is 2.25% per quarter."],
    wrong: [
      ["9% a year is «0.9%» a month.", "unsupported-figure"],
      ["The fee is «0.75%».", "unsupported-figure"],
    ],
  },
  "sums in words": {
    input: "I drove 330 km in 4 hours, with 2 bags, and paid $48, $27 and $13.",
    right: [
      "Dividing 330 km by 4 hours gives 82.5 km/h.",
      "If you multiply $48 by 4, you get $192.",
      "Subtracting $27 from $48 leaves $21.",
      "Adding $48 and $27 gives you $75.",
      "Adding 2 bags to $48 gives $75.",
      "Dividing 330 by 4 gives about 83.",
      "Adding $48 and $27 gives you 2 free bags.",
    ],
    wrong: [
      ["Dividing 330 km by 4 hours gives «85» km/h.", "wrong-arithmetic"],
      ["330 km divided by 4 hours comes to «85» km/h.", "wrong-arithmetic"],
      ["If you multiply $48 by 4, you get «$108».", "wrong-arithmetic"],
      ["Subtracting $27 from $48 leaves «$35».", "wrong-arithmetic"],
      ["Adding $48 and $27 gives you «$61».", "wrong-arithmetic"],
    ],
  },
  "rates from a tool": {
    toolCalls: one({ apr_percent: 21, late_interest: "1.5% per month" }),
    right: ["Your APR works out to 1.75% a month.", "Late interest of 1.5% a month is 18% a year."],
    wrong: [["Your APR works out to «1.95%» a month.", "unsupported-figure"]],
  },
});
