import { agentEyeTranscript } from "./agenteye-transcript.js";
import { chatTranscript } from "./chat-transcript.js";
import { evaluatorEvent } from "./evaluator-event.js";
import type { SessionFormat } from "./format.js";
import { savedSession } from "./saved-session.js";

export const SESSION_FORMATS: readonly SessionFormat[] = [
  savedSession,
  chatTranscript,
  evaluatorEvent,
  agentEyeTranscript,
];
