import { CustomResource, Duration, Stack, Validations } from "aws-cdk-lib";
import { type PolicyDocument, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Architecture, Code, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { Construct } from "constructs";
import { NODE_24_IS_TESTED } from "./evaluator-function.js";

/** AgentCore has been seen to refuse a new role for this long. */
const WAIT_SECONDS = 90;

/** The reply is bytes, because the address is signed for a request without a content type. */
const SOURCE = `
exports.handler = async ({ RequestType, ResourceProperties, ResponseURL, StackId, RequestId, LogicalResourceId }) => {
  if (RequestType !== "Delete") await new Promise((done) => setTimeout(done, ResourceProperties.Seconds * 1000));
  const reply = { Status: "SUCCESS", PhysicalResourceId: LogicalResourceId, StackId, RequestId, LogicalResourceId };
  const { ok, status } = await fetch(ResponseURL, { method: "PUT", body: Buffer.from(JSON.stringify(reply)) });
  if (!ok) throw new Error("CloudFormation answered " + status);
};`;

/**
 * Holds back what depends on it until a role that is new, or has a new policy, is known throughout IAM. CloudFormation
 * has no pause of its own, and does not try a config again that AgentCore refused.
 */
export class RoleWait extends Construct {
  constructor(scope: Construct, role: Role, policy: PolicyDocument) {
    super(scope, "RoleWait");
    const sleeper = new LambdaFunction(this, "Function", {
      description: "spanproof: waits for a new role during a deploy",
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromInline(SOURCE),
      handler: "index.handler",
      timeout: Duration.seconds(WAIT_SECONDS + 30),
      // It may do nothing at all, so it leaves no log group behind.
      role: new Role(this, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") }),
    });
    Validations.of(sleeper).acknowledge(NODE_24_IS_TESTED);
    new CustomResource(this, "Resource", {
      resourceType: "Custom::RoleWait",
      serviceToken: sleeper.functionArn,
      serviceTimeout: Duration.minutes(10),
      // A change to any of these makes it wait again.
      properties: { Seconds: WAIT_SECONDS, RoleId: role.roleId, Policy: Stack.of(this).toJsonString(policy) },
    });
  }
}
