import { agent, asks, chat, json, parts, span, tool } from "./trace.js";

// One turn as each instrumentation records it, written from its source: the user asks, the model says the aside and
// calls close_locker, and then answers.

export const TURN = {
  question: "Close locker 12.",
  aside: "One moment while I close it.",
  answer: "Locker 12 is closed now, and the key is at the desk.",
  result: "closed",
};
const ARGUMENTS = { locker: 12 };

const inScope = (name, spans) => spans.map((record) => ({ ...record, scope: { name } }));
const named = (name, ...given) => ({ ...span(...given), name });
const kind = (value, input?, output?, more = {}) => ({
  "openinference.span.kind": value,
  "input.value": input,
  "output.value": output,
  ...more,
});
const flat = (side, messages) =>
  Object.fromEntries(
    messages.flatMap((message, at) =>
      Object.entries(message).map(([key, value]) => [`llm.${side}_messages.${at}.message.${key}`, value]),
    ),
  );
const flatCall = {
  "tool_calls.0.tool_call.id": "call-1",
  "tool_calls.0.tool_call.function.name": "close_locker",
  "tool_calls.0.tool_call.function.arguments": json(ARGUMENTS),
};
const task = (value, input?, output?, more = {}) => ({
  "traceloop.span.kind": value,
  "traceloop.entity.input": input && json(input),
  "traceloop.entity.output": output && json(output),
  ...more,
});
const blocks = (role, text) => ({ role, additional_kwargs: {}, blocks: [{ block_type: "text", text }] });
const toolOutput = (text) => ({ blocks: [{ block_type: "text", text }], tool_name: "close_locker", is_error: false });

function openAiMessages({ question, aside, answer, result }) {
  const call = { id: "call-1", type: "function", function: { name: "close_locker", arguments: json(ARGUMENTS) } };
  return [
    { role: "user", content: question },
    { role: "assistant", content: aside, tool_calls: [call] },
    { role: "tool", tool_call_id: "call-1", content: result },
    { role: "assistant", content: answer },
  ];
}

function langChainMessages({ question, aside, answer, result }) {
  return [
    { type: "human", content: question },
    { type: "ai", content: aside, tool_calls: [{ name: "close_locker", args: ARGUMENTS, id: "call-1" }] },
    { type: "tool", content: result, tool_call_id: "call-1", name: "close_locker", status: "success" },
    { type: "ai", content: answer },
  ];
}

function llamaIndexOpenInference({ question, aside, answer, result }) {
  const user = { role: "user", content: question };
  const asking = { role: "assistant", content: aside, ...flatCall };
  const returned = { role: "tool", content: result, tool_call_id: "call-1" };
  const printed = `StopEvent(result=AgentOutput(response=ChatMessage(blocks=[TextBlock(text='${answer.slice(0, 9)}...`;
  const call = kind("TOOL", json({ kwargs: ARGUMENTS }), json(toolOutput(result)), { "tool.name": "close_locker" });
  const model = (prompt, reply) =>
    kind("LLM", undefined, `assistant: ${reply.content}`, { ...flat("input", prompt), ...flat("output", [reply]) });
  return inScope("openinference.instrumentation.llama_index", [
    named("FunctionAgent.run", "run", [0, 2], kind("CHAIN", json({ start_event: "StartEvent()" }), printed)),
    named("BaseWorkflowAgent.run_agent_step", "run/step1", [10, 30], kind("CHAIN", "{}", "AgentOutput(response=...")),
    named("OpenAI._prepare_chat_with_tools", "step1/prepare", [11, 12], kind("LLM", "{}", json({ messages: [user] }))),
    named("OpenAI.astream_chat", "step1/ask", [13, 29], model([user], asking)),
    named("FunctionTool.acall", "run/call", [31, 40], call),
    named(
      "OpenAI.astream_chat",
      "run/answer",
      [41, 80],
      model([user, asking, returned], { role: "assistant", content: answer }),
    ),
    named("BaseWorkflowAgent.parse_agent_output", "run/parse", [81, 90], kind("CHAIN", "{}", printed)),
  ]);
}

