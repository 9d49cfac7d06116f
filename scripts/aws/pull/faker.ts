import type { Contract, Evaluator } from "../../../core/contract/contract.js";
import { walk } from "../../../core/evidence/walk.js";
import { isAmount } from "../../../core/pii/amounts.js";
import { detectPii } from "../../../core/pii/detect.js";
import { createReplacer } from "../../../core/pii/fakes.js";
import { heldIn } from "../../../core/pii/held.js";
import { rewriteJson } from "../../../core/pii/json-walk.js";
import { matchedValues } from "../../../core/pii/types.js";
import { type JsonObject, parseJson } from "../../../core/values/json.js";
import { comprehendValues } from "../../../lambdas/pii-leak/comprehend.js";
import { leakChecksIn } from "../../../lambdas/pii-leak/hide.js";
import { protectedValuesOf } from "../../../lambdas/pii-leak/protected.js";
import type { FetchedSession } from "../fetch-session.js";

type Stored = Pick<FetchedSession, "session" | "stored">;

/** They tie records together, and a run of digits in one is no personal data. */
const STRUCTURE = ["traceId", "spanId", "parentSpanId", "startTimeUnixNano", "endTimeUnixNano", "timeUnixNano"];
const PROSE = /\S\s+\S/;

/** What people and tools wrote, each text once: spans repeat the conversation, and Comprehend bills by length. */
function textOf({ session, stored }: Stored): string {
  const texts = new Set<string | undefined>();
  for (const { input, output, toolCalls } of session.turns) {
    texts.add(input).add(output);
    for (const call of toolCalls) texts.add(JSON.stringify(call.arguments)).add(call.resultText);
  }
  const gather = (value: unknown): unknown =>
    rewriteJson(value, (leaf) => {
      const inner = typeof leaf === "string" && !texts.has(leaf) ? (parseJson(leaf) ?? leaf) : undefined;
      if (typeof inner === "object") gather(inner);
      else if (typeof inner === "string" && PROSE.test(inner)) texts.add(inner);
      return leaf;
    });
  gather(stored.map(({ attributes, events, body, status }) => [attributes, events, body, status]));
  return [...texts].filter(Boolean).join("\n\n");
}

/** A check looks for what it spells out, such as a hotline in a template, so a fake in its place would flip the label. */
function textsOf({ code }: Evaluator): string[] {
  const texts: string[] = [];
  walk(code?.settings, (value) => {
    if (typeof value === "string") texts.push(value);
  });
  return texts;
}

function valuesNamedIn(text: string): string[] {
  // In an allowed value a star would stand for any text.
  return matchedValues(text, detectPii(text)).flatMap(({ value }) => (value.includes("*") ? [] : value));
}

/** Replaces personal data in a session's records, with the engines and the allowed values of the contract's `pii-leak`. */
export function fakerFor({ evaluators }: Contract) {
  const checks = leakChecksIn(evaluators);
  const spelledOut = evaluators.flatMap(textsOf);
  const allow = [...checks.flatMap((settings) => settings.allow), ...spelledOut.flatMap(valuesNamedIn)];
  const protections = checks.map(({ protect }) => protectedValuesOf(protect));
  const scans = checks.filter(({ engine }) => engine !== "local").sort((a, b) => b.minConfidence - a.minConfidence);
  // One scan a language, at the lowest confidence that any evaluator accepts.
  const byLanguage = [...new Map(scans.map((settings) => [settings.language, settings])).values()];

  async function fake(fetched: Stored): Promise<JsonObject[]> {
    const { turns } = fetched.session;
    const remote = await Promise.all(byLanguage.map((settings) => comprehendValues([textOf(fetched)], settings)));
    // Sums and rules would no longer work out with another amount.
    const guarded = protections.flatMap((read) => read(turns)).filter(({ value }) => !isAmount(value));
    const extra = [...heldIn(turns).values, ...remote.flat(), ...guarded];
    return createReplacer({ allow, extra, spelledOut })(fetched.stored).map((record, index) => {
      const original = fetched.stored[index] ?? {};
      for (const key of STRUCTURE) if (key in original) record[key] = original[key];
      return record;
    });
  }
  return { fake, findsNames: byLanguage.length > 0 };
}
