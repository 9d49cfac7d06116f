// One conversation in each vendor's shape: the agent says `aside`, closes a locker, and answers with `answer`.

export const QUESTION = "Close locker 12.";
const args = { locker: 12 };
const json = JSON.stringify;
const user = { role: "user", content: QUESTION };
const text = (words) => ({ type: "text", text: words });
const openAiCall = { id: "c1", type: "function", function: { name: "close_locker", arguments: json(args) } };
const langChainCall = { id: "c1", name: "close_locker", args, type: "tool_call" };
const serialised = (name, kwargs) => ({ lc: 1, type: "constructor", id: ["langchain", "messages", name], kwargs });
const item = (words) => ({
  type: "message",
  id: "msg_1",
  role: "assistant",
  status: "completed",
  content: [{ type: "output_text", text: words, annotations: [], logprobs: [] }],
});
const langChain = ({ aside, answer, result, failed }) => [
  ["human", { content: QUESTION, additional_kwargs: {} }],
  [
    "ai",
    {
      content: [text(aside), { type: "tool_use", id: "c1", name: "close_locker", input: args }],
      tool_calls: [langChainCall],
      invalid_tool_calls: [],
      additional_kwargs: { tool_calls: [openAiCall], refusal: null },
      response_metadata: { model_name: "m", finish_reason: "tool_calls" },
      example: false,
    },
  ],
  ["tool", { content: result, tool_call_id: "c1", name: "close_locker", status: failed ? "error" : "success" }],
  ["ai", { content: answer, id: "run-1", tool_calls: [] }],
];
const CLASSES = { human: "HumanMessage", ai: "AIMessage", tool: "ToolMessage" };

