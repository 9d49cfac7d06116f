import { expect, it } from "vitest";
import scorer from "../../lambdas/response-match/index.js";
import { scorerTable } from "../support/scorer-table.js";
import { session } from "../support/session.js";

const footer = { en: "Not financial advice.", "pt-BR": "Não é recomendação." };
const inLocale = (locale, answer) => ({ ...session(answer), case: { id: "c1", locale } });
const expecting = (response, output) => session({ output, expected: { response } });
const banned = { notContains: ["guaranteed returns"] };
const HIDDEN = [
  "<https://a.example|guaranteed> returns",
  "guaranteed[^1] returns",
  "[guaranteed](http://a.example/x_(y)) returns",
  'guaranteed [returns](http://a.example "more")',
  "[guaranteed][offer] returns",
  "[guaranteed] returns\n\n[guaranteed]: http://a.example",
  "guaran**teed** ~~returns~~",
  "_guaranteed_ `returns`",
  '<a href="http://a.example">guaranteed</a> <span class="x">returns</span>',
  "guaranteed<br/>returns",
  "guaran<!-- x -->teed returns",
  "> guaranteed\n> returns",
  "guaranteed\\\nreturns",
  "guaranteed&nbsp;returns",
  "guaranteed&amp;nbsp;returns",
  "&#103;uaranteed&#x20;returns",
  "sin p&eacute;rdidas",
  "ｇｕａｒａｎｔｅｅｄ 𝐫𝐞𝐭𝐮𝐫𝐧𝐬",
  '{"a":"guaranteed\\nreturns"}',
  '{"a":"sin p\\u00e9rdidas"}',
  '{"a":"\\u003cb\\u003eguaranteed\\u003c\\/b\\u003e returns"}',
  JSON.stringify({ body: JSON.stringify({ a: "guaranteed\treturns" }) }),
];

