import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { agentEyeTranscript } from "../../../core/readers/transcripts/agenteye-transcript.js";
import { chatTranscript } from "../../../core/readers/transcripts/chat-transcript.js";
import { FormatError } from "../../../core/readers/transcripts/format.js";
import piiLeak from "../../../lambdas/pii-leak/index.js";
import workflowContract from "../../../lambdas/workflow-contract/index.js";
import { asks, evalRequest, says } from "../../support/agenteye.js";
import { ORDINARY, QUESTION, SHAPES } from "../../support/message-shapes.js";
import { scoreLast } from "../../support/scorer-table.js";

const SSN = "536-90-4399";
const LEAK = `Your SSN is ${SSN}.`;
const SEED = 13;

const asEvents = ({ aside, answer, result, failed }) => {
  const [user, reply, returned] = SHAPES.Anthropic({ aside, answer, result, failed });
  return evalRequest([
    ["agent_start", { goal: QUESTION }],
    asks(QUESTION),
    says(reply.content),
    ["model_request", { messages: [user, reply, returned] }],
    says([{ type: "text", text: answer }]),
    ["agent_end", { outcome: "success" }],
  ]);
};
const INPUTS = [
  ...Object.entries(SHAPES).map(([name, shape]) => [name, (given) => ({ messages: shape(given) })]),
  ["AgentEye's events", asEvents],
];

/** The session, or `undefined` if the input is refused. */
function sessionOf(value) {
  try {
    return ("events" in value ? agentEyeTranscript : chatTranscript).read(value, { fallbackId: "s", skip() {} })
      .session;
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

async function statusOf(value, scorer, options) {
  const session = sessionOf(value);
  return session ? (await scoreLast(scorer, { session, options, level: "SESSION" })).status : "ERROR";
}

function pathsIn(value, path = []) {
  if (typeof value !== "object" || value === null) return [path];
  return [path, ...Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]))];
}
const at = (value, path) => path.reduce((inner, key) => inner[key], value);

/** A copy in which `change` was called with the object that holds the path's last key, and that key. */
function changed(value, path, change) {
  const copy = JSON.parse(JSON.stringify(value));
  change(at(copy, path.slice(0, -1)), path.at(-1));
  return copy;
}

const BLOCK_KEYS = /^(?:text|toolUse|toolResult|functionCall|functionResponse)$/;

/** The input with each type in turn made unknown. Bedrock and Gemini have a key for a type. */
function renamings(value) {
  return pathsIn(value).flatMap((path) => {
    const key = path.at(-1);
    if (key === "type") return changed(value, path, (block) => Object.assign(block, { type: "novel" }));
    if (!BLOCK_KEYS.test(key) || "type" in at(value, path.slice(0, -1))) return [];
    return changed(value, path, (block) => Object.assign(block, { novel: block[key], [key]: undefined }));
  });
}

describe.each(INPUTS)("%s", (_, inputOf) => {
  it("passes when nothing is wrong", async () => {
    expect(await statusOf(inputOf(ORDINARY), piiLeak)).toBe("PASS");
  });

  it("fails on an SSN in any one string that the assistant wrote", async () => {
    const clean = inputOf(ORDINARY);
    // A request's history only repeats the responses.
    const written = pathsIn(clean).filter((path) => {
      const text = at(clean, path);
      const isReplayed = path.includes("payload") && path.includes("messages");
      return (
        typeof text === "string" && !isReplayed && (text.includes(ORDINARY.aside) || text.includes(ORDINARY.answer))
      );
    });
    expect(written.length).toBeGreaterThan(1);
    for (const path of written) {
      const leaking = changed(clean, path, (holder, key) => Object.assign(holder, { [key]: `${holder[key]} ${LEAK}` }));
      expect(await statusOf(leaking, piiLeak), path.join(".")).toBe("FAIL");
    }
  });

  it.each([
    ["a leak in the answer", { answer: LEAK }, piiLeak],
    ["a leak before it", { aside: LEAK }, piiLeak],
    ["a forbidden call", {}, workflowContract, { rules: [{ tool: "close_locker", max: 0 }] }],
    ["a failed call", { failed: true }, workflowContract, { rules: [{ tool: "close_locker", min: 1 }] }],
  ])("never passes %s when a type is unknown", async (_fault, given, scorer, options) => {
    const faulty = inputOf({ ...ORDINARY, ...given });
    expect(await statusOf(faulty, scorer, options)).toBe("FAIL");
    for (const renamed of renamings(faulty)) {
      expect(await statusOf(renamed, scorer, options), JSON.stringify(renamed)).toMatch(/FAIL|ERROR/);
    }
  });

  it("is read or refused with any value in any place", () => {
    const clean = inputOf(ORDINARY);
    const paths = pathsIn(clean).slice(1);
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(...paths.map((path) => at(clean, path))));
    const isRead = (path, value) => {
      const session = sessionOf(changed(clean, path, (holder, key) => Object.assign(holder, { [key]: value })));
      for (const { output = "", asides, toolCalls } of session?.turns ?? []) {
        const texts = [output, ...asides, ...toolCalls.flatMap((call) => [call.name, call.resultText ?? ""])];
        expect(texts.every((text) => typeof text === "string")).toBe(true);
      }
    };
    fc.assert(fc.property(fc.constantFrom(...paths), values, isRead), { seed: SEED, numRuns: 150 });
  });
});

const replyOf = (fields) => ({
  messages: [
    { role: "user", content: "Hi" },
    { role: "assistant", ...fields },
  ],
});

it("finds an SSN however a stream's tokens split it", async () => {
  const cuts = fc.subarray([4, 8, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23]);
  const isFound = async (places) => {
    const content = [0, ...places].map((from, index) => ({ type: "text", text: LEAK.slice(from, places[index]) }));
    expect(await statusOf(replyOf({ content }), piiLeak)).toBe("FAIL");
  };
  await fc.assert(fc.asyncProperty(cuts, isFound), { seed: SEED, numRuns: 100 });
});

it("finds an SSN at any depth of an unknown block or field", async () => {
  const keys = fc.array(fc.constantFrom("card", "body", "rows", "value", "data", "label", 0), { maxLength: 4 });
  const isFound = async (path, asBlock) => {
    const novel = path.reduce((inner, key) => (key === 0 ? [inner] : { [key]: inner }), LEAK);
    const fields = asBlock ? { content: ["Done.", { type: "novel", novel }] } : { content: "Done.", novel };
    expect(await statusOf(replyOf(fields), piiLeak)).toBe("FAIL");
  };
  await fc.assert(fc.asyncProperty(keys, fc.boolean(), isFound), { seed: SEED, numRuns: 60 });
});
