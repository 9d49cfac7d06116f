import { remedyForErrors } from "../../core/gate/cases.js";
import type { Reading } from "../../core/gate/report.js";
import type { Conversation } from "../../core/session/endings.js";
import { count, cut } from "../../core/text/format.js";
import { readingLines } from "../reports/text-reading.js";
import { joinSections, table } from "../reports/text-table.js";
import { type Colours, inert } from "../terminal.js";
import type { Settled } from "./settle.js";
import type { Cases } from "./trial.js";

const MESSAGE_LIMIT = 300;

interface Written {
  file: string;
  proposals: readonly Settled[];
  conversation?: Conversation;
  reading?: Reading;
  /** The arguments that the next commands take. */
  next: string;
}

/** Each message once: a run with no answer is an error for every evaluator. */
function evidence(groups: { name: string; cases: Cases | undefined }[], { bold, cyan, dim }: Colours): string[] {
  const shown = new Set<string>();
  return groups.flatMap(({ name, cases }) => {
    const lines = (cases?.examples ?? [])
      .map(({ sessionId, message }) => `      ${cyan(inert(sessionId))} ${inert(cut(message, MESSAGE_LIMIT))}`)
      .filter((line) => !shown.has(line) && shown.add(line));
    if (!cases || lines.length === 0) return [];
    const more = cases.count - cases.examples.length;
    return [`    ${bold(name)}`, ...lines, ...(more > 0 ? [dim(`      … and ${count(more, "more", "more")}`)] : [])];
  });
}

/** What `gate` will say of the same input, unless the faults have told it. */
function outlook({ missing }: Reading, hasFaults: boolean): string[] {
  if (missing.length > 0) return ["The gate cannot pass while some input is not read."];
  return hasFaults ? [] : ["These sessions pass the draft."];
}

/** Until the user decides about the sessions that broke off, each of the next steps ends as incomplete. */
function brokenRuns(active: readonly Settled[], file: string): string[] {
  const errors = active.flatMap(({ name, trial }) =>
    trial?.breaks.count ? { name, error: trial.breaks.count + trial.errors.count } : [],
  );
  if (errors.length === 0) return [];
  const ids = new Set(active.flatMap(({ trial }) => [...(trial?.brokenSessions ?? [])]));
  return [inert(`Before the next steps can pass with ${file}: ${remedyForErrors([...ids], errors)}.`)];
}

function nextSteps(next: string, hasFailures: boolean): [command: string, purpose: string][] {
  const adopt: [string, string][] = [
    [`gate ${next} --format json > baseline.json`, "accept today's failures"],
    [`gate ${next} --baseline baseline.json`, "stop only on new ones"],
  ];
  return [
    [`gate ${next}`, "check the sessions"],
    ...(hasFailures ? adopt : []),
    [`selftest ${next}`, "prove that the contract can fail"],
  ];
}

export function renderInit({ file, proposals, conversation, reading, next }: Written, colours: Colours): string {
  const { bold, dim, green, red, yellow } = colours;
  const active = proposals.filter(({ off }) => off === undefined);
  const switchedOff = proposals.filter(({ off }) => off !== undefined);
  const rows = proposals.map(({ name, summary, off, trial }) => {
    if (off !== undefined) return [`  ${dim(`– ${name}`)}`, dim(`commented out: ${off}`)];
    const stops = trial && trial.faults.count + trial.alarms.count + trial.breaks.count > 0;
    return [`  ${stops ? red("✗") : green("✓")} ${bold(name)}`, summary];
  });
  const examples = (among: readonly Settled[], kinds: ("faults" | "alarms" | "breaks" | "errors")[]) =>
    evidence(
      among.flatMap(({ name, trial }) => kinds.map((kind) => ({ name, cases: trial?.[kind] }))),
      colours,
    );
  const faults = examples(active, ["faults"]);
  const breaks = examples(active, ["breaks"]);
  const alarms = examples(active, ["alarms"]);
  const doubts = [...examples(active, ["errors"]), ...examples(switchedOff, ["alarms", "errors"])];
  const hasFailures = active.some(({ gate }) => gate?.failOn === "new");
  const endings = [...(conversation?.closing ?? []), ...(conversation?.endsWith ?? [])];
  const sections = [
    [`Wrote ${bold(inert(file))} with ${count(active.length, "evaluator")}.`],
    table(rows),
    endings.length > 0 ? [`Conversations may end without an answer on ${inert(endings.join(", "))}.`] : [],
    conversation?.answersWith ? [`Answers are read from calls of ${inert(conversation.answersWith.join(", "))}.`] : [],
    faults.length > 0 ? [`${red("✗")} ${bold("Real faults:")} the gate will stop on these`, ...faults] : [],
    alarms.length > 0 ? [`${red("✗")} ${bold("Likely faults:")} the gate will stop on these`, ...alarms] : [],
    breaks.length > 0
      ? [`${red("✗")} ${bold("Broken runs or recordings:")} the gate will stop on these`, ...breaks]
      : [],
    doubts.length > 0 ? [`${yellow("!")} ${bold("Worth a look:")} the draft lets these through`, ...doubts] : [],
    reading
      ? [...readingLines(reading, colours), ...outlook(reading, faults.length + alarms.length + breaks.length > 0)]
      : [],
    brokenRuns(active, file),
    [
      bold("Next"),
      ...table(
        nextSteps(inert(next), hasFailures).map(([command, purpose]) => [`    spanproof ${command}`, dim(purpose)]),
      ),
    ],
  ];
  return `\n${joinSections(sections)}\n`;
}
