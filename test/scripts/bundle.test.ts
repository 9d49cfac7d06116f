import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { toCloudWatchForm } from "../../core/readers/spans/cloudwatch-form.js";
import { collect, fileSource } from "../../scripts/input/source.js";
import { ROOT, spanproof } from "../support/command.js";
import { bundleIn } from "../support/gate.js";
import { eventOf } from "../support/spans.js";

let bundles;
let manifest;
beforeAll(async () => {
  bundles = await bundleIn(ROOT);
  manifest = JSON.parse(readFileSync(join(bundles.out, "manifest.json"), "utf8"));
});

it("lists each bundle with a valid AWS name", () => {
  expect(manifest.length).toBeGreaterThan(3);
  for (const { evaluator, ...rest } of manifest) {
    const awsName = expect.stringMatching(/^[a-zA-Z][a-zA-Z0-9_]{0,47}$/);
    expect(rest).toEqual({ awsName, level: expect.any(String), entry: `${evaluator}/index.mjs` });
  }
});

it("keeps each bundle under 400 KB, with no zod and only its own scorer", () => {
  const sources = manifest.map(({ entry }) => readFileSync(join(bundles.out, entry), "utf8"));
  for (const { entry } of manifest) expect(statSync(join(bundles.out, entry)).size).toBeLessThan(400_000);
  expect(sources.filter((source) => source.includes("ZodError"))).toEqual([]);
  expect(sources.filter((source) => source.includes("unevaluatedProperties"))).toHaveLength(2);
});

it("gives the command's result for every target of the example's sessions", async () => {
  const { results } = JSON.parse((await spanproof(["gate", "fixtures/sessions", "--format", "json"])).stdout);
  const { sessions } = await collect(fileSource([join(ROOT, "fixtures/sessions")]));
  const spansOf = new Map(sessions.map(({ session, records }) => [session.id, toCloudWatchForm(records, session.id)]));
  expect(results.some((row) => row.label === "FAIL")).toBe(true);
  for (const { evaluator, sessionId, traceId, spanId, label, value, errorCode } of results) {
    const { level } = manifest.find((entry) => entry.evaluator === evaluator);
    const target = traceId && { traceIds: [traceId], ...(spanId && { spanIds: [spanId] }) };
    const response = await (await bundles.handlerOf(evaluator))(eventOf(level, spansOf.get(sessionId), target));
    expect([response.label, response.value, response.errorCode], `${evaluator} ${sessionId}`).toEqual([
      label,
      value,
      errorCode,
    ]);
  }
});
