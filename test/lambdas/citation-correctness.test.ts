import { expect, it } from "vitest";
import { turnSpans } from "../../bench/generate.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import { unpack } from "../../core/readers/spans/unpack.js";
import scorer from "../../lambdas/citation-correctness/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const returns = {
  id: "kb-1::00",
  title: "Returns",
  url: "https://shop.example/returns",
  text: "Since 2019, items can be sent back within 30 days, with no questions asked.",
  score: 0.85,
};
const shipping = {
  id: "kb-2",
  title: "Shipping",
  url: "https://shop.example/ship?id=2",
  text: "Shipping costs $4.99. Sales were $1,234,000. See https://post.example/rates.",
  updated: "2026-01-02",
};
const search = (...documents) => call("search", {}, { documents });
const both = search(returns, shipping);
const says = (name, output, more = {}, turn = {}) => ({
  name,
  session: session({ output, toolCalls: [both], ...turn }),
  ...more,
});
const after = (first, second, output) =>
  session({ output: "Done.", toolCalls: [first] }, { output, toolCalls: second ? [second] : [] });
const unknown = { findings: [{ code: "unknown-source" }] };
const figure = { findings: [{ code: "unsupported-figure" }] };
const stored = {
  options: { knowledgeBase: "kb.jsonl" },
  files: { "kb.jsonl": [{ id: "kb-7", text: "The fee is $7." }] },
};
const plans = search({
  id: "plans",
  text: "The Premium plan costs $29. The Basic plan costs $9. Gift cards last 24 months. Net income was $8M. That is up from $7M.",
});
const BASELESS = "Our Lisbon warehouse is run by Nordfrakt and recycles all packaging [1].";
const parcels = search({ id: "parcels", text: "Parcels of up to 23 lb arrive in 14 days." });
const software = {
  toolCalls: [search({ id: "a", text: "Opened software cannot be returned. Gift cards are sold online." })],
};
const unseen = { toolCalls: [], toolsObserved: false };

