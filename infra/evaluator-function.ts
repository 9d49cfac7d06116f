import { dirname, join } from "node:path";
import { Duration, RemovalPolicy, Stack, Validations } from "aws-cdk-lib";
import { CfnEvaluator } from "aws-cdk-lib/aws-bedrockagentcore";
import { PolicyDocument, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Architecture, Code, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { LogGroup } from "aws-cdk-lib/aws-logs";
import { Construct } from "constructs";
import { type Registered, registrationOf } from "../core/contract/aws-names.js";
import type { Deployment } from "../core/contract/contract.js";
import { type Bundle, DeploymentError } from "./bundle.js";
import { AGENTCORE, allow, explainWildcards, scorerStatements } from "./iam.js";

export type DeployedEvaluator = Deployment["evaluators"][number];

type Served = Registered & Pick<DeployedEvaluator, "awsName" | "traits"> & { entry: string };

export const NODE_24_IS_TESTED = {
  id: "AwsSolutions-L1",
  reason: "The bundles are tested on Node 24, which Lambda supports until April 2028.",
};

/** Lambda shares out CPU by memory, and scoring is all CPU, so less memory would be slower and no cheaper. */
const MEMORY_MB = 1024;

/** One evaluator of the contract: its function and its registration with AgentCore. */
export class EvaluatorFunction extends Construct {
  readonly function: LambdaFunction;
  readonly evaluator: CfnEvaluator;

  constructor(scope: Construct, { deployment, folder }: Bundle, spec: Served) {
    // CDK leaves the ids "Default" and "Resource" out of logical ids, and an evaluator may have either name.
    super(scope, `Evaluator-${spec.name}`);
    const [variable] = spec.traits.environment ?? [];
    if (variable !== undefined) {
      throw new DeploymentError(
        `the evaluator ${spec.name} reads the environment variable ${variable}, which its function would not have. ` +
          `Put the value in Secrets Manager, and replace { env: ${variable} } with { secretId: NAME_OR_ARN }`,
      );
    }
    const { functionName, level, timeoutSeconds, description } = registrationOf(
      deployment.name,
      deployment.stage,
      spec,
    );

    // Its name is generated and the function cannot create it, so no leftover group ever blocks a later deploy.
    const logGroup = new LogGroup(this, "Logs", {
      retention: deployment.online.retentionDays,
      removalPolicy: RemovalPolicy.DESTROY,
    });

    this.function = new LambdaFunction(this, "Function", {
      functionName,
      description: `spanproof ${spec.name}: ${spec.scorer} at ${level} level`,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromAsset(join(folder, dirname(spec.entry))),
      handler: "index.handler",
      memorySize: MEMORY_MB,
      timeout: Duration.seconds(timeoutSeconds),
      role: this.roleFor(spec, logGroup),
      logGroup,
    });
    Validations.of(this.function).acknowledge(NODE_24_IS_TESTED);

    this.evaluator = new CfnEvaluator(this, "Resource", {
      evaluatorName: spec.awsName,
      description,
      level,
      evaluatorConfig: {
        codeBased: { lambdaConfig: { lambdaArn: this.function.functionArn, lambdaTimeoutInSeconds: timeoutSeconds } },
      },
    });
    // The name does not cover an app's tags, so a change to them would be an update of a locked evaluator.
    this.evaluator.addPropertyDeletionOverride("Tags");

    this.function.addPermission("AgentCore", {
      principal: new ServicePrincipal(AGENTCORE),
      sourceAccount: Stack.of(this).account,
      sourceArn: this.evaluator.attrEvaluatorArn,
    });
  }

  private roleFor(spec: Served, logGroup: LogGroup): Role {
    const statements = [
      allow(["logs:CreateLogStream", "logs:PutLogEvents"], [logGroup.logGroupArn]),
      ...scorerStatements(this, [spec]),
    ];
    const role = new Role(this, "Role", {
      assumedBy: new ServicePrincipal("lambda.amazonaws.com"),
      inlinePolicies: { Scorer: new PolicyDocument({ statements }) },
    });
    const wide = (spec.traits.permissions ?? []).filter(({ resources }) =>
      resources.some((resource) => resource.includes("*")),
    );
    if (wide.length > 0) {
      const actions = wide.flatMap((permission) => permission.actions).join(", ");
      explainWildcards(
        role,
        `The ${spec.scorer} scorer needs ${actions}, which takes no resource, or spans Regions or log streams.`,
      );
    }
    return role;
  }
}
