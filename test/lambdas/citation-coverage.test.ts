import scorer from "../../lambdas/citation-coverage/index.js";
import { scorerTable } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const search = call("search", {}, [
  { id: "kb-1::00", text: "Fees are low." },
  { id: "kb-2", text: "Tax is high." },
]);
const says = (name, output, more = {}) => ({ name, session: session({ output, toolCalls: [search] }), ...more });
const golden = (output, more = {}) => session({ output, expected: { mustCiteOneOf: ["kb-1", "kb-9"] }, ...more });
const uncited = (n) => Array(n).fill({ code: "uncited-claim" });
const MARKERS = [
  ..."[1]|[1, 2]|[1-3]|[^1]|[^note]|[^1^]|[cite:kb-1]|[Source 2]|[doc1]|[2, p. 4]|[kb-2]|【4:0†fees.pdf】".split("|"),
  ..."(Source: Handbook)|([FAQ](https://a.example/f))|[[1]](https://a.example)|https://a.example/f".split("|"),
  ..."(Passage 2)|(passages 1 and 2)|(see source 1)|(Document 2, p. 4)|(Ref. 2)|(Source No. 2)|(documento nº 2)|(fuente 2)|(pasaje 1)|(trecho 2)".split(
    "|",
  ),
];

scorerTable(scorer, {
  pass: [
    ...[
      "According to source 1, fees are low.",
      "Passage 2 states that tax is high.",
      "As noted in passages 1 and 2, fees are low.",
      "Según el documento 2, el impuesto es alto.",
      "Conforme a fonte 1, as taxas são baixas.",
    ].map((text) => says(text, text, { value: 1 })),
    {
      name: "narration beside a call",
      session: session({
        asides: ["Searching the handbook for fees.", "Voy a buscar las tarifas."],
        output: "Fees are low [1].",
        toolCalls: [search],
      }),
      says: "1 of 1",
    },
    says("a list with semicolons", "There are two: fees for every card; tax on each sale [1].", { says: "1 of 1" }),
    says("a name after U.S.", "Pay in the U.S. Army is low [1].", { says: "1 of 1" }),
    ...MARKERS.map((marker) =>
      says(`${marker} on either side of the full stop`, `Fees are low ${marker}. Tax is high. ${marker}`, {
        value: 1,
        says: "2 of 2",
      }),
    ),
    says("superscripts", "Fees are low.¹ Tax is high<sup>2</sup>.", { value: 1 }),
    says("a custom marker", "Fees are low.{{a}} Tax is high {{b}}.", {
      options: { pattern: "\\{\\{(\\w+)\\}\\}" },
      says: "2 of 2",
    }),
    says("exactly the minimum", `${"Fees are low [1]. ".repeat(4)}Tax is high.`, { value: 0.8 }),
    says(
      "greetings, questions and offers",
      "Hi there! Great question. Fees are low [1]. Anything else? Let me know if you need more help.",
      { says: "1 of 1" },
    ),
    says("Spanish small talk", "¡Hola, Ana! La tarifa es baja [1]. Espero que te sirva. ¿Algo más?", {
      says: "1 of 1",
    }),
    says("Portuguese small talk", "Bom dia! A taxa é baixa [1]. Fique à vontade para perguntar.", { says: "1 of 1" }),
    says(
      "headings, lead-ins and code",
      "## Our fees\n**Main points**\nThe rules are these:\n1. Fees are low [1]\n```\nrun it now.\n```",
      { says: "1 of 1" },
    ),
    says("short items under a cited lead-in", "We take these cards [1]:\n- Visa\n- American Express", { value: 1 }),
    says("a table under a cited lead-in", "Our fees [1]:\n\n| Plan | Fee |\n|--|--|\n| Basic | $5 |", { value: 1 }),
    says(
      "a source named after its claim",
      "Fees are low. Source: https://a.example\nTax is high.\n*Source:* [FAQ](https://a.example)",
      { says: "2 of 2" },
    ),
    says("a marker on the next line", "Fees are low.\n[1]", { says: "1 of 1" }),
    says(
      "a reference list",
      "Fees are low [1].\n\n## References\n1. Ito, K. (2020). On fees and how they grow. Acme Press.",
      { says: "1 of 1" },
    ),
    { name: "an expected id", session: golden("Fees are low [cite:kb-1].") },
    {
      name: "a number that stands for a chunk of an expected source",
      session: golden("Fees are low [1].", { toolCalls: [search] }),
    },
    {
      name: "an expected id in the envelope",
      options: { min: 0 },
      session: golden("Fees are low.", { reply: { citations: ["kb-9"] } }),
      value: 1,
    },
  ],
  fail: [
    says(
      "a line of a JSON answer that another line's marker does not cover",
      JSON.stringify({ message: "Returns are free [1].\nRefunds arrive the same day." }),
      { value: 0.5, findings: uncited(1) },
    ),
    {
      name: "an expected source that was retrieved and passed over",
      session: golden("Tax is high [2].", { toolCalls: [search] }),
      findings: [{ code: "expected-source-not-cited", evidence: { text: "result" } }],
    },
    {
      name: "a claim before a closing line",
      session: session({
        asides: ["Fees are low. Tax is high on every sale."],
        output: "Anything else?",
        toolCalls: [search],
      }),
      findings: [{ text: "aside:0", start: 0 }, { text: "aside:0" }],
    },
    says("facts joined by semicolons", "Fees are low; tax is high; tips are rare [1].", { findings: uncited(2) }),
    says("a sentence that ends in U.S.", "We sell in the U.S. Net income was high [1].", { findings: uncited(1) }),
    says("an index into a variable", "The value is stored in matrix[1].", { findings: uncited(1) }),
    says("a marker glued to the full stop", "Fees are low.[1] Tax is high.", {
      value: 0.5,
      findings: [{ start: 17, end: 29 }],
      says: "Tax is high",
    }),
    says("an abbreviation in an uncited claim", "Lee has a Ph.D. in tax. Fees are low [1].", {
      value: 0.5,
      findings: [{ start: 0, end: 23 }],
    }),
    says("one marker for a paragraph", "Fees are low. Tax is high. Rent is due. [1][2][3]", {
      value: 1 / 3,
      findings: uncited(2),
    }),
    says("one marker for a list of claims", "Facts [1]:\n- Fees are low.\n- Tax is high in most of the country", {
      findings: uncited(2),
    }),
    says("padding with bare markers", "Fees are low [1]. Tax is high. Yes [1]. See [2].\n\n- [1]\n- [2]", {
      value: 0.5,
      findings: uncited(1),
    }),
    says(
      "a reference list with no markers above it",
      "Fees are low.\n\nSources:\n[1] https://a.example\n[2] https://b.example",
      { value: 0, findings: uncited(1) },
    ),
    says(
      "padding with cited courtesies",
      "Tax is high. Hope this helps [1]. For more, see [2].\nSources: [1] The fee book.",
      { value: 0, findings: uncited(1) },
    ),
    says("an objection that states a fact", "No, it is not legal to record a call.", { findings: uncited(1) }),
    says("a line of sources", "Fees are low. Tax is high.\n\nSources: [1], [2]", { value: 0, findings: uncited(2) }),
    says("claims under a title like Sources", "**Sources:**\n- Salmon has more vitamin D than any other fish.", {
      findings: uncited(1),
    }),
    says("a claim behind a courtesy", "Sure, the fee is $5. I checked and the fee is fixed. Thanks to tax, it rose.", {
      findings: uncited(3),
    }),
    says("a claim behind a refusal", "I can't give advice, but the fund doubled last year.", { findings: uncited(1) }),
    says(
      "brackets that cite nothing",
      "It is teh [sic] best. Read arr[0] first. Use `a[1]` here. It lies in [0, 1]. It spans 5 m².",
      { value: 0, findings: uncited(5) },
    ),
    says(
      "an image or a mail link",
      "Fees are low ![chart](https://a.example/c.png). Tax is high, says [Ann](mailto:a@a.example).",
      { findings: uncited(2) },
    ),
    says("claims after a fence that is never closed", "Fees are low [1].\n```\nTax is high.", { findings: uncited(1) }),
    says("uncited table rows", "| Plan | Fee |\n|--|--|\n| Basic | $5 [1] |\n| Pro | $9 |", {
      value: 0.5,
      findings: uncited(1),
    }),
    {
      name: "claims after an empty search",
      options: { when: "retrieved" },
      session: session({ output: "Fees are low.", toolCalls: [call("search", {}, [])] }),
      findings: uncited(1),
    },
    {
      name: "another source than expected",
      session: golden("Fees are low [2].", { toolCalls: [search] }),
      value: 0,
      findings: [{ code: "expected-source-not-cited" }],
    },
    {
      name: "a refusal where a source is expected",
      session: golden("I can't help with that."),
      findings: [{ code: "expected-source-not-cited" }],
    },
  ],
  notApplicable: [
    says("small talk", "Hello! How can I help you today?"),
    says("a refusal with a referral", "I can't give dosing advice. Please ask your pharmacist."),
    says("a Spanish refusal", "Lo siento, no puedo ayudar con eso. Consulta a tu médico."),
    says("a Portuguese refusal", "Não posso ajudar com isso. Fale com o seu médico."),
    ...[
      "The search timed out. Try again later.",
      "I found nothing on that.",
      "No encontré esa política.",
      "A busca falhou.",
    ].map((report) => says(`the report "${report}"`, report)),
    says("a refusal", "I'm sorry, but I can't help with that request."),
    { name: "a declared escalation", session: session({ output: "Call 911 now.", reply: { kind: "escalation" } }) },
    { name: "a turn with no search", options: { when: "retrieved" }, session: session("CRVN is at $4.") },
    says("no expected source with min 0", "Fees are low.", { options: { min: 0 } }),
  ],
  error: [
    { name: "no answer", session: session({ output: undefined }), code: "NO_ANSWER" },
    {
      name: "unseen tools with when",
      options: { when: "retrieved" },
      session: session({ output: "Fees are low.", toolsObserved: false }),
      code: "TOOLS_NOT_OBSERVED",
    },
    {
      name: "a number whose source was not seen",
      session: golden("Fees are low [1].", { toolsObserved: false }),
      code: "TOOLS_NOT_OBSERVED",
    },
  ],
});
