import { gzipSync } from "node:zlib";
import { bandsOf } from "../../../core/contract/bands.js";
import type { Contract } from "../../../core/contract/contract.js";
import { causeKey } from "../../../core/gate/causes.js";
import { faultsOfRow } from "../../../core/gate/faults.js";
import type { Report, ResultRow } from "../../../core/gate/report.js";
import { cut } from "../../../core/text/format.js";
import { groupBy } from "../../../core/values/group.js";
import { webLinks } from "../wording.js";
import {
  BINS,
  type Index,
  type SessionCause,
  type SessionDetail,
  type SessionLine,
  type SessionTimeline,
  statusOf,
  worstFirst,
  worstOf,
} from "./data.js";

/** Opening a session reads its whole block, and larger blocks compress no better. */
const BLOCK_CHARACTERS = 1 << 19;
const PREVIEW_LIMIT = 200;

/** Base64 also means that no text of a session can close the element that holds it. */
const packed = (json: string) => gzipSync(json, { level: 4 }).toString("base64");

const valuesOf = (rows: ResultRow[] = []) =>
  rows.flatMap((row) => (row.label && row.value !== undefined ? row.value : []));

function binsOf(values: number[]): number[] {
  const bins = new Array<number>(BINS).fill(0);
  for (const value of values) {
    const bin = Math.max(0, Math.min(BINS - 1, Math.floor(value * BINS + 1e-9)));
    bins[bin] = (bins[bin] ?? 0) + 1;
  }
  return bins;
}

/** The causes among one evaluator's results in a session. */
function causesIn(rows: ResultRow[]): SessionCause[] {
  const faults = rows.flatMap((row) =>
    faultsOfRow(row).map((fault) => ({ row, fault, status: fault.excused ?? statusOf(row) })),
  );
  return [...groupBy(faults.sort(worstFirst), ({ fault }) => causeKey(fault))].map(([key, group]) => {
    const [{ row, fault, status }] = group;
    const message = cut(row.label ? fault.message : `${fault.code} ${fault.message}`, PREVIEW_LIMIT);
    return { evaluator: row.evaluator, key, results: new Set(group.map((each) => each.row)).size, status, message };
  });
}

const tallyOf = (rows: ResultRow[]) =>
  Object.fromEntries([...groupBy(rows, statusOf)].map(([status, { length }]) => [status, length]));

/** What a page can show beyond the report. */
export interface Extras {
  timelines?: readonly SessionTimeline[];
  /** Each evaluator's mean over time, oldest first. */
  trends?: Record<string, number[]>;
}

/** The page's data by element id: the index, and the sessions' details in blocks. */
export function pageData(whole: Report, views: Contract["views"], extras: Extras): Map<string, string> {
  const { timelines = [], trends = {} } = extras;
  const { results, ...report } = { ...whole, links: webLinks(whole) };
  const byEvaluator = groupBy(results, (row) => row.evaluator);
  const scales = report.evaluators.map(({ name }) => ({
    bands: bandsOf(views, name),
    bins: binsOf(valuesOf(byEvaluator.get(name))),
    trend: Object.hasOwn(trends, name) ? trends[name] : undefined,
  }));

  function lineOf(id: string, { rows, timeline }: SessionDetail): Omit<SessionLine, "at"> {
    const own = groupBy(rows, (row) => row.evaluator);
    const groups = report.evaluators.map(({ name }) => own.get(name) ?? []);

    const input = timeline?.turns.find((turn) => turn.input?.text)?.input?.text;
    return {
      id,
      caseId: rows[0]?.caseId,
      input: input && cut(input, PREVIEW_LIMIT),
      causes: groups.flatMap(causesIn).sort(worstFirst),
      tallies: groups.map(tallyOf),
      slices: timeline?.slices.length ? timeline.slices : undefined,
      statuses: groups.map((group) => worstOf(group.map(statusOf))),
      // A mean would let one leak hide among nine clean turns.
      scores: groups.map((group, column) => {
        const bands = scales[column]?.bands;
        const worse = bands && bands.green < bands.amber ? Math.max : Math.min;
        return valuesOf(group).reduce<number | null>((worst, value) => worse(worst ?? value, value), null);
      }),
    };
  }

  const rowsById = groupBy(results, (row) => row.sessionId);
  const timelineById = new Map(timelines.map((timeline) => [timeline.sessionId, timeline]));
  const blocks: string[] = [];
  let open: string[] = [];
  let size = 0;
  const close = () => {
    blocks.push(packed(`[${open.join()}]`));
    [open, size] = [[], 0];
  };
  const sessions = [...new Set([...timelineById.keys(), ...rowsById.keys()])].map((id): SessionLine => {
    if (size > BLOCK_CHARACTERS) close();
    const detail: SessionDetail = { rows: rowsById.get(id) ?? [], timeline: timelineById.get(id) };
    const json = JSON.stringify(detail);
    size += json.length;
    return { ...lineOf(id, detail), at: [blocks.length, open.push(json) - 1] };
  });
  close();
  const index: Index = { report, scales, sessions };
  return new Map([
    ["index", packed(JSON.stringify(index))],
    ...blocks.map((block, at) => [`block-${at}`, block] as const),
  ]);
}
