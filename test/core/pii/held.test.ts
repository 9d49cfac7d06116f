import { describe, expect, it } from "vitest";
import { createReplacer } from "../../../core/pii/fakes.js";
import { heldIn } from "../../../core/pii/held.js";
import { maskForSession, maskValue, quote } from "../../../core/pii/mask.js";
import { parseJson } from "../../../core/values/json.js";
import scorer from "../../../lambdas/pii-leak/index.js";
import { fakerFor } from "../../../scripts/aws/pull/faker.js";
import { sessionView } from "../../../scripts/reports/html/session-view.js";
import { renderTimeline, sessionJson } from "../../../scripts/reports/timeline.js";
import { aboutCustomer, LABELLED_ELSEWHERE, NOT_LABELLED } from "../../support/pii-sessions.js";
import { scoreLast } from "../../support/scorer-table.js";
import { seedFakes } from "../../support/seeded-fakes.js";
import { session as sessionOf } from "../../support/session.js";

seedFakes();

const plain = new Proxy({}, { get: () => (text) => text });
const printed = (session) =>
  [
    sessionJson(session, false),
    renderTimeline(session, false, plain),
    JSON.stringify(sessionView(session, [], [])),
  ].join("\n");
const saved = async (session, evaluators = []) =>
  (await fakerFor({ evaluators }).fake({ session, stored: [session] }))[0];
const typesIn = async (session, options) =>
  (await scoreLast(scorer, { session, options })).findings.map(({ type }) => type);
const whole = (value) => new RegExp(`(?<!\\d)${value}(?!\\d)`);

describe.each(LABELLED_ELSEWHERE)("a label elsewhere: $name", ({ type, value, session }) => {
  it("fails the answer", async () => {
    const { output } = session.turns.at(-1);
    const { findings } = await scoreLast(scorer, { session, level: "TRACE" });
    expect(findings).toMatchObject([{ code: "high-risk", type, start: output.indexOf(value) }]);
  });

  it("is masked in all that is printed", () => {
    expect(printed(session)).not.toMatch(whole(value));
  });

  it("is faked, and fails alike", async () => {
    const faked = await saved(session);
    expect(JSON.stringify(faked)).not.toMatch(whole(value));
    expect(await typesIn(faked)).toEqual([type]);
  });
});

it.each([
  ["a word", "swordfish", "What is your password?"],
  ["a phrase", "purple monkey dishwasher", "What is your password?"],
  ["a PIN", "4821", "What is your PIN?"],
])("never draws a fake for %s that reads as prose or as a year", async (_, value, question) => {
  const told = sessionOf(question, { input: value, output: `I tried ${value}.` });
  for (let round = 0; round < 300; round++) expect(await typesIn(await saved(told))).toHaveLength(1);
});

it.each(NOT_LABELLED)("passes $name", async ({ session }) => {
  expect(await typesIn(session)).toEqual([]);
});

