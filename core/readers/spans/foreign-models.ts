import { asString, isObject } from "../../values/json.js";
import { memoByObject } from "../../values/memo.js";
import { type Message, messagesIn, said, sinceInput, structured } from "../messages/index.js";
import { UNNAMED_REQUEST } from "../messages/message.js";
import { holdsCall, isInert, namesCall, wordsIn } from "../messages/unknown.js";
import { isWithheld } from "./carriers.js";
import { failureOf } from "./failures.js";
import type { Span } from "./spans.js";
import { declaredRoleOf, type Tree } from "./tree.js";
import { INERT_KEY, withWordsApart } from "./unplaced.js";

/** A model call inside a known run that is written in no known dialect. Nothing says whether the user heard it. */
export interface ForeignModel {
  readonly span: Span;
  readonly reply: readonly Message[];
  /** It recorded text, and none of it could be told to be its reply. */
  readonly isUnread: boolean;
}

const wordOf = (words: string) => new RegExp(`(?<![a-z])(?:${words})s?(?![a-z])`, "i");
const MODEL_WORD = wordOf("llm|completion|inference");
/** Applications name their own work so too. */
const LOOSE_WORD = wordOf("model|chat|generation|converse");
const NO_SPEAKER = /embed|rerank|moderat|guardrail|template|parse|history|memory|retriev|^prompt$/i;
const PROSE = /\S\s+\S+\s+\S+\s+\S/;
const MODEL_KEY = /(?:^|[._])(?:llm[._]|(?:model(?:[._](?:name|id))?|completions?|tokens)$)/i;
const KIND_KEY = /(?:kind|type|operation(?:\.name)?)$/i;
const INPUT_KEY = wordOf("input|prompt|request|system|instruction|query|user|history|context");
const OUTPUT_KEY = wordOf("output|completion|response|answer|reply|choice|generation|generated|result|assistant");

type Field = readonly [key: string, value: unknown];

function fieldsOf({ attributes, events }: Span): Field[] {
  const ofEvents = events.flatMap(({ name, attributes, body }) =>
    Object.entries({ ...attributes, ...(isObject(body) ? body : { body }) }).map(
      ([key, value]): Field => [INPUT_KEY.test(key) || OUTPUT_KEY.test(key) ? key : `${name}.${key}`, value],
    ),
  );
  return [...Object.entries(attributes), ...ofEvents]
    .filter(([key, value]) => value !== undefined && !INERT_KEY.test(key) && !isWithheld(value))
    .map(([key, value]) => [withWordsApart(key), value]);
}

function isModelLike({ name }: Span, fields: readonly Field[]): boolean {
  const declared = fields.flatMap(([key, value]) => (KIND_KEY.test(key) && asString(value)) || []);
  const kinds = [name, ...declared].map(withWordsApart);
  if (kinds.some((kind) => NO_SPEAKER.test(kind))) return false;
  if (kinds.some((kind) => MODEL_WORD.test(kind)) || fields.some(([key]) => MODEL_KEY.test(key))) return true;
  return kinds.some((kind) => LOOSE_WORD.test(kind)) && fields.some(([key]) => OUTPUT_KEY.test(key));
}

function replyIn([key, recorded]: Field): readonly Message[] {
  const isLabel = typeof recorded === "number" || isInert(key.split(".").at(-1) ?? key, recorded);
  if (isLabel || !OUTPUT_KEY.test(key) || INPUT_KEY.test(key)) return [];
  const value = structured(recorded);
  const messages = messagesIn(value, "assistant");
  if (messages) return sinceInput(messages);
  // The arguments of a call are not shown.
  const words = said("assistant", namesCall(key) ? undefined : wordsIn(value, "", isInert));
  return [holdsCall(value, key) ? { ...words, requests: [UNNAMED_REQUEST] } : words];
}

function foreignModelOf(span: Span): ForeignModel | undefined {
  const fields = fieldsOf(span);
  if (!isModelLike(span, fields) || declaredRoleOf(span)) return undefined;
  const reply = fields.flatMap(replyIn);
  const hasText = fields.some(([, value]) => PROSE.test(wordsIn(value)));
  // With neither content nor a count of tokens, it may only have picked or loaded a model.
  if (reply.length === 0 && !hasText && !fields.some(([key]) => /tokens$/i.test(key))) return undefined;
  return { span, reply, isUnread: reply.length === 0 && hasText && failureOf(span) === undefined };
}

/** The spans that a known one accounts for: those around a run or a model call, and those inside any other work. */
function accountedIn({ parts, others }: Tree): Set<string | undefined> {
  const isClosed = ({ role, internal, isRun }: Tree["parts"][number]) => internal || !(isRun || role === "step");
  const accounted = new Set<string | undefined>(parts.filter(isClosed).map(({ span }) => span.spanId));
  for (const span of others) {
    if (accounted.has(span.parentSpanId) || declaredRoleOf(span) === "ignored") accounted.add(span.spanId);
  }
  const parents = new Map<string | undefined, string | undefined>(
    others.map((span) => [span.spanId, span.parentSpanId]),
  );
  for (const { span } of parts.filter(({ role, isRun }) => isRun || role === "model")) {
    for (let id = span.parentSpanId; parents.has(id) && !accounted.has(id); id = parents.get(id)) accounted.add(id);
  }
  return accounted;
}

export const foreignModelsIn = memoByObject((tree: Tree): ForeignModel[] => {
  if (tree.others.length === 0) return [];
  const accounted = accountedIn(tree);
  return tree.others.flatMap((span) => (accounted.has(span.spanId) ? [] : (foreignModelOf(span) ?? [])));
});