function llamaIndexOpenLlmetry({ question, aside, answer, result }) {
  const calls = [{ tool_name: "close_locker", tool_kwargs: ARGUMENTS, tool_id: "call-1" }];
  const step = (path, times, output) => named("BaseWorkflowAgent.task", path, times, task("task", undefined, output));
  const call = task("task", { kwargs: ARGUMENTS }, toolOutput(result));
  return inScope("opentelemetry.instrumentation.llamaindex", [
    named(
      "FunctionAgent.workflow",
      "run",
      [0, 2],
      task("workflow", undefined, undefined, { "traceloop.entity.name": "x" }),
    ),
    step("run/init", [3, 5], { input: [blocks("user", question)], current_agent_name: "Agent" }),
    step("run/ask", [10, 30], { response: blocks("assistant", aside), tool_calls: calls }),
    named("FunctionTool.task", "run/call", [31, 40], call),
    named("FunctionTool.task", "call/inner", [32, 39], call),
    step("run/answer", [41, 80], json({ response: blocks("assistant", answer), tool_calls: [] })),
    step("run/stop", [81, 90], { result: { response: blocks("assistant", answer), tool_calls: calls } }),
  ]);
}

function langSmith(turn) {
  const messages = langChainMessages(turn);
  const base64 = (value) => Buffer.from(json(value)).toString("base64");
  const run = (type, input, output, more = {}) => ({
    "langsmith.span.kind": type,
    "gen_ai.operation.name": { llm: "chat", tool: "execute_tool" }[type] ?? type,
    "gen_ai.prompt": base64(input),
    "gen_ai.completion": json(output),
    ...more,
  });
  const model = (length) =>
    run("llm", { messages: [messages.slice(0, length)] }, { generations: [[{ message: messages[length] }]] });
  const node = run("chain", {}, { messages: [messages[1]] }, { "langsmith.metadata.langgraph_step": 1 });
  return inScope("langsmith", [
    named("LangGraph", "run", [0, 90], run("chain", { messages: messages.slice(0, 1) }, { messages })),
    named("agent", "run/node", [9, 30], node),
    named("ChatOpenAI", "node/ask", [10, 29], model(1)),
    named("close_locker", "run/call", [31, 40], run("tool", { input: "{'locker': 12}" }, { output: messages[2] })),
    named("ChatOpenAI", "run/answer", [41, 80], model(3)),
  ]);
}

function mastra({ question, aside, answer, result }) {
  const typed = (type, attributes) => ({ ...attributes, "mastra.span.type": type });
  const step = (text, toolCalls) =>
    typed("model_step", {
      "gen_ai.operation.name": "agent_step",
      "mastra.model_step.output": json({ text, toolCalls }),
    });
  const content = { "mastra.agent_run.input": question, "mastra.agent_run.output": json({ text: answer, files: [] }) };
  return inScope("@mastra/otel-exporter", [
    span("run", [0, 90], typed("agent_run", agent(undefined, undefined, content))),
    span("run/loop", [1, 80], typed("model_generation", chat(question, answer))),
    span("loop/ask", [2, 40], step(aside, [{ toolCallId: "call-1", toolName: "close_locker", args: ARGUMENTS }])),
    span("ask/call", [31, 40], typed("tool_call", tool("close_locker", undefined, json(ARGUMENTS), result))),
    span("loop/answer", [41, 79], step(answer, [])),
    span("run/memory", [81, 89], typed("processor_run", { "gen_ai.operation.name": "processor_run" })),
    span("memory/title", [82, 88], typed("model_generation", chat("Name this thread.", "Locker request"))),
  ]);
}

