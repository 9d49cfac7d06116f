// The one reader of messages, for spans, transcripts, AgentEye events and an agent's replies.

export { structured } from "../content.js";
export { accountOf, hostedCallsIn } from "./account.js";
export { textOf } from "./blocks.js";
export { bareResult } from "./calls.js";
export { asksForTools, isMessage, messageFields, ranOutOfTokens, readMessage } from "./fields.js";
export { contentAs, isCutOff, messagesIn, newestInput, sinceInput } from "./lists.js";
export { hasAttachment, type Message, type Speaker, said, speakerOf, type ToolRequest } from "./message.js";
export { cachedInput, usageOf } from "./usage.js";
