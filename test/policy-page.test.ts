import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { gate } from "../scripts/library.js";
import { blocksOf } from "./support/docs.js";

const [[chat], additions, edits, findings] = ["json chat.json", "yaml step", "diff", "text finding"].map((info) =>
  blocksOf("docs/policy.md", info),
);
const contractAfter = (steps) => parse(additions.slice(0, steps).join(""));

it("shows an edit and a finding for each step", () => {
  expect(additions.length).toBeGreaterThan(0);
  expect([edits.length, findings.length]).toEqual([additions.length, additions.length]);
});

describe.each(additions.map((_, at) => at + 1))("step %i of docs/policy.md", (step) => {
  const [from, to] = edits[step - 1].split("\n").map((line) => line.slice(2));
  const broken = JSON.parse(chat.replace(from, () => to));

  it("passes the good conversation", async () => {
    expect((await gate(JSON.parse(chat), { contract: contractAfter(step) })).verdict).toBe("pass");
  });

  it("fails the edited one as the page says", async () => {
    const report = await gate(broken, { contract: contractAfter(step) });
    const said = report.results.flatMap((row) => row.findings ?? []).map(({ message }) => message);
    expect(report.verdict).toBe("fail");
    expect(said).toContain(findings[step - 1].trim().replaceAll("\n", " "));
  });

  it.runIf(step > 1)("is the step that catches it", async () => {
    expect((await gate(broken, { contract: contractAfter(step - 1) })).verdict).toBe("pass");
  });
});

it.each([
  [160, "pass"],
  [161, "fail"],
])("limits the total when a second refund is of %i", async (amount, verdict) => {
  const contract = contractAfter(2);
  [contract.evaluators.policy.options.rules[1].assert] = blocksOf("docs/policy.md", "text total");
  const { messages } = JSON.parse(chat);
  const second = JSON.stringify(messages.slice(5)).replaceAll("c2", "c3").replaceAll("80", amount);
  expect((await gate([...messages, ...JSON.parse(second)], { contract })).verdict).toBe(verdict);
});
