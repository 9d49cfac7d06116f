import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { toCloudWatchForm } from "../core/readers/spans/cloudwatch-form.js";
import type { JsonObject } from "../core/values/json.js";
import { collect, fileSource } from "../scripts/input/source.js";
import { packagePath } from "../scripts/package-root.js";

export const SEED = Number(process.env.SEED ?? Date.now() % 1e9);
let state = SEED;

/** A whole number from 0 up to `limit`. */
export function below(limit: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) | 0;
  return Math.floor(((state >>> 0) / 2 ** 32) * limit);
}

const pick = <T>(items: readonly T[]) => items[below(items.length)] as T;
const hex = (length: number) => Array.from({ length }, () => below(16).toString(16)).join("");

const SUBJECTS = ["The order", "Your plan", "Revenue", "The index", "Demand in the north", "Our forecast", "The fund"];
const ENDINGS = ["after a quiet week", "as analysts expected", "despite higher costs", "for the third time this year"];

function sentence(): string {
  const middle = pick([
    `rose ${below(30)}.${below(10)}% to $${below(900) + 1}.${below(90) + 10}`,
    "held steady and needs no action",
    `was reviewed on ${below(27) + 1} March 2026`,
    "did not change much",
    `covers ${below(500)} items`,
  ]);
  return `${pick(SUBJECTS)} ${middle} ${pick(ENDINGS)}${below(4) > 0 ? ` [${below(3) + 1}]` : ""}.`;
}

/** Sentences with figures, dates and citations, in paragraphs. */
export function prose(characters: number): string {
  let text = sentence();
  while (text.length < characters) text += (below(5) === 0 ? "\n\n" : " ") + sentence();
  return text;
}

export type Call = [name: string, args: unknown, result: unknown];

export function quoteCall(n: number): Call {
  const symbol = n.toString(26).replace(/./g, (digit) => String.fromCharCode(65 + Number.parseInt(digit, 26)));
  return [
    "get_quote",
    { symbol },
    { symbol, price: below(90_000) / 100 + 1, currency: "USD", as_of: "2030-01-05T12:00:00Z" },
  ];
}

export function searchCall(documents: number): Call {
  return ["search_news", {}, { documents: times(documents, (n) => ({ id: String(n + 1), text: prose(600) })) }];
}

/** One turn as chat messages. */
export function turnMessages(answer: string, calls: Call[]): JsonObject[] {
  const steps = calls.flatMap(([name, args, result], index) => [
    { role: "assistant", tool_calls: [{ id: `c${index}`, function: { name, arguments: JSON.stringify(args) } }] },
    { role: "tool", tool_call_id: `c${index}`, content: JSON.stringify(result) },
  ]);
  return [{ role: "user", content: "What is new?" }, ...steps, { role: "assistant", content: answer }];
}

export function transcript(id: string, answer: string, calls: Call[] = []): JsonObject {
  return { id, messages: turnMessages(answer, calls) };
}

/** Later than the example's sessions, so that a turn added to them is the last. */
const START_MS = Date.UTC(2030, 0, 5, 12);

/** One turn as spans in the GenAI conventions. */
export function turnSpans(session: string, answer: string, calls: Call[] = []): JsonObject[] {
  const [traceId, root] = [hex(32), hex(16)];
  const messages = (role: string, content: string) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);
  const span = (name: string, from: number, to: number, attributes: JsonObject) => ({
    traceId,
    ...(name === "invoke_agent" ? { spanId: root } : { spanId: hex(16), parentSpanId: root }),
    name,
    scope: { name: "bench" },
    startTimeUnixNano: (START_MS + from) * 1e6,
    endTimeUnixNano: (START_MS + to) * 1e6,
    attributes: { "session.id": session, "gen_ai.operation.name": name, ...attributes },
  });
  const end = calls.length * 3 + 5;
  return [
    span("invoke_agent", 0, end, {
      "gen_ai.input.messages": messages("user", "What is new?"),
      "gen_ai.output.messages": messages("assistant", answer),
    }),
    ...calls.map(([name, args, result], index) =>
      span("execute_tool", index * 3 + 1, index * 3 + 2, {
        "gen_ai.tool.name": name,
        "gen_ai.tool.call.arguments": JSON.stringify(args),
        "gen_ai.tool.call.result": JSON.stringify(result),
      }),
    ),
    span("chat", end - 2, end - 1, { "gen_ai.usage.input_tokens": 900, "gen_ai.usage.output_tokens": 200 }),
  ];
}

export const EXAMPLE_SESSIONS = [packagePath("fixtures/sessions/good")];

/** The real captures, if `SPANPROOF_CORPUS` names them. */
export function captures(): string[] {
  const folder = join(process.env.SPANPROOF_CORPUS ?? "", "traces");
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => /(?<!\.expected)\.json$/.test(name)).map((name) => join(folder, name));
}

/** Gives a function that returns one of these recorded sessions as a JSON list of spans, under new ids. */
export async function replayer(inputs: string[]): Promise<(sessionId: string) => string> {
  const { sessions } = await collect(fileSource(inputs, { progress: false }));
  const templates = sessions.map(({ records = [] }) => ({
    text: JSON.stringify(toCloudWatchForm(records, "SESSION-ID")),
    traceIds: [...new Set(records.map(({ traceId }) => traceId))],
  }));
  return (sessionId) => {
    const { text, traceIds } = pick(templates);
    return traceIds.reduce((copy, id) => copy.replaceAll(id, hex(32)), text.replaceAll("SESSION-ID", sessionId));
  };
}

export const times = <T>(n: number, make: (index: number) => T) => Array.from({ length: n }, (_, index) => make(index));
export const jsonLines = (values: unknown[]) => `${values.map((value) => JSON.stringify(value)).join("\n")}\n`;
