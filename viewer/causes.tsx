import { causeKey, standingOf } from "../core/gate/causes.js";
import type { Cause } from "../core/gate/report.js";
import type { Index, Status } from "../scripts/reports/html/data.js";
import { decides, excusesOf, rankedCauses, waiverOf } from "../scripts/reports/wording.js";
import { grouped, inOrder, Panel, Pill, Some, STATUS_WORDS, visible } from "./parts.js";
import { hrefOf } from "./route.js";

type Props = Pick<Index, "report">;

const CAUSES_SHOWN = 6;

function labelOf(report: Props["report"], cause: Cause): [Status, string] {
  const standing = standingOf(cause);
  if (standing === 0) {
    const excuse = cause.known ? "known" : "waived";
    return [excuse, STATUS_WORDS[excuse]];
  }
  if (!decides(report, cause)) return ["none", "Allowed"];
  if (cause.error) return ["error", STATUS_WORDS.error];
  const { gate } = report.evaluators.find(({ name }) => name === cause.evaluator) ?? {};
  return ["fail", report.baseline && gate?.failOn === "new" ? "New" : STATUS_WORDS.fail];
}

export function Causes({ report }: Props) {
  if (report.causes.length === 0) return null;
  const show = (cause: Cause) => {
    const { evaluator, code, tool, count, example } = cause;
    const [status, word] = labelOf(report, cause);
    const standing = standingOf(cause);
    const excuses = excusesOf(cause);
    return (
      <a class="cause-line" href={hrefOf({ view: "sessions", evaluator, cause: causeKey(cause).trim() })}>
        <Pill status={status}>{word}</Pill>
        <strong>{grouped(standing || count)}</strong>
        <span>
          <b>{evaluator}</b> <code>{visible([code, tool].filter(Boolean).join(" · "))}</code>{" "}
          {standing > 0 && excuses && <small>and {excuses}</small>}
          {standing === 0 && cause.known && cause.waived && <small>{excuses}</small>}
        </span>
        <p>{inOrder(visible(example))}</p>
      </a>
    );
  };
  return (
    <Panel title="Causes" hint="results by cause, first those that decide">
      <Some name="causes" items={rankedCauses(report)} first={CAUSES_SHOWN} show={show} />
    </Panel>
  );
}

const WAIVER_LABELS = {
  used: ["waived", "Waived"],
  unused: ["none", "Unused"],
  expired: ["error", "Expired"],
} as const;

export function Waivers({ report: { waivers = [] } }: Props) {
  if (waivers.length === 0) return null;
  return (
    <Panel title="Waivers">
      <Some
        name="waivers"
        items={waivers}
        show={(waiver) => {
          const [status, word] = WAIVER_LABELS[waiver.status];
          return (
            <a class="case" href={hrefOf({ view: "sessions", case: waiver.case, evaluator: waiver.evaluator })}>
              <Pill status={status}>{word}</Pill>
              <span>{visible(waiver.case)}</span>
              <small>{visible(waiverOf(waiver))}</small>
            </a>
          );
        }}
      />
    </Panel>
  );
}
