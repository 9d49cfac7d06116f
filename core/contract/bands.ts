import type { EvaluatorSpec } from "./contract.js";
import type { ContractFile } from "./schema.js";

/** The values at which a score turns green and amber. With `green` below `amber`, lower is better. */
export interface Bands {
  green: number;
  amber: number;
}

const DEFAULT_BANDS: Bands = { green: 0.8, amber: 0.5 };

/** The view of this name shapes the main dashboard, and colours scores wherever no view is named. */
export const DEFAULT_VIEW = "default";

/** An evaluator's bands in a view. What the view does not say comes from the default view. */
export function bandsOf(views: ContractFile["views"], evaluator: string, viewName = DEFAULT_VIEW): Bands {
  const inView = (name: string) => {
    const view = views[name];
    return view?.bandsFor && Object.hasOwn(view.bandsFor, evaluator) ? view.bandsFor[evaluator] : view?.bands;
  };
  return inView(viewName) ?? inView(DEFAULT_VIEW) ?? DEFAULT_BANDS;
}

/** The same for online results, which keep a built-in's own direction. Bands that are written for it stay as they are. */
export function onlineBandsOf(
  views: ContractFile["views"],
  { name, grading }: Pick<EvaluatorSpec, "name" | "grading">,
  viewName = DEFAULT_VIEW,
): Bands {
  const { green, amber } = bandsOf(views, name, viewName);
  const isMirrored = grading?.better === "lower" && green >= amber;
  if (!isMirrored) return { green, amber };
  const mirror = (bound: number) => Number((1 - bound).toPrecision(12));
  // Equal bounds would read as "higher is better".
  return { green: mirror(green), amber: mirror(amber) + (green === amber ? Number.EPSILON : 0) };
}

export function bandOf(value: number, { green, amber }: Bands): "green" | "amber" | "red" {
  const reaches = (bound: number) => (green < amber ? value <= bound : value >= bound);
  if (reaches(green)) return "green";
  return reaches(amber) ? "amber" : "red";
}
