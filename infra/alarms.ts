import { Duration } from "aws-cdk-lib";
import {
  Alarm,
  type AlarmBase,
  type AlarmProps,
  AlarmRule,
  type CfnAlarm,
  ComparisonOperator,
  CompositeAlarm,
  type IMetric,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { deploymentIdOf } from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import { isOnline, onlineConfigsOf } from "../core/contract/online.js";
import { type AlarmCondition, errorRulesOf, findingRulesOf, sessionErrorRules } from "./alarm-rules.js";
import { alarmTopic } from "./alarm-topic.js";
import type { DeployedEvaluator } from "./evaluator-function.js";
import type { Results } from "./results.js";

const LONGEST_WARM_UP_MINUTES = 2880;
const DESCRIPTION_LIMIT = 1024;
/** A rule holds 100 alarms and 10,240 characters, and this many of the longest names fit. */
const ALARMS_PER_RULE = 80;

export class Alarms extends Construct {
  readonly topic: ITopic;
  /** The alarms on metrics. Those on errors send no message themselves. */
  readonly all: Alarm[] = [];
  /** What pages for errors: one, unless a rule cannot hold them all. */
  readonly errors: CompositeAlarm[] = [];
  private readonly shared: AlarmBase[];
  private readonly byEvaluator = new Map<string, Alarm[]>();
  private readonly deployment: Deployment;

  constructor(scope: Construct, deployment: Deployment, results: Results, topic?: ITopic) {
    super(scope, "Alarms");
    this.deployment = deployment;
    this.topic = alarmTopic(this, deployment.alarms, topic);
    const configs = onlineConfigsOf(deployment);
    // The first config stands for the whole deployment. A later one is worth a page only if one of its evaluators is.
    const silences = results.heartbeats.flatMap((heartbeat, index) => {
      const matters = index === 0 || configs[index]?.evaluators.some(({ alarm }) => alarm.enabled);
      return matters ? this.addSilence(heartbeat, index + 1) : [];
    });
    const ofSessions = sessionErrorRules(results.yardstick, results).map((rule) => this.add(rule));

    const watched = deployment.evaluators.filter((each) => isOnline(each) && each.alarm.enabled);
    const onErrors = [...ofSessions];
    for (const evaluator of watched) {
      const add = (rule: AlarmCondition) => this.add(rule, evaluator.alarm.runbook);
      const findings = findingRulesOf(evaluator, results).map((rule) => this.paging(add(rule)));
      const errors = errorRulesOf(evaluator, results).map(add);
      onErrors.push(...errors);
      this.byEvaluator.set(evaluator.name, [...findings, ...errors]);
    }
    for (let from = 0; from < onErrors.length; from += ALARMS_PER_RULE) {
      this.errors.push(this.addErrorPage(onErrors.slice(from, from + ALARMS_PER_RULE), watched));
    }
    this.shared = [...silences, ...this.errors, ...ofSessions];
  }

  /** Every alarm except those of other evaluators. */
  concerning(evaluators: DeployedEvaluator[]): AlarmBase[] {
    return [...this.shared, ...evaluators.flatMap(({ name }) => this.byEvaluator.get(name) ?? [])];
  }

  private addSilence(metric: IMetric, config: number): Alarm {
    const silence = Duration.millis(this.deployment.alarms.silence);
    const rule: AlarmCondition = {
      path: [config === 1 ? "silence" : `silence-${config}`],
      what: `Online config ${config} scored nothing for ${silence.toHours()}h: there is no traffic, too little is sampled, or evaluation is broken.`,
      command: "doctor",
      metric,
      comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
      threshold: 1,
    };
    const hourly = { evaluationPeriods: silence.toHours(), treatMissingData: TreatMissingData.BREACHING };
    const alarm = this.add(rule, undefined, hourly);
    // A new deployment has been silent for ever, and would page as soon as it was created.
    (alarm.node.defaultChild as CfnAlarm).warmUpConfiguration = {
      warmUpPeriodDurationInMinutes: Math.min(silence.toMinutes(), LONGEST_WARM_UP_MINUTES),
      onlyStartEvaluatingAfterWarmUpPeriodEnds: true,
    };
    return this.paging(alarm);
  }

  /** One outage makes errors everywhere. CloudWatch's message for a composite alarm lists the alarms that set it off. */
  private addErrorPage(alarms: Alarm[], evaluators: DeployedEvaluator[]): CompositeAlarm {
    const id = this.errors.length === 0 ? "errors" : `errors-${this.errors.length + 1}`;
    const what = "Sessions could not be evaluated. The alarms that set this one off are named after their evaluators.";
    let alarmDescription = this.describe({ what, command: "results --status error" });
    for (const { name, alarm } of evaluators.filter(({ alarm }) => alarm.runbook)) {
      const longer = `${alarmDescription}\nRunbook of ${name}: ${alarm.runbook}`;
      if (longer.length <= DESCRIPTION_LIMIT) alarmDescription = longer;
    }
    const alarmRule = AlarmRule.fromString(alarms.map(({ alarmName }) => `ALARM("${alarmName}")`).join(" OR "));
    const compositeAlarmName = this.nameOf([id]);
    return this.paging(new CompositeAlarm(this, `Alarm ${id}`, { compositeAlarmName, alarmDescription, alarmRule }));
  }

  private add(rule: AlarmCondition, runbook?: string, props: Partial<AlarmProps> = {}): Alarm {
    const { path, metric, threshold, comparisonOperator = ComparisonOperator.GREATER_THAN_THRESHOLD } = rule;
    const alarm = new Alarm(this, `Alarm ${path.join(" ")}`, {
      alarmName: this.nameOf(path),
      alarmDescription: this.describe(rule, runbook),
      metric,
      threshold,
      comparisonOperator,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...props,
    });
    this.all.push(alarm);
    return alarm;
  }

  /** There is no OK action: each new alarm turns OK at once, so a first deploy would send a message for every one. */
  private paging<A extends AlarmBase>(alarm: A): A {
    alarm.addAlarmAction(new SnsAction(this.topic));
    return alarm;
  }

  private nameOf(path: string[]): string {
    return [deploymentIdOf(this.deployment.name, this.deployment.stage), ...path].join("/");
  }

  private describe(
    { what, command }: Pick<AlarmCondition, "what" | "command">,
    runbook = this.deployment.alarms.runbook,
  ): string {
    const { name, stage } = this.deployment;
    const advice = `Open the dashboard ${deploymentIdOf(name, stage)}, or run: spanproof ${command}${stage ? ` --stage ${stage}` : ""}`;
    return `${what} ${advice}${runbook ? `\nRunbook: ${runbook}` : ""}`;
  }
}
