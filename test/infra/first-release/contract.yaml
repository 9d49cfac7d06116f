name: market
evaluators:
  leaks: { scorer: pii-leak }
  sourced: { scorer: citation-coverage }
  spend: { scorer: budget }
  grounded: { scorer: judge }
  helpful: { builtin: Builtin.Helpfulness }
agent: { runtimeArn: "arn:aws:bedrock-agentcore:us-east-1:123456789012:runtime/market-AbCdE12345" }
alarms: { subscribers: [oncall@example.com] }
