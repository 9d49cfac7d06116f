import { expect, it } from "vitest";
import { agreementOf } from "../../../core/calibration/kappa.js";

const pairsOf = (labels, confusion) =>
  confusion.flatMap((counts, row) =>
    counts.flatMap((n, column) => Array(n).fill({ human: labels[row], judge: labels[column] })),
  );

const THREE = [
  [4, 2, 0],
  [1, 3, 3],
  [0, 3, 8],
];

// The expected values are scikit-learn's cohen_kappa_score, given the whole scale as `labels`.
it.each([
  [
    "two labels",
    [0, 1],
    [
      [20, 5],
      [10, 15],
    ],
    0.4,
    "none",
  ],
  [
    "exactly the safety limit",
    [0, 1],
    [
      [9, 1],
      [1, 9],
    ],
    0.8,
    "none",
  ],
  [
    "opposite labels",
    [0, 1],
    [
      [0, 5],
      [5, 0],
    ],
    -1,
    "none",
  ],
  [
    "a judge that always passes",
    [0, 1],
    [
      [0, 1],
      [0, 19],
    ],
    0,
    "none",
  ],
  ["three grades", [0, 0.5, 1], THREE, 0.5591836735, "linear"],
  ["three words", ["a", "b", "c"], THREE, 0.4146341463, "none"],
  ["a scale to 10 with unused grades", [1, 2, 10], THREE, 0.5088282504, "linear"],
])("measures %s", (_, labels, confusion, kappa, weights) => {
  const pairs = pairsOf(labels, confusion).reverse();
  expect(agreementOf(pairs)).toMatchObject({
    n: pairs.length,
    labels,
    confusion,
    weights,
    kappa: expect.closeTo(kappa, 9),
  });
});

it("has no kappa when every label is the same", () => {
  expect(agreementOf(pairsOf([1], [[30]]))).toMatchObject({ agreement: 1, kappa: null });
});
