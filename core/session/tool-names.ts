import { escapeRegExp } from "../text/regexp.js";

/** AgentCore Gateway puts `target___` before a tool's name, and the Claude Agent SDK `mcp__server__`. */
const PREFIX = /^(?:.*?___|mcp__.+?__)/s;

export function withoutGatewayPrefix(name: string): string {
  return name.includes("__") ? name.replace(PREFIX, "") : name;
}

/** Compiles a contract's tool name, which may hold `*` and matches through a gateway prefix. */
export function toolMatcher(pattern: string): (name: string) => boolean {
  const whole = new RegExp(`^${pattern.split("*").map(escapeRegExp).join(".*")}$`, "s");
  return (name) => whole.test(name) || whole.test(withoutGatewayPrefix(name));
}