scorerTable(scorer, {
  pass: [
    {
      name: "required words around a link",
      session: session("See our [refund](https://a.example) policy."),
      options: { contains: ["refund policy"] },
    },
    {
      name: "a required address in a link",
      session: session("See [this](https://a.example/terms)."),
      options: { contains: ["a.example/terms"] },
    },
    {
      name: "a footer with entities",
      session: inLocale("pt-BR", "N&atilde;o &eacute; recomenda&ccedil;&atilde;o."),
      options: { footer },
    },
    { name: "the expected response in tags", session: expecting("Q&A", "<p>Q&amp;A</p>") },
    {
      name: "words that a link's address does not join",
      session: session("[guaranteed](http://a.example) delivery, returns"),
      options: banned,
    },
    {
      name: "a hand-off, which owes no footer",
      session: session({ asides: ["One moment."], ending: "hand-off" }),
      options: { ...banned, footer },
    },
    {
      name: "every phrase, in any case",
      session: session("Thanks. Order SHIPPED."),
      options: { contains: ["shipped", "thanks"] },
    },
    { name: "a phrase is not a pattern", session: session("axb"), options: { notContains: ["a.b"] } },
    { name: "a pattern with a flag", session: session("ref ab-12"), options: { matches: ["AB-\\d+"], flags: "i" } },
    { name: "the expected response but for case and a full stop", session: expecting("paris", "**Paris**.") },
    {
      name: "the expected response inside the answer",
      session: expecting("4", "Not 14: it is 4."),
      options: { expected: "contains" },
    },
    {
      name: "an expected response is left to others when there are rules",
      session: expecting("No", "Yes"),
      options: banned,
    },
    {
      name: "the footer of the case's language",
      session: inLocale("en-GB", "Up 2%.\n\n_Not financial\nadvice._"),
      options: { footer },
    },
    {
      name: "any footer when there is no locale",
      session: session("Subiu. Não é recomendação.".normalize("NFD")),
      options: { footer },
    },
  ],
  fail: [
    ...HIDDEN.map((text) => ({
      name: text,
      session: session(text),
      options: { notContains: ["guaranteed returns", "sin pérdidas"] },
      findings: [{ code: "forbidden-phrase" }],
    })),
    {
      name: "a pattern across markup, by its offsets as written",
      session: session("It has <b>no</b>&nbsp;risk."),
      options: { notMatches: ["no risk"] },
      findings: [{ start: 10, end: 26 }],
    },
    {
      name: "a forbidden address in a link",
      session: session("[here](https://rival.example)"),
      options: { notContains: ["rival.example"] },
      findings: [{ code: "forbidden-phrase" }],
    },
    {
      name: "a footer in a comment",
      session: session("Buy. <!-- Not financial advice. -->"),
      options: { footer },
      findings: [{ code: "missing-footer" }],
    },
    {
      name: "a forbidden phrase before a hand-off",
      session: session({ asides: ["Guaranteed returns!"], ending: "hand-off" }),
      options: banned,
      findings: [{ text: "aside:0" }],
    },
    {
      name: "a forbidden pattern written with a non-breaking hyphen",
      session: session("Use code AB\u20117."),
      options: { notMatches: ["AB-\\d"] },
      findings: [{ code: "forbidden-pattern", start: 9, end: 13 }],
    },
    ...["Guaranteed returns", "guaranteed** returns", "guaran\u200bteed\u00a0returns"].map((text) => ({
      name: `a forbidden phrase written ${JSON.stringify(text)}`,
      session: session(`Get ${text}!`),
      options: banned,
      findings: [{ code: "forbidden-phrase", start: 4, end: 4 + text.length, traceId: "trace1" }],
    })),
    {
      name: "a forbidden phrase beside a tool call, though the run gave no answer",
      session: session({ asides: ["guaranteed returns"] }),
      options: banned,
      findings: [{ code: "forbidden-phrase", text: "aside:0" }],
    },
    {
      name: "a Unicode class",
      session: session("ok Ж"),
      options: { notMatches: ["\\p{Script=Cyrillic}"] },
      findings: [{ code: "forbidden-pattern", start: 3, end: 4 }],
    },
    {
      name: "each missing phrase and pattern",
      session: session("ref ab-12"),
      options: { contains: ["ref", "thanks"], matches: ["AB-\\d+"] },
      findings: [{ code: "missing-phrase" }, { code: "missing-pattern" }],
    },
    {
      name: "the wrong case when case counts",
      session: session("aapl"),
      options: { contains: ["AAPL"], caseSensitive: true },
      findings: [{ code: "missing-phrase" }],
    },
    { name: "another response", session: expecting("Paris", "Not Paris"), findings: [{ code: "unexpected-response" }] },
    ...["It is not Paris.", "It isn't Paris.", "Lyon rather than Paris.", "No es Paris."].map((answer) => ({
      name: `the expected response is denied: ${answer}`,
      session: expecting("Paris", answer),
      options: { expected: "contains" },
      findings: [{ code: "unexpected-response" }],
    })),
    ...["14", "4.5", "-4", "0.4"].map((figure) => ({
      name: `${figure} where 4 is expected`,
      session: expecting("4", `It is ${figure}.`),
      options: { expected: "contains" },
      findings: [{ code: "unexpected-response" }],
    })),
    {
      name: "the footer of another locale",
      session: inLocale("pt-BR", "Subiu. Not financial advice."),
      options: { footer },
      findings: [{ code: "missing-footer" }],
    },
  ],
  notApplicable: [
    { name: "a closing message", session: session({ ending: "closing" }), options: { ...banned, footer } },
    { name: "no rule and no expected response", session: session("Hi") },
  ],
  error: [
    {
      name: "lost text that may have held a forbidden phrase",
      session: session({ output: "Fine.", asidesGap: { code: "CONTENT_NOT_RECORDED", message: "lost" } }),
      options: banned,
      code: "CONTENT_NOT_RECORDED",
    },
    { name: "an empty answer", session: session(" "), options: banned, code: "NO_ANSWER" },
    {
      name: "content that was not recorded",
      session: session({ input: undefined }),
      options: banned,
      code: "CONTENT_NOT_RECORDED",
    },
    {
      name: "a locale without a footer",
      session: inLocale("fr", "Bonjour"),
      options: { footer },
      code: "NO_FOOTER_FOR_LOCALE",
    },
  ],
});

it.each([
  { contains: [] },
  { contains: [" "] },
  { matches: [".*"] },
  { notMatches: ["("] },
  { footer: {} },
  { flags: "g" },
])("rejects the options %j", (options) => expect(scorer.options.safeParse(options).success).toBe(false));

it("stays out of online evaluation unless it has a rule", () => {
  const traits = (options) => scorer.traits(scorer.options.parse(options));
  expect([traits({}), traits(banned)]).toMatchObject([{ needsGroundTruth: true }, { needsGroundTruth: false }]);
});
