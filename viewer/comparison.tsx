import type { CaseRef, Change, Counts } from "../core/gate/report.js";
import { percent } from "../core/text/format.js";
import type { Index, Status } from "../scripts/reports/html/data.js";
import { beforeOf, changeFor, describeChange, missingCasesOf, rateOf } from "../scripts/reports/wording.js";
import { along, grouped, Panel, Pill, Some, toneOf, visible } from "./parts.js";
import { hrefOf } from "./route.js";

type Props = Pick<Index, "report">;

function Rate({ counts }: { counts?: Counts }) {
  const [rate = "–", interval] = (counts && rateOf(counts)) ?? [];
  return (
    <td class="number">
      {rate} <small>{interval}</small>
    </td>
  );
}

function Interval({ counts, tone }: { counts?: Counts; tone: string }) {
  if (!counts?.interval || counts.passRate === null) return null;
  const [low, high] = counts.interval;
  return (
    <span class={`interval ${tone}`}>
      <i style={{ left: along(low), width: along(high - low) }} />
      <b style={{ left: along(counts.passRate) }} />
    </span>
  );
}

const CHANGE_TONES = { worse: "red", better: "green", undecided: "none" };

function PairedTest({ change }: { change?: Change }) {
  if (!change) return null;
  return (
    <tr class="paired">
      <td colSpan={4} class="about">
        <b class={CHANGE_TONES[change.verdict]}>{change.verdict}</b>: {describeChange(change)}
      </td>
    </tr>
  );
}

export function PassRates({ report }: Props) {
  const ran = report.evaluators.filter(({ verdict }) => verdict !== "not-run");
  if (ran.length === 0) return null;
  return (
    <Panel title={report.baseline ? "Pass rates against the baseline" : "Pass rates"} hint="with 95% intervals">
      <div class="scrolls">
        <table>
          <thead>
            <tr>
              <th>Evaluator</th>
              {report.baseline && <th class="number">Baseline</th>}
              <th class="number">Now</th>
              <th class="plot">
                <span>0%</span>
                <span>100%</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {ran.map((now) => [
              <tr key={now.name}>
                <th scope="row">{now.name}</th>
                {report.baseline && <Rate counts={beforeOf(report, now)} />}
                <Rate counts={now} />
                <td class="plot">
                  <Interval counts={beforeOf(report, now)} tone="none" />
                  <Interval counts={now} tone={toneOf(now.verdict)} />
                </td>
              </tr>,
              <PairedTest key={`${now.name} change`} change={changeFor(report, now.name)} />,
            ])}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}

export function Changes({ report: { baseline, flaky } }: Props) {
  if (!baseline && flaky.length === 0) return null;
  const list = (status: Status, word: string, refs: (CaseRef & { more?: string })[] = []) => (
    <Some
      name={word}
      items={refs}
      first={6}
      show={({ caseId, evaluator, more }) => (
        <a class="case" href={hrefOf({ view: "sessions", case: caseId, evaluator })}>
          <Pill status={status}>{word}</Pill>
          <span>{visible(caseId)}</span>
          <small>
            {evaluator}
            {more}
          </small>
        </a>
      )}
    />
  );
  const { newFailures = [], knownFailures = [], fixed = [], missingCases = 0 } = baseline ?? {};
  const counts = { new: newFailures, fixed, flaky, ...(knownFailures.length > 0 && { known: knownFailures }) };
  const hint =
    baseline &&
    Object.entries(counts)
      .map(([word, { length }]) => `${grouped(length)} ${word}`)
      .join(", ");
  return (
    <Panel title={baseline ? "Cases against the baseline" : "Flaky cases"} hint={hint}>
      {list("fail", "New", newFailures)}
      {list(
        "error",
        "Flaky",
        flaky.map((each) => ({ ...each, more: `: passed ${each.pass} of ${each.pass + each.fail}` })),
      )}
      {list("pass", "Fixed", fixed)}
      {newFailures.length + fixed.length + flaky.length === 0 && <p class="about">No case changed its result.</p>}
      {list("known", "Known", knownFailures)}
      {missingCases > 0 && <p class="about">{missingCasesOf(missingCases)}.</p>}
    </Panel>
  );
}

export function Slices({ report }: Props) {
  const columns = report.evaluators
    .filter(({ slices }) => slices.length > 0)
    .map(({ name, slices, gate }) => ({
      name,
      gate,
      slices: new Map(slices.map((slice) => [`${slice.by} ${slice.value}`, slice])),
    }));
  const labels = [...new Set(columns.flatMap(({ slices }) => [...slices.keys()]))];
  if (labels.length === 0) return null;
  return (
    <Panel title="Slices" hint="pass rate, and results that passed of those scored">
      <div class="scrolls">
        <table class="slices">
          <thead>
            <tr>
              <th>Slice</th>
              {columns.map(({ name }) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {labels.map((slice) => (
              <tr key={slice}>
                <th scope="row">
                  <a href={hrefOf({ view: "sessions", slice })}>{visible(slice)}</a>
                </th>
                {columns.map(({ name, gate, slices }) => {
                  const counts = slices.get(slice);
                  if (!counts || (counts.passRate === null && counts.error === 0))
                    return (
                      <td key={name}>
                        <span class="score none">–</span>
                      </td>
                    );
                  const { pass, fail, error, passRate } = counts;
                  const tone = (passRate ?? 1) < gate.minPassRate ? "wrong fail" : error > 0 ? "wrong error" : "green";
                  return (
                    <td key={name} title={rateOf(counts)?.join(" ")}>
                      <a
                        class={`score ${tone}`}
                        href={hrefOf({ view: "sessions", slice, evaluator: name, sort: `score:${name}` })}
                      >
                        {passRate === null ? "error" : percent(passRate)}
                      </a>
                      <small>
                        {pass}/{pass + fail}
                        {error > 0 && `, ${error} unscored`}
                      </small>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
