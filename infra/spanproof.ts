import { Annotations, Arn, ArnFormat, Stack, Stage, Token } from "aws-cdk-lib";
import type { CfnOnlineEvaluationConfig } from "aws-cdk-lib/aws-bedrockagentcore";
import type { Alarm, CompositeAlarm, Dashboard } from "aws-cdk-lib/aws-cloudwatch";
import type { IRole, ManagedPolicy } from "aws-cdk-lib/aws-iam";
import type { ILogGroup } from "aws-cdk-lib/aws-logs";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { COMBINED_STREAMS, resultsLogGroupOf, telemetrySourceOf } from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import { COMBINED, isOnline } from "../core/contract/online.js";
import { Alarms } from "./alarms.js";
import { type Bundle, bundleInto, DeploymentError } from "./bundle.js";
import { costNotice } from "./cost.js";
import { addDashboards } from "./dashboards.js";
import { EvaluatorFunction } from "./evaluator-function.js";
import { logGroupArns, logStreamsArn } from "./iam.js";
import { OnlineEvaluation } from "./online.js";
import { gatePolicy, readPolicy, type Watched } from "./policies.js";
import { Results } from "./results.js";

export interface SpanproofProps {
  /**
   * The contract's path, from the working folder.
   * @default "spanproof.yaml"
   */
  readonly contract?: string;
  /** Keeps several deployments of a contract apart in one account and Region. Commands take it as `--stage`. */
  readonly stage?: string;
  /**
   * The agent to score, for one that this app creates. Its log groups must exist before this construct is deployed.
   * @default the contract's `agent.runtimeArn`, or its `online.serviceName` and `online.logGroups`
   */
  readonly agent?: Watched;
  /**
   * Percentage of sessions that are scored, from 0.01 to 100. Under `online.combined`, by the evaluators that it leaves.
   * @default the contract's `online.sampling`
   */
  readonly sampling?: number;
  /**
   * Where alarms go. Its policy must let CloudWatch publish.
   * @default the contract's `alarms.topicArn`, else a new topic
   */
  readonly alarmTopic?: ITopic;
}

/** What exists only when live traffic is scored. */
export interface Production {
  readonly configs: CfnOnlineEvaluationConfig[];
  readonly executionRole: IRole;
  readonly resultsLogGroup: ILogGroup;
  readonly alarmTopic: ITopic;
  /** The function and the evaluator of `online.combined`. */
  readonly combined?: EvaluatorFunction;
  /** The alarms on metrics. Those on errors page only through `errorAlarms`. */
  readonly alarms: Alarm[];
  /** One, except with 40 evaluators or more. */
  readonly errorAlarms: CompositeAlarm[];
  /** The main one is first. */
  readonly dashboards: Dashboard[];
}

/** The resources of a contract that is already bundled. The app needs that, to name its stack after the contract. */
export class BundledSpanproof extends Construct {
  /** By their names in the contract. A built-in has none. */
  readonly evaluators: ReadonlyMap<string, EvaluatorFunction>;
  /** For the role that runs `gate`, `run` and `pull`. */
  readonly gatePolicy: ManagedPolicy;
  /** For the role that runs `results`. `doctor` needs both. */
  readonly readPolicy: ManagedPolicy;
  /** Absent when no agent is named, or no evaluator is online. */
  readonly production?: Production;

