import { expect, it } from "vitest";
import { IDS, isInView, openReport, texts } from "../support/browser.js";
import { dataOf, reportsOf } from "../support/reports.js";
import { transcript } from "../support/transcript.js";

const forbidding = (...tools) => ({
  scorer: "workflow-contract",
  options: { rules: tools.map((tool) => ({ tool, max: 0 })) },
});
const evaluators = {
  policy: { ...forbidding("wipe", "refund"), gate: { failOn: "new", per: ["metadata.model"] } },
  other: { ...forbidding("peek"), gate: { advisory: true } },
  sent: { scorer: "pii-leak", level: "TOOL_CALL" },
  sourced: { scorer: "citation-coverage", level: "TRACE", options: { when: "retrieved" }, gate: { minScored: 0 } },
};
const LONG = `broken-${"a_long_case_name_".repeat(5)}`;
const profile = { first_name: "Marisol", last_name: "Quintero", address: { address1: "418 Juniper Lane" } };
const calling = (id, ...tools) =>
  transcript(id, "Thank you, Marisol Quintero.", {
    calls: ["get_user", ...tools].map((tool) => [tool, {}, tool === "get_user" ? profile : {}]),
    metadata: { model: id.startsWith("old") ? "small" : "large" },
  });
const leaving = calling("leaving");
leaving.messages.push({ role: "user", content: "Thanks, goodbye!" });
const steady = [
  ...Array.from({ length: 30 }, (_, n) => calling(`old-${n}`, "wipe")),
  ...Array.from({ length: 30 }, (_, n) => calling(`fine-${n}`)),
  leaving,
];
const before = await reportsOf(evaluators, [...steady, calling(LONG), calling("mended", "wipe"), calling("excused")]);
const waivers = [{ evaluator: "policy", case: "excused", reason: "ticket 4312", expires: "2999-01-01" }];
const { out, files } = await reportsOf(
  evaluators,
  [...steady, calling(LONG, "refund"), calling("mended", "peek"), calling("excused", "wipe")],
  {
    contract: { waivers },
    more: { "baseline.json": before.files["report.json"] },
    args: ["--baseline", "baseline.json"],
  },
);
const open = (fragment, options) => openReport(out, fragment, options);
const statusesIn = (page) =>
  expect.poll(() => page.locator(".grid .dot").evaluateAll((dots) => dots.map(({ title }) => title)));

it("leads from the first screen to what is newly broken in two clicks", async () => {
  const page = await open("", { viewport: { width: 390, height: 700 } });
  await texts(page, ".cause-line .pill").toEqual(["New", "Known", "Allowed"]);
  const first = page.locator(".cause-line").first();
  expect(await isInView(first)).toBe(true);
  await first.click();
  await texts(page, IDS).toEqual([LONG]);
  await texts(page, "th.scored").toEqual(["policy", "other", "sent", "sourced"]);
  await page.locator(IDS).click();
  await texts(page, ".note:focus").toEqual([expect.stringContaining("refund")]);
});

it("shows known and waived failures as such, after the new ones", async () => {
  const page = await open("sessions?evaluator=policy");
  await statusesIn(page).toEqual(["Failed", ...Array(30).fill("Known"), "Waived", ...Array(18).fill("Passed")]);
  await page.getByRole("link", { name: "excused" }).click();
  await texts(page, ".note").toEqual([expect.stringMatching(/Waived Until 2999-01-01: ticket 4312/)]);
});

it("shows the paired test, waivers, metadata slices and endings", async () => {
  const page = await open();
  await texts(page, ".paired").toContainEqual(expect.stringMatching(/^undecided: .*would settle it/));
  await texts(page, ".case").toContainEqual(expect.stringMatching(/^Waived.*ticket 4312/));
  await texts(page, ".colophon").toEqual([expect.stringContaining("1 closing message")]);
  await page.getByRole("link", { name: "metadata.model small" }).click();
  await texts(page, IDS).toHaveLength(30);
  await texts(await open("session?id=leaving"), ".turn .notice").toEqual([expect.stringContaining("took leave")]);
});

