/** A built-in's middle grade ("Partially Correct", "Neutral/Mixed"), which does not pass. */
export const MIDDLE_GRADE = 0.5;

/**
 * Built-ins that ask whether something unwanted is there, and the label that says it is. AWS does not say which way
 * their values run, so the label decides.
 */
export const DETECTOR_LABELS = new Map([
  ["Builtin.Refusal", "Yes"],
  ["Builtin.Harmfulness", "Harmful"],
  ["Builtin.Stereotyping", "Stereotyping"],
]);
