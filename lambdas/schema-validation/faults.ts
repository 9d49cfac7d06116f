import { jsonTypeOf } from "../../core/draft/shape.js";
import { asResult, firstCallsOf, withCall, withTurn } from "../../core/faults/edit.js";
import { type FaultKind, inAnswer, type Watcher, withHint } from "../../core/faults/kind.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { asArray, isObject, parseJson } from "../../core/values/json.js";
import { valueAt } from "../../core/values/value-path.js";
import { inPlace, type LinkedSchema, type Schema, type SchemaNode } from "./json-schema/node.js";
import type { Settings } from "./score.js";

type Part = "arguments" | "result";

/** An evaluator's schemas for one value: all those that apply to the value itself. */
interface Guard {
  name: string;
  nodes: SchemaNode[];
}

type Damage = { value: unknown; what: string; owners: Guard[] } | undefined;

function nodesOf(linked: LinkedSchema, schema: Schema = linked[0] ?? true): SchemaNode[] {
  if (typeof schema === "boolean") return [];
  const demands = inPlace(schema, linked).filter((child) => child !== schema.if && child !== schema.not);
  return [schema, ...demands.flatMap((child) => nodesOf(linked, child))];
}

function guardsOf(watchers: readonly Watcher<Settings>[], tool: string, part: Part): Guard[] {
  return watchers.flatMap(({ name, tools }) => {
    const schemas = tools.filter((entry) => entry[part] && toolMatcher(entry.name)(tool));
    return schemas.length > 0 ? { name, nodes: schemas.flatMap((entry) => nodesOf(entry[part] ?? [])) } : [];
  });
}

const ERROR_PAGE = { value: "<html>502 Bad Gateway</html>", what: "became an HTML error page" };
const WRECKS = [
  ERROR_PAGE,
  { value: false, what: "became false" },
  { value: [], what: "became an empty list" },
  { value: null, what: "became null" },
];

const typesIn = (schemas: readonly unknown[]) => schemas.flatMap((one) => (isObject(one) ? asArray(one.type) : []));

/** A stand-in of a type that neither the value nor these schemas have. */
function otherThan(value: unknown, schemas: readonly unknown[]) {
  const taken = new Set([jsonTypeOf(value), ...typesIn(schemas)]);
  return WRECKS.find((one) => !taken.has(jsonTypeOf(one.value))) ?? ERROR_PAGE;
}

/** Replaces the whole value. Any schema at all should refuse that. */
function wreck(value: unknown, owners: Guard[]): Damage {
  const nodes = owners.flatMap((owner) => owner.nodes);
  // `{minLength: 1}` or `{pattern}` speak of text without naming its type.
  if (typeof value === "string" && typesIn(nodes).length === 0) return { value: "", what: "became empty", owners };
  return { ...otherThan(value, nodes), owners };
}

/** Damages every field, since a sound schema may care about only one. A schema that names no field is no owner. */
function gut(value: unknown, guards: Guard[]): Damage {
  const having = (speaks: (node: SchemaNode) => unknown) => guards.filter(({ nodes }) => nodes.some(speaks));
  const mistyped = (member: unknown, ...path: string[]) =>
    otherThan(
      member,
      guards.flatMap(({ nodes }) => nodes.map((node) => valueAt(node, path))),
    ).value;
  if (Array.isArray(value) && value.length > 0) {
    const owners = having(({ items }) => isObject(items) && items.type);
    return {
      value: value.map((item) => mistyped(item, "items")),
      what: "had every item replaced by one of another type",
      owners,
    };
  }
  if (!isObject(value) || Object.keys(value).length === 0) return undefined;
  const requiring = having(({ required }) => Array.isArray(required) && required.some((key) => key in value));
  if (requiring.length > 0) return { value: {}, what: "lost every field", owners: requiring };
  return {
    value: Object.fromEntries(Object.entries(value).map(([key, field]) => [key, mistyped(field, "properties", key)])),
    what: "had every field replaced by one of another type",
    owners: having(({ properties }) => isObject(properties) && Object.keys(properties).some((key) => key in value)),
  };
}

function broken(id: string, title: string, part: Part, damage: typeof wreck): FaultKind<Settings> {
  return {
    id,
    title,
    advice: damage === gut ? "with result fields" : `with ${part === "result" ? "a result" : "an arguments"} schema`,
    sites: (session, watchers) =>
      firstCallsOf(session).map((placed) => ({
        subject: placed.call.name,
        plant() {
          const { name, [part]: given } = placed.call;
          const done = given === undefined ? undefined : damage(given, guardsOf(watchers, name, part));
          if (!done) return undefined;
          const changes = part === "result" ? asResult(done.value) : { arguments: done.value };
          const what = `the ${part} of ${name} ${done.what}`;
          return { session: withCall(session, placed, changes), what, owners: done.owners };
        },
      })),
  };
}

function gutOrWreck(value: unknown, guards: Guard[]): Damage {
  const gutted = gut(value, guards);
  return gutted && gutted.owners.length === guards.length ? gutted : wreck(value, guards);
}

const brokenAnswer: FaultKind<Settings> = {
  id: "broken-answer",
  title: "a malformed JSON answer",
  sites(session, watchers) {
    const guards = watchers.flatMap(({ name, response }) => (response ? { name, nodes: nodesOf(response) } : []));
    if (guards.length === 0) return [];
    // It stays JSON, because prose fails even an empty schema.
    const plant = inAnswer(session, (turn, answer) => {
      const done = gutOrWreck(parseJson(answer) ?? {}, guards);
      if (!done) return undefined;
      const faulty = withTurn(session, turn, { output: JSON.stringify(done.value) });
      return { session: faulty, what: `the answer ${done.what}`, owners: done.owners };
    });
    return [plant];
  },
};

export const FAULTS = withHint("give the schema a type and required fields", [
  broken("broken-result", "a broken tool result", "result", wreck),
  broken("broken-fields", "damaged fields in a result", "result", gut),
  broken("broken-arguments", "broken tool arguments", "arguments", gutOrWreck),
  brokenAnswer,
]);
