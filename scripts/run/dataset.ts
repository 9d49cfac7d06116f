import { FormatError } from "../../core/readers/transcripts/format.js";
import { count } from "../../core/text/format.js";
import { isObject } from "../../core/values/json.js";
import { didYouMean } from "../contract/problems.js";
import { InputError } from "../errors.js";
import { readValues } from "../input/documents.js";
import { expandInputs } from "../input/paths.js";
import { type GoldenCase, readGoldenCase } from "./golden-case.js";
import type { KnowledgeBase } from "./knowledge-base.js";

const PROBLEMS_SHOWN = 20;

/** A file's cases with their places. Within one JSON document the place is a path, as the parser keeps no lines. */
async function entriesOf(file: string): Promise<{ place: string; value: unknown }[]> {
  return (await readValues(file)).flatMap(({ line, value }) => {
    const key = isObject(value) ? "scenarios" : "";
    const list = isObject(value) ? value.scenarios : value;
    if (!Array.isArray(list)) return [{ place: `${file}:${line}`, value }];
    return list.map((item, index) => ({ place: `${file}:${line}: ${key}[${index}]`, value: item }));
  });
}

function checkGoldIds({ turns }: GoldenCase, { name, ids }: KnowledgeBase): void {
  const unknown = turns.flatMap((turn) => turn.expected?.mustCiteOneOf ?? []).find((id) => !ids.has(id));
  if (unknown === undefined) return;
  throw new FormatError(`must_cite_one_of names "${unknown}", which is not in ${name}${didYouMean(unknown, ids)}`);
}

/** Every case that the inputs name. Throws one `InputError` for all their faults. */
export async function readDatasets(inputs: readonly string[], knowledgeBase?: KnowledgeBase) {
  const { files, empty } = await expandInputs(inputs);
  const problems = empty.map((folder) => `${folder} holds no .json, .jsonl or .gz file`);
  const places = new Map<string, string>();
  const cases: GoldenCase[] = [];
  for (const file of files) {
    const entries = await entriesOf(file);
    if (entries.length === 0) problems.push(`${file} holds no case`);
    for (const { place, value } of entries) {
      try {
        const golden = readGoldenCase(value);
        const { id } = golden.case;
        if (places.has(id)) throw new FormatError(`the id "${id}" is already used at ${places.get(id)}`);
        places.set(id, place);
        if (knowledgeBase) checkGoldIds(golden, knowledgeBase);
        cases.push(golden);
      } catch (error) {
        if (!(error instanceof FormatError)) throw error;
        problems.push(`${place}: ${error.message}`);
      }
    }
  }
  const unshown = problems.splice(PROBLEMS_SHOWN).length;
  if (unshown > 0) problems.push(`and ${count(unshown, "more problem")}`);
  if (problems.length > 0) throw new InputError(problems.join("\n"));
  return { cases, files: files.length };
}

const tagOf = (locale = "") => `${locale.toLowerCase().replaceAll("_", "-")}-`;

/** The cases in the given locales. A language, such as `pt`, takes in its regions. */
export function inLocales(cases: GoldenCase[], locales: readonly string[] = ["all"]): GoldenCase[] {
  if (locales.includes("all")) return cases;
  const isIn = (golden: GoldenCase, locale: string) => tagOf(golden.case.locale).startsWith(tagOf(locale));
  const absent = locales.find((locale) => !cases.some((golden) => isIn(golden, locale)));
  if (absent !== undefined) {
    const known = [...new Set(cases.flatMap((golden) => golden.case.locale ?? []))].join(", ");
    throw new InputError(`--locale: no case is in "${absent}"${known && `; the cases are in ${known}`}`);
  }
  return cases.filter((golden) => locales.some((locale) => isIn(golden, locale)));
}
