import type { Contract } from "../../../core/contract/contract.js";
import { isOnline } from "../../../core/contract/online.js";
import { count, messageOf } from "../../../core/text/format.js";
import { didYouMean } from "../../contract/problems.js";
import { EXIT, InputError } from "../../errors.js";
import { coloursFor, print, warn } from "../../terminal.js";
import { filterResults, type ResultFilters } from "./filter.js";
import { readOnlineResults, WHOLE_SESSION } from "./online-result.js";
import { type OnlineResults, summarise } from "./summary.js";
import { renderResultsText } from "./text.js";
import { readTrends } from "./trends.js";

export interface ResultsRequest extends ResultFilters {
  format: "text" | "json" | "html";
  stage?: string;
  since?: number;
  until?: number;
  limit?: number;
}

const DEFAULT_WINDOW_MS = 24 * 60 * 60_000;
const LISTED_AS_TEXT = 20;

/** Prints the online results that a request asks for. */
export async function showResults(contract: Contract, request: ResultsRequest): Promise<void> {
  const { format, stage, until: to = Date.now(), since: from = to - DEFAULT_WINDOW_MS } = request;
  if (from >= to) throw new InputError("--since must be before --until");
  const scored = [...new Set(request.score?.map(({ key }) => key))];
  const evaluator = request.evaluator ?? (scored.length > 0 ? scored : undefined);
  const { results: all, unreadable } = await readOnlineResults(contract, stage, { from, to });

  // A slip in a name would read as "nothing failed". Evaluators that have left the contract go by their AWS names.
  const known = new Set([
    WHOLE_SESSION,
    ...contract.evaluators.map(({ name }) => name),
    ...all.map((result) => result.evaluator),
  ]);
  for (const name of [...(evaluator ?? []), ...scored].filter((each) => !known.has(each))) {
    throw new InputError(`no evaluator is named "${name}"${didYouMean(name, known)}`);
  }
  const listed = contract.evaluators.filter((each) => evaluator?.includes(each.name) ?? isOnline(each));
  const trends = await readTrends(contract, stage, listed, { from, to }).catch((error: unknown) => {
    warn(`There are no trends: ${messageOf(error)}`);
    process.exitCode = EXIT.incomplete;
    return undefined;
  });
  if (unreadable > 0) warn(`Not read: ${count(unreadable, "log event")} of the results group held no result.`);

  const limit = request.limit ?? (format === "text" ? LISTED_AS_TEXT : Infinity);
  const summary: OnlineResults = {
    schemaVersion: 1,
    name: contract.name,
    from: new Date(from).toISOString(),
    to: new Date(to).toISOString(),
    ...summarise(filterResults(all, { ...request, evaluator }), {
      names: listed.map(({ name }) => name),
      trends,
      limit,
    }),
  };
  if (format === "html") await print((await import("./html.js")).renderResultsHtml(summary, contract));
  else if (format === "json") await print(`${JSON.stringify(summary, null, 2)}\n`);
  else await print(renderResultsText(summary, contract, coloursFor(process.stdout)));
}
