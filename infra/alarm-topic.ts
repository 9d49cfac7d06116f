import { Stack } from "aws-cdk-lib";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { type ITopic, Subscription, SubscriptionProtocol, Topic } from "aws-cdk-lib/aws-sns";
import type { Construct } from "constructs";
import type { Deployment } from "../core/contract/contract.js";
import { shortHash } from "../core/text/hash.js";

/** The topic that alarms go to, with the contract's subscribers. */
export function alarmTopic(scope: Construct, { subscribers, topicArn }: Deployment["alarms"], given?: ITopic): ITopic {
  const topic = given ?? (topicArn ? Topic.fromTopicArn(scope, "Topic", topicArn) : newTopic(scope));
  for (const endpoint of new Set(subscribers)) {
    const protocol = endpoint.startsWith("https://") ? SubscriptionProtocol.HTTPS : SubscriptionProtocol.EMAIL;
    // An id by position would make the others confirm again when one subscriber leaves.
    new Subscription(scope, `Subscriber-${shortHash(endpoint)}`, { topic, endpoint, protocol });
  }
  return topic;
}

/** Not encrypted: CloudWatch cannot publish under the AWS managed key, and an alarm holds nothing from a session. */
function newTopic(scope: Construct): Topic {
  const topic = new Topic(scope, "Topic", { enforceSSL: true });
  // `enforceSSL` replaces the topic's default policy, which is what let CloudWatch publish.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal("cloudwatch.amazonaws.com")],
      actions: ["sns:Publish"],
      resources: [topic.topicArn],
      conditions: { StringEquals: { "aws:SourceAccount": Stack.of(scope).account } },
    }),
  );
  return topic;
}
