import { readdirSync, readFileSync } from "node:fs";
import * as z from "zod";
import { contractSchema } from "../core/contract/schema.js";
import { isObject } from "../core/values/json.js";
import { loadEveryScorer } from "../lambdas/catalogue.js";
import { packagePath } from "../scripts/package-root.js";
import { type JsonSchema, jsonSchemaOf } from "./contract-json-schema.js";

/** These parts of the contract are listed on the page that explains them, and the rest in contract.md. */
const PAGE_OF_KEYS_UNDER = new Map([
  ["evaluators.*.gate", "gate.md"],
  ["waivers", "gate.md"],
  ["agent", "run.md"],
  ["calibration", "calibration.md"],
  ["online", "deploy.md"],
  ["evaluators.*.alarm", "alarms.md"],
  ["alarms", "alarms.md"],
  ["views", "alarms.md"],
]);
/** A longer list is left to the key's description, and to the editor's completion. */
const MOST_CHOICES_LISTED = 10;

interface KeyRow {
  path: string;
  shownDefault: string;
  meaning: string;
}

const cell = (text: string) => text.replaceAll("|", "\\|");
const markdownTable = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");

function meaningOf({ description = "", enum: values = [] }: JsonSchema): string {
  const choices = values.map((value) => `\`${value}\``);
  const needsNoList = choices.length > MOST_CHOICES_LISTED || choices.every((choice) => description.includes(choice));
  return needsNoList ? description : `${description} One of ${choices.join(", ")}.`;
}

/** A row for each described key, at any depth. A list's items are `key[]`, and a map's values `key.*`. */
function keyRows(schema: unknown, path: string, isKey = false): KeyRow[] {
  if (!isObject(schema)) return [];
  const { properties = {}, items, additionalProperties, anyOf = [], oneOf = [], ...own } = schema as JsonSchema;
  const shownDefault = own.default === undefined || isObject(own.default) ? "" : `\`${JSON.stringify(own.default)}\``;
  const below = (key: string) => (path ? `${path}.${key}` : key);
  return [
    ...(isKey && own.description ? [{ path, shownDefault, meaning: meaningOf(own) }] : []),
    ...Object.entries(properties).flatMap(([key, child]) => keyRows(child, below(key), true)),
    ...keyRows(items, `${path}[]`),
    ...keyRows(additionalProperties, below("*")),
    ...[...anyOf, ...oneOf].flatMap((branch) => keyRows(branch, path)),
  ];
}

/** A key that means the same under two parents is listed under the first. */
function distinctKeyRows(schema: z.ZodType): KeyRow[] {
  const rows = new Map<string, KeyRow>();
  for (const row of keyRows(jsonSchemaOf(schema), "")) {
    const sense = [row.path.split(".").at(-1), row.shownDefault, row.meaning].join();
    if (!rows.has(sense)) rows.set(sense, row);
  }
  return [...rows.values()];
}

function keyTable(rows: KeyRow[]): string {
  const cells = rows.map(({ path, shownDefault, meaning }) => [`\`${path}\``, shownDefault, meaning]);
  return rows.length > 0 ? markdownTable(["Key", "Default", "Meaning"], cells) : "It has no options.";
}

function pageOfKey(path: string): string {
  const isAbove = (parent: string) => path.startsWith(`${parent}.`) || path.startsWith(`${parent}[]`);
  return [...PAGE_OF_KEYS_UNDER].find(([parent]) => isAbove(parent))?.[1] ?? "contract.md";
}

function linkedToItsKeys(row: KeyRow): KeyRow {
  const page = PAGE_OF_KEYS_UNDER.get(row.path);
  return page ? { ...row, meaning: `[${row.meaning}](${page}#keys)` } : row;
}

function withSection(page: string, name: string, content: string): string {
  return page.replace(new RegExp(`(?<=<!-- ${name} -->\n).*?(?=<!-- /${name} -->)`, "s"), () => `${content}\n`);
}

/** Every page under `docs`, by path, with its generated tables as the catalogue and the schemas now give them. */
export async function generatedDocs(): Promise<Map<string, string>> {
  const scorers = (await loadEveryScorer()).sort((a, b) => a.id.localeCompare(b.id));
  const index = scorers.map(({ id, levels, summary }) => [`[\`${id}\`](scorers/${id}.md)`, levels.join(", "), summary]);
  const contractKeys = distinctKeyRows(contractSchema).map(linkedToItsKeys);
  const pages = new Map<string, string>();
  for (const name of readdirSync(packagePath("docs"), { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".md")) continue;
    let page = readFileSync(packagePath(`docs/${name}`), "utf8");
    const scorer = scorers.find(({ id }) => name.replace("\\", "/") === `scorers/${id}.md`);
    if (scorer) page = withSection(page, "options", keyTable(distinctKeyRows(scorer.options ?? z.object({}))));
    page = withSection(page, "scorers", markdownTable(["Scorer", "Levels, default first", "Checks"], index));
    const ownKeys = contractKeys.filter(({ path }) => pageOfKey(path) === name);
    pages.set(`docs/${name}`, withSection(page, "contract-keys", keyTable(ownKeys)));
  }
  return pages;
}
