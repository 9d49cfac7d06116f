import { documentOf } from "../../core/citations/documents.js";
import type { Contract } from "../../core/contract/contract.js";
import type { Source } from "../../core/session/session.js";
import { asArray, isObject } from "../../core/values/json.js";
import type { Settings } from "../../lambdas/citation-correctness/score.js";
import { filesOf } from "../contract/contract-files.js";
import { InputError } from "../errors.js";

/** The ids that a case may name in `must_cite_one_of`. */
export interface KnowledgeBase {
  name: string;
  ids: ReadonlySet<string>;
}

const idsOf = (documents: readonly (Source | undefined)[]) =>
  new Set(documents.flatMap((document) => [document?.id ?? [], document?.parentId ?? [], document?.url ?? []].flat()));

/** The one that `agent` names, else the one that `citation-correctness` was given. */
export function knowledgeBaseOf({ agent, evaluators, folder }: Contract): KnowledgeBase | undefined {
  const name = agent?.knowledgeBase;
  if (name !== undefined) {
    const entries = asArray(filesOf(folder).data(name)).filter(isObject);
    const ids = idsOf(entries.map((entry) => documentOf(entry, true)));
    if (ids.size === 0) throw new InputError(`${name}: expected a list of documents, each with an id`);
    return { name, ids };
  }
  const documents = evaluators.flatMap(({ scorer, code }) =>
    scorer === "citation-correctness" && code ? ((code.settings as Settings).knowledgeBase ?? []) : [],
  );
  return documents.length > 0 ? { name: "the knowledge base", ids: idsOf(documents) } : undefined;
}
