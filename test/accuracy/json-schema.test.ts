import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import scorer from "../../lambdas/schema-validation/index.js";
import { corpusPath } from "../support/corpus.js";
import { scoreLast } from "../support/scorer-table.js";
import { session } from "../support/session.js";

/** Scores each case of the JSON Schema Test Suite as an answer. A rejected schema or an error counts as a miss. */
async function missesIn(folder, prepare, options) {
  const misses = [];
  let total = 0;
  for (const file of readdirSync(corpusPath("json-schema", folder))) {
    for (const group of JSON.parse(readFileSync(corpusPath("json-schema", folder, file), "utf8"))) {
      for (const { data, valid } of group.tests) {
        const row = { level: "TRACE", session: session(JSON.stringify(data)) };
        const outcome = await scoreLast(scorer, {
          ...row,
          options: { response: prepare(group.schema), ...options },
        }).catch(() => undefined);
        total++;
        if (outcome?.status !== (valid ? "PASS" : "FAIL")) {
          misses.push({ group: `${file}: ${group.description}`, status: outcome?.status });
        }
      }
    }
  }
  return { misses, total };
}

const asWritten = (schema) => schema;
// The draft-07 files leave it to the runner to say which draft they are.
const declared = (schema) =>
  typeof schema === "boolean" ? schema : { $schema: "http://json-schema.org/draft-07/schema#", ...schema };

it.each([
  { name: "draft-07, as written", folder: "draft7", prepare: asWritten, floor: 901 },
  { name: "draft-07, with $schema", folder: "draft7", prepare: declared, floor: 904 },
  { name: "2020-12", folder: "draft2020-12", prepare: asWritten, floor: 1231 },
  // The suite expects 19 malformed dates, addresses and the like to pass, since formats only annotate in 2020-12.
  {
    name: "2020-12, formats off",
    folder: "draft2020-12",
    prepare: asWritten,
    options: { formats: false },
    floor: 1250,
  },
])("agrees with the JSON Schema Test Suite: $name", async ({ name, folder, prepare, options, floor }) => {
  const { misses, total } = await missesIn(folder, prepare, options);
  const groups = [...new Set(misses.map(({ group }) => group))];
  console.log([`JSON Schema suite, ${name}: ${total - misses.length} of ${total}`, ...groups].join("\n  missed "));
  expect(total - misses.length).toBeGreaterThanOrEqual(floor);
});
