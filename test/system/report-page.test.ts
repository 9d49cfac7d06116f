import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { renderHtml } from "../../scripts/reports/html/render.js";
import { IDS, isInView, openReport, texts } from "../support/browser.js";
import { folderWith, spanproof } from "../support/command.js";
import { hostile, MARKUP, QUOTING, reportsOf, SSN } from "../support/reports.js";
import { transcript } from "../support/transcript.js";

const example = folderWith();
const baseline = join(example, "good/report.json");
await spanproof(["gate", "fixtures/sessions/good", "--report-dir", join(example, "good")]);
await spanproof(["gate", "fixtures/sessions", "--baseline", baseline, "--report-dir", example]);

const open = (fragment = "", { folder = example, ...options } = {}) => openReport(folder, fragment, options);

it("filters by score, opens a session and shows the finding where it occurs", async () => {
  const page = await open();
  await page.getByRole("link", { name: /^Sessions/ }).click();
  await page.getByLabel("Score filters").fill("right-figures:..0.9");
  await texts(page, IDS).toEqual(["wrong-price"]);
  expect(page.url()).toMatch(/#sessions\?score=right-figures:\.\.0\.9$/);
  await page.reload();
  await page.getByRole("link", { name: "wrong-price" }).click();
  await texts(page, "mark.fail").toEqual(["$198.20"]);
  await texts(page, ".note").toEqual([expect.stringMatching(/right-figures.*0\.50.*returned 189\.20/)]);
  await texts(page, ".call pre").toContainEqual(expect.stringContaining('"price": 189.2'));
  await page.goBack();
  await texts(page, IDS).toEqual(["wrong-price"]);
});

it("has a card for each evaluator, with its change from the baseline, that leads to its failures", async () => {
  const page = await open();
  await texts(page, ".card").toHaveLength(15);
  const card = page.locator(".card", { hasText: "no-leaks" });
  expect(await card.textContent()).toMatch(/Failed.*0\.95mean, n = 20▼ 0\.05 from 1\.00/);
  await card.getByRole("link", { name: "1 failed" }).click();
  await texts(page, IDS).toEqual(["planted-ssn"]);
});

it.each([
  ['q="ANSWERED 503" news', ["failed-tool"]],
  ["score=sourced:..0.5,no-leaks:1..", ["uncited-claims"]],
  [
    "status=pass&sort=-session",
    ["small-talk", "returning-broker", "news-with-citations", "new-broker", "agreed-order"],
  ],
  ["score=real-citations:0..&sort=score:real-citations", ["invented-citation", "news-with-citations"]],
])("selects %s from the URL", async (query, ids) => {
  await texts(await open(`sessions?${query}`), IDS).toEqual(ids);
});

it.each([
  ["score=sourced:1..0", "minimum above"],
  ["score=sorced:0..1", 'no evaluator is named "sorced"'],
  ["status=failed", 'status is "failed"'],
  ["sort=name", 'sort is "name"'],
  ["sort=-score:sorced", 'no evaluator is named "sorced"'],
  ["stauts=fail", 'no parameter is named "stauts"'],
  ["cause=high-risk", "cause needs an evaluator"],
])("shows no session for %s, and says why", async (query, cause) => {
  const page = await open(`sessions?${query}`);
  await texts(page, "[role=alert]").toEqual([expect.stringContaining(cause)]);
  await texts(page, IDS).toEqual([]);
});

it.each([
  ["planted-ssn", /^\[SSN\]$/],
  ["broken-tool-result", /^"N\/A"$/],
  ["invented-citation", /news-nmbr-expansion/],
])("marks the fault of %s", async (id, text) => {
  await texts(await open(`session?id=${id}`), "mark.fail").toEqual([expect.stringMatching(text)]);
});

it("lists what was retrieved beside an invented citation", async () => {
  await texts(await open("session?id=invented-citation"), ".note p").toContainEqual(
    expect.stringMatching(/last retrieved: news-/),
  );
});

it("marks the price that contradicts a wrong one", async () => {
  const page = await open("session?id=wrong-price");
  await page.getByRole("link", { name: "Show the tool call" }).click();
  await texts(page, "mark.evidence:focus").toEqual(["189.2"]);
});

it("works by keyboard alone", async () => {
  const page = await open("sessions?sort=session");
  await texts(page, IDS).toHaveLength(20);
  await page.keyboard.press("/");
  await page.keyboard.type("c");
  await page.keyboard.type("hile");
  await texts(page, IDS).toEqual(["invented-citation", "news-with-citations", "uncited-claims"]);
  while ((await page.locator(`${IDS}:focus`).count()) === 0) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await texts(page, "h1").toEqual(["invented-citation"]);
  await page.keyboard.press("j");
  await texts(page, "h1").toEqual(["news-with-citations"]);
  await page.keyboard.press("Escape");
  await texts(page, `${IDS}:focus`).toEqual(["news-with-citations"]);
});

it("follows the system's theme until it is switched, and remembers that", async () => {
  const page = await open("", { colorScheme: "dark" });
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  expect(await background()).toBe("rgb(13, 16, 21)");
  await page.getByRole("button", { name: /light and dark/ }).click();
  expect(await background()).toBe("rgb(246, 247, 249)");
  await page.reload();
  expect(await background()).toBe("rgb(246, 247, 249)");
});

it.each(["overview", "sessions", "session?id=stale-quote"])("fits %s on a phone", async (fragment) => {
  const page = await open(fragment, { viewport: { width: 360, height: 700 } });
  await page.locator(".panel").first().waitFor();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
});

it.each([720, 900, 1400])("keeps the pager on the screen at %i px, however the filters wrap", async (width) => {
  const page = await open("sessions?evaluator=no-leaks&result=pass", { viewport: { width, height: 700 } });
  expect(await isInView(page.getByRole("status"))).toBe(true);
  expect(await page.evaluate("document.documentElement.scrollHeight")).toBe(700);
});

it("follows a cause and a slice whose names a URL cannot hold", async () => {
  const odd = transcript("odd", "Done.", { calls: [["wipe\ud800", {}, {}]], category: "cut\ud800" });
  const page = await open("", { folder: (await reportsOf({ order: QUOTING.order }, [odd])).out });
  for (const link of [".cause-line", ".slices th a"]) {
    await page.locator(link).click();
    await texts(page, IDS).toEqual(["odd"]);
    await page.goBack();
  }
});

it("shows hostile text as text", async () => {
  const page = await open("", { folder: (await reportsOf(QUOTING, [hostile])).out });
  for (const [next, sign] of [
    [/^Sessions/, ".slices"],
    [/^::id/, ".grid"],
    [undefined, ".turn"],
  ]) {
    await page.locator(sign).waitFor();
    const text = await page.locator("main").textContent();
    expect(text).toContain(MARKUP);
    expect(text.replace(/[\r\n]/g, "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(await page.content()).not.toContain(SSN);
    expect(await page.locator("main :is(script, img)").count()).toBe(0);
    if (next) await page.getByRole("link", { name: next }).click();
  }
});

it("pages through a large run and searches all of it", async () => {
  const sessions = Array.from({ length: 3000 }, (_, n) =>
    transcript(`s${n}`, `Order ${n} shipped. ${"More. ".repeat(50)}`),
  );
  const page = await open("sessions", { folder: (await reportsOf({ leaks: QUOTING.leaks }, sessions)).out });
  await page.getByRole("link", { name: "Next" }).click();
  await texts(page, IDS).toEqual(sessions.slice(50, 100).map(({ id }) => id));
  await page.getByLabel("Search").fill('"order 2987 shipped"');
  await page.getByRole("link", { name: "s2987" }).click();
  await texts(page, ".message.agent").toEqual([expect.stringContaining("Order 2987")]);
});

it("shows scores and reasons when there are no timelines", async () => {
  const { files } = await reportsOf({ leaks: QUOTING.leaks }, [transcript("online", `It is ${SSN}.`)]);
  const folder = folderWith();
  writeFileSync(join(folder, "report.html"), renderHtml(JSON.parse(files["report.json"]), { views: {} }));
  await texts(await open("session?id=online", { folder }), ".reason").toEqual([expect.stringContaining("holds SSN")]);
});

it("is the text report where scripts may not run", async () => {
  const page = await open("", { javaScriptEnabled: false });
  expect(await page.locator("body").innerText()).toMatch(/NMBR is \$198\.20.*FAIL/s);
});
