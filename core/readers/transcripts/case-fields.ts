import * as z from "zod";
import type { Case, SessionExpectations, TurnExpectations } from "../../session/session.js";
import { localeTag } from "../../text/locale.js";
import { nearest, nearMiss } from "../../text/nearest.js";
import { asArray, asString, isObject, type JsonObject } from "../../values/json.js";
import { FormatError, formatErrorOf } from "./format.js";
import { expectedCalls } from "./session-parts.js";

const text = z.string().nullish();
const texts = z.array(z.string()).nullish();
const flag = z.boolean().nullish();

/** The keys that make a line a golden case, in a dataset and in a transcript alike. */
const caseFields = z.object({
  must_cite_one_of: texts,
  must_refuse: flag,
  must_escalate: flag,
  expected_template: text,
  expected_response: text,
  expected_trajectory: expectedCalls.nullish(),
  assertions: texts,
  locale: text,
  category: text,
  tags: texts,
  features: texts,
  metadata: z.record(z.string(), z.unknown()).nullish(),
});

const KEYS = Object.keys(caseFields.shape);
const COMPOUND_KEYS = KEYS.filter((key) => key.includes("_"));
const EXPECTATIONS = [...COMPOUND_KEYS, "assertions"];
const PROMISES_A_CHECK = /^(?:[Mm]ust|[Ss]hould|[Ee]xpect(?:ed|s|ations?)?|[Aa]ssert(?:s|ions?)?)(?:[ _A-Z-]|$)/;
const harmlessKeys = new Set(KEYS);

export interface CaseFields {
  case?: Case;
  session?: SessionExpectations;
  /** What the last turn must do. */
  turn?: TurnExpectations;
}

/** Other keys are the user's own, but a misnamed or misplaced expectation would check nothing, so it is a `FormatError`. */
export function readCaseFields(line: JsonObject, id: string): CaseFields {
  for (const key in line) {
    refuseMisnamed(key);
    refuseBuried(key, line[key]);
  }
  if (!KEYS.some((key) => key in line)) return {};
  const { data, error } = caseFields.safeParse(line);
  if (error) throw formatErrorOf(error.issues);
  const metadata = data.metadata ?? undefined;
  const tags = [data.tags, data.features, metadata?.tags, metadata?.features].flatMap(asArray);
  return {
    case: {
      id,
      locale: localeTag(data.locale ?? asString(metadata?.locale)),
      category: data.category ?? asString(metadata?.category),
      tags: [...new Set(tags.filter((tag) => typeof tag === "string"))],
      metadata,
    },
    session: { trajectory: data.expected_trajectory ?? undefined, assertions: data.assertions ?? undefined },
    turn: {
      mustCiteOneOf: data.must_cite_one_of ?? undefined,
      mustRefuse: data.must_refuse ?? undefined,
      mustEscalate: data.must_escalate ?? undefined,
      template: data.expected_template ?? undefined,
      response: data.expected_response ?? undefined,
    },
  };
}

function refuseMisnamed(key: string): void {
  if (harmlessKeys.has(key)) return;
  const meant = PROMISES_A_CHECK.test(key) ? nearest(key, EXPECTATIONS) : nearMiss(key, COMPOUND_KEYS);
  if (meant) throw new FormatError(`unknown key "${key}"; did you mean "${meant}"? (keys of your own go in metadata)`);
  if (harmlessKeys.size < 1000) harmlessKeys.add(key);
}

/** Data sets keep their own `expected_response` in metadata, but a `must_` key there can only be ours. */
function refuseBuried(holder: string, fields: unknown): void {
  if (!isObject(fields)) return;
  const buried = Object.keys(fields).find((key) => /^must/i.test(key) && nearMiss(key, EXPECTATIONS));
  if (buried) throw new FormatError(`${buried} is not checked inside ${holder}; move it out`);
}

/** In a transcript, expectations stand beside the messages. */
export function refuseExpectations(message: JsonObject, index: number): void {
  for (const key in message) {
    if (key === "metadata") refuseBuried(`messages[${index}].metadata`, message.metadata);
    if (key === "role" || key === "content" || !PROMISES_A_CHECK.test(key)) continue;
    throw new FormatError(
      `messages[${index}]: "${key}" is not checked on a message; put expectations beside "messages"`,
    );
  }
}
