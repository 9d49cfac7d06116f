import { percent } from "../core/text/format.js";
import { type Index, STATUSES, worstOf } from "../scripts/reports/html/data.js";
import {
  beforeOf,
  conclusionOf,
  endingsOf,
  notReadOf,
  readOf,
  unplacedOf,
  VERDICT_WORDS,
} from "../scripts/reports/wording.js";
import { Card } from "./card.js";
import { Causes, Waivers } from "./causes.js";
import { Changes, PassRates, Slices } from "./comparison.js";
import { useArrival } from "./history.js";
import { Dot, grouped, Some, toneOf, visible } from "./parts.js";
import { hrefOf } from "./route.js";

const TOTAL_WORDS = {
  fail: "failed",
  error: "with errors",
  known: "with known failures",
  waived: "waived",
  pass: "passed",
  none: "not scored",
};

function Summary({ index: { report, sessions } }: { index: Index }) {
  const worst = sessions.map(({ statuses }) => worstOf(statuses));
  const tallies = STATUSES.map((status) => ({ status, n: worst.filter((each) => each === status).length }));
  const present = tallies.filter(({ n }) => n > 0);
  return (
    <section class="summary">
      <div class="verdict">
        <Dot status={toneOf(report.verdict)} />
        <div>
          <h1>{VERDICT_WORDS[report.verdict]}</h1>
          <p>{visible(conclusionOf(report))}</p>
        </div>
      </div>
      <div class="split">
        <div class="totals">
          {present.map(({ status, n }) => (
            <a key={status} class={status} href={hrefOf({ view: "sessions", status })}>
              <strong>{grouped(n)}</strong> {n === 1 ? "session" : "sessions"} {TOTAL_WORDS[status]}
            </a>
          ))}
        </div>
        <div class="shares">
          {present.map(({ status, n }) => (
            <i key={status} class={status} style={{ flexGrow: n }} title={percent(n / worst.length)} />
          ))}
        </div>
      </div>
    </section>
  );
}

export function Overview({ index }: { index: Index }) {
  const { report, scales } = index;
  const { reading, notices, lane, contractHash } = report;
  useArrival(true);
  const errors = index.sessions.flatMap(({ causes }) => causes.filter(({ status }) => status === "error"));
  const cards = report.evaluators
    .map((evaluator, column) => ({
      evaluator,
      scale: scales[column],
      obstacle: errors.find((cause) => cause.evaluator === evaluator.name)?.message,
      // What decides the run comes first.
      rank: evaluator.gate.advisory && evaluator.verdict !== "pass" ? 1.5 : STATUSES.indexOf(toneOf(evaluator.verdict)),
    }))
    .sort((a, b) => a.rank - b.rank);
  const remarks = (tone: string, label: string, lines: string[]) => (
    <Some
      name={label}
      items={lines}
      first={5}
      show={(line) => (
        <p class={`notice ${tone}`}>
          <b>{label}</b> {visible(line)}
        </p>
      )}
    />
  );
  return (
    <>
      <Summary index={index} />
      {remarks("error", "Not read", notReadOf(reading))}
      <Causes report={report} />
      {remarks("none", "Note", notices)}
      <header class="legend">
        <h2>Evaluators</h2>
        <span>bars count results by value</span>
        <span>
          <i /> mean
        </span>
        {report.baseline && (
          <span>
            <i class="before" /> baseline
          </span>
        )}
      </header>
      <div class="cards">
        {cards.map(
          ({ evaluator, scale, obstacle }) =>
            scale && (
              <Card
                key={evaluator.name}
                evaluator={evaluator}
                scale={scale}
                obstacle={obstacle}
                before={beforeOf(report, evaluator)}
              />
            ),
        )}
      </div>
      <div class="panels">
        <PassRates report={report} />
        <Changes report={report} />
      </div>
      <Waivers report={report} />
      <Slices report={report} />
      <footer class="colophon">
        {[readOf(reading), ...endingsOf(report)].join(" ")}{" "}
        {unplacedOf(reading).map((records) => `Not placed: ${visible(records)}. `)}
        Lane <code>{lane}</code>, contract <code>{contractHash}</code>. Personal data that was detected is masked.
      </footer>
    </>
  );
}
