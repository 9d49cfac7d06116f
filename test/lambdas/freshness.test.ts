import { expect, it } from "vitest";
import scorer from "../../lambdas/freshness/index.js";
import { scoreLast, scorerTable } from "../support/scorer-table.js";
import { call, calling, during, FAILED, inStep, NOON, session, UNFINISHED, UNRECORDED } from "../support/tool-calls.js";

const limit = (more) => ({ tools: { quote: { path: "as_of", maxAge: "15m", ...more } } });
const quote = (result, more) => call("market___quote", {}, result, { ...during(0, 50), ...more });
const row = (name, made, options, more) => ({ name, session: calling(made), options: limit(options), ...more });
const at = (as_of, options, more) => row(`${as_of} ${JSON.stringify(options ?? "")}`, quote({ as_of }), options, more);
const stale = { findings: [{ code: "stale", path: "/as_of", spanId: "call1" }] };
const ambiguous = { code: "TIMESTAMP_AMBIGUOUS" };
const missing = { code: "TIMESTAMP_MISSING" };
const [FRESH, OLD] = ["2026-01-05T11:59:00Z", "2026-01-05T11:00:00Z"];
const epochs = (ms) => [ms / 1e3, ms / 1e3 + 0.5, ms, ms * 1e3, ms * 1e6, String(ms / 1e3)];
const items = (...times) => quote({ items: times.map((time) => ({ time })) });
const eachItem = { path: "items.*.time" };

scorerTable(scorer, {
  pass: [
    at(FRESH, {}, { says: "1 min old" }),
    at("2026-01-05T11:45:00Z"),
    at("2026-01-05T12:00:30Z"),
    at("2026-01-05 06:59:00.123456-05:00"),
    at("2026-01-05T17:29+0530"),
    at("2026-01-05 11:59:00 UTC"),
    at("Mon, 05 Jan 2026 11:59:00 GMT"),
    at("2026-01-05T06:59:00", { timeZone: "America/New_York" }),
    at("2026-01-05", { timeZone: "UTC", maxAge: "1d" }),
    ...epochs(NOON - 60_000).map((value) => at(value)),
    ...["items.*.time", "$.items[*].time", "/items/0/time"].map((path) => row(path, items(FRESH, FRESH), { path })),
    row("a call without times, within its turn", quote({ as_of: FRESH }, inStep(1))),
  ],
  fail: [
    at(OLD, {}, { ...stale, says: "was 1 h old, over the limit of 15 min" }),
    at("2026-01-05T11:44:59Z", {}, stale),
    at("2026-01-05T12:00:00+01:00", {}, stale),
    at("2026-01-03", { timeZone: "UTC", maxAge: "1d" }, stale),
    ...epochs(NOON - 3_600_000).map((value) => at(value, {}, stale)),
    row("one old item beside one with no time", items(FRESH, null, OLD), eachItem, {
      findings: [{ path: "/items/2/time" }],
    }),
    row("the second of two paths", quote({ a: FRESH, as_of: OLD }), { path: ["a", "as_of"] }, stale),
  ],
  notApplicable: [
    row("another tool", call("search")),
    row("a failed call", quote("", FAILED)),
    row("an empty list", items(), eachItem),
  ],
  error: [
    ...[
      "2026-01-05T11:59:00",
      "2026-01-05",
      "01/05/2026",
      "today",
      "2026-02-30T00:00:00Z",
      20260105,
      20260105115900,
      0,
      true,
    ].map((value) => at(value, {}, ambiguous)),
    at("2026-01-05", { timeZone: "UTC" }, ambiguous),
    row(
      "the hour that a clock change repeats",
      quote({ as_of: "2025-11-02T01:30:00" }, { start: Date.parse("2025-11-02T06:35:00Z") }),
      { timeZone: "America/New_York" },
      ambiguous,
    ),
    at("2026-01-05T13:00:00Z", {}, { code: "TIMESTAMP_IN_FUTURE" }),
    at(null, {}, missing),
    row("no such field", quote({ price: 1 }), {}, missing),
    row("no such list", quote({ price: 1 }), eachItem, missing),
    row("prose", quote("No data"), {}, missing),
    row("an unrecorded result", quote("", UNRECORDED), {}, { code: "CONTENT_NOT_RECORDED" }),
    row("no result yet", quote("", UNFINISHED), {}, { code: "CALL_UNFINISHED" }),
    {
      name: "a transcript without times",
      session: session({ start: undefined, end: undefined, toolCalls: [quote({ as_of: FRESH }, inStep(1))] }),
      options: limit(),
      code: "TIMES_NOT_OBSERVED",
    },
  ],
});

it.each([
  [{ tools: {} }, /nothing to check/],
  [limit({ maxAge: 900 }), /unit/],
  [limit({ timeZone: "Mars/Olympus" }), /IANA/],
])("freshness rejects %j", async (options, message) => {
  await expect(scoreLast(scorer, { session: calling("a"), options })).rejects.toThrow(message);
});
