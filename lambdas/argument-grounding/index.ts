import * as z from "zod";
import { toolName } from "../../core/scoring/options.js";
import { defineScorer } from "../../core/scoring/scorer.js";
import { DRAFT } from "./draft.js";
import { FAULTS } from "./faults.js";
import { isTool } from "./pins.js";
import { create } from "./score.js";

const options = z.strictObject({
  from: z
    .record(toolName, z.record(z.string().min(1), z.array(toolName).min(1)))
    .default({})
    .describe("By tool and argument, the only sources that its values may have: `user`, `system` or names of tools."),
  ignore: z
    .array(toolName.refine((name) => /[^*]/.test(name), "with every tool ignored, nothing could fail"))
    .default([])
    .describe("Tools whose arguments need no source, such as a browser. `from` still applies to them."),
});

export type Settings = z.infer<typeof options>;

export type Options = z.input<typeof options>;

export default defineScorer({
  id: "argument-grounding",
  summary: "Identifiers in a call's arguments came from the user, the system prompt or an earlier result.",
  levels: ["TOOL_CALL", "TRACE", "SESSION"],
  options,
  create,
  faults: FAULTS,
  draft: DRAFT,
  traits: ({ from, ignore }) => ({
    tools: [
      ...ignore,
      ...Object.entries(from).flatMap(([tool, pinned]) => [tool, ...Object.values(pinned).flat().filter(isTool)]),
    ],
  }),
});