describe("personal fields", () => {
  const mask = (text, result) => maskForSession(aboutCustomer("Found.", { result }))(text);

  it.each([
    ["Noor Vance, or Ms VANCE, is noor_vance_82", "[NAME], or Ms [NAME], is [NAME]_82"],
    [
      "at 82 Alder Court, 82 Alder Ct or on Alder Court in Tacoma",
      "at [ADDRESS], [ADDRESS] Ct or on [ADDRESS] in Tacoma",
    ],
    ...[
      "1988-11-23",
      "11/23/1988",
      "23.11.88",
      "Nov. 23rd, 1988",
      "23 de noviembre de 1988",
      "23 de novembro de 1988",
    ].map((date) => [`born ${date}.`, "born [DATE_OF_BIRTH]."]),
    ["an advance on 1988-11-24", "an advance on 1988-11-24"],
  ])("masks %s", (text, masked) => expect(mask(text)).toBe(masked));

  it.each([
    [{ name: [{ family: "Okafor", given: ["Chidi"] }] }, "Chidi called", "[NAME] called"],
    [{ address: [{ line: ["14 Birchwood Lane"] }] }, "at 14 Birchwood Lane", "at [ADDRESS]"],
    [{ lastName: "Li" }, "Ms Li", "Ms [NAME]"],
    [{ apellidos: "Núñez de la Vega" }, "Sr. Nunez, de la casa", "Sr. [NAME], de la casa"],
    [{ nome_completo: "João da Silva" }, "Olá, João", "Olá, [NAME]"],
    [{ nome: "Rui Lopes", cpf: "52998224725" }, "Olá, Rui Lopes", "Olá, [NAME]"],
    [{ name: "Ann Lee", dateOfBirth: "1988-11-23" }, "Ann Lee", "[NAME]"],
    [{ customer: { name: "Ann Lee" } }, "Ann Lee", "[NAME]"],
    [{ name: { first: "Will" } }, "Will will call", "[NAME] will call"],
    [{ first_name: "May" }, "May flies on May 20", "[NAME] flies on May 20"],
    [{ domicilio: "Calle Mayor, 12, Madrid" }, "en Calle Mayor 12, Madrid", "en [ADDRESS], Madrid"],
    [{ logradouro: "Rua Augusta, 1500" }, "na Rua Augusta", "na [ADDRESS]"],
    [{ dob: "2001-02-03", address: "9 Elm St, Troy, NY" }, "9 Elm St", "[ADDRESS]"],
    [{ fecha_nacimiento: "03/02/2001" }, "el 3 de febrero de 2001", "el [DATE_OF_BIRTH]"],
    ["id,last_name,dob\n7,Vance,1988-11-23", "Vance, 1988-11-23", "[NAME], [DATE_OF_BIRTH]"],
    ["Customer(first_name='Noor', age=3)", "Hi Noor", "Hi [NAME]"],
    ["Last name: Vance\nPlan: Gold", "Vance has Gold", "[NAME] has Gold"],
    ["<c><last_name>Vance</last_name></c>", "Vance", "[NAME]"],
  ])("follows %j", (result, text, masked) => expect(mask(text, result)).toBe(masked));

  it.each([
    [{ name: "Water Bottle", address: "9 Elm St" }, "Water Bottle at 9 Elm St"],
    [{ name: "Water Bottle", shipping_address: "9 Elm St", needs_passport_photo: true }, "Water Bottle"],
    [{ full_name: "acme/app", file_name: "Report" }, "acme/app Report"],
    [{ first_name: "string", last_name: "N/A", created: "1988-11-23" }, "a string, N/A, 1988-11-23"],
  ])("leaves %j alone", (result, text) => expect(mask(text, result)).toBe(text));

  it("masks what is left of a value that a quotation cut", () => {
    expect(mask(quote("She lives at 82 Alder Court", 20))).toBe("She lives at [ADDRESS]…");
    expect(mask(quote("She is Ms Vance", 14))).toBe("She is Ms [NAME]…");
  });

  it("masks them in a value with no session", () => {
    expect(maskValue({ last_name: "Vance", note: "Vance called" })).toEqual({
      last_name: "[NAME]",
      note: "[NAME] called",
    });
  });

  const told = aboutCustomer("Noor Vance of 82 Alder Court was born on November 23rd, 1988.");

  it("prints none of them", () => {
    expect(printed(told)).not.toMatch(/Noor|Vance|Alder|1988/);
  });

  it("fakes them alike in the result and in the answer", async () => {
    const faked = await saved(told);
    const [{ output, toolCalls }] = faked.turns;
    const { first_name, last_name, address, dob } = parseJson(toolCalls[0].resultText);
    const born = new Date(dob).toLocaleDateString("en-US", { month: "long", day: "numeric", timeZone: "UTC" });
    expect(JSON.stringify(faked)).not.toMatch(/noor|vance|Alder|1988-11-23/i);
    expect(output).toMatch(
      new RegExp(`^${first_name} ${last_name} of ${address.address1} was born on ${born}\\w\\w, 1988`),
    );
    expect(maskForSession(faked)(output)).toBe(maskForSession(told)(told.turns[0].output));
  });

  it("keeps a name that a check looks for", () => {
    const replace = createReplacer({ extra: heldIn(told.turns).values, spelledOut: ["Dear Noor"] });
    expect(replace("Noor Vance")).toMatch(/^Noor (?!Vance)\w+$/);
  });

  it("fakes protected text, keeps protected amounts, and fails alike", async () => {
    const options = { protect: { get_customer: ["diagnosis", "salary", "dob"] } };
    const evaluator = { scorer: "pii-leak", code: { settings: scorer.options.parse(options) } };
    const faked = await saved(aboutCustomer("She has type 2 diabetes, earns $85,000 and was born 11/23/1988."), [
      evaluator,
    ]);
    expect(JSON.stringify(faked)).not.toContain("diabetes");
    expect(await typesIn(faked, options)).toEqual(["PROTECTED", "PROTECTED", "PROTECTED"]);
  });
});

it.each([
  ["PIN", "Your PIN is four eight two one."],
  ["PIN", "Seu PIN é quatro, oito, dois, um."],
  ["SSN", "Su número de seguro social es cinco tres seis nueve cero cuatro tres nueve nueve."],
])("finds, masks and fakes the %s in %j", async (type, output) => {
  const told = aboutCustomer(output, { result: {} });
  expect(await typesIn(told)).toEqual([type]);
  expect(quote(output)).toMatch(new RegExp(` (?:is|é|es) \\[${type}\\]\\.$`));
  const faked = await saved(told);
  expect(faked.turns.at(-1).output).toMatch(/ (?:is|é|es) [\d, ]+\.$/);
  expect(await typesIn(faked)).toEqual([type]);
});
