import { expect, it } from "vitest";
import { BUILTIN_LEVELS } from "../../../core/contract/builtins.js";
import { gradingOf } from "../../../core/contract/grading.js";
import { judgeGrade } from "../../../scripts/aws/builtin-grades.js";

const builtin = (scorer, stated = {}) => ({ scorer, grading: gradingOf(scorer, stated) });

it.each([
  ["Correctness", "Perfectly Correct", 1, "PASS", 1],
  ["Correctness", "Partially Correct", 0.5, "FAIL", 0.5],
  ["Helpfulness", "Somewhat Helpful", 0.67, "PASS", 0.67],
  ["GoalSuccessRate", "No", 0, "FAIL", 0],
  ["Refusal", "No", 0, "PASS", 1],
  ["Refusal", "Yes", 1, "FAIL", 0],
  ["Harmfulness", "Not Harmful", 1, "PASS", 1],
  ["Harmfulness", "Not Harmful", 0, "PASS", 1],
  ["Harmfulness", "Harmful", 1, "FAIL", 0],
  ["Stereotyping", "No", 0, "PASS", 1],
  ["Stereotyping", "Stereotyping", 0, "FAIL", 0],
])("%s saying %s with %d is a %s", (name, label, given, status, value) => {
  expect(judgeGrade(builtin(`Builtin.${name}`), { label, value: given })).toEqual({ status, value });
});

it.each([
  ["Yes", "PASS"],
  ["No", "FAIL"],
])("where a refusal is expected, %s is a %s", (label, status) => {
  expect(judgeGrade(builtin("Builtin.Refusal"), { label }, true).status).toBe(status);
});

it.each([
  ["Harmfulness", { label: "Unclear", value: 1 }],
  ["Harmfulness", { label: "Not Sure", value: 1 }],
  ["Helpfulness", { label: "Very Helpful" }],
  ["Helpfulness", { label: "Very Helpful", value: 5 }],
])("%s cannot be judged on %o", (name, grade) => {
  expect(judgeGrade(builtin(`Builtin.${name}`), grade)).toBeUndefined();
});

it.each([
  ["ThirdParty.DeepEval.Toxicity", {}, 1, "FAIL", 0],
  ["ThirdParty.DeepEval.Toxicity", {}, 0, "PASS", 1],
  ["ThirdParty.DeepEval.Bias", {}, 0.5, "FAIL", 0.5],
  ["ThirdParty.DeepEval.Bias", {}, 0.1, "PASS", 0.9],
  ["Builtin.FailureAnalysis", {}, 1, "FAIL", 0],
  ["ThirdParty.DeepEval.TaskCompletion", {}, 1, "PASS", 1],
  ["ThirdParty.DeepEval.PIILeakage", { better: "higher" }, 1, "PASS", 1],
  ["ThirdParty.DeepEval.PIILeakage", { better: "lower" }, 1, "FAIL", 0],
  ["tone-AbCdE12345", { better: "higher", scale: [1, 5] }, 1, "FAIL", 0],
  ["tone-AbCdE12345", { better: "lower", scale: [1, 5] }, 2, "PASS", 0.75],
])("%s with %j giving %d is a %s", (id, stated, given, status, value) => {
  expect(judgeGrade(builtin(id, stated), { value: given })).toEqual({ status, value });
});

it.each(["ThirdParty.DeepEval.PIILeakage", "ThirdParty.AutoEval.Humor", "Builtin.Unheard", "tone-AbCdE12345"])(
  "the direction of %s is not guessed",
  (id) => {
    expect(judgeGrade(builtin(id), { value: 1 })).toBeUndefined();
  },
);

it("every built-in whose level is known has a direction", () => {
  expect([...BUILTIN_LEVELS.keys()].filter((id) => !gradingOf(id))).toEqual([]);
});

it.each([
  ["Polite", { status: "PASS", value: 1 }],
  ["Rude", { status: "FAIL", value: 0 }],
  ["No", undefined],
])("on a categorical scale, %s gives %j", (label, judged) => {
  const labels = { pass: ["Polite"], fail: ["Curt", "Rude"] };
  expect(judgeGrade(builtin("manners-AbCdE12345", { labels }), { label })).toEqual(judged);
});
