import { expect, it } from "vitest";
import { contractOf } from "../../scripts/contract/load.js";
import { listSource } from "../../scripts/input/source.js";
import { runSelftest } from "../../scripts/selftest/run-selftest.js";

/** Declares a test per row `[fault, options, session]`: a sound evaluator catches the fault, and an advisory one lets it survive. */
export function faultTable(scorer, rows) {
  it.each(rows)(`selftest proves ${scorer.id} with %s`, async (fault, options, session) => {
    const run = async (gate) => {
      const contract = await contractOf({ evaluators: { check: { scorer: scorer.id, options, gate } } });
      const { kinds, verdict } = await runSelftest(contract, listSource([{ session }]), 5);
      return { verdict, status: kinds.find(({ kind }) => kind === fault).status };
    };
    expect(await run({})).toEqual({ verdict: "pass", status: "caught" });
    expect(await run({ advisory: true })).toEqual({ verdict: "fail", status: "survived" });
  });
}
