const RUNTIME_ARN = /^arn:[\w-]+:bedrock-agentcore:([\w-]+):\d{12}:runtime\/((\w+)-[A-Za-z0-9]+)$/;

/** The parts of an AgentCore Runtime ARN, or undefined if it is not one. */
export function parseRuntimeArn(arn = ""): { region: string; id: string; name: string } | undefined {
  const [, region, id, name] = RUNTIME_ARN.exec(arn) ?? [];
  return region && id && name ? { region, id, name } : undefined;
}
