import type { core } from "zod";
import type { Files, Level, Scorer } from "./scorer.js";

/** Turns options as a user wrote them into the settings that `create` takes. Throws a `ZodError` on bad options. */
export function settingsOf(
  scorer: Scorer,
  options: unknown,
  context: { files: Files; level: Level },
  error?: core.$ZodErrorMap,
): unknown {
  const parsed = scorer.options ? scorer.options.parse(options ?? {}, { error, jitless: true }) : {};
  const settings = scorer.load ? scorer.load(parsed, context) : parsed;
  // A Lambda gets its settings as JSON. Every other caller gets the same, so that none can see a different value.
  return JSON.parse(JSON.stringify(settings, rejectNonJson));
}

function rejectNonJson(key: string, value: unknown): unknown {
  const lost = typeof value === "function" || value instanceof RegExp || value instanceof Map || value instanceof Set;
  if (lost) throw new Error(`the option "${key}" is not JSON after parsing; build it in create() instead`);
  return value;
}
