import { speakerOf, textOf } from "../../core/readers/messages/index.js";
import { readCaseFields } from "../../core/readers/transcripts/case-fields.js";
import { FormatError } from "../../core/readers/transcripts/format.js";
import type { Case, SessionExpectations, TurnExpectations } from "../../core/session/session.js";
import { asId, asString, isObject, type JsonObject } from "../../core/values/json.js";

export interface GoldenTurn {
  /** What the user says. */
  prompt: string;
  /** The body that the agent gets. */
  payload: JsonObject;
  expected?: TurnExpectations;
}

export interface GoldenCase {
  case: Case;
  expected?: SessionExpectations;
  turns: GoldenTurn[];
  /** How many assistant messages its script holds. They are not played. */
  scriptedReplies: number;
}

/** How AgentCore's Node CLI spells the keys of its Python SDK. */
const SPELLINGS = new Map([
  ["scenarioId", "scenario_id"],
  ["expectedResponse", "expected_response"],
  ["expectedTrajectory", "expected_trajectory"],
  ["actorProfile", "actor_profile"],
]);

const respelt = (fields: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [SPELLINGS.get(key) ?? key, value]));

function stated<T extends object>(fields: T | undefined): T | undefined {
  const entries = Object.entries(fields ?? {}).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as T) : undefined;
}

function fieldsOf(fields: JsonObject, id: string) {
  const read = readCaseFields(fields, id);
  return { case: read.case ?? { id }, session: stated(read.session), turn: stated(read.turn) };
}

function turnOf(fields: JsonObject, id: string): GoldenTurn | undefined {
  const role = speakerOf(fields.role ?? "user");
  const { session, turn: expected } = fieldsOf(fields, id);
  if (session) throw new FormatError("expected_trajectory and assertions belong to the case, not to a turn");
  if (role === "assistant" && expected) throw new FormatError("expectations go on the user's turn");
  if (role === "assistant") return undefined;
  if (role !== "user") throw new FormatError('only the user can be played, so the role must be "user"');
  const given = fields.input ?? fields.prompt;
  // AgentCore's scenarios may give the whole payload.
  if (isObject(given)) return { prompt: asString(given.prompt) ?? JSON.stringify(given), payload: given, expected };
  const prompt = textOf(given ?? fields.content);
  if (prompt === undefined) throw new FormatError("expected the user's text in content or input");
  return { prompt, payload: { prompt }, expected };
}

function scriptOf(fields: JsonObject): unknown[] {
  const script = fields.turns ?? fields.messages;
  if (Array.isArray(script)) return script;
  if (script !== undefined && script !== null) throw new FormatError("turns must be a list");
  if ("actor_profile" in fields) {
    throw new FormatError("this is a simulated scenario, which needs a model to play the user; give it turns");
  }
  const input = fields.input ?? fields.prompt;
  return input === undefined ? [] : [{ input }];
}

/** A golden case or an AgentCore scenario. Throws `FormatError` if it is malformed. */
export function readGoldenCase(value: unknown): GoldenCase {
  if (!isObject(value)) throw new FormatError("expected a case: an object with an id and turns");
  if ("spanproofSession" in value) throw new FormatError("this is a saved session; `spanproof gate` scores those");
  const fields = respelt(value);
  const id = asId(fields.id ?? fields.scenario_id);
  if (!id) throw new FormatError("a case needs an id or a scenario_id");
  const whole = fieldsOf(fields, id);
  const script = scriptOf(fields);
  const turns = script.flatMap((entry, index) => {
    try {
      return turnOf(isObject(entry) ? respelt(entry) : { content: entry }, id) ?? [];
    } catch (error) {
      throw error instanceof FormatError ? new FormatError(`turns[${index}]: ${error.message}`) : error;
    }
  });
  const last = turns.at(-1);
  if (!last) throw new FormatError("a case needs turns, with at least one from the user");
  for (const [key, own] of Object.entries(last.expected ?? {})) {
    const ofCase = whole.turn?.[key as keyof TurnExpectations] ?? own;
    if (String(ofCase) !== String(own)) throw new FormatError("the case and its last turn expect different things");
  }
  last.expected = stated({ ...whole.turn, ...last.expected });
  return { case: whole.case, expected: whole.session, turns, scriptedReplies: script.length - turns.length };
}
