import { adk } from "./adk.js";
import { bedrockAgents } from "./bedrock-agents.js";
import { beeAi } from "./beeai.js";
import { claudeAgentSdk } from "./claude-agent-sdk.js";
import { crewAi, crewAiOwnSpans } from "./crewai.js";
import type { Dialect } from "./dialect.js";
import { genAi } from "./gen-ai.js";
import { langfuse } from "./langfuse.js";
import { langSmith } from "./langsmith.js";
import { llamaIndex } from "./llamaindex.js";
import { mastra } from "./mastra.js";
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
  crewAiOwnSpans,
  llamaIndex,
  bedrockAgents,
  beeAi,
  smolagents,
  strands,
  mastra,
  langSmith,
  openLlmetry,
  openInference,
  langfuse,
  genAi,
];
