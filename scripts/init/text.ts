import type { Reading } from "../../core/gate/report.js";
import type { Conversation } from "../../core/session/endings.js";
import { count, cut } from "../../core/text/format.js";
import { readingLines } from "../reports/text-reading.js";
import { table } from "../reports/text-table.js";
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

/** What `gate` will say of the same input, unless the real faults have told it. */
function outlook({ missing }: Reading, hasFaults: boolean): string[] {
  if (missing.length > 0) return ["The gate cannot pass while some input is not read."];
  return hasFaults ? [] : ["These sessions pass the draft."];
}

export function renderInit({ file, proposals, conversation, reading, next }: Written, colours: Colours): string {
  const { bold, dim, green, red, yellow } = colours;
  const active = proposals.filter(({ off }) => off === undefined);
  const rows = proposals.map(({ name, summary, off, trial, gate }) => {
    if (off !== undefined) return [`  ${dim(`– ${name}`)}`, dim(`commented out: ${off}`)];
    const loosened = gate?.minPassRate === undefined ? "" : dim(` (minPassRate ${gate.minPassRate})`);
    return [`  ${trial?.faults.count ? red("✗") : green("✓")} ${bold(name)}`, summary + loosened];
  });
  const faults = evidence(
    active.map(({ name, trial }) => ({ name, cases: trial?.faults })),
    colours,
  );
  const doubts = evidence(
    proposals.flatMap(({ name, trial }) => [trial?.alarms, trial?.errors].map((cases) => ({ name, cases }))),
    colours,
  );
  const endings = [...(conversation?.closing ?? []), ...(conversation?.endsWith ?? [])];
  const sections = [
    [`Wrote ${bold(inert(file))} with ${count(active.length, "evaluator")}.`],
    table(rows),
    endings.length > 0 ? [`Conversations may end without an answer on ${inert(endings.join(", "))}.`] : [],
    faults.length > 0 ? [`${red("✗")} ${bold("Real faults:")} the gate will stop on these`, ...faults] : [],
    doubts.length > 0 ? [`${yellow("!")} ${bold("Worth a look:")} the draft lets these through`, ...doubts] : [],
    reading ? [...readingLines(reading, colours), ...outlook(reading, faults.length > 0)] : [],
    [
      bold("Next"),
      ...table([
        [`    spanproof gate ${inert(next)}`, dim("check the sessions")],
        [`    spanproof selftest ${inert(next)}`, dim("prove that the contract can fail")],
      ]),
    ],
  ];
  return `\n${sections.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}
