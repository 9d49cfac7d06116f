import { describe, expect, it } from "vitest";
import scorer from "../../lambdas/numeric-accuracy/index.js";
import { scoreLast } from "./scorer-table.js";
import { call, session } from "./session.js";

export const one = (result) => [call("lookup", {}, result)];

/** Each setting is a turn with `right` answers, which pass, and `wrong` ones, which fail with a code at each «figure». */
export function figureTable(settings) {
  describe.each(Object.entries(settings))("numeric-accuracy with %s", (_name, { right, wrong, ...turn }) => {
    const score = (output) => scoreLast(scorer, { session: session({ ...turn, output }) });

    it.each(right)("passes %j", async (answer) => {
      const outcome = await score(answer);
      expect(outcome.status, outcome.explanation ?? outcome.message).toBe("PASS");
    });

    it.each(wrong)("fails %j", async (marked, code) => {
      const answer = marked.replace(/[«»]/g, "");
      const { findings = [], explanation, message } = await score(answer);
      const expected = [...marked.matchAll(/«(.*?)»/g)].map(([, figure]) => `${figure} ${code}`);
      expect(
        findings.map((found) => `${answer.slice(found.start, found.end)} ${found.code}`),
        explanation ?? message,
      ).toEqual(expected);
    });
  });
}
