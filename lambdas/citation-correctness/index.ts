import * as z from "zod";
import { documentOf } from "../../core/citations/documents.js";
import { markerPattern } from "../../core/citations/options.js";
import { share } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import type { Source } from "../../core/session/session.js";
import { isObject } from "../../core/values/json.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { create, type Settings } from "./score.js";

const options = z.strictObject({
  quotations: z.boolean().default(true).describe("Whether a cited source must hold quotations of 3 words or more."),
  figures: z.boolean().default(true).describe("Whether a cited source must hold the figures of the sentence."),
  minSupport: share
    .default(0.25)
    .describe("The least share of a cited statement, from 0 to 1, that its sources must bear out. 0 only measures it."),
  knowledgeBase: z
    .string()
    .min(1)
    .optional()
    .describe("A JSONL, JSON or YAML list of documents, each with an id, for when retrieval was not recorded."),
  pattern: markerPattern,
});

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "citation-correctness",
  summary: "Each citation names a source retrieved in the session, which bears out what is said.",
  levels: ["TRACE"],
  options,
  load: ({ knowledgeBase: path, ...options }, { files }): Settings => ({
    ...options,
    knowledgeBase: path === undefined ? undefined : documentsOf(path, files.data(path)),
  }),
  create,
  faults: FAULTS,
  draft: DRAFT,
});

function documentsOf(path: string, entries: unknown): Source[] {
  if (!Array.isArray(entries) || entries.length === 0) throw new Error(`${path}: expected a list of documents`);
  const seen = new Set<string>();
  return entries.map((entry, index) => {
    const { id, parentId, url, title, text } = (isObject(entry) && documentOf(entry, true)) || {};
    if (id === undefined) throw new Error(`${path}: document ${index + 1} has no id`);
    if (seen.has(id)) throw new Error(`${path}: document ${index + 1} repeats the id "${id}"`);
    seen.add(id);
    return { id, parentId, url, title, text };
  });
}