scorerTable(scorer, {
  pass: [
    {
      name: "a conversion that is rounded to two digits",
      session: session({
        output: "The shelf is 460 mm deep [1].",
        toolCalls: [search({ id: "a", text: "The shelf is 18 inches deep." })],
      }),
    },
    ...[
      "Opened software can't be returned [1].",
      "No opened software can be returned [1].",
      "Gift cards are sold online [1].",
    ].map((output) => says(output, output, {}, software)),
    says("a source by its ordinal", "As stated in the second passage, shipping costs $4.99.", { says: /^1 citation/ }),
    says("a quotation that drops a plural", 'It says "item can be sent back within 30 days" [1].'),
    says("the writer's own count in digits", "There are 2 things to know, and items can be sent back [1]."),
    says(
      "a name with a number that no source contradicts",
      "Items can be sent back from Windows 10 with no questions asked [1].",
    ),
    says("a decade", "Since the 2010s, items can be sent back [1]."),
    says(
      "the user's figure in a premise of two clauses",
      "If it is unused, and it came 12 days ago, it can be sent back [1].",
      {},
      { input: "It came 12 days ago." },
    ),
    says("figures in other units", "Parcels of up to 10 kg arrive in two weeks [1].", {}, { toolCalls: [parcels] }),
    says("a paraphrase", "Customers may send purchases back inside 30 days [1]."),
    says("citations in words", "According to source 1, you have 30 days. Shipping costs $4.99 (Passage 2)."),
    says("citations in Spanish words", "Según la fuente 1, tienes 30 días. El envío cuesta $4.99 (documento 2)."),
    says("citations in Portuguese words", "De acordo com a fonte 2, o envio custa $4.99.", { says: /^1 citation/ }),
    says(
      "a statement in another language than its source",
      "Los clientes pueden devolver sus compras en la tienda más cercana sin dar explicaciones [1].",
      { says: /1 statement were not compared/ },
    ),
    says(
      "a source in another script",
      "Customers may bring purchases back to the nearest Acme branch without a receipt [1].",
      { says: /not compared/ },
      { toolCalls: [search({ id: "ja", text: "お客様はレシートなしで最寄りの店舗に返品できます。" })] },
    ),
    says(
      "what a source does not say",
      "The document does not mention pets, kennels, vaccination records or Norwegian customs rules [1].",
    ),
    says("a baseless statement with minSupport off", BASELESS, { options: { minSupport: 0 } }),
    says("an index into a variable", "Read matrix[3] first. You have 30 days [1]."),
    says("a figure of a sentence that refers back", "Net income was $7M before [1].", {}, { toolCalls: [plans] }),
    says("numbers by rank", "You have thirty days [1]. Shipping is $4.99.[2]"),
    says("an id, a parent id and a title", "Yes [cite:kb-2]. Yes [cite:kb-1]. Yes (Source: Returns)."),
    says("another spelling of a URL", "See [returns](http://www.Shop.example/returns/?utm_source=x#top)."),
    says("a link that a source mentions", "Rates are at https://post.example/rates."),
    says("a rounded figure", "Sales were $1.2 million in 2026 [2]."),
    says("figures shared between two sources", "It takes 30 days and $4.99 [1-2]."),
    says("a quotation with an omission", "It says “Items can be sent back … with *no* questions asked.” [1]"),
    says("a term in quotation marks and the writer's own count", 'There are two "easy ways" to do it [1].'),
    says("the user's own figure", "Your $80 order ships for $4.99 [2].", {}, { input: "I ordered for $80." }),
    says(
      "code and editorial brackets",
      "Teh [sic] value of arr[7], x[5][6], grid[0][4] or `b[8]` is free [1].\n```\nc = [9]\n```",
      { options: { minSupport: 0 } },
    ),
    says("a reference list that renumbers", "It costs $4.99 [1].\n\n[1]: https://shop.example/ship?id=2"),
    says("a reference list of titles", "It costs $4.99 [1].\n\nSources:\n1. Shipping"),
    says(
      "an id before a rank",
      "It is $9 [1].",
      {},
      { toolCalls: [search({ id: 2, text: "It is $3." }, { id: 1, text: "It is $9." })] },
    ),
    says(
      "numbers within or across searches",
      "It costs $4.99 [1]. It costs $4.99 [2].",
      {},
      { toolCalls: [search(returns), search(shipping)] },
    ),
    says(
      "documents pasted into the prompt",
      "It is $7 [1].",
      {},
      { toolCalls: [], systemPrompt: "Context:\n[1] The fee for a new card is $7." },
    ),
    { name: "a source from an earlier turn", session: after(both, undefined, "It costs $4.99 [2].") },
    {
      name: "numbers that run through the session",
      session: after(search(returns), search(shipping), "It takes 30 days [1]. It costs $4.99 [2]."),
    },
    says("the knowledge base when retrieval was not seen", "It is $7 [cite:kb-7].", stored, unseen),
    says("a figure when figures are off", "It takes 45 days [1].", { options: { figures: false } }),
  ],
  fail: [
    ...["Opened software can be returned [1].", "Gift cards aren't sold online [1]."].map((output) =>
      says(`the opposite: ${output}`, output, { findings: [{ code: "unsupported-statement" }] }, software),
    ),
    ...[
      "All lamps carry a lifetime warranty against defects [1].",
      "Todas las lámparas tienen garantía vitalicia completa [1].",
    ].map((output, at) =>
      says(
        `a short invention: ${output}`,
        output,
        { findings: [{ code: "unsupported-statement" }] },
        at === 0 ? {} : { toolCalls: [search({ id: "a", text: "El envío es gratis para los socios." })] },
      ),
    ),
    says("an ordinal beyond the sources", "As the third passage says, it is free.", unknown),
    says("a quotation that drops a negation", 'It says "with questions asked" [1].', {
      findings: [{ code: "unsupported-quotation" }],
    }),
    says("another number in a name", "It runs on Windows 10 [1].", figure, {
      toolCalls: [search({ id: "a", text: "It runs on Windows 11." })],
    }),
    says("a statement that its source does not bear out", BASELESS, {
      findings: [{ code: "unsupported-statement", start: 0, end: BASELESS.length, evidence: { text: "result" } }],
    }),
    says("a paraphrase under a strict minSupport", "Customers may send purchases back inside 30 days [1].", {
      options: { minSupport: 0.9 },
      findings: [{ code: "unsupported-statement" }],
    }),
    says("a figure with another unit", "Parcels of up to 23 kg arrive soon [1].", figure, { toolCalls: [parcels] }),
    says("a loose conversion", "Parcels arrive in 3 weeks [1].", figure, { toolCalls: [parcels] }),
    says("an invented passage", "You have 30 days (Passage 7).", {
      ...unknown,
      says: /last retrieved: kb-1::00, kb-2/,
    }),
    says("an invented source in Spanish words", "Según la fuente 5, tienes 30 días.", unknown),
    says(
      "an invented citation before a closing line",
      "Anything else?",
      { findings: [{ code: "unknown-source", text: "aside:0", start: 17 }], says: /in a message before the answer/ },
      { asides: ["You have 60 days [cite:invented]."] },
    ),
    says("an invented citation before a hand-off", undefined, unknown, {
      asides: ["It is free [9]."],
      ending: "hand-off",
    }),
    says("an invented marker on a noun", "It binds the extracellular matrix[3].", unknown),
    says("a figure from a sentence on something else", "The Premium plan costs $9 [1].", figure, {
      toolCalls: [plans],
    }),
    says("another unit of time", "Gift cards last 24 days [1].", figure, { toolCalls: [plans] }),
    says(
      "a clause that cites its neighbour's source",
      "You have 30 days [1]; shipping is $4.99 [1]; it is fast [2].",
      figure,
    ),
    says("an invented number", "It is free [1][3].", {
      value: 0.5,
      findings: [{ code: "unknown-source", start: 14, end: 17, inferred: true }],
    }),
    ...[
      "[1-3]",
      "[0]",
      "[cite:kb-3]",
      "[cite:KB-2]",
      "[cite:kb-1::07]",
      "[kb-3]",
      "[^7]",
      "https://shop.example/ship?id=3",
      "https://shop.example",
    ].map((marker) => says(`the invented ${marker}`, `It is free ${marker}.`, unknown)),
    says("a marker with nothing retrieved", "It is free [1].", unknown, {
      toolCalls: [call("search", {}, "No results found.")],
    }),
    says("a marker after inline backticks", "Run ```a``` first [9].\n```\nx\n```", unknown),
    says("a marker after an open fence", "Yes [1].\n```\nIt is free [9].", unknown),
    says("a marker in a heading", "## Returns [9]", unknown),
    says("an invented URL in the reference list", "It is free [1].\n\n[1] https://fake.example/x", {
      findings: [{ start: 11 }, { start: 17 }, { start: 21 }],
    }),
    says("an invented title in the reference list", "It is free [1].\n\nSources:\n1. Harvard Retail Study", unknown),
    says("an invented id in the envelope", "It is free.", unknown, { reply: { citations: ["kb-3"] } }),
    says("a custom marker", "It is free {{kb-3}}.", { ...unknown, options: { pattern: "\\{\\{(.+?)\\}\\}" } }),
    says("a wrong figure", "It takes 45 days [1].", {
      findings: [{ code: "unsupported-figure", start: 9, end: 11, spanId: "call1" }],
      says: /45.*\[1\] \(Returns/,
    }),
    says("a figure from another source", "It costs $4.99 [1].", figure),
    says("a wrong figure in words", "It takes ten days [1].", figure),
    says("a claim that opens with its marker", "It is free [2].\n[1] Returns take 45 days.", figure),
    says("an escaped marker", "It is free \\[9\\].", unknown),
    says("a wrong year", "It began in 2012 [1].", figure),
    says("a figure that is only the search score", "About 85% qualify [1].", figure),
    says("the user's guess repeated as fact", "Yes, your limit is 90 days [1].", figure, { input: "Is it 90 days?" }),
    says("a wrong figure in a table under a marker", "Fees [2]:\n\n| Kind | Fee |\n|--|--|\n| Post | $6 |", figure),
    says("a changed quotation", 'It says "with a few questions asked" [1].', {
      findings: [{ code: "unsupported-quotation" }],
    }),
    {
      name: "a figure of the previous turn's first source",
      session: after(search(returns), search(shipping), "It takes 30 days [1]."),
      ...figure,
    },
    says("an id that the knowledge base lacks", "It is free [cite:kb-8].", { ...stored, ...unknown }, unseen),
    says("a known id that was not retrieved", "It is $7 [cite:kb-7].", { ...stored, ...unknown }),
  ],
  notApplicable: [
    says("numbers after everyday nouns", "Plug in power source 2 and document 3 cases. Follow the passage 20 metres."),
    says("a ticket and a booking's reference", "El pasaje 2 cuesta $50 (reference 481)."),
    says("a closing message", undefined, {}, { ending: "closing" }),
    says("no citations", "It takes 45 days."),
    says(
      "a link from the system prompt",
      "Write to us at https://shop.example/help.",
      {},
      { systemPrompt: "Send people to https://shop.example/help" },
    ),
  ],
  error: [
    says("unseen tools", "It is free [1].", { code: "TOOLS_NOT_OBSERVED" }, unseen),
    says(
      "an unrecorded result",
      "It is free [1].",
      { code: "CONTENT_NOT_RECORDED" },
      { toolCalls: [{ name: "search" }] },
    ),
    says(
      "a figure from a source with no text",
      "It is $5 [1].",
      { code: "CONTENT_NOT_RECORDED" },
      { toolCalls: [], sources: [{ id: "a" }] },
    ),
    says("no answer", undefined, { code: "NO_ANSWER" }),
  ],
});

it("does not let a later turn's source back an earlier answer", () => {
  const played = session("It is free [1].", { output: "It is free [1].", toolCalls: [both] });
  const check = scorer.create({ quotations: true, figures: true, minSupport: 0 });
  const statuses = played.turns.toReversed().map((turn) => check({ level: "TRACE", session: played, turn }).status);
  expect(statuses).toEqual(["PASS", "FAIL"]);
});

it.each([
  [{ id: "a" }, "kb.jsonl: expected a list"],
  [[{ id: "a" }, { text: "x" }], "kb.jsonl: document 2 has no id"],
  [[{ id: "a" }, { id: "a" }], "document 2 repeats"],
])("rejects the knowledge base %j", async (entries, message) => {
  const row = { ...stored, files: { "kb.jsonl": entries }, session: session("Hi") };
  await expect(scoreLast(scorer, row)).rejects.toThrow(message);
});

it("looks back over any number of turns for a rank and for a retrieval that was not recorded", async () => {
  const later = Array.from({ length: 40 }, () => ({ output: "Done.", toolCalls: [search(returns)] }));
  const scored = (first, output) =>
    scoreLast(scorer, { session: session({ output: "Done.", ...first }, ...later, output) });
  expect((await scored({ toolCalls: [both] }, "Shipping costs $4.99 [2].")).status).toBe("PASS");
  expect((await scored(unseen, "It is free [cite:kb-9].")).code).toBe("TOOLS_NOT_OBSERVED");
});

it("measures support by the weakest statement", async () => {
  const supportOf = async (output) => (await scoreLast(scorer, says("", output))).measures.support;
  expect(await supportOf("Items can be sent back within 30 days [1].")).toBe(1);
  expect(await supportOf(`Items can be sent back within 30 days [1]. ${BASELESS}`)).toBeLessThan(0.2);
});

it("points at the sentence of the source that says otherwise", async () => {
  const { findings } = await scoreLast(scorer, says("", "Gift cards last 36 months [1].", {}, { toolCalls: [plans] }));
  const { start, end } = findings[0].evidence;
  expect(plans.resultText.slice(start, end)).toBe("Gift cards last 24 months.");
});

it.each([
  ["an id", "[cite:kb-2]"],
  ["a title", "(Source: shipping)"],
  ["a URL", "https://shop.example/ship?id=2"],
  ["a mentioned URL", "https://post.example/rates"],
  ["a page that was opened", "https://wiki.example/caf%C3%A9"],
])("finds %s many turns back, also after many names that are nowhere", async (_, citation) => {
  const first = {
    output: "Done.",
    toolCalls: [both, call("fetch", { url: "https://wiki.example/café" }, "Yes it is.")],
  };
  const later = Array.from({ length: 40 }, (_, n) => ({
    output: "Done.",
    toolCalls: [search({ id: `n${n}`, text: "News." })],
  }));
  const invented = Array.from({ length: 8 }, (_, n) => `No [cite:gone-${n}].`).join(" ");
  const scored = (output) => scoreLast(scorer, { session: session(first, ...later, output) });
  expect((await scored(`Yes ${citation}`)).status).toBe("PASS");
  expect((await scored(`${invented} Yes ${citation}`)).findings).toHaveLength(8);
});

it.each([
  ["[cite:kb-2]", "PASS"],
  ["[cite:kb-404]", "FAIL"],
])("looks for %s in the undecoded spans of earlier turns", async (citation, status) => {
  const spans = [
    ...turnSpans("s", "Done.", [["search", {}, { documents: [shipping] }]]),
    ...turnSpans("s", `Shipping costs $4.99 ${citation}.`),
  ];
  const turns = readTurns(unpack(spans, () => {})).toSorted((a, b) => a.output.length - b.output.length);
  expect((await scoreLast(scorer, { session: { id: "s", turns } })).status).toBe(status);
});
