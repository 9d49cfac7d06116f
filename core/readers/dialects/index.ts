import { adk } from "./adk.js";
import { claudeAgentSdk } from "./claude-agent-sdk.js";
import { crewAi } from "./crewai.js";
import type { Dialect } from "./dialect.js";
import { genAi } from "./gen-ai.js";
import { openInference } from "./openinference.js";
import { openLlmetry } from "./openllmetry.js";
import { pydanticAi } from "./pydantic-ai.js";
import { smolagents } from "./smolagents.js";
import { strands } from "./strands.js";
import { vercel } from "./vercel.js";

/** Frameworks come before the conventions that they build on. */
export const DIALECTS: readonly Dialect[] = [
  vercel,
  adk,
  pydanticAi,
  claudeAgentSdk,
  crewAi,
  smolagents,
  strands,
  openLlmetry,
  openInference,
  genAi,
];
