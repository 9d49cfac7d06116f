import { Duration } from "aws-cdk-lib";
import {
  AlarmStatusWidget,
  AlarmStatusWidgetSortBy,
  Color,
  Dashboard,
  GraphWidget,
  type GraphWidgetProps,
  type IWidget,
  LogQueryWidget,
  type Metric,
  PeriodOverride,
  Shading,
} from "aws-cdk-lib/aws-cloudwatch";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { Construct } from "constructs";
import { awsNameOf, deploymentIdOf, ERROR_SEVERITY, RESULT_KEYS, TARGET_KEYS } from "../core/contract/aws-names.js";
import { type Bands, DEFAULT_VIEW, onlineBandsOf } from "../core/contract/bands.js";
import type { Deployment } from "../core/contract/contract.js";
import { failingConditions } from "../core/contract/grading.js";
import { COMBINED, isOnline } from "../core/contract/online.js";
import type { Alarms } from "./alarms.js";
import type { DeployedEvaluator, EvaluatorFunction } from "./evaluator-function.js";
import type { Results } from "./results.js";

interface Parts {
  deployment: Deployment;
  functions: ReadonlyMap<string, EvaluatorFunction>;
  results: Results;
  alarms: Alarms;
}

const FULL_WIDTH = 24;
const ALARMS_PER_WIDGET = 100;
const LATEST_ROWS = 50;

/** The main dashboard, and one more for each named view. */
export function addDashboards(scope: Construct, parts: Parts): Dashboard[] {
  const viewNames = new Set([DEFAULT_VIEW, ...Object.keys(parts.deployment.views)]);
  return [...viewNames].map((viewName) => dashboardOf(scope, viewName, parts));
}

function dashboardOf(scope: Construct, viewName: string, { deployment, functions, results, alarms }: Parts): Dashboard {
  const { name, stage, views, evaluators } = deployment;
  const view = views[viewName];
  const featured = view?.evaluators?.flatMap((each) => evaluators.filter(({ name }) => name === each)) ?? evaluators;
  const scored = featured.filter(isOnline);
  const window = view ? Duration.millis(view.window) : Duration.days(1);
  const period = periodFor(window);

  const dashboard = new Dashboard(scope, `Dashboard-${viewName}`, {
    dashboardName: deploymentIdOf(name, stage) + (viewName === DEFAULT_VIEW ? "" : `-${viewName}`),
    start: `-PT${window.toHours()}H`,
    periodOverride: PeriodOverride.INHERIT,
  });
  dashboard.addWidgets(...alarmStatus(alarms, scored));
  if (scored.length > 0) dashboard.addWidgets(...latestResults(results, scored, awsNameOf(name, stage, COMBINED)));
  dashboard.addWidgets(
    new GraphWidget({
      title: "Sessions that reached no evaluator",
      left: [results.sessionErrors(period).with({ label: "errors", color: Color.PURPLE })],
      leftYAxis: { min: 0, showUnits: false },
      width: FULL_WIDTH,
      height: 3,
    }),
  );
  for (const evaluator of scored) {
    const bands = onlineBandsOf(views, evaluator, viewName);
    dashboard.addWidgets(...evaluatorGraphs(evaluator, results.metricsOf(evaluator, period), bands));
    dashboard.addWidgets(...measureGraphs(evaluator, results, period));
  }
  const served = [...featured, COMBINED].flatMap(({ name }) => {
    const lambda = functions.get(name)?.function;
    return lambda ? [{ name, lambda }] : [];
  });
  if (served.length > 0) dashboard.addWidgets(...lambdaHealth(served, period));
  return dashboard;
}

function periodFor(window: Duration): Duration {
  if (window.toHours() <= 6) return Duration.minutes(5);
  return window.toHours() <= 14 * 24 ? Duration.hours(1) : Duration.days(1);
}

function alarmStatus(alarms: Alarms, evaluators: DeployedEvaluator[]): IWidget[] {
  const shown = alarms.concerning(evaluators);
  return Array.from(
    { length: Math.ceil(shown.length / ALARMS_PER_WIDGET) },
    (_, page) =>
      new AlarmStatusWidget({
        title: "Alarms, the latest to change first",
        alarms: shown.slice(page * ALARMS_PER_WIDGET, (page + 1) * ALARMS_PER_WIDGET),
        sortBy: AlarmStatusWidgetSortBy.STATE_UPDATED_TIMESTAMP,
        width: FULL_WIDTH,
      }),
  );
}

