import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { CATALOGUE } from "../lambdas/catalogue.js";
import { contractOf } from "../scripts/contract/load.js";
import { runGate } from "../scripts/gate/run-gate.js";
import { fileSource } from "../scripts/input/source.js";
import { generatedDocs } from "../tools/generated-docs.js";
import { folderWith, ROOT } from "./support/command.js";
import { blocksOf } from "./support/docs.js";

const generated = await generatedDocs();
const pages = ["README.md", ...generated.keys()];
const read = (page) => readFileSync(join(ROOT, page), "utf8");

it.each([...generated])("%s has current tables (npm run docs)", (page, content) => {
  expect(read(page)).toBe(content);
});

const proseOf = (page) => read(page).replace(/```.*?```/gs, "");
/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it.each(pages)("%s links only to files and headings that exist", (page) => {
  const links = proseOf(page)
    .replace(/`[^`\n]*`/g, "")
    .matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?/g);
  const broken = [...links].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

const contracts = pages.flatMap((page) => blocksOf(page, "yaml contract").map((text) => ({ page, text })));
it.each(contracts)("a contract in $page is valid", async ({ text }) => {
  expect((await contractOf(parse(text), { folder: ROOT })).evaluators).not.toEqual([]);
});

// A scorer that needs a service has its examples scored in its own test, against a loopback server.
describe.each(Object.keys(CATALOGUE))("the page of %s", (id) => {
  const page = `docs/scorers/${id}.md`;
  it.for(["PASS", "FAIL"])("has an example that gives %s", async (label, { skip }) => {
    const contract = await contractOf(parse(blocksOf(page, "yaml contract")[0]), { folder: ROOT });
    const examples = blocksOf(page, `json ${label}`);
    expect(examples).not.toEqual([]);
    skip(contract.evaluators[0].traits.usesNetwork === true);
    for (const example of examples) {
      const { report } = await runGate(contract, fileSource([folderWith({ "in.json": example })]));
      expect(report.verdict).toBe(label.toLowerCase());
    }
  });
});
