import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { causesOf } from "../../core/gate/causes.js";
import { rowOf } from "../../core/gate/rows.js";
import { fail } from "../../core/scoring/outcome.js";
import { renderHtml } from "../../scripts/reports/html/render.js";
import { sessionView } from "../../scripts/reports/html/session-view.js";
import { IDS, isInView, openReport, texts } from "../support/browser.js";
import { folderWith } from "../support/command.js";
import { reportsOf } from "../support/reports.js";
import { call, session } from "../support/session.js";
import { transcript } from "../support/transcript.js";

const { files } = await reportsOf({ check: { scorer: "pii-leak" } }, [transcript("s", "Fine.")]);

/** A report of one session that has these findings. */
function reportWith(turns, findings) {
  const one = { ...session(...turns), id: "s" };
  const traceOf = ({ turn = 0, ...place }) => ({ ...place, traceId: one.turns[turn].traceId });
  const placed = findings.map(({ evidence, ...finding }) => ({
    code: "wrong",
    message: "it is wrong",
    ...traceOf(finding),
    evidence: evidence && traceOf(evidence),
  }));
  const result = { outcome: fail(placed) };
  const results = [rowOf("check", { sessionId: "s" }, result)];
  const report = { ...JSON.parse(files["report.json"]), results, causes: causesOf(results) };
  const folder = folderWith();
  const timelines = [sessionView(one, [result], [])];
  writeFileSync(join(folder, "report.html"), renderHtml(report, { views: {} }, { timelines }));
  return folder;
}

const rangeOf = (text, part) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });
const buried = (words, depth = 1500) => `${"Some words. ".repeat(depth)}${words} ${"Some words. ".repeat(500)}`;

async function expectAt(page, words) {
  await texts(page, "mark:focus").toEqual([words]);
  expect(await isInView(page.locator("mark:focus"))).toBe(true);
}

const long = buried("It costs 189.20.");
const huge = buried("It costs 189.20.", 10_000);
const rows = JSON.stringify({ rows: [...Array(400).fill({ price: 1, name: "filler" }), { price: "189.20" }] });
const inLong = rangeOf(long, "189.20");
const others = Array.from({ length: 12 }, (_, n) => ({ id: `d${n}`, text: "Other." }));

it.each([
  [
    "tool call",
    { toolCalls: [call("get", {}, rows)] },
    { spanId: "call1", text: "result", ...rangeOf(rows, "189.20") },
  ],
  [
    "tool call",
    { toolCalls: [call("get", {}, huge)] },
    { spanId: "call1", text: "result", ...rangeOf(huge, "189.20") },
  ],
  ["user's message", { input: long }, { text: "input", ...inLong }],
  ["system prompt", { systemPrompt: long }, { text: "system", ...inLong }],
  ["document", { sources: [...others, { id: "last", text: long }] }, { text: "source:12", ...inLong }],
])("leads to evidence deep in the %s of an earlier turn (%#)", async (kind, turn, evidence) => {
  const folder = reportWith(
    [{ output: "Yes.", ...turn }, "It is $198.20."],
    [{ turn: 1, start: 6, end: 13, evidence }],
  );
  const page = await openReport(folder, "session?id=s");
  await page.getByRole("link", { name: `Show the ${kind}` }).click();
  await expectAt(page, "189.20");
});

it("goes from a badge to the marked words, also behind Show more, and keeps the place in the URL", async () => {
  const words = Array.from({ length: 30 }, (_, n) => `fault${n + 1}.`);
  const answer = words.map((word) => `${word} ${"Some words. ".repeat(100)}`).join("");
  const findings = words.map((word) => rangeOf(answer, word));
  const page = await openReport(reportWith([answer], findings), "session?id=s");
  const scores = page.getByLabel("Scores");
  await scores.getByRole("button", { name: "Show 22 more" }).click();
  await scores.getByRole("link", { name: "Go to finding 28" }).click();
  await expectAt(page, "fault28.");
  await page.evaluate("scrollTo(0, 0)");
  await scores.getByRole("link", { name: "Go to finding 28" }).click();
  await expectAt(page, "fault28.");
  expect(page.url()).toMatch(/at=mark-28$/);
  await page.reload();
  await expectAt(page, "fault28.");
  await page.getByRole("link", { name: "Read finding 27" }).click();
  await texts(page, ".note:focus .tag").toEqual(["27"]);
});

it.each([390, 900])("starts a long session with what failed at %i px", async (width) => {
  const folder = reportWith([...Array(39).fill("Fine."), "Not so."], [{ turn: 39, start: 0, end: 3 }]);
  const page = await openReport(folder, "session?id=s", { viewport: { width, height: 700 } });
  const link = page.getByLabel("Scores").getByRole("link", { name: "Go to finding 1" });
  expect(await isInView(link)).toBe(true);
  await link.click();
  await expectAt(page, "Not");
});

