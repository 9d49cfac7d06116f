import { type Command, InvalidArgumentError, Option } from "commander";
import { parseScoreFilters, type ScoreFilter } from "../../core/gate/score-filter.js";
import { messageOf } from "../../core/text/format.js";
import type { ResultsRequest } from "../aws/results/show.js";
import { addSessionId } from "../aws/selection-flags.js";
import { timeFlag } from "../aws/time-flags.js";
import { loadContract } from "../contract/load.js";
import { addNames } from "../list-flag.js";
import { wholeNumber } from "../number-flag.js";
import { stageOption } from "../stage-flag.js";

const STATUSES = ["pass", "fail", "not-applicable", "error"];

function addStatuses(text: string, earlier?: string[]): string[] {
  const statuses = addNames(text.toLowerCase().replaceAll("_", "-"), earlier);
  if (statuses.every((status) => STATUSES.includes(status))) return statuses;
  throw new InvalidArgumentError(`A status is one of ${STATUSES.join(", ")}.`);
}

function addScoreFilters(text: string, earlier: ScoreFilter[] = []): ScoreFilter[] {
  if (text.trim() === "") throw new InvalidArgumentError("It is empty.");
  try {
    return [...earlier, ...parseScoreFilters(text)];
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
}

export default function define(command: Command): void {
  command
    .description("list the results of online evaluation, with aggregates and trends")
    .option("--since <time>", "evaluated since then: 2h, 7d or a timestamp (default: 24h before --until)", timeFlag)
    .option("--until <time>", "and until then (default: now)", timeFlag)
    .option("--evaluator <names>", "only these evaluators (comma-separated)", addNames)
    .option("--status <statuses>", "only pass, fail, not-applicable or error (comma-separated)", addStatuses)
    .option("--session <id>", "only this session (repeatable)", addSessionId)
    .option("--latest", "only the latest evaluation of each session")
    .option("--score <filters>", "only scores in a range, such as sourced:..0.5 (comma-separated)", addScoreFilters)
    .option("--limit <n>", "how many results to list (default: 20 as text, else all)", wholeNumber(0, 1e9))
    .addOption(
      new Option("--format <format>", "what goes to standard output").choices(["text", "json", "html"]).default("text"),
    )
    .addOption(stageOption())
    .action(async (flags: ResultsRequest & { config?: string }) => {
      const contract = await loadContract(flags.config);
      await (await import("../aws/results/show.js")).showResults(contract, flags);
    });
}
