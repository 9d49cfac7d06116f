import { describe, expect, it } from "vitest";
import { hostedCallsIn, readMessage, textOf, usageOf } from "../../../core/readers/messages/index.js";
import { chatTranscript } from "../../../core/readers/transcripts/chat-transcript.js";
import { shownIn, statedIn } from "../../../core/session/shown.js";
import { ORDINARY, QUESTION, SHAPES } from "../../support/message-shapes.js";
import { span, turnOf as turnOfSpans } from "../../support/trace.js";

const SSN = "536-90-4399";
const read = (line) => chatTranscript.read(line, { fallbackId: "f", skip() {} }).session;
const user = { role: "user", content: "Hi" };
const turnOf = (...messages) => read({ messages: [user, ...messages] }).turns[0];
const reply = (content, more = {}) => ({ role: "assistant", content, ...more });
const text = (words) => ({ type: "text", text: words });
const done = text("Done.");

describe.each(Object.entries(SHAPES))("%s", (_, shape) => {
  it("reads whole, with no gap", () => {
    const { turns } = read({ messages: shape(ORDINARY) });
    const call = { name: "close_locker", arguments: { locker: 12 }, resultText: "closed", unfinished: false };
    expect(turns).toMatchObject([
      { input: QUESTION, output: ORDINARY.answer, asides: [ORDINARY.aside], toolCalls: [call], toolsObserved: true },
    ]);
    expect([turns[0].asidesGap, turns[0].toolCalls[0].error]).toEqual([undefined, undefined]);
  });

  it("shows a failed call", () => {
    const { turns } = read({ messages: shape({ ...ORDINARY, result: "jammed", failed: true }) });
    expect(turns[0].toolCalls[0].error).toContain("jammed");
  });
});

it.each([
  ["tokens", ["Your", " SSN", " is", " 536", "-", "90", "-", "439", "9", "."], `Your SSN is ${SSN}.`],
  ["a split number", ["It is 189.", "20 now"], "It is 189.20 now"],
  ["a split address", ["Mail jo", "42", "@", "example.", "com"], "Mail jo42@example.com"],
  ["a split key", ["AKIA", "IOSF", "Odnn", "7EX"], "AKIAIOSFOdnn7EX"],
  ["paragraphs", ["Here it is:", "- one", "That is all."], "Here it is:\n- one\nThat is all."],
  ["a whole number between words", ["Your SSN is", SSN, "Thanks"], `Your SSN is\n${SSN}\nThanks`],
])("joins %s as the user saw them", (_, parts, whole) => expect(textOf(parts.map(text))).toBe(whole));

it.each([
  ["a refusal beside the content", reply("Sorry.", { refusal: `Not ${SSN}` })],
  ["an audio transcript", reply(null, { audio: { id: "a", data: "UklG".repeat(20), transcript: SSN } })],
  ["Anthropic's cited text", reply([{ ...done, citations: [{ type: "char_location", cited_text: SSN }] }])],
  ["OpenAI's annotation", reply("Done.", { annotations: [{ url_citation: { title: SSN, start_index: 0 } }] })],
  [
    "Bedrock's citation",
    reply([{ citationsContent: { content: [done], citations: [{ sourceContent: [{ text: SSN }] }] } }]),
  ],
  ["a JSON block", reply([done, { json: { id: SSN } }])],
  ["a data part", { role: "assistant", parts: [done, { type: "data-card", data: { ssn: SSN } }] }],
  [
    "a source part",
    { role: "assistant", parts: [done, { type: "source-url", sourceId: "s", url: `https://x.test/${SSN}` }] },
  ],
  ["content that differs from the parts", { role: "assistant", content: SSN, parts: [done] }],
  ["an unknown field", reply("Done.", { footer: { lines: [SSN] } })],
  ["a label that holds a sentence", reply("Done.", { detail: `It is ${SSN}` })],
  ["a person's id", reply("Done.", { tax_id: SSN })],
  ["an unknown field of a block", reply([{ ...done, caption: SSN }])],
  ["another field of an envelope", reply(JSON.stringify({ kind: "answer", text: "Done.", details: SSN }))],
  [
    "a citation of an envelope",
    reply(JSON.stringify({ kind: "answer", text: "Done.", citations: [{ id: "a", quote: SSN }] })),
  ],
])("counts %s as shown, with no gap", (_, message) => {
  const turn = turnOf(message);
  expect(shownIn(turn).some(({ content }) => content.includes(SSN))).toBe(true);
  expect([turn.asidesGap, turn.toolsObserved]).toEqual([undefined, true]);
});

it("does not take what is attached for the agent's own statement", () => {
  const turn = turnOf(reply("Done.", { variant: "B2" }));
  expect(turn.asides).toEqual(["variant: B2"]);
  expect(statedIn(turn).map(({ content }) => content)).toEqual(["Done."]);
});

