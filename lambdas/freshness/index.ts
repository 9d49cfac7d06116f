import * as z from "zod";
import { duration, toolName } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { create } from "./score.js";
import { offsetIn } from "./timestamp.js";

const path = z.string().min(1);

function isTimeZone(name: string): boolean {
  try {
    offsetIn(name);
    return true;
  } catch {
    return false;
  }
}

const tool = z.strictObject({
  path: z
    .union([path, z.array(path).min(1)])
    .describe("Where the result holds its timestamp, such as `as_of` or `items.*.updated`. All in a list are checked."),
  maxAge: duration.describe("The oldest that the data may be when the call begins, such as `15m` or `7d`."),
  timeZone: z
    .string()
    .refine(isTimeZone, "expected an IANA time zone, such as UTC or America/New_York")
    .optional()
    .describe("The IANA zone of timestamps that name none. Without it they are errors."),
});

const options = z.strictObject({
  tools: z
    .record(toolName, tool)
    .refine((tools) => Object.keys(tools).length > 0, "there is nothing to check; name a tool")
    .describe("Limits by tool name."),
});

export type Settings = z.infer<typeof options>;

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "freshness",
  summary: "Retrieved data was recent enough at the time of the call.",
  levels: ["TOOL_CALL"],
  options,
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: ({ tools }) => ({ tools: Object.keys(tools) }),
});
