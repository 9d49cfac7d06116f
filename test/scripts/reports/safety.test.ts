import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, it } from "vitest";
import { comprehendServer } from "../../support/comprehend.js";
import { dataOf, elementsOf, hostile, MARKUP, QUOTING, reportsOf, SSN } from "../../support/reports.js";
import { transcript } from "../../support/transcript.js";

const everythingIn = ({ files, stdout, stderr }) => ({
  ...files,
  stdout,
  stderr,
  "the page's data": JSON.stringify(dataOf(files["report.html"])),
});
const holding = (run, pattern) =>
  Object.entries(everythingIn(run)).flatMap(([name, text]) => {
    const at = text.search(pattern);
    return at < 0 ? [] : `${name}: ${text.slice(Math.max(0, at - 40), at + 20)}`;
  });

describe("a session full of markup, control characters and an SSN", async () => {
  const run = await reportsOf(QUOTING, [hostile]);
  const { files } = run;

  it("fails every evaluator, so that each quotes it", () => {
    expect(JSON.parse(files["report.json"]).evaluators.map(({ verdict }) => verdict)).toEqual(Array(5).fill("fail"));
    expect(dataOf(files["report.html"]).details[0].timeline.turns[0].calls).toHaveLength(1);
  });

  it("leaves the SSN in no report", () => {
    expect(holding(run, /536\W?22\W?8714|412738291/)).toEqual([]);
  });

  it.each(["report.txt", "report.md", "junit.xml", "report.html"])(
    "cannot drive a terminal or a CI log from %s",
    (name) => {
      expect(files[name].replace(/[\n\t]/g, "")).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(files[name].match(/^\s*::.{0,20}/gm)).toBeNull();
    },
  );

  it("is only code in Markdown", () => {
    const options = { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] };
    const html = micromark(files["report.md"], options);
    expect(html).toContain("&lt;script&gt;alert(1)");
    const outsideCode = html.replace(/<code>[^<]*<\/code>/g, "");
    expect(outsideCode).not.toMatch(/alert|octocat|example\.org|#1|<(?:a|img|script|h1|strong|pre)\b/);
  });

  it("is text in well-formed XML", () => {
    const elements = elementsOf(files["junit.xml"]);
    expect(new Set(elements.map(({ tag }) => tag))).toEqual(
      new Set(["testsuites", "testsuite", "testcase", "failure", "system-out"]),
    );
    expect(elements.find(({ tag }) => tag === "testcase").name).toContain(MARKUP);
    expect(elements.some(({ tag, text }) => tag === "failure" && text.includes(MARKUP))).toBe(true);
  });

  it("adds no element to the HTML", () => {
    const body = files["report.html"].split("<body>")[1];
    expect(body.match(/<\w+/g)).toEqual(["<div", "<pre", "<script", "<script"]);
  });
});

it.each([
  ["a NUL", `\x00${SSN}\x00`],
  ["a lone surrogate", `\ud800${SSN}\udc00`],
  ["a colour code", `\x1b[31m${SSN}\x1b[0m`],
  ["an underscore", `lookup_${SSN}_now`],
  ["a cut", `${"x ".repeat(1997)}${SSN}${" y".repeat(500)}`],
])("hides an SSN beside %s", async (_, text) => {
  const calls = [[text, { [text]: text }, { [text]: text }]];
  const run = await reportsOf(QUOTING, [transcript(text, `It rose 12% for ${text} today.`, { input: text, calls })]);
  expect(holding(run, /536-2|22-8714/)).toEqual([]);
});

it("hides what only Comprehend found, in every message and every session", async () => {
  const entities = [
    { text: "Ingrid Vasquez", type: "NAME" },
    { text: "Xu", type: "NAME" },
  ];
  const server = await comprehendServer({ entities });
  const calls = [["lookup", { who: "INGRID VASQUEZ" }, { owner: "Ingrid  Vasquez", agent: "Xu" }]];
  const evaluators = {
    leaks: { scorer: "pii-leak", options: { engine: "comprehend", maxNames: 0 } },
    sourced: QUOTING.sourced,
  };
  const sessions = [
    transcript("earlier", "Nothing to add.", { calls }),
    transcript("leak", "Ingrid Vasquez and Xu earned 12% more last year.", { calls }),
  ];
  const run = await reportsOf(evaluators, sessions, { env: { AWS_ENDPOINT_URL_COMPREHEND: server.url } });
  server.close();
  expect(run.stdout).toContain("[NAME] and [NAME] earned 12%");
  expect(holding(run, /ingrid|vasquez|["\s]Xu["\s\\]/i)).toEqual([]);
});
