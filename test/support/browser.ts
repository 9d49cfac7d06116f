import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
afterAll(() => browser.close());

/** Errors, breaches of the page's policy, dialogs and requests. No test may cause any. */
const trouble = [];
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  expect(trouble.splice(0)).toEqual([]);
});

export async function openReport(folder, fragment = "", options = {}) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("dialog", (dialog) => trouble.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
  await page.goto(`${pathToFileURL(join(folder, "report.html"))}#${fragment}`);
  return page;
}

export const texts = (page, selector) =>
  expect.poll(() => page.locator(selector).allTextContents(), { timeout: 20_000 });
export const IDS = ".grid tbody a";

/** Whether an element is on the screen, and under nothing. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getClientRects()[0];
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });
