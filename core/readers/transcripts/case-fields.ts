import * as z from "zod";
import type { Case, SessionExpectations, TurnExpectations } from "../../session/session.js";
import { nearMiss } from "../../text/nearest.js";
import { asArray, asString, type JsonObject } from "../../values/json.js";
import { FormatError, formatErrorOf } from "./format.js";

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
  expected_trajectory: texts,
  assertions: texts,
  locale: text,
  category: text,
  tags: texts,
  features: texts,
  metadata: z.record(z.string(), z.unknown()).nullish(),
});

const KEYS = Object.keys(caseFields.shape);
const EXPECTATION_KEYS = KEYS.filter((key) => key.includes("_"));
const harmlessKeys = new Set(KEYS);

export interface CaseFields {
  case?: Case;
  session?: SessionExpectations;
  /** What the last turn must do. */
  turn?: TurnExpectations;
}

/** Other keys are the user's own, but a misspelt expectation would check nothing, so it is a `FormatError`. */
export function readCaseFields(line: JsonObject, id: string): CaseFields {
  for (const key in line) rejectMisspelling(key);
  if (!KEYS.some((key) => key in line)) return {};
  const { data, error } = caseFields.safeParse(line);
  if (error) throw formatErrorOf(error.issues);
  const metadata = data.metadata ?? undefined;
  const tags = [data.tags, data.features, metadata?.tags, metadata?.features].flatMap(asArray);
  return {
    case: {
      id,
      locale: data.locale ?? asString(metadata?.locale),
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

function rejectMisspelling(key: string): void {
  if (harmlessKeys.has(key)) return;
  const meant = nearMiss(key, EXPECTATION_KEYS);
  if (meant) throw new FormatError(`unknown key "${key}"; did you mean "${meant}"?`);
  if (harmlessKeys.size < 1000) harmlessKeys.add(key);
}
