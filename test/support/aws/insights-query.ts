import { demand } from "./refusal.js";

const MALFORMED = "MalformedQueryException";
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const FIELD = String.raw`@?[\w.]+`;

/** Splits on a separator outside string literals. */
function split(text, separator) {
  const parts = [""];
  for (const [piece] of text.matchAll(new RegExp(`${STRING}|${separator}|[^]`, "g"))) {
    if (new RegExp(`^${separator}$`).test(piece)) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim());
}

/** Logs Insights names a nested field by its path, joined with dots. */
export function flatten(value, prefix = "", fields = {}) {
  for (const [key, item] of Object.entries(value)) {
    if (typeof item === "object" && item !== null) flatten(item, `${prefix}${key}.`, fields);
    else if (item !== null) fields[prefix + key] = String(item);
  }
  return fields;
}

function conditionOf(text) {
  const present = new RegExp(`^ispresent\\((${FIELD})\\)$`).exec(text);
  if (present) return (event) => event[present[1]] !== undefined;
  const [, field, operator, operand] = new RegExp(`^(${FIELD}) (=|like|in) (${STRING}|\\[.*\\])$`).exec(text) ?? [];
  demand(field, `cannot read the condition ${text}`, MALFORMED);
  const value = JSON.parse(operand);
  if (operator === "like") return (event) => event[field]?.includes(value);
  const values = new Set([value].flat());
  return (event) => values.has(event[field]);
}

function counted(events, field, alias) {
  const counts = new Map();
  for (const event of events) counts.set(event[field], (counts.get(event[field]) ?? 0) + 1);
  return [...counts].map(([value, count]) => ({ [field]: value, [alias]: String(count) }));
}

/** Runs the part of the query language that the commands use, and refuses the rest. */
export function runQuery(text, all) {
  let events = all;
  let shown = ["@timestamp", "@message"];
  let aggregated;
  for (const command of split(text, "\\|")) {
    const [, verb, rest] = /^(\w+) (.*)$/s.exec(command) ?? [];
    const stats = verb === "stats" && new RegExp(`^count\\(\\*\\) as (\\w+) by (${FIELD})$`).exec(rest);
    const sort = verb === "sort" && new RegExp(`^(${FIELD}) (asc|desc)$`).exec(rest);
    if (verb === "fields") shown = split(rest, ",");
    else if (verb === "filter") {
      const anyOf = split(rest, " or ").map((part) => split(part, " and ").map(conditionOf));
      events = events.filter((event) => anyOf.some((allOf) => allOf.every((holds) => holds(event))));
    } else if (sort) {
      const sign = sort[2] === "asc" ? 1 : -1;
      events = events.toSorted((a, b) => sign * (a[sort[1]] < b[sort[1]] ? -1 : Number(a[sort[1]] > b[sort[1]])));
    } else {
      demand(stats, `cannot read the command ${command}`, MALFORMED);
      aggregated = counted(events, stats[2], stats[1]);
    }
  }
  const cells = (row, fields) =>
    fields.flatMap((field) => (row[field] === undefined ? [] : { field, value: row[field] }));
  const rows =
    aggregated?.map((row) => cells(row, Object.keys(row))) ?? events.map((event) => cells(event, [...shown, "@ptr"]));
  return { rows, matched: events.length };
}