it.each([
  ["zebra", { toolCalls: [call("get", {}, JSON.stringify({ notes: buried("zebra") }))] }],
  ["zebra", { sources: [...others, { id: "last", text: buried("zebra") }] }],
  ["São", { toolCalls: [call("get", {}, String.raw`{"city": "S\u00e3o Paulo"}`)] }],
])("finds %s and opens the session at the hit (%#)", async (word, turn) => {
  const page = await openReport(reportWith([{ output: "Done.", ...turn }], [{}]), "sessions");
  await page.getByLabel("Search").fill(word.toLowerCase());
  await page.locator(IDS).click();
  await expectAt(page, word);
});

it.each([
  ["FLORIANOPOLIS", "To Florianópolis.", "Florianópolis"],
  ["istanbul", "İİ İstanbul", "İstanbul"],
  ["“can't  go”", "I can’t\ngo.", "can’t\ngo"],
  ['"line two"', JSON.stringify({ note: "line\ntwo" }), String.raw`line\ntwo`],
  ["call1", "Fine.", "call1"],
])("finds %s, however it is written", async (query, result, hit) => {
  const folder = reportWith([{ output: "Done.", toolCalls: [call("get", {}, result)] }], [{}]);
  const page = await openReport(folder, `sessions?q=${encodeURIComponent(query)}`);
  await page.locator(IDS).click();
  await expectAt(page, hit);
});

it.each(["q=wrong", "evaluator=check"])("opens a session at its finding from the list %s", async (query) => {
  const page = await openReport(reportWith([...Array(20).fill("Fine."), "No."], [{ turn: 20 }]), `sessions?${query}`);
  await page.locator(IDS).click();
  await texts(page, ".note:focus p").toEqual(["it is wrong"]);
  expect(await isInView(page.locator(".note"))).toBe(true);
});

it("folds a long result between its lines, so that a wrong figure and its evidence share the screen", async () => {
  const evidence = { spanId: "call1", text: "result", ...rangeOf(rows, "189.20") };
  const turn = { output: "It is $198.20.", toolCalls: [call("get", {}, rows)] };
  const folder = reportWith([turn], [{ start: 6, end: 13, evidence }]);
  const page = await openReport(folder, "session?id=s", { viewport: { width: 1400, height: 1300 } });
  expect(await isInView(page.locator("mark.fail"))).toBe(true);
  await texts(page, ".omitted").toEqual([expect.stringContaining("left out")]);
  await texts(page, ".call pre").toContainEqual(expect.stringMatching(/[{,"] \[….*…\] \n/));
});

it("keeps an empty cell, a column's alignment and a fence that is indented or left open", async () => {
  const answer = "|A|B|C|\n|-|:-:|-:|\n|1||3|\n\n  ~~~\n  a b\n  ~~~\nThen:\n```\nc d";
  const page = await openReport(reportWith([answer], [{}]), "session?id=s");
  await texts(page, ".message td").toEqual(["A", "B", "C", "1", "", "3"]);
  const alignments = await page.locator(".message td").evaluateAll((all) => all.map(({ style }) => style.textAlign));
  expect(alignments.slice(3)).toEqual(["start", "center", "end"]);
  await texts(page, ".message pre").toEqual(["  ~~~\n  a b\n  ~~~\n", "```\nc d"]);
});

it("says what a search leaves out, and unfolds a long result", async () => {
  const folder = reportWith([{ output: "Done.", toolCalls: [call("get", {}, long)] }], [{ spanId: "call1" }]);
  await texts(await openReport(folder, "sessions?q=zebra"), ".empty").toEqual([
    expect.stringContaining("not searched"),
  ]);
  const page = await openReport(folder, "session?id=s");
  await page.getByRole("button", { name: "Show all" }).click();
  await texts(page, ".call pre").toContain(long);
});

it("lines up a table in an answer, with its mark", async () => {
  const answer = "Prices:\n| Share | Price |\n|---|--:|\n| A | $1 |\n| A much longer name | $22 |\nThat is all.";
  const page = await openReport(reportWith([answer], [rangeOf(answer, "$22")]), "session?id=s");
  await texts(page, ".message td mark").toEqual(["$22"]);
  const lefts = await page
    .locator(".message td:last-child")
    .evaluateAll((cells) => cells.map((cell) => cell.offsetLeft));
  expect(lefts).toEqual([lefts[0], lefts[0], lefts[0]]);
});

it("keeps right-to-left text in order", async () => {
  const answer = "Here:\nהמחיר 12 שקלים \u2066AB-1\u2069 היום";
  const findings = [rangeOf(answer, "המחיר"), { ...rangeOf(answer, "היום"), message: '"מחיר" 12 "שקל" is wrong' }];
  const page = await openReport(reportWith([answer], findings), "session?id=s");
  const leftsOf = (selector) => page.locator(selector).evaluateAll((all) => all.map((each) => each.offsetLeft));
  await texts(page, ".message.agent").toEqual([expect.not.stringContaining("u2066")]);
  const [firstWord, lastWord] = await leftsOf("mark");
  expect(firstWord).toBeGreaterThan(lastWord);
  const [firstQuote, lastQuote] = await leftsOf(".note bdi");
  expect(firstQuote).toBeLessThan(lastQuote);
});
