import { describe, expect, it } from "vitest";
import { settingsOf } from "../../core/scoring/configure.js";
import { evaluate } from "../../core/scoring/evaluate.js";
import { cannotEvaluate } from "../../core/scoring/outcome.js";
import { targetsOf } from "../../core/scoring/targets.js";
import { rereadFromSpans } from "./reread.js";

/** The outcome for the last target of the session. `files` maps the paths that options name to their content. */
export async function scoreLast(scorer, { session, options = {}, level = scorer.levels[0], files = {} }) {
  const read = (path) => {
    if (!(path in files)) throw new Error(`${path}: no such file`);
    return files[path];
  };
  const settings = settingsOf(scorer, options, { level, files: { text: read, data: read } });
  await scorer.verify?.(settings);
  const check = scorer.create(settings);
  const target = targetsOf(session, level).at(-1);
  return "gap" in target ? cannotEvaluate(target.gap.code, target.gap.message) : evaluate(check, target);
}

/**
 * Declares a test per row, which also scores it through the span reader. A row is `{name, session, options?, level?, files?, value?, says?}`.
 * A failing row adds `findings`, matched in order, and an error row adds `code`.
 */
export function scorerTable(scorer, { pass = [], fail = [], notApplicable = [], error = [] }) {
  const groups = { PASS: pass, FAIL: fail, NOT_APPLICABLE: notApplicable, ERROR: error };
  for (const [status, rows] of Object.entries(groups).filter(([, rows]) => rows.length > 0)) {
    describe(`${scorer.id} gives ${status}`, () => {
      it.each(rows)("$name", async (row) => {
        const outcome = await scoreLast(scorer, row);
        const said = outcome.explanation ?? outcome.message;
        expect(outcome.status, said).toBe(status);
        if (status === "FAIL") expect(outcome.findings).toMatchObject(row.findings);
        if (status === "ERROR") expect(outcome.code).toBe(row.code);
        if (row.value !== undefined) expect(outcome.value).toBeCloseTo(row.value, 3);
        if (row.says) expect(said).toMatch(row.says);
        expect(await scoreLast(scorer, { ...row, session: rereadFromSpans(row.session) })).toEqual(outcome);
      });
    });
  }
}
