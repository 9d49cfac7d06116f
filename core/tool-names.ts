/** AgentCore Gateway puts `target___` before a tool's name. */
const GATEWAY_SEPARATOR = "___";

export function withoutGatewayPrefix(name: string): string {
  const at = name.indexOf(GATEWAY_SEPARATOR);
  return at < 0 ? name : name.slice(at + GATEWAY_SEPARATOR.length);
}

/** Compiles a contract's tool name, which may hold `*` and matches through a gateway prefix. */
export function toolMatcher(pattern: string): (name: string) => boolean {
  const whole = new RegExp(`^${pattern.split("*").map(escapeRegExp).join(".*")}$`, "s");
  return (name) => whole.test(name) || whole.test(withoutGatewayPrefix(name));
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