  constructor(scope: Construct, id: string, bundle: Bundle, props: Omit<SpanproofProps, "contract" | "stage"> = {}) {
    super(scope, id);
    const { sampling = bundle.deployment.online.sampling } = props;
    const deployment = { ...bundle.deployment, online: { ...bundle.deployment.online, sampling } };
    const agent = props.agent ?? this.agentOf(deployment);
    const functions = new Map(
      deployment.evaluators.flatMap(({ entry, ...spec }) =>
        entry ? [[spec.name, new EvaluatorFunction(this, bundle, { ...spec, entry })] as const] : [],
      ),
    );
    this.evaluators = functions;
    this.gatePolicy = gatePolicy(this, deployment, agent);
    this.readPolicy = readPolicy(this, deployment);

    if (!agent || !deployment.evaluators.some(isOnline)) {
      const cause = agent
        ? "Every evaluator needs ground truth or has online: false"
        : "The contract names no agent (agent.runtimeArn, or online.serviceName and online.logGroups)";
      this.say(
        "evaluatorsOnly",
        `${cause}, so only the evaluators are deployed: no online evaluation, dashboard or alarms.`,
      );
      return;
    }
    const results = new Results(this, deployment);
    const combined = this.combinedOf(bundle);
    const served = combined ? new Map([...functions, [COMBINED.name, combined]]) : functions;
    const online = new OnlineEvaluation(this, { deployment, source: agent, functions: served, results });
    const alarms = new Alarms(this, deployment, results, props.alarmTopic);
    this.production = {
      configs: online.configs,
      executionRole: online.role,
      resultsLogGroup: results.logGroup,
      alarmTopic: alarms.topic,
      combined,
      alarms: alarms.all,
      errorAlarms: alarms.errors,
      dashboards: addDashboards(this, { deployment, functions: served, results, alarms }),
    };
    this.say("cost", costNotice(deployment));

    const { subscribers, topicArn } = deployment.alarms;
    if (!props.alarmTopic) this.requireBeside("alarms.topicArn", topicArn, "an alarm can only notify its own Region");
    if (subscribers.length === 0 && !topicArn && !props.alarmTopic) {
      this.say(
        "noSubscribers",
        "Alarms reach nobody until the topic has a subscriber: add alarms.subscribers to the contract.",
      );
    }
    const offline = deployment.evaluators.filter(({ traits }) => traits.needsGroundTruth).map(({ name }) => name);
    if (offline.length > 0) {
      this.say("groundTruth", `Left out of online evaluation, which has no ground truth: ${offline.join(", ")}.`);
    }
  }

  private combinedOf(bundle: Bundle): EvaluatorFunction | undefined {
    const { name, stage, combined } = bundle.deployment;
    const group = resultsLogGroupOf(name, stage);
    const permissions = [
      { actions: ["logs:CreateLogStream", "logs:PutLogEvents"], resources: logGroupArns(this, [group]) },
      { actions: ["logs:GetLogEvents"], resources: [logStreamsArn(this, group, COMBINED_STREAMS)] },
    ];
    return combined && new EvaluatorFunction(this, bundle, { ...COMBINED, ...combined, traits: { permissions } });
  }

  private agentOf(deployment: Deployment): Watched | undefined {
    const source = telemetrySourceOf(deployment);
    const runtimeArn = deployment.agent?.runtimeArn;
    this.requireBeside("agent.runtimeArn", runtimeArn, "deploy beside the agent");
    return source && { ...source, runtimeArn };
  }

  private requireBeside(key: string, arn: string | undefined, remedy: string): void {
    const { region } = Stack.of(this);
    const theirs = arn && Arn.split(arn, ArnFormat.NO_RESOURCE_NAME).region;
    if (theirs && !Token.isUnresolved(region) && theirs !== region) {
      throw new DeploymentError(`${key} is in ${theirs} and the stack in ${region}; ${remedy}`);
    }
  }

  /** A notice, because a warning would fail `cdk synth --strict` on a set-up that is valid. */
  private say(id: string, message: string): void {
    Annotations.of(this).addInfoV2(`spanproof:${id}`, message);
  }
}

/**
 * Deploys a contract: a function and an AgentCore evaluator for each check and, when an agent is named, online
 * evaluation, dashboards and alarms.
 *
 * @example
 * const checks = new Spanproof(stack, "Checks", { contract: "spanproof.yaml", stage: "prod" });
 * ciRole.addManagedPolicy(checks.gatePolicy);
 */
export class Spanproof extends BundledSpanproof {
  constructor(scope: Construct, id: string, props: SpanproofProps = {}) {
    super(scope, id, bundleInto(Stage.of(scope)?.outdir ?? ".", props), props);
  }
}