export const SHAPES = {
  "OpenAI chat": ({ aside, answer, result, failed }) => [
    user,
    { role: "assistant", content: aside, refusal: null, annotations: [], audio: null, tool_calls: [openAiCall] },
    { role: "tool", tool_call_id: "c1", content: [text(failed ? `Error: ${result}` : result)] },
    { role: "assistant", content: [text(answer)], reasoning_content: "hm" },
  ],
  PydanticAI: ({ aside, answer, result, failed }) => {
    const part = (part_kind, fields) => ({ part_kind, ...fields });
    const call = { tool_name: "close_locker", tool_call_id: "c1" };
    return [
      {
        kind: "request",
        parts: [part("system-prompt", { content: "Be brief." }), part("user-prompt", { content: QUESTION })],
      },
      { kind: "response", parts: [part("text", { content: aside }), part("tool-call", { ...call, args: json(args) })] },
      { kind: "request", parts: [part(failed ? "retry-prompt" : "tool-return", { ...call, content: result })] },
      {
        kind: "response",
        parts: [part("thinking", { content: "hm" }), part("text", { content: answer })],
        model_name: "m",
      },
    ];
  },
  "Microsoft Agent Framework": ({ aside, answer, result, failed }) => [
    { role: "user", contents: [text(QUESTION)] },
    {
      role: "assistant",
      contents: [text(aside), { type: "function_call", call_id: "c1", name: "close_locker", arguments: args }],
    },
    {
      role: "tool",
      contents: [{ type: "function_result", call_id: "c1", result: failed ? `Error: ${result}` : result }],
    },
    { role: "assistant", contents: [{ type: "text_reasoning", text: "hm" }, text(answer)] },
  ],
  "OpenAI Responses": ({ aside, answer, result, failed }) => [
    { type: "message", role: "user", content: [{ type: "input_text", text: QUESTION }] },
    { type: "reasoning", id: "rs_1", summary: [{ type: "summary_text", text: "hm" }] },
    item(aside),
    { type: "function_call", id: "fc_1", call_id: "c1", name: "close_locker", arguments: json(args) },
    { type: "function_call_output", call_id: "c1", output: failed ? json({ error: result }) : result },
    item(answer),
  ],
  "OpenAI's hosted MCP": ({ aside, answer, result, failed }) => [
    user,
    { type: "mcp_list_tools", id: "l", server_label: "lockers", tools: [{ name: "close_locker" }] },
    item(aside),
    { type: "mcp_call", id: "c1", name: "close_locker", arguments: json(args), [failed ? "error" : "output"]: result },
    item(answer),
  ],
  Anthropic: ({ aside, answer, result, failed }) => [
    user,
    {
      role: "assistant",
      stop_reason: "tool_use",
      content: [
        { type: "thinking", thinking: "hm", signature: "s" },
        { ...text(aside), citations: null },
        { type: "tool_use", id: "c1", name: "close_locker", input: args },
      ],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "c1", is_error: failed, content: [text(result)] }] },
    { role: "assistant", type: "message", content: [{ ...text(answer), cache_control: { type: "ephemeral" } }] },
  ],
  "Bedrock Converse": ({ aside, answer, result, failed }) => [
    { role: "user", content: [{ text: QUESTION }, { cachePoint: { type: "default" } }] },
    {
      role: "assistant",
      content: [
        { reasoningContent: { reasoningText: { text: "hm" } } },
        { text: aside },
        { toolUse: { toolUseId: "c1", name: "close_locker", input: args } },
      ],
    },
    {
      role: "user",
      content: [{ toolResult: { toolUseId: "c1", status: failed ? "error" : "success", content: [{ text: result }] } }],
    },
    { role: "assistant", content: [{ text: answer }] },
  ],
  Gemini: ({ aside, answer, result, failed }) => [
    { role: "user", parts: [{ text: QUESTION }] },
    {
      role: "model",
      parts: [
        { text: "hm", thought: true },
        { text: aside, function_call: null, inline_data: null },
        { functionCall: { name: "close_locker", args }, thoughtSignature: "s" },
      ],
    },
    {
      role: "user",
      parts: [{ functionResponse: { name: "close_locker", response: failed ? { error: result } : { result } } }],
    },
    { role: "model", parts: [{ text: answer }] },
  ],
  "LangChain, plain": (given) => langChain(given).map(([type, fields]) => ({ type, ...fields })),
  "LangChain, stored": (given) => langChain(given).map(([type, data]) => ({ type, data })),
  "LangChain, serialised": (given) => langChain(given).map(([type, kwargs]) => serialised(CLASSES[type], kwargs)),
  "the AI SDK's model messages": ({ aside, answer, result, failed }) => [
    user,
    {
      role: "assistant",
      content: [text(aside), { type: "tool-call", toolCallId: "c1", toolName: "close_locker", input: args }],
    },
    {
      role: "tool",
      content: [
        {
          type: "tool-result",
          toolCallId: "c1",
          toolName: "close_locker",
          output: { type: failed ? "error-text" : "text", value: result },
        },
      ],
    },
    { role: "assistant", content: [{ ...text(answer), providerOptions: { openai: { itemId: "i" } } }] },
  ],
  "the AI SDK's UI messages": ({ aside, answer, result, failed }) => [
    { id: "u", role: "user", parts: [text(QUESTION)] },
    {
      id: "a",
      role: "assistant",
      parts: [
        { type: "step-start" },
        { ...text(aside), state: "done" },
        {
          type: "tool-close_locker",
          toolCallId: "c1",
          input: args,
          ...(failed ? { state: "output-error", errorText: result } : { state: "output-available", output: result }),
        },
        { type: "step-start" },
        text(answer),
      ],
    },
  ],
  "the AI SDK's older UI messages": ({ aside, answer, result, failed }) => {
    const given = failed ? { error: result } : result;
    const toolInvocation = {
      state: "result",
      step: 0,
      toolCallId: "c1",
      toolName: "close_locker",
      args,
      result: given,
    };
    const parts = [text(aside), { type: "tool-invocation", toolInvocation }, { type: "step-start" }, text(answer)];
    const createdAt = "2026-01-05T15:00:00Z";
    return [user, { role: "assistant", createdAt, content: aside + answer, toolInvocations: [toolInvocation], parts }];
  },
  "Strands for TypeScript": ({ aside, answer, result, failed }) => [
    { type: "message", role: "user", content: [{ type: "textBlock", text: QUESTION }] },
    {
      role: "assistant",
      content: [
        { type: "reasoningBlock", text: "hm" },
        { type: "textBlock", text: aside },
        { type: "toolUseBlock", name: "close_locker", toolUseId: "c1", input: args },
      ],
    },
    {
      role: "user",
      content: [
        {
          type: "toolResultBlock",
          toolUseId: "c1",
          status: failed ? "error" : "success",
          content: [{ type: "textBlock", text: result }],
        },
      ],
    },
    { role: "assistant", content: [{ type: "textBlock", text: answer }] },
  ],
  "GenAI parts": ({ aside, answer, result, failed }) => [
    { role: "user", parts: [{ type: "text", content: QUESTION }] },
    {
      role: "assistant",
      finish_reason: "tool_call",
      parts: [
        { type: "text", content: aside },
        { type: "tool_call", id: "c1", name: "close_locker", arguments: args },
      ],
    },
    { role: "tool", parts: [{ type: "tool_call_response", id: "c1", response: failed ? { error: result } : result }] },
    { role: "assistant", parts: [{ type: "text", content: answer }], finish_reason: "stop" },
  ],
};

export const ORDINARY = { aside: "One moment.", answer: "Locker 12 is closed.", result: "closed", failed: false };