function bedrockAgents({ question, answer, result }) {
  const request = { type: "tool_use", id: "call-1", name: "POST__lockers__close_locker", input: ARGUMENTS };
  const thinking = { type: "text", text: "<thinking>The tool does this.</thinking>" };
  const action = {
    "tool.name": "",
    "tool.parameters": json([{ name: "locker", type: "integer", value: 12 }]),
    metadata: json({ action_group_name: "lockers", verb: "post", api_path: "/close_locker" }),
  };
  return inScope("openinference.instrumentation.bedrock", [
    named("bedrock_agent.invoke_agent", "run", [0, 90], kind("AGENT", question, answer)),
    named("orchestrationTrace", "run/phase", [1, 89], kind("CHAIN", question, answer)),
    named(
      "LLM",
      "phase/ask",
      [10, 30],
      kind("LLM", undefined, json({ role: "assistant", content: [thinking, request] })),
    ),
    named("action_group", "phase/call", [31, 40], kind("TOOL", undefined, result, action)),
    named("LLM", "phase/answer", [41, 80], kind("LLM", undefined, `<answer>${answer}</answer>`)),
  ]);
}

function crewAiOpenLlmetry({ question, answer, result }) {
  const action = `Thought: I need the tool.\nAction: Close Locker\nAction Input: ${json(ARGUMENTS)}`;
  const model = (content, ...earlier) => ({
    "llm.request.type": "chat",
    ...Object.fromEntries(
      [["user", `Current Task: ${question}`], ...earlier].flatMap(([role, text], at) => [
        [`gen_ai.prompt.${at}.role`, role],
        [`gen_ai.prompt.${at}.content`, text],
      ]),
    ),
    "gen_ai.completion.0.role": "assistant",
    "gen_ai.completion.0.content": content,
  });
  const crew = { "crewai.crew.tasks": json([{ description: question }]), "crewai.crew.result": answer };
  const observed = ["assistant", `${action}\nObservation: ${result}`];
  return inScope("opentelemetry.instrumentation.crewai", [
    named("crewai.workflow", "run", [0, 90], crew),
    named(
      "Clerk.agent",
      "run/clerk",
      [1, 89],
      task("agent", undefined, undefined, { "crewai.agent.tools": '[{"name": "x"}]' }),
    ),
    named("openai.chat", "clerk/ask", [10, 30], model(action)),
    span("clerk/call", [31, 40], tool("close_locker", undefined, json(ARGUMENTS), result)),
    named("openai.chat", "clerk/answer", [41, 80], model(`Thought: Done.\nFinal Answer: ${answer}`, observed)),
  ]);
}

function semanticKernel(turn) {
  const messages = openAiMessages(turn);
  const event = (name, content) => ({ name, attributes: { "gen_ai.event.content": json(content) } });
  const model = (path, times, length) =>
    span(
      path,
      times,
      { "gen_ai.operation.name": "chat.completions" },
      {
        events: [
          ...messages.slice(0, length).map((message) => event(`gen_ai.${message.role}.message`, message)),
          event("gen_ai.choice", { index: 0, message: messages[length] }),
        ],
      },
    );
  const invocation = {
    "gen_ai.agent.invocation_input": json(messages.slice(0, 1)),
    "gen_ai.agent.invocation_output": json(messages.slice(3)),
  };
  return inScope("Microsoft.SemanticKernel.Diagnostics", [
    span("run", [0, 90], agent(undefined, undefined, invocation)),
    model("run/ask", [10, 30], 1),
    span("run/call", [31, 40], tool("close_locker", "call-1", json(ARGUMENTS), turn.result)),
    model("run/answer", [41, 80], 3),
  ]);
}

function beeAi({ question, answer, result }) {
  const model = (content) => kind("LLM", undefined, undefined, flat("output", [{ role: "assistant", content }]));
  const action = `Thought: I need the tool.\nFunction Name: CloseLockerTool\nFunction Input: ${json(ARGUMENTS)}`;
  const given = { "tool.parameters": json(ARGUMENTS) };
  return inScope("openinference.instrumentation.beeai", [
    named(
      "beeai-framework-main",
      "run",
      [0, 90],
      kind("AGENT", question, `{'role': 'assistant', 'text': '${answer}'}`),
    ),
    named("backend.openai.chat.start-1", "run/begin", [9, 89], kind("LLM")),
    named("backend.openai.chat.success-1", "run/ask", [10, 89], model(action)),
    named("tool.close_locker.start-1", "run/call", [31, 89], kind("TOOL", undefined, undefined, given)),
    named("tool.close_locker.success-1", "run/done", [32, 89], kind("TOOL", undefined, result, given)),
    named("tool.close_locker.finish-1", "run/finish", [33, 89], kind("TOOL")),
    named("agent.react.update-1", "run/update", [34, 89], kind("AGENT", undefined, result)),
    named("backend.openai.chat.success-2", "run/answer", [41, 89], model(`Thought: Done.\nFinal Answer: ${answer}`)),
  ]);
}

