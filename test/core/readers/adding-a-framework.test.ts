import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { DIALECTS } from "../../../core/readers/dialects/index.js";
import { span, turnOf } from "../../support/trace.js";

it("reads a new framework with the dialect that the manual shows", async () => {
  const [, contents] = /```ts\n([^`]+)```/.exec(readFileSync("docs/frameworks.md", "utf8"));
  const stdin = { contents, loader: "ts", resolveDir: "core/readers/dialects" };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const { acme } = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
  );
  DIALECTS.unshift(acme);

  const turn = turnOf(
    span("run", [0, 9], { "acme.kind": "run", "acme.in": "Price?", "acme.out": "It is 1.50." }),
    span("run/quote", [1, 2], { "acme.kind": "action", "acme.in": "{'symbol': 'A'}", "acme.out": "1.50" }),
  );
  expect(turn).toMatchObject({
    input: "Price?",
    output: "It is 1.50.",
    toolCalls: [{ name: "quote", arguments: { symbol: "A" }, result: 1.5 }],
  });
});
