import { Duration, RemovalPolicy } from "aws-cdk-lib";
import { Metric } from "aws-cdk-lib/aws-cloudwatch";
import { FilterPattern, LogGroup } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import {
  ERROR_SEVERITY,
  EVALUATOR_DIMENSION,
  METRICS,
  metricNamespaceOf,
  onlineConfigsOf,
  RESULT_KEYS,
  resultsLogGroupOf,
  SERIES,
} from "../core/contract/aws-names.js";
import { DETECTOR_LABELS, MIDDLE_GRADE } from "../core/contract/builtin-failures.js";
import type { Deployment } from "../core/contract/contract.js";
import type { DeployedEvaluator } from "./evaluator-function.js";

const selector = (key: string) => `$.attributes.['${key}']`;
const EVALUATOR = selector(RESULT_KEYS.evaluator);
const LABEL = selector(RESULT_KEYS.outcome);
const VALUE = selector(RESULT_KEYS.score);
const BUILTIN_IDS = ["Builtin.*", "ThirdParty.*"];

const all = (...conditions: string[]) => conditions.map((condition) => `(${condition})`).join(" && ");
const any = (...conditions: string[]) => conditions.map((condition) => `(${condition})`).join(" || ");

const FAILED = `${LABEL} = "FAIL"`;
const GRADED_LOW = all(
  any(...BUILTIN_IDS.map((id) => `${EVALUATOR} = "${id}"`)),
  ...[...DETECTOR_LABELS.keys()].map((id) => `${EVALUATOR} != "${id}"`),
  `${VALUE} <= ${MIDDLE_GRADE}`,
);
const DETECTED = [...DETECTOR_LABELS].map(([id, label]) => all(`${EVALUATOR} = "${id}"`, `${LABEL} = "${label}"`));

/** A log group takes 100 filters, so each filter serves every evaluator through a dimension. */
const PER_EVALUATOR = {
  score: { condition: all(`${VALUE} >= 0`, `${LABEL} != "NOT_APPLICABLE"`), metricValue: VALUE },
  failures: { condition: any(FAILED, GRADED_LOW, ...DETECTED), metricValue: "1" },
  zeros: { condition: all(FAILED, `${VALUE} = 0`), metricValue: "1" },
  errors: { condition: `$.severityNumber = ${ERROR_SEVERITY}`, metricValue: "1" },
};

/** Their names must fit in a pattern of 1,024 characters. */
const MOST_WITNESSES = 8;

/** The evaluators of a config whose results show that it works. */
function witnessesOf(evaluators: DeployedEvaluator[]): DeployedEvaluator[] {
  // Built-ins keep scoring when AgentCore cannot reach any function, and must not hide that.
  const functions = evaluators.filter(({ builtin }) => !builtin);
  const needsCalls = ({ level }: DeployedEvaluator) => Number(level === "TOOL_CALL");
  return [...(functions.length > 0 ? functions : evaluators)]
    .sort((a, b) => needsCalls(a) - needsCalls(b))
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
  private readonly namespace: string;

  constructor(scope: Construct, { name, stage, online, evaluators }: Deployment) {
    super(scope, "Results");
    this.namespace = metricNamespaceOf(name, stage);
    // Its name is fixed, so a retained group would block the next deploy.
    this.logGroup = new LogGroup(this, "Logs", {
      logGroupName: resultsLogGroupOf(name, stage),
      retention: online.retentionDays,
      removalPolicy: RemovalPolicy.DESTROY,
    });

    for (const [key, { condition, metricValue }] of Object.entries(PER_EVALUATOR)) {
      const metricName = METRICS[key as keyof typeof PER_EVALUATOR];
      this.addFilter(metricName, all(`${EVALUATOR} = "*"`, condition), {
        metricValue,
        dimensions: { [EVALUATOR_DIMENSION]: EVALUATOR },
      });
    }

    this.heartbeats = onlineConfigsOf({ name, evaluators }, stage).map((config, index) => {
      const metricName = `${METRICS.heartbeat}${index + 1}`;
      const witnesses = witnessesOf(config.evaluators).map(({ awsName }) => `${EVALUATOR} = "${awsName}"`);
      this.addFilter(metricName, all(`${LABEL} = "*"`, any(...witnesses)));
      return new Metric({ namespace: this.namespace, metricName, statistic: "Sum", period: Duration.hours(1) });
    });
  }

  /** An evaluator's mean value, and its numbers of scored results, failures, failures with value 0 and errors. */
  metricsOf({ awsName }: DeployedEvaluator, period: Duration) {
    const dimensionsMap = { [EVALUATOR_DIMENSION]: awsName };
    const metric = (metricName: string, statistic: string) =>
      new Metric({ namespace: this.namespace, metricName, dimensionsMap, statistic, period });
    return {
      mean: metric(...SERIES.mean),
      scored: metric(...SERIES.scored),
      failures: metric(...SERIES.failures),
      zeros: metric(METRICS.zeros, "Sum"),
      errors: metric(...SERIES.errors),
    };
  }

  private addFilter(
    metricName: string,
    condition: string,
    options: { metricValue?: string; dimensions?: Record<string, string> } = {},
  ): void {
    this.logGroup.addMetricFilter(metricName, {
      filterName: metricName,
      filterPattern: FilterPattern.literal(`{ ${condition} }`),
      metricNamespace: this.namespace,
      metricName,
      ...options,
    });
  }
}
