import { type Bands, bandOf } from "../core/contract/bands.js";
import type { Counts, EvaluatorSummary } from "../core/gate/report.js";
import { BINS, type Index } from "../scripts/reports/html/data.js";
import { meansOf, showScore, VERDICT_WORDS } from "../scripts/reports/wording.js";
import { along, grouped, Pill, toneOf, visible } from "./parts.js";
import { hrefOf } from "./route.js";

type Scale = Index["scales"][number];

const PER = { SESSION: "per session", TRACE: "per turn", TOOL_CALL: "per tool call" };

/** A histogram of the values over the bands, with the mean and the baseline's mean marked on them. */
function Distribution({
  scale: { bins, bands },
  mean,
  before,
}: {
  scale: Scale;
  mean: number;
  before?: number | null;
}) {
  const tallest = Math.max(...bins);
  const labels = bins.map((n, bin) => `${bin / BINS} to ${(bin + 1) / BINS}: ${grouped(n)}`);
  const edges = [0, bands.amber, bands.green, 1].map((edge) => Math.max(0, Math.min(1, edge))).sort((a, b) => a - b);
  return (
    <div
      class="distribution"
      role="img"
      aria-label={`Results by value. ${labels.filter((_, bin) => bins[bin]).join("; ")}`}
    >
      <div class="bins">
        {bins.map((n, bin) => (
          <span key={bin} title={labels[bin]}>
            {n > 0 && (
              <i class={bandOf((bin + 0.5) / BINS, bands)} style={{ height: along(n / tallest) }}>
                <b>{n < 10_000 ? n : `${Math.round(n / 1000)}k`}</b>
              </i>
            )}
          </span>
        ))}
      </div>
      <div class="bands">
        {edges.slice(1).map((to, at) => {
          const from = edges[at] ?? 0;
          return (
            to > from && (
              <i
                key={from}
                class={bandOf((from + to) / 2, bands)}
                style={{ width: along(to - from) }}
                data-from={from}
              />
            )
          );
        })}
        {typeof before === "number" && (
          <b class="before" style={{ left: along(before) }} title={`baseline ${showScore(before)}`} />
        )}
        <b style={{ left: along(mean) }} title={`mean ${showScore(mean)}`} />
      </div>
    </div>
  );
}

function Change({ mean, before, bands }: { mean: number; before: number; bands: Bands }) {
  const change = mean - before;
  if (Math.abs(change) < 1e-9) return <span class="change">same as baseline</span>;
  const shown = Math.abs(Number(showScore(mean)) - Number(showScore(before)));
  const better = change > 0 !== bands.green < bands.amber;
  return (
    <span class="change">
      <b class={better ? "green" : "red"}>
        {change > 0 ? "▲" : "▼"} {shown === 0 ? "<0.01" : shown.toFixed(2)}
      </b>{" "}
      from {showScore(before)}
    </span>
  );
}

function Trend({ means }: { means: number[] }) {
  const points = means.map((mean, at) => `${(at / (means.length - 1)) * 100},${26 - mean * 24}`);
  return (
    <svg class="trend" viewBox="0 0 100 28" role="img" aria-label="The mean over time">
      <polyline points={points.join(" ")} />
    </svg>
  );
}

interface Props {
  evaluator: EvaluatorSummary;
  scale: Scale;
  before?: Counts;
  /** What one of its errors says. */
  obstacle?: string;
}

export function Card({ evaluator, scale, before, obstacle }: Props) {
  const { name, scorer, level, verdict, gate, reasons, mean, pass, fail, error, notApplicable } = evaluator;
  const { known = 0, waived = 0 } = evaluator;
  const link = (result?: string) => hrefOf({ view: "sessions", evaluator: name, result });
  const tallies = [
    ["fail", fail - known - waived, "failed"],
    ["known", known, "known"],
    ["waived", waived, "waived"],
    ["error", error, error === 1 ? "error" : "errors"],
    ["pass", pass, "passed"],
    ["none", notApplicable, "n/a"],
  ] as const;
  const means = meansOf(evaluator);
  // One leak in ten sessions leaves the mean in the green band, and a failed gate must not look green.
  const band = bandOf(mean ?? 0, scale.bands);
  return (
    <article class={`card verdict-${gate.advisory ? "advisory" : verdict}`}>
      <header>
        <h3>
          <a href={link()}>{name}</a>
        </h3>
        <Pill status={toneOf(verdict)}>{VERDICT_WORDS[verdict]}</Pill>
      </header>
      <p class="about">
        {visible(scorer)} · {PER[level]}
        {gate.advisory && <b> · advisory</b>}
      </p>
      {mean === null ? (
        <p class="unscored">
          {verdict === "not-run" ? "Not run" : "Nothing was scored"}
          {obstacle && <small>{visible(obstacle)}</small>}
        </p>
      ) : (
        <>
          <p class="figure">
            <strong class={band === "green" && verdict !== "pass" ? undefined : band}>{showScore(mean)}</strong>
            <span>mean, n = {grouped(pass + fail)}</span>
            {typeof before?.mean === "number" && <Change mean={mean} before={before.mean} bands={scale.bands} />}
            {scale.trend && scale.trend.length > 1 && <Trend means={scale.trend} />}
          </p>
          <Distribution scale={scale} mean={mean} before={before?.mean} />
        </>
      )}
      <p class="tallies">
        {tallies.map(
          ([status, n, word]) =>
            n > 0 && (
              <a key={status} class={status} href={link(status)}>
                {grouped(n)} {word}
              </a>
            ),
        )}
      </p>
      {reasons.length + means.length > 0 && (
        <footer>
          {reasons.map((reason) => (
            <p key={reason} class="why">
              {visible(reason)}
            </p>
          ))}
          {means.length > 0 && <p class="about">Means: {visible(means.join(", "))}</p>}
        </footer>
      )}
    </article>
  );
}
