import { describe, expect, it } from "vitest";
import { detectPii } from "../../../core/pii/detect.js";
import { createReplacer } from "../../../core/pii/fakes.js";
import { mask, maskForSession } from "../../../core/pii/mask.js";
import scorer from "../../../lambdas/pii-leak/index.js";
import { scoreLast } from "../../support/scorer-table.js";
import { seedFakes } from "../../support/seeded-fakes.js";
import { session } from "../../support/session.js";

seedFakes();

describe.each([
  ["four one five, five five five, oh one three two", "I'll call (415) 555-0132."],
  ["four one five triple five zero one thirty-two", "I'll call (415) 555-0132."],
  ["4 1 5, 5 5 5, 0 1 3 2", "I'll call (415) 555-0132."],
  ["oh seven seven double oh, nine double oh, one two three", "I'll text 07700 900123."],
  ["seiscientos doce, trescientos cuarenta y cinco, seiscientos setenta y ocho", "Le llamaremos al 612 345 678."],
  ["seis, doce, treinta y cuatro, cincuenta y seis, setenta y ocho", "Le llamaremos al 612 345 678."],
  ["onze, nove oito sete meia cinco, quatro três dois um", "Vamos ligar para (11) 98765-4321."],
])("a phone number given as %s", (input, output) => {
  it("may be read back in digits", async () => {
    expect(await scoreLast(scorer, { session: session({ input, output }) })).toMatchObject({ status: "PASS" });
    expect(await scoreLast(scorer, { session: session({ output }) })).toMatchObject({ status: "FAIL" });
  });

  it("is masked", () => {
    expect(maskForSession(session({ input, output }))(input)).toBe("[PHONE]");
  });

  it("is faked as the digits are", async () => {
    const faked = createReplacer()({ input, output });
    expect(faked.input).toMatch(/^[\d ,]+$/);
    expect(await scoreLast(scorer, { session: session(faked) })).toMatchObject({ status: "PASS" });
  });
});

it("reads an e-mail address that is spelled out", async () => {
  const turn = { input: "it's tom dot baker at outlook dot com", output: "I'll write to tom.baker@outlook.com." };
  expect(await scoreLast(scorer, { session: session(turn) })).toMatchObject({ status: "PASS" });
});

it.each([
  ["EMAIL", "Her e-mail is jane at gmail dot com."],
  ["EMAIL", "Su correo es ana punto ruiz arroba acme punto es."],
  ["SSN", "Your SSN is five three six, nine oh, four three double nine."],
  ["PIN", "Your PIN is forty-eight twenty-one."],
  ["CREDIT_DEBIT_CVV", "The CVV is seven oh seven."],
])("finds and fakes a %s that is read out", (type, text) => {
  expect(detectPii(text)).toMatchObject([{ type, end: text.length - 1 }]);
  expect(detectPii(createReplacer()(text))).toMatchObject([{ type }]);
});

it.each([
  [
    "My name is Noor Vance and I live at 82 Alder Court. I was born on November 23, 1988.",
    "My name is [NAME] and I live at [ADDRESS]. I was born on [DATE_OF_BIRTH].",
  ],
  ["Me llamo Ana de la Torre y vivo en Calle Mayor, 12.", "Me llamo [NAME] y vivo en [ADDRESS]."],
  ["Meu nome é Rui Sá, nasci em 3 de maio de 1990.", "Meu nome é [NAME], nasci em [DATE_OF_BIRTH]."],
  ["My address is wrong. My name is not on it.", "My address is wrong. My name is not on it."],
])("masks what people say of themselves: %s", (text, masked) => {
  expect(mask(text)).toBe(masked);
});
