import { causeKey, EXAMPLES_OF_A_CAUSE } from "../../core/gate/causes.js";
import { excuseOf, type Fault, faultsOfRow } from "../../core/gate/faults.js";
import type { Cause, ResultRow } from "../../core/gate/report.js";
import { groupBy } from "../../core/values/group.js";

/** A result, with those of its faults that belong to one cause. */
export interface Example {
  row: ResultRow;
  faults: Fault[];
}

/** Gives a function that picks a few results of a cause. Excused ones are shown only if there is no other. */
export function examplesIn(rows: readonly ResultRow[]): (cause: Cause) => Example[] {
  const all = rows.flatMap((row) =>
    [...groupBy(faultsOfRow(row), causeKey).values()].map((faults) => ({ row, faults })),
  );
  const byCause = groupBy(all, ({ row, faults }) => `${row.evaluator} ${causeKey(faults[0])}`);
  const standingFirst = (a: Fault, b: Fault) => Number(Boolean(a.excused)) - Number(Boolean(b.excused));

  return (cause) => {
    const examples = byCause.get(`${cause.evaluator} ${causeKey(cause)}`) ?? [];
    const standing = examples.filter(({ faults }) => !excuseOf(faults));
    const picked = standing.length > 0 ? standing.slice(0, EXAMPLES_OF_A_CAUSE) : examples.slice(0, 1);
    return picked.map(({ row, faults }) => ({ row, faults: faults.toSorted(standingFirst) }));
  };
}