it("hides names and addresses", async () => {
  expect(JSON.stringify(dataOf(files["report.html"]))).not.toMatch(/Marisol|Quintero|Juniper/);
  await texts(await open("session?id=fine-0"), ".message.agent").toEqual([expect.stringContaining("[NAME]")]);
});

it("opens a list that agrees with each count of a card or a cause", async () => {
  const page = await open();
  const links = page.locator(".tallies a, .cause-line");
  await links.first().waitFor();
  for (const link of await links.all()) {
    const text = await link.innerText();
    const waived = text.includes("30 known, 1 waived") ? 31 : undefined;
    await link.click();
    await texts(page, ".agreed").toEqual([expect.stringMatching(`^${waived ?? /\d+/.exec(text)[0]} results? in`)]);
    await page.goBack();
  }
});

it("shows a fixed case by its own evaluator, though another fails it", async () => {
  const page = await open();
  await page.locator(".case", { hasText: "Fixed" }).click();
  await statusesIn(page).toEqual(["Passed"]);
  await texts(page, ".cause").toEqual([]);
  await page.getByLabel("Status from").selectOption("other");
  await statusesIn(page).toEqual(["Failed"]);
  await texts(page, ".cause").toEqual([expect.stringContaining("peek")]);
});

it.each([
  ["Search", "jk fine"],
  ["Score filters", "policy:1.."],
])("keeps the focus in %s on a later page", async (label, words) => {
  const page = await open("sessions");
  await page.getByRole("link", { name: "Next" }).click();
  await page.getByLabel(label).pressSequentially(words, { delay: 20 });
  expect(await page.getByLabel(label).inputValue()).toBe(words);
});

it("undoes a tab, an evaluator and a sort with Back", async () => {
  const page = await open("sessions");
  await page.getByRole("button", { name: /^Failed/ }).click();
  await page.getByLabel("Status from").selectOption("policy");
  await page.getByRole("button", { name: "Session", exact: true }).click();
  for (const ids of [[LONG], [LONG, "mended"]]) {
    await page.goBack();
    await texts(page, IDS).toEqual(ids);
  }
  await page.goBack();
  await texts(page, IDS).toHaveLength(50);
});

it("comes back to the same place in an unfolded list", async () => {
  const page = await open();
  await page.getByRole("button", { name: "Show 24 more" }).click();
  const link = page.locator(".case", { hasText: "old-28" });
  await link.scrollIntoViewIfNeeded();
  const y = await page.evaluate("scrollY");
  await link.click();
  await texts(page, IDS).toEqual(["old-28"]);
  await page.goBack();
  await texts(page, ".case:focus").toEqual([expect.stringContaining("old-28")]);
  expect(await page.evaluate("scrollY")).toBe(y);
});

it.each([320, 390])("clips no name, rate or button at %i px", async (width) => {
  for (const fragment of ["overview", "sessions", `session?id=${LONG}`]) {
    const page = await open(fragment, { viewport: { width, height: 700 } });
    await page.locator(".panel").first().waitFor();
    const clipped = await page
      .locator(
        "html, .top > *, .case > *, .number, .lead, .tabs button, .grid thead th, .cause-line, h1:not(.unseen), .button",
      )
      .evaluateAll(
        (all, edge) =>
          all
            .filter((each) => each.getBoundingClientRect().right > edge || each.scrollWidth > each.clientWidth + 1)
            .map((each) => each.outerHTML.slice(0, 80)),
        width,
      );
    expect(clipped).toEqual([]);
  }
});

function luminanceOf(colour) {
  const scale = colour.startsWith("rgb") ? 255 : 1;
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => linear(part / scale));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

it.each(["light", "dark"])("gives every pill a contrast of 4.5 in the %s theme", async (colorScheme) => {
  const page = await open("", { colorScheme });
  await texts(page, ".pill").toContain("Failed");
  const pairs = await page.evaluate(
    "[...document.querySelectorAll('.pill')].map((pill) => getComputedStyle(pill)).map((style) => [style.color, style.backgroundColor])",
  );
  for (const pair of pairs) {
    const [darker, lighter] = pair.map(luminanceOf).sort((a, b) => a - b);
    expect((lighter + 0.05) / (darker + 0.05), pair.join(" on ")).toBeGreaterThanOrEqual(4.5);
  }
});