function latestResults({ logGroup }: Results, evaluators: DeployedEvaluator[], combined: string): IWidget[] {
  const attribute = (key: string) => `result.attributes.\`${key}\``;
  const fields = Object.entries(RESULT_KEYS).map(([alias, key]) => {
    return `${alias === "session" ? `coalesce(${attribute(key)}, ${attribute(TARGET_KEYS.session)})` : attribute(key)} as ${alias}`;
  });
  const featured = `evaluator in ${JSON.stringify(evaluators.map(({ awsName }) => awsName))}`;
  const builtinFailures = evaluators.flatMap(({ awsName, grading }) => {
    const conditions = grading ? failingConditions(grading, { label: "outcome", value: "score" }) : [];
    return conditions.map((condition) => `(evaluator = "${awsName}" and ${condition})`);
  });
  const failed = `${featured} and (${['outcome = "FAIL"', ...builtinFailures].join(" or ")})`;
  const erred = `(${featured} or not ispresent(evaluator) or evaluator = "${combined}") and severityNumber = ${ERROR_SEVERITY}`;
  const table = (title: string, condition: string, columns: (keyof typeof RESULT_KEYS)[]) =>
    new LogQueryWidget({
      title,
      logGroupNames: [logGroup.logGroupName],
      queryLines: [
        "fields jsonParse(@message) as result",
        `fields ${fields.join(", ")}`,
        `filter ${condition}`,
        "sort @timestamp desc",
        `display @timestamp, evaluator, session, ${columns.join(", ")}`,
        `limit ${LATEST_ROWS}`,
      ],
      width: FULL_WIDTH,
    });
  return [
    table("Latest failing sessions", failed, ["score", "explanation"]),
    table("Latest errors", erred, ["errorCode", "errorMessage"]),
  ];
}

function evaluatorGraphs(
  { name, scorer }: DeployedEvaluator,
  { mean, scored, failures, errors }: ReturnType<Results["metricsOf"]>,
  bands: Bands,
): IWidget[] {
  const width = FULL_WIDTH / 2;
  return [
    new BandedGraph(bands, {
      title: `${name}: score (${scorer})`,
      left: [mean.with({ label: "mean", color: Color.BLUE })],
      leftYAxis: { min: 0, max: 1, showUnits: false },
      width,
    }),
    new GraphWidget({
      title: `${name}: volume, failures and errors`,
      left: [
        scored.with({ label: "scored", color: Color.BLUE }),
        failures.with({ label: "failures", color: Color.RED }),
        errors.with({ label: "errors", color: Color.PURPLE }),
      ],
      leftYAxis: { min: 0, showUnits: false },
      width,
    }),
  ];
}

function measureGraphs(evaluator: DeployedEvaluator, results: Results, period: Duration): IWidget[] {
  return (evaluator.traits.meanLimits ?? []).map(
    (limit) =>
      new GraphWidget({
        title: `${evaluator.name}: mean ${limit.measure}`,
        left: [results.measureOf(evaluator, limit.measure, period).with({ label: "mean", color: Color.BLUE })],
        leftAnnotations: [{ value: "least" in limit ? limit.least : limit.most, label: "limit", color: Color.RED }],
        leftYAxis: { min: 0, showUnits: false },
      }),
  );
}

/** CloudWatch shades between the two annotations of a pair, a form that GraphWidget cannot write. */
class BandedGraph extends GraphWidget {
  private readonly bands: Bands;

  constructor(bands: Bands, props: GraphWidgetProps) {
    super(props);
    this.bands = bands;
  }

  override toJson(): unknown[] {
    const { green, amber } = this.bands;
    const [better, worse] = green < amber ? [Shading.BELOW, Shading.ABOVE] : [Shading.ABOVE, Shading.BELOW];
    const horizontal = [
      { value: green, label: "green", color: Color.GREEN, fill: better },
      [{ value: amber, label: "amber", color: Color.ORANGE }, { value: green }],
      { value: amber, label: "red", color: Color.RED, fill: worse },
    ];
    return super
      .toJson()
      .map((widget) => ({ ...widget, properties: { ...widget.properties, annotations: { horizontal } } }));
  }
}

/** These count `gate --remote` too, because a function cannot tell who called it. */
function lambdaHealth(served: { name: string; lambda: IFunction }[], period: Duration): IWidget[] {
  const graphs: Record<string, (lambda: IFunction) => Metric> = {
    "Lambda invocations": (lambda) => lambda.metricInvocations(),
    "Lambda crashes and timeouts": (lambda) => lambda.metricErrors(),
    "Lambda throttles": (lambda) => lambda.metricThrottles(),
    "Lambda duration, p99": (lambda) => lambda.metricDuration({ statistic: "p99" }),
  };
  return Object.entries(graphs).map(
    ([title, metricOf]) =>
      new GraphWidget({
        title,
        left: served.map(({ name, lambda }) => metricOf(lambda).with({ label: name, period })),
      }),
  );
}