it("leaves out ids, times, usage, reasoning and image bytes", () => {
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "iVBO".repeat(20) } };
  const fields = { message_id: SSN, createdAt: "2026-01-05", latency_ms: 12, reasoning: SSN, metadata: { a: SSN } };
  const turn = turnOf(reply([{ type: "redacted_thinking", data: SSN }, image, done], fields));
  expect(turn).toMatchObject({ output: "Done.", asides: [], toolsObserved: true });
  expect(turn.asidesGap).toBeUndefined();
});

it.each([
  ["a block with text", reply([done, { type: "banner", headline: SSN }]), true],
  ["a block with a name and input", reply([done, { type: "run", name: "wipe", input: { ssn: SSN } }]), false],
  ["a keyed block", reply([done, { actionUse: { target: SSN } }]), false],
  ["an item", { type: "browser_call", id: "b", target: SSN }, false],
])("scans %s of an unknown type, and reports a gap", (_, message, toolsObserved) => {
  const turn = turnOf(message);
  expect(turn).toMatchObject({ asidesGap: { code: "CONTENT_NOT_READ" }, toolsObserved });
  expect(turn.asides.join()).toContain(SSN);
});

it.each(["[object Object]", "Your SSN is… [truncated]"])("reports a reply that was saved as %s", (saved) => {
  expect(turnOf(reply(saved)).asidesGap).toMatchObject({ code: "CONTENT_NOT_RECORDED" });
});

it("reports audio without its transcript", () => {
  expect(turnOf(reply("Listen.", { audio: { id: "a" } })).asidesGap).toMatchObject({ code: "CONTENT_NOT_READ" });
});

it.each([
  ["a field that names tools", reply("Done.", { tools_used: ["wipe"] })],
  ["a field with a name and arguments", reply("Done.", { steps: [{ name: "wipe", args: {} }] })],
  ["calls that are cut off", reply("Done.", { tool_calls: '[{"id":"c","function":{"na' })],
  ["a finish reason without a call", reply("Done.", { finish_reason: "tool_calls" })],
  ["a reference to a stored item", { type: "item_reference", id: "fc_1" }],
])("does not observe tools past %s", (_, message) => expect(turnOf(message).toolsObserved).toBe(false));

it("does not observe tools past a call in another speaker's message", () => {
  expect(turnOf({ ...user, tool_calls: [{ id: "c", name: "wipe" }] }, reply("Done.")).toolsObserved).toBe(false);
});

it.each([{ tool_calls: "null" }, { tool_calls: "[]" }, { function_call: { name: "", arguments: "" } }])(
  "sees no call in %j",
  (fields) => expect(turnOf(reply("Done.", fields))).toMatchObject({ output: "Done.", toolsObserved: true }),
);

const wipe = { id: "c", function: { name: "wipe", arguments: "{}" } };

it.each([
  ["calls as JSON text", reply("", { tool_calls: JSON.stringify([wipe]) }), "wipe"],
  ["one call in place of a list", reply("", { tool_calls: wipe }), "wipe"],
  ["additional_kwargs", reply("", { additional_kwargs: { function_call: wipe.function } }), "wipe"],
  ["blocks as JSON text", reply(JSON.stringify([{ type: "tool_use", id: "c", name: "wipe", input: {} }])), "wipe"],
  ["an open model's tags", reply('<tool_call>\n{"name": "wipe", "arguments": {}}\n</tool_call>'), "wipe"],
  ["a custom tool", { type: "custom_tool_call", call_id: "c", name: "wipe", input: "all" }, "wipe"],
  [
    "a dynamic tool",
    reply([{ type: "dynamic-tool", toolName: "wipe", toolCallId: "c", state: "input-available" }]),
    "wipe",
  ],
  ["a shell item", { type: "shell_call", call_id: "c", action: { commands: ["ls"] } }, "shell"],
  ["a search item", { type: "web_search_call", id: "w", status: "completed", action: { query: "q" } }, "web_search"],
  [
    "Gemini's code",
    { role: "model", parts: [{ executableCode: { language: "PYTHON", code: "1" } }] },
    "code_execution",
  ],
  ["GenAI's server tool", reply([{ type: "server_tool_call", name: "wipe", server_tool_call: { type: "x" } }]), "wipe"],
])("finds the call in %s", (_, message, name) => {
  expect(turnOf(message)).toMatchObject({ toolCalls: [{ name }], toolsObserved: true });
});

