import { wildcardPattern } from "../text/regexp.js";

/** AgentCore Gateway puts `target___` before a tool's name, and the Claude Agent SDK `mcp__server__`. */
const PREFIX = /^(?:.*?___|mcp__.+?__)/s;
/**
 * Where a namespace ends: `functions.x`, `server/x`, `server:x`, `server__x`, and Semantic Kernel's `Plugin-x`.
 * Elsewhere a hyphen parts the words of one name.
 */
const NAMESPACE_END = /[./:]+|_{2,}|(?<=^[A-Z]\w{0,63})-(?=\w+$)|(?<=^[a-z\d]{1,64})-(?=[a-z\d]+[_A-Z]\w*$)/g;
const HAS_NAMESPACE = /[./:-]|__/;
/** gpt-oss models may leave a control token after the name, as in `search<|channel|>commentary`. */
const LEAKED_TOKEN = /<\|.*/s;
const MAX_NAMESPACES = 8;

export function withoutGatewayPrefix(name: string): string {
  return name.includes("__") ? name.replace(PREFIX, "") : name;
}

/** The name without one, two and more of the namespaces before it. */
export function shorterNames(name: string): string[] {
  if (!HAS_NAMESPACE.test(name)) return [];
  const ends = [...name.matchAll(NAMESPACE_END)].slice(-MAX_NAMESPACES);
  const names = ends.map((end) => name.slice(end.index + end[0].length));
  return [...new Set([withoutGatewayPrefix(name), ...names])].filter((each) => each !== "" && each !== name);
}

/** Compiles a contract's tool name, which may hold `*` and matches through a namespace or a server's prefix. */
export function toolMatcher(pattern: string): (name: string) => boolean {
  const whole = wildcardPattern(pattern, "s");
  return (recorded) => {
    const name = recorded.includes("<|") ? recorded.replace(LEAKED_TOKEN, "") : recorded;
    return whole.test(name) || shorterNames(name).some((shorter) => whole.test(shorter));
  };
}

/** As `toolMatcher`, for any of several names. */
export function anyToolMatcher(patterns: readonly string[]): (name: string) => boolean {
  const matchers = patterns.map(toolMatcher);
  return (name) => matchers.some((matches) => matches(name));
}