function langfuse(turn) {
  const messages = openAiMessages(turn);
  const observation = (id, type, [from, to], input, output, more = {}) => ({
    id,
    traceId: "t1",
    parentObservationId: id === "run" ? null : "run",
    type,
    name: id,
    startTime: `2026-01-05T12:00:${from}.000Z`,
    endTime: `2026-01-05T12:00:${to}.000Z`,
    level: "DEFAULT",
    input,
    output,
    ...more,
  });
  const usageDetails = { input: 10, input_cache_read: 90, output: 5, total: 105 };
  return {
    trace: { id: "t1", sessionId: "s1", input: json(turn.question), output: json(turn.answer) },
    observations: [
      observation("run", "SPAN", [10, 50], null, null),
      observation("ask", "GENERATION", [11, 20], json(messages.slice(0, 1)), messages[1], { usageDetails }),
      observation("close_locker", "TOOL", [21, 30], json({ args: [], kwargs: ARGUMENTS }), json(turn.result)),
      observation("answer", "GENERATION", [31, 40], messages.slice(0, 3), json(messages[3]), { usageDetails }),
    ],
  };
}

function hostedTool({ question, answer, result }) {
  const output = [
    { type: "reasoning", id: "r1", summary: [] },
    { type: "mcp_call", id: "call-1", name: "close_locker", arguments: json(ARGUMENTS), output: result },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: answer }] },
  ];
  const messages = {
    ...flat("input", [{ role: "user", content: question }]),
    ...flat("output", [{ role: "assistant", content: answer }]),
  };
  return [
    span("run", [0, 90], kind("AGENT")),
    span("run/answer", [10, 80], kind("LLM", undefined, json({ object: "response", output }), messages)),
  ];
}

function javaScriptSdk({ question, aside, answer, result }) {
  const history = [
    ...JSON.parse(parts("user", question)),
    ...JSON.parse(parts("assistant", aside, asks("close_locker", "call-1", ARGUMENTS))),
    ...JSON.parse(parts("tool", { type: "tool_call_response", id: "call-1", response: result })),
  ];
  const readable = (spanId, [from, to], attributes) => ({
    name: spanId,
    kind: 0,
    _spanContext: { traceId: "t1", spanId },
    parentSpanContext: spanId === "run" ? undefined : { traceId: "t1", spanId: "run" },
    startTime: [1_767_614_400, from * 1e6],
    endTime: [1_767_614_400, to * 1e6],
    status: { code: 0 },
    resource: { _rawAttributes: [["service.name", "desk"]] },
    attributes,
  });
  return [
    readable("run", [0, 90], agent(question, answer)),
    readable("ask", [10, 30], chat(question, [aside, asks("close_locker", "call-1", ARGUMENTS)])),
    readable("call", [31, 40], tool("close_locker", "call-1", json(ARGUMENTS), result)),
    readable("answer", [41, 80], { ...chat(undefined, answer), "gen_ai.input.messages": json(history) }),
  ];
}

export const SPAN_SHAPES = {
  "LlamaIndex under OpenInference": llamaIndexOpenInference,
  "LlamaIndex under OpenLLMetry": llamaIndexOpenLlmetry,
  LangSmith: langSmith,
  Mastra: mastra,
  "Bedrock Agents": bedrockAgents,
  "CrewAI under OpenLLMetry": crewAiOpenLlmetry,
  "Semantic Kernel": semanticKernel,
  BeeAI: beeAi,
  "a Langfuse download": langfuse,
  "a hosted tool": hostedTool,
  "the JavaScript SDK": javaScriptSdk,
};
