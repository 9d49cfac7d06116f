import { Duration, RemovalPolicy } from "aws-cdk-lib";
import { MathExpression, Metric } from "aws-cdk-lib/aws-cloudwatch";
import { FilterPattern, LogGroup } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import {
  awsNameOf,
  ERROR_SEVERITY,
  EVALUATOR_DIMENSION,
  METRICS,
  measureMetricOf,
  metricNamespaceOf,
  RESULT_KEYS,
  resultsLogGroupOf,
  seriesOf,
} from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import { failingConditions, type Grading } from "../core/contract/grading.js";
import { COMBINED, onlineConfigsOf } from "../core/contract/online.js";
import { LEVELS } from "../core/scoring/scorer.js";
import { DeploymentError } from "./bundle.js";
import type { DeployedEvaluator } from "./evaluator-function.js";

const selector = (key: string) => `$.attributes.['${key}']`;
const EVALUATOR = selector(RESULT_KEYS.evaluator);
const LABEL = selector(RESULT_KEYS.outcome);
const VALUE = selector(RESULT_KEYS.score);
const BY_EVALUATOR = { dimensions: { [EVALUATOR_DIMENSION]: EVALUATOR } };

const all = (...conditions: string[]) => conditions.map((condition) => `(${condition})`).join(" && ");
const any = (...conditions: string[]) => conditions.map((condition) => `(${condition})`).join(" || ");

const FAILED = `${LABEL} = "FAIL"`;
const IS_ERROR = `$.severityNumber = ${ERROR_SEVERITY}`;

const FILTERS_PER_GROUP = 100;

/** Filters are few, so each of these serves every evaluator through a dimension. */
const PER_EVALUATOR = {
  score: { condition: all(`${VALUE} >= 0`, `${LABEL} != "NOT_APPLICABLE"`), metricValue: VALUE },
  failures: { condition: FAILED, metricValue: "1" },
  zeros: { condition: all(FAILED, `${VALUE} = 0`), metricValue: "1" },
  errors: { condition: IS_ERROR, metricValue: "1" },
  skipped: { condition: `${LABEL} = "NOT_APPLICABLE"`, metricValue: "1" },
};

/** A grade that the contract does not provide for is an error, as in the gate. It could otherwise never fail. */
function unreadableGrade({ labels, scale: [least, greatest] }: Grading): string | undefined {
  if (!labels) return any(`${VALUE} < ${least}`, `${VALUE} > ${greatest}`);
  const listed = labels.pass && [...labels.pass, ...labels.fail];
  return listed && all(`${LABEL} = "*"`, ...listed.map((label) => `${LABEL} != "${label}"`));
}

/** Their names must fit in a pattern of 1,024 characters. */
const MOST_WITNESSES = 8;

/** The evaluators of a config whose results show that it works, those with one result a session first. */
function witnessesOf(evaluators: DeployedEvaluator[]): DeployedEvaluator[] {
  // Built-ins keep scoring when AgentCore cannot reach any function, and must not hide that.
  const functions = evaluators.filter(({ builtin }) => !builtin);
  return [...(functions.length > 0 ? functions : evaluators)]
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level))
    .slice(0, MOST_WITNESSES);
}

/**
 * The log group that online results go to, and the metrics filtered from it. AgentCore's own metrics are back-dated to
 * the session, past the window of a prompt alarm, and leave errors out.
 */
export class Results extends Construct {
  readonly logGroup: LogGroup;
  /** One for each online config, since each can stop on its own. */
  readonly heartbeats: Metric[];
  /** The evaluator whose number of results is closest to the number of sessions that were evaluated. */
  readonly yardstick: DeployedEvaluator;
  private readonly namespace: string;
  private filters = 0;

