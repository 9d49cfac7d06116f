import { expect, it } from "vitest";
import { decodeValue, replyOf, toolResultOf } from "../../../core/readers/content.js";
import { textOf } from "../../../core/readers/messages/index.js";

it.each([
  ["a string", "Hi", "Hi"],
  ["Bedrock blocks", [{ reasoningContent: { text: "hm" } }, { text: "Hi" }, { toolUse: {} }], "Hi"],
  [
    "Anthropic blocks",
    [
      { type: "thinking", thinking: "hm" },
      { type: "text", text: "Hi" },
    ],
    "Hi",
  ],
  ["Gemini parts", [{ text: "hm", thought: true }, { text: "Hi" }], "Hi"],
  [
    "GenAI parts",
    [
      { type: "reasoning", content: "hm" },
      { type: "text", content: "Hi" },
    ],
    "Hi",
  ],
  ["an OpenAI refusal", [{ type: "refusal", refusal: "No" }], "No"],
  ["paragraphs", [{ text: "One." }, { text: "Two." }], "One.\nTwo."],
  [
    "a cited sentence",
    [{ text: "It is " }, { citationsContent: { content: [{ text: "red" }] } }, { text: "." }],
    "It is red.",
  ],
  ["a tool result", [{ type: "tool_result", content: "42" }], undefined],
  ["null", null, undefined],
])("finds the text of %s", (_, content, text) => {
  expect(textOf(content)).toBe(text);
});

it.each([
  ['{"a":1}', { a: 1 }],
  ["{'a': None}", { a: null }],
  ["null", null],
  ["True", true],
  ["294.0", 294],
  ["(1)", "(1)"],
  ["[draft] hello", "[draft] hello"],
])("decodes %s", (text, value) => {
  expect(decodeValue(text)).toEqual(value);
});

it.each([
  ["a number as written", "294.0", "294.0"],
  ["text blocks", '[{"text": "a"}, {"text": "b"}]', "a\nb"],
  ["a JSON block", [{ json: { a: 1 } }], '{"a":1}'],
  ["one typed block", '{"type":"text","text":"a"}', "a"],
  ["text beside an image", [{ text: "a" }, { image: {} }], "a"],
  ["an MCP result", { content: [{ type: "text", text: "a" }], isError: false }, "a"],
  ["MCP's structured content", { content: [], structuredContent: { a: 1 } }, '{"a":1}'],
  ["an MCP result inside a block", [{ text: "{'content': [{'type': 'text', 'text': 'a'}]}" }], "a"],
  ["search hits, which are no blocks", [{ text: "a", url: "u" }], '[{"text":"a","url":"u"}]'],
  ["a page with its own fields", { title: "t", content: [{ text: "a" }] }, '{"title":"t","content":[{"text":"a"}]}'],
  ["nothing", undefined, undefined],
])("gives the result text of %s", (_, raw, text) => {
  expect(toolResultOf(raw).text).toBe(text);
});

it("opens a reply envelope", () => {
  const envelope = { kind: "refusal", text: "No.", citations: ["a", { id: "b" }], template: "advice" };
  expect(replyOf(JSON.stringify(envelope))).toEqual({
    output: "No.",
    reply: { kind: "refusal", citations: ["a", "b"], template: "advice" },
  });
});

it.each(["Hello", '{"kind":"order","text":"x"}', '{"kind":"answer"}', '{"kind":'])("sees no envelope in %s", (text) => {
  expect(replyOf(text)).toBeUndefined();
});
