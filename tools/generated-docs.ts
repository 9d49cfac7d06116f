import { readdirSync, readFileSync } from "node:fs";
import * as z from "zod";
import { contractSchema } from "../core/contract/schema.js";
import { isObject } from "../core/values/json.js";
import { loadEveryScorer } from "../lambdas/catalogue.js";
import { packagePath } from "../scripts/package-root.js";
import { type JsonSchema, jsonSchemaOf } from "./contract-json-schema.js";

const cell = (text: string) => text.replaceAll("|", "\\|");
const markdownTable = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");

/** A row for each described key, at any depth. A list's items are `key[]`, and a map's values `key.*`. */
function keyRows(schema: unknown, path: string, isKey = false): string[][] {
  if (!isObject(schema)) return [];
  const { properties = {}, items, additionalProperties, anyOf = [], oneOf = [], ...own } = schema as JsonSchema;
  const shownDefault = own.default === undefined || isObject(own.default) ? "" : `\`${JSON.stringify(own.default)}\``;
  const choices = own.enum ? ` One of ${own.enum.map((value) => `\`${value}\``).join(", ")}.` : "";
  const below = (key: string) => (path ? `${path}.${key}` : key);
  return [
    ...(isKey && own.description ? [[`\`${path}\``, shownDefault, own.description + choices]] : []),
    ...Object.entries(properties).flatMap(([key, child]) => keyRows(child, below(key), true)),
    ...keyRows(items, `${path}[]`),
    ...keyRows(additionalProperties, below("*")),
    ...[...anyOf, ...oneOf].flatMap((branch) => keyRows(branch, path)),
  ];
}

function keyTable(schema: z.ZodType): string {
  // A key that means the same under two parents is listed under the first.
  const rows = new Map<string, string[]>();
  for (const row of keyRows(jsonSchemaOf(schema), "")) {
    const [path = "", ...rest] = row;
    const meaning = [path.split(".").at(-1), ...rest].join();
    if (!rows.has(meaning)) rows.set(meaning, row);
  }
  return rows.size > 0 ? markdownTable(["Key", "Default", "Meaning"], [...rows.values()]) : "It has no options.";
}

function withSection(page: string, name: string, content: string): string {
  return page.replace(new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- /${name} -->)`, "s"), () => `${content}\n`);
}

/** Every page under `docs`, by path, with its generated tables as the catalogue and the schemas now give them. */
export async function generatedDocs(): Promise<Map<string, string>> {
  const scorers = (await loadEveryScorer()).sort((a, b) => a.id.localeCompare(b.id));
  const index = scorers.map(({ id, levels, summary }) => [`[\`${id}\`](scorers/${id}.md)`, levels.join(", "), summary]);
  const pages = new Map<string, string>();
  for (const name of readdirSync(packagePath("docs"), { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".md")) continue;
    let page = readFileSync(packagePath(`docs/${name}`), "utf8");
    const scorer = scorers.find(({ id }) => name.replace("\\", "/") === `scorers/${id}.md`);
    if (scorer) page = withSection(page, "options", keyTable(scorer.options ?? z.object({})));
    page = withSection(page, "scorers", markdownTable(["Scorer", "Levels, default first", "Checks"], index));
    pages.set(`docs/${name}`, withSection(page, "contract-keys", keyTable(contractSchema)));
  }
  return pages;
}