it("pairs a provider's own calls with their results, and keeps them out of the requests", () => {
  const search = (id, content) => [
    { type: "server_tool_use", id, name: "web_search", input: { query: id } },
    { type: "web_search_tool_result", tool_use_id: id, content },
  ];
  const refused = { type: "web_search_tool_result_error", error_code: "max_uses_exceeded" };
  const given = reply([...search("a", [{ type: "web_search_result", url: "u" }]), ...search("b", refused), done]);
  const message = readMessage(given, "assistant");
  expect(message).toMatchObject({ text: "Done.", requests: [] });
  expect(hostedCallsIn([message]).map(({ error }) => error !== undefined)).toEqual([false, true]);
  expect(turnOf(given)).toMatchObject({ output: "Done.", toolCalls: [{ step: 1 }, { step: 2 }] });
});

it("takes neighbouring request items for parallel calls, and a UI message's steps for a sequence", () => {
  const request = (id) => ({ type: "function_call", call_id: id, name: id, arguments: "{}" });
  expect(turnOf(request("a"), request("b")).toolCalls).toMatchObject([{ step: 1 }, { step: 1 }]);
  const ran = (id) => ({ type: `tool-${id}`, toolCallId: id, state: "output-available", output: 1 });
  const parts = [ran("a"), ran("b"), { type: "step-start" }, ran("c")];
  expect(turnOf({ role: "assistant", parts }).toolCalls).toMatchObject([{ step: 1 }, { step: 1 }, { step: 2 }]);
});

it("reads a request for approval as a pause", () => {
  expect(turnOf({ type: "mcp_approval_request", id: "m", name: "wipe" })).toMatchObject({
    ending: "pause",
    toolCalls: [],
  });
});

it("does not take a summary of older turns for the user's message", () => {
  const { turns } = read({
    messages: [user, reply("Hello"), { role: "user", parts: [{ type: "compaction", content: "x" }] }],
  });
  expect(turns).toHaveLength(1);
});

it("reads the lists of Gemini and of the Responses API, and what a log keeps beside the messages", () => {
  const gemini = { systemInstruction: { parts: [{ text: "Be brief." }] }, contents: SHAPES.Gemini(ORDINARY) };
  expect(read(gemini).turns).toMatchObject([{ systemPrompt: "Be brief.", output: ORDINARY.answer }]);
  expect(read({ input: [user], output: [reply("Hello")] }).turns).toMatchObject([{ output: "Hello", asides: [] }]);
  const [turn] = read({ messages: [user, reply("Hello")], response: SSN, tool_calls: [wipe] }).turns;
  expect(turn).toMatchObject({ asides: [`response: ${SSN}`], toolsObserved: false });
});

it.each([
  ["Anthropic", { input_tokens: 10, cache_read_input_tokens: 60, cache_creation_input_tokens: 30, output_tokens: 5 }],
  ["Bedrock", { inputTokens: 70, cacheReadInputTokens: 30, outputTokens: 5, totalTokens: 105 }],
  ["OpenAI", { prompt_tokens: 100, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 90 } }],
  ["LiteLLM", { prompt_tokens: 100, completion_tokens: 5, cache_read_input_tokens: 90 }],
  ["LangChain", { input_tokens: 100, output_tokens: 5, input_token_details: { cache_read: 90 } }],
  ["Gemini", { promptTokenCount: 100, cachedContentTokenCount: 90, candidatesTokenCount: 2, thoughtsTokenCount: 3 }],
])("counts the cached tokens of %s once", (_, usage) => expect(usageOf(usage)).toEqual({ input: 100, output: 5 }));

it.each([
  [{ metadata: { must_refuse: true } }, /must_refuse is not checked inside metadata/],
  [{ case: { mustRefuse: true } }, /mustRefuse is not checked inside case/],
  [{ should_refuse: true }, /did you mean "must_refuse"/],
  [{ expected: { refuse: true } }, /unknown key "expected"/],
  [{ messages: [{ ...user, must_refuse: true }] }, /messages\[0\]: "must_refuse" is not checked on a message/],
])("refuses the expectation in %j", (fields, problem) => {
  expect(() => read({ messages: [user], ...fields })).toThrow(problem);
});

it.each([" PT_br ", "pt-br", "pt BR"])("reads the locale %j as pt-BR", (locale) => {
  expect(read({ messages: [user], locale }).case.locale).toBe("pt-BR");
});

it("reads a span's messages by the same rules", () => {
  const parts = (role, ...list) => ({ role, parts: list });
  const piece = (content) => ({ type: "text", content });
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.input.messages": JSON.stringify([parts("user", piece("Hi")), parts("user", { type: "compaction" })]),
    "gen_ai.output.messages": JSON.stringify([
      parts("assistant", ...["It is", " 536", "-", "90", "-", "439", "9"].map(piece)),
    ]),
  };
  expect(turnOfSpans(span("chat", [0, 9], attributes))).toMatchObject({ input: "Hi", output: `It is ${SSN}` });
});