  constructor(scope: Construct, deployment: Deployment) {
    super(scope, "Results");
    const { name, stage, online } = deployment;
    const configs = onlineConfigsOf(deployment, stage);
    this.namespace = metricNamespaceOf(name, stage);
    // The results are the user's. Only a first deploy that is rolled back deletes the group, so that it can be tried again.
    this.logGroup = new LogGroup(this, "Logs", {
      logGroupName: resultsLogGroupOf(name, stage),
      retention: online.retentionDays,
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });

    for (const [key, { condition, metricValue }] of Object.entries(PER_EVALUATOR)) {
      const metricName = METRICS[key as keyof typeof PER_EVALUATOR];
      this.addFilter(metricName, all(`${EVALUATOR} = "*"`, condition), { metricValue, ...BY_EVALUATOR });
    }
    for (const { awsName, grading } of configs.flatMap(({ evaluators }) => evaluators)) {
      if (grading) this.addGradeFilters(awsName, grading);
    }
    // An error of the combined evaluator itself means that none of its results were written.
    const ofNoEvaluator = any(`${EVALUATOR} NOT EXISTS`, `${EVALUATOR} = "${awsNameOf(name, stage, COMBINED)}"`);
    this.addFilter(METRICS.sessionErrors, all(IS_ERROR, ofNoEvaluator));

    this.yardstick = configs.flatMap(({ evaluators }) => witnessesOf(evaluators))[0] as DeployedEvaluator;
    this.heartbeats = configs.map((config, index) => {
      const metricName = `${METRICS.heartbeat}${index + 1}`;
      const witnesses = witnessesOf(config.evaluators).map(({ awsName }) => `${EVALUATOR} = "${awsName}"`);
      this.addFilter(metricName, all(`${LABEL} = "*"`, any(...witnesses)));
      return new Metric({ namespace: this.namespace, metricName, statistic: "Sum", period: Duration.hours(1) });
    });
  }

  /** An evaluator's mean value from 0 to 1, and its numbers of results of each kind. `zeros` are failures with value 0. */
  metricsOf(evaluator: DeployedEvaluator, period: Duration) {
    const metric = (metricName: string, statistic: string) => this.metricOf(evaluator, metricName, statistic, period);
    const [least, greatest] = evaluator.grading?.scale ?? [0, 1];
    const series = seriesOf(evaluator);
    const grade = metric(...series.mean);
    const expression = `(grade - ${least}) / ${greatest - least}`;
    return {
      mean: least === 0 && greatest === 1 ? grade : new MathExpression({ expression, usingMetrics: { grade }, period }),
      scored: metric(...series.scored),
      failures: metric(...series.failures),
      zeros: metric(METRICS.zeros, "Sum"),
      errors: metric(...series.errors),
      skipped: metric(METRICS.skipped, "Sum"),
    };
  }

  /** The mean of a measure, which the evaluator's function writes. */
  measureOf(evaluator: DeployedEvaluator, measure: string, period: Duration): Metric {
    return this.metricOf(evaluator, measureMetricOf(measure), "Average", period);
  }

  sessionErrors(period: Duration): Metric {
    return new Metric({ namespace: this.namespace, metricName: METRICS.sessionErrors, statistic: "Sum", period });
  }

  private metricOf({ awsName }: DeployedEvaluator, metricName: string, statistic: string, period: Duration): Metric {
    const dimensionsMap = { [EVALUATOR_DIMENSION]: awsName };
    return new Metric({ namespace: this.namespace, metricName, dimensionsMap, statistic, period });
  }

  /** A built-in has its own labels and values, which the filters for all evaluators cannot judge. */
  private addGradeFilters(awsName: string, grading: Grading): void {
    const add = (name: string, metricName: string, metricValue: string, ...conditions: string[]) => {
      const condition = all(`${EVALUATOR} = "${awsName}"`, ...conditions);
      this.addFilter(`${name}-${awsName}`, condition, { metricName, metricValue, ...BY_EVALUATOR });
    };
    const fails = any(...failingConditions(grading, { label: LABEL, value: VALUE }));
    add("Failures", METRICS.failures, "1", `${LABEL} != "FAIL"`, fails);
    const unreadable = unreadableGrade(grading);
    if (unreadable) add("Unreadable", METRICS.errors, "1", unreadable);
    const passing = grading.labels?.pass?.map((label) => `${LABEL} = "${label}"`);
    if (!passing) return;
    add("Ones", METRICS.verdict, "1", any(...passing));
    add("Noughts", METRICS.verdict, "0", fails);
  }

  private addFilter(
    filterName: string,
    condition: string,
    options: { metricName?: string; metricValue?: string; dimensions?: Record<string, string> } = {},
  ): void {
    if (++this.filters > FILTERS_PER_GROUP) {
      throw new DeploymentError(
        `the built-ins need more than the ${FILTERS_PER_GROUP} metric filters that a log group holds; split the contract in two, each with its own name`,
      );
    }
    this.logGroup.addMetricFilter(filterName, {
      filterName,
      filterPattern: FilterPattern.literal(`{ ${condition} }`),
      metricNamespace: this.namespace,
      metricName: filterName,
      ...options,
    });
  }
}
