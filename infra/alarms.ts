import { Duration } from "aws-cdk-lib";
import {
  Alarm,
  type AlarmProps,
  type CfnAlarm,
  ComparisonOperator,
  type IMetric,
  MathExpression,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { deploymentIdOf, isOnline } from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import { alarmTopic } from "./alarm-topic.js";
import type { DeployedEvaluator } from "./evaluator-function.js";
import type { Results } from "./results.js";

const DEFAULT_MAX_FAIL_RATE = 0.2;
const HOURS_A_DAY = 24;
const LONGEST_WARM_UP_MINUTES = 2880;
/** The flags of `results` that list what raised each kind of alarm. */
const LISTED = { errors: " --status error", failures: " --status fail", mean: "" };

interface Window {
  period: Duration;
  /** The metric math that says whether `count` results are a sample for this window. */
  holdsSample(count: string): string;
}

/**
 * An hour of light traffic never holds a sample, so by default a day's window watches it. That one stands down once a
 * day holds a sample for each hour, and so does not repeat the hourly page.
 */
function windowsOf({ window, minSamples }: DeployedEvaluator["alarm"]): Window[] {
  const enough = (count: string) => `${count} >= ${minSamples}`;
  if (window) return [{ period: Duration.millis(window), holdsSample: enough }];
  const light = (count: string) => `(${enough(count)}) AND (${count} < ${minSamples * HOURS_A_DAY})`;
  return [
    { period: Duration.hours(1), holdsSample: enough },
    { period: Duration.days(1), holdsSample: light },
  ];
}

const percent = (share: number) => `${Number((share * 100).toPrecision(6))}%`;

export class Alarms extends Construct {
  readonly topic: ITopic;
  readonly all: Alarm[] = [];
  private readonly silences: Alarm[];
  private readonly byEvaluator = new Map<string, Alarm[]>();
  private readonly deployment: Deployment;
  private readonly results: Results;

  constructor(scope: Construct, deployment: Deployment, results: Results, topic?: ITopic) {
    super(scope, "Alarms");
    this.deployment = deployment;
    this.results = results;
    this.topic = alarmTopic(this, deployment.alarms, topic);
    this.silences = results.heartbeats.map((heartbeat, index) => this.addSilence(heartbeat, index + 1));
    for (const evaluator of deployment.evaluators.filter((each) => isOnline(each) && each.alarm.enabled)) {
      this.byEvaluator.set(evaluator.name, [
        ...(evaluator.traits.pagesOnZero ? [this.addPage(evaluator)] : []),
        ...windowsOf(evaluator.alarm).flatMap((window) => this.addRates(evaluator, window)),
      ]);
    }
  }

  /** Every alarm except those of other evaluators. */
  concerning(evaluators: DeployedEvaluator[]): Alarm[] {
    return [...this.silences, ...evaluators.flatMap(({ name }) => this.byEvaluator.get(name) ?? [])];
  }

  private addSilence(metric: IMetric, config: number): Alarm {
    const silence = Duration.millis(this.deployment.alarms.silence);
    const alarm = this.add([config === 1 ? "silence" : `silence-${config}`], {
      alarmDescription: `Online config ${config} scored nothing for ${silence.toHours()}h: there is no traffic, too little is sampled, or evaluation is broken. ${this.advice("doctor")}`,
      metric,
      comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
      threshold: 1,
      evaluationPeriods: silence.toHours(),
      treatMissingData: TreatMissingData.BREACHING,
    });
    // A new deployment has been silent for ever, and would page as soon as it was created.
    (alarm.node.defaultChild as CfnAlarm).warmUpConfiguration = {
      warmUpPeriodDurationInMinutes: Math.min(silence.toMinutes(), LONGEST_WARM_UP_MINUTES),
      onlyStartEvaluatingAfterWarmUpPeriodEnds: true,
    };
    return alarm;
  }

  private addPage(evaluator: DeployedEvaluator): Alarm {
    return this.add([evaluator.name, "critical"], {
      alarmDescription: `${evaluator.name} (${evaluator.scorer}) found a high-risk failure in production. ${this.advice(`results --evaluator ${evaluator.name} --status fail`)}`,
      metric: this.results.metricsOf(evaluator, Duration.minutes(5)).zeros,
      comparisonOperator: ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
      threshold: 1,
    });
  }

  private addRates(evaluator: DeployedEvaluator, { period, holdsSample }: Window): Alarm[] {
    const { name, builtin, alarm } = evaluator;
    const { mean, scored, failures, errors } = this.results.metricsOf(evaluator, period);
    const span = `${period.toHours()}h`;
    const math = (expression: string, usingMetrics: Record<string, IMetric>) =>
      new MathExpression({ expression, usingMetrics, period, label: name });
    const add = (
      kind: keyof typeof LISTED,
      breach: string,
      props: Pick<AlarmProps, "metric" | "threshold" | "comparisonOperator">,
    ) =>
      this.add([name, `${kind}-${span}`], {
        alarmDescription: `${name}: ${breach} over ${span}, among at least ${alarm.minSamples} results. ${this.advice(`results --evaluator ${name} --since ${span}${LISTED[kind]}`)}`,
        comparisonOperator: ComparisonOperator.GREATER_THAN_THRESHOLD,
        ...props,
      });

    // A filter writes no point for a period without a match, so a count that may be absent is filled with 0.
    const attempted = "(FILL(scored, 0) + errors)";
    const alarms = [
      add("errors", `more than ${percent(alarm.maxErrorRate)} could not be evaluated`, {
        metric: math(`IF(${holdsSample(attempted)}, errors / ${attempted}, 0)`, { scored, errors }),
        threshold: alarm.maxErrorRate,
      }),
    ];
    // A built-in is a model's grade, whose usual share of middling results only the user knows.
    const maxFailRate = alarm.maxFailRate ?? (builtin ? undefined : DEFAULT_MAX_FAIL_RATE);
    if (maxFailRate !== undefined) {
      const metric = math(`IF(${holdsSample("scored")}, FILL(failures, 0) / scored, 0)`, { scored, failures });
      alarms.push(add("failures", `more than ${percent(maxFailRate)} failed`, { metric, threshold: maxFailRate }));
    }
    if (alarm.minMean !== undefined) {
      alarms.push(
        add("mean", `the mean was under ${alarm.minMean}`, {
          metric: math(`IF(${holdsSample("scored")}, mean, 1)`, { scored, mean }),
          threshold: alarm.minMean,
          comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
        }),
      );
    }
    return alarms;
  }

  /** There is no OK action: each new alarm turns OK at once, so a first deploy would send a message for every one. */
  private add(path: string[], props: Omit<AlarmProps, "evaluationPeriods"> & Partial<AlarmProps>): Alarm {
    const alarm = new Alarm(this, `Alarm ${path.join(" ")}`, {
      alarmName: [deploymentIdOf(this.deployment.name, this.deployment.stage), ...path].join("/"),
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...props,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    this.all.push(alarm);
    return alarm;
  }

  private advice(command: string): string {
    const { name, stage } = this.deployment;
    const flags = stage ? ` --stage ${stage}` : "";
    return `Open the dashboard ${deploymentIdOf(name, stage)}, or run: spanproof ${command}${flags}`;
  }
}
