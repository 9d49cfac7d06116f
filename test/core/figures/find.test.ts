import { describe, expect, it } from "vitest";
import { findFigures, findNumbers } from "../../../core/figures/find.js";

describe("findFigures", () => {
  it.each([
    ["It costs $1,204.50.", "$1,204.50", { value: 1204.5, precision: 0.01, unit: "money", currency: "$" }],
    ["Revenue was $1.2B.", "$1.2B", { value: 1.2e9, precision: 1e8 }],
    ["Revenue was $890m in all.", "$890m", { value: 8.9e8 }],
    ["It has 3.4 million users.", "3.4 million", { value: 3.4e6, unit: "plain" }],
    ["It has 12 thousand users.", "12 thousand", { value: 12000 }],
    ["The cap is $2.9 trillion.", "$2.9 trillion", { value: 2.9e12 }],
    ["Cuesta 1.234,56 €.", "1.234,56 €", { value: 1234.56, currency: "EUR" }],
    ["Cuesta 1 234,56 €.", "1 234,56 €", { value: 1234.56 }],
    ["Custa R$ 49,90.", "R$ 49,90", { value: 49.9, currency: "BRL" }],
    ["Son 2 mil millones de euros.", "2 mil millones de euros", { value: 2e9, currency: "EUR" }],
    ["São 1,5 bilhão.", "1,5 bilhão", { value: 1.5e9 }],
    ["Son 3 billones.", "3 billones", { value: 3e12 }],
    ["Son 1.234 pesos.", "1.234 pesos", { value: 1.234, alternative: { value: 1234 } }],
    ["It is ₹1,23,456.", "₹1,23,456", { value: 123456 }],
    ["Pay USD 40 now.", "USD 40", { value: 40, currency: "USD" }],
    ["Change: -1.5%", "-1.5%", { value: -1.5, unit: "percent", signed: true }],
    ["Change: -$3.10", "-$3.10", { value: -3.1 }],
    ["Up 25 basis points.", "25 basis points", { value: 0.25, unit: "percent" }],
    ["It is 22°C.", "22", { value: 22 }],
    ["It weighs 5kg.", "5", { value: 5 }],
    ["About twenty-five people came.", "twenty-five", { value: 25, spelled: true, hedge: "about" }],
    ["It is two hundred and fifty dollars.", "two hundred and fifty dollars", { value: 250, unit: "money" }],
    ["Hay treinta y cinco.", "treinta y cinco", { value: 35 }],
    ["Subiu dez por cento.", "dez por cento", { value: 10, unit: "percent" }],
    ["The 52-week high is $199.62.", "$199.62", { value: 199.62 }],
    ["On March 5, 2024 it was over **$20**.", "$20", { hedge: "over" }],
  ])("reads %s", (text, written, expected) => {
    const figures = findFigures(text);
    expect(figures.map(({ start, end }) => text.slice(start, end))).toEqual([written]);
    expect(figures[0]).toMatchObject(expected);
  });

  it.each([
    "Due on 2024-03-05T10:00:00Z, 03/05/2024, 5 March or el 5 de marzo de 2024.",
    "We open at 9:30 and close at 5 pm, 24/7.",
    "1. First\n2) Second\n**3.** Third",
    "As shown [1], [2, 3], [4-6], [^7] and [cite:8].",
    "Order #4711, order 4712, SKU-99, W1234 and the card ending in 4242.",
    "Call (415) 555-0134, 415-555-0134 or +44 20 7946 0958.",
    "Use 123-45-6789 or 4111 1111 1111 1111.",
    "Install v2.1, version 3.4 or 1.2.3 from 10.0.0.1 or https://example.com/a/12?b=3.",
    "The 52-week range and the 3rd quarter of 2023.",
    "No one knows which one of them did it once.",
    "O preço dos produtos é um problema.",
  ])("finds no claim in %s", (text) => expect(findFigures(text)).toEqual([]));

  it.each([
    ["5-10%", [5, 10], "percent"],
    ["$1.2 to $1.5 billion", [1.2e9, 1.5e9], "money"],
    ["113-107", [113, 107], "plain"],
  ])("reads both ends of %s", (text, values, unit) => {
    expect(findFigures(text)).toMatchObject(values.map((value) => ({ value, unit })));
  });

  it("keeps a change apart from the level that it led to", () => {
    expect(findFigures("Revenue rose 12% to $4.2 billion")).toMatchObject([{ value: 12 }, { value: 4.2e9 }]);
  });

  it("keeps numbers that name something as evidence", () => {
    expect(findNumbers("a 30-day window")).toMatchObject([{ value: 30, claim: false }]);
  });
});
