import type { Turn } from "../../session/session.js";
import { isObject } from "../../values/json.js";

const count = (value: unknown) => (typeof value === "number" ? value : 0);

/** The tokens of a model call, from any vendor's usage object. The input includes what was cached. */
export function usageOf(usage: unknown): Turn["tokens"] {
  if (!isObject(usage)) return undefined;
  const prompt = usage.prompt_tokens ?? usage.promptTokens ?? usage.promptTokenCount ?? usage.prompt_token_count;
  const completion = usage.completion_tokens ?? usage.completionTokens;
  const candidates = usage.candidatesTokenCount ?? usage.candidates_token_count;
  const input = prompt ?? usage.input_tokens ?? usage.inputTokens;
  const output = usage.output_tokens ?? usage.outputTokens ?? completion ?? candidates;
  if (typeof input !== "number" || typeof output !== "number") return undefined;
  // Anthropic and Bedrock count cached input apart, and Gemini its reasoning. A wrapper that adds them up gives a total.
  const cached =
    count(usage.cache_read_input_tokens ?? usage.cacheReadInputTokens) +
    count(usage.cache_creation_input_tokens ?? usage.cacheWriteInputTokens);
  const isSummed = prompt !== undefined || (usage.total_tokens ?? usage.totalTokens) === input + output;
  return {
    input: isSummed ? cachedInput(input, cached) : input + cached,
    output: output + count(usage.thoughtsTokenCount ?? usage.thoughts_token_count),
  };
}

/** For a count that should include the cached tokens. If it is smaller than they are, it does not. */
export function cachedInput(input: number, cached: number): number {
  return cached > input ? input + cached : input;
}
