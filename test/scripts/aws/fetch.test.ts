import { describe, expect, it } from "vitest";
import { lackOf, sessionOfStored } from "../../../scripts/aws/fetch-session.js";
import { conditionsFor } from "../../../scripts/aws/insights.js";
import { account, HOUR, liveTurn, MINUTE, RUNTIME_ARN, RUNTIME_GROUP, splitTurn } from "../../support/aws/account.js";
import { Refusal } from "../../support/aws/refusal.js";

const LEAK = "SSN 536-90-4399";
const labels = (report) => report.results.map((row) => `${row.sessionId} ${row.label ?? row.errorCode}`);

/** Calls `arrive` before the nth time that the command looks for the session's traces. */
function onPoll(aws, n, arrive) {
  let polls = 0;
  aws.logs.onQuery = ({ logGroupName, queryString }) => {
    if (logGroupName === "aws/spans" && queryString.includes("session.id in") && ++polls === n) arrive();
  };
}

// These spend most of their time waiting.
describe.concurrent("gate --session", () => {
  it("joins spans with their content in the split layout, from the endpoint's own group", async () => {
    const { aws, json } = await account(undefined, { agent: { runtimeArn: RUNTIME_ARN, endpoint: "beta" } });
    const { span, log } = splitTurn(1, { answer: LEAK, service: "shop.beta" });
    aws.logs.put("aws/spans", [span]);
    aws.logs.put(RUNTIME_GROUP.replace("DEFAULT", "beta"), [log]);
    const { code, report, stderr } = await json(["gate", "--session", "s1"]);
    expect([code, labels(report)]).toEqual([1, ["s1 FAIL"]]);
    expect(stderr).not.toContain("NodeVersion");
  });

  it("reads the unified layout with no aws/spans, past 10,000 rows, and scores it remotely too", async () => {
    const { aws, json, deploy } = await account();
    const calls = Array.from({ length: 10_500 }, () => ["look", {}, "ok"]);
    aws.logs.put(RUNTIME_GROUP, [...liveTurn(1, { calls }), ...liveTurn(2, { session: "s2", answer: LEAK })]);
    expect((await json(["gate", "--session", "s1"])).report.reading).toMatchObject({ sessions: 1, toolCalls: 10_500 });
    await deploy();
    expect(labels((await json(["gate", "--session", "s2", "--remote"])).report)).toEqual(["s2 FAIL"]);
  });

  it("waits for the agent's span, then for its content", async () => {
    const { aws, json } = await account();
    const { span, log } = splitTurn(1, { answer: LEAK, ago: 1000 });
    aws.logs.put("aws/spans", [
      { ...span, spanId: "c".repeat(16), name: "POST /invocations", attributes: { "session.id": "s1" } },
    ]);
    aws.logs.put(RUNTIME_GROUP);
    onPoll(aws, 2, () => {
      aws.logs.put("aws/spans", [span]);
      onPoll(aws, 3, () => aws.logs.put(RUNTIME_GROUP, [log]));
    });
    const { report, stderr } = await json(["gate", "--session", "s1", "--turns", "1"]);
    expect(labels(report)).toEqual(["s1 FAIL"]);
    expect(stderr).toMatch(/0 of 1 turn arrived.*content of trace/s);
  });

  it("does not take the first turn that arrives for the whole session", async () => {
    const { aws, json } = await account();
    aws.logs.put("aws/spans", liveTurn(1, { ago: MINUTE }));
    onPoll(aws, 4, () => aws.logs.put("aws/spans", liveTurn(2, { ago: 1000, answer: LEAK })));
    expect(labels((await json(["gate", "--session", "s1", "--wait", "6s"])).report)).toEqual(["s1 FAIL"]);
  });

  it.each([
    ["it has just ended", liveTurn(1, { ago: 0 }), [], "a further turn may be on its way"],
    ["a turn after a pause could be late", liveTurn(1, { ago: 10 * MINUTE }), [], "a further turn may be on its way"],
    ["a turn is missing", liveTurn(1, {}), ["--turns", "2"], "1 of 2 turns arrived"],
    ["a turn is missing, with --remote", liveTurn(1, {}), ["--turns", "2", "--remote"], "1 of 2 turns arrived"],
    ["the id is unknown", liveTurn(1, { session: "other" }), [], "no span of it is under service shop.DEFAULT"],
    ["the id is another agent's", liveTurn(1, { service: "other.DEFAULT" }), [], "no span of it"],
    [
      "only the run's steps are there",
      liveTurn(1, { ago: 0 })
        .slice(1)
        .map((span) => ({ ...span, attributes: { ...span.attributes, "session.id": "s1" } })),
      [],
      "the agent's span of trace",
    ],
  ])("never passes at the deadline when %s", async (_, spans, flags, cause) => {
    const { aws, json, deploy } = await account();
    if (flags.includes("--remote")) await deploy();
    aws.logs.put("aws/spans", spans);
    const { code, report } = await json(["gate", "--session", "s1", "--wait", "1s", ...flags]);
    expect([code, report.evaluators[0].pass]).toEqual([3, 0]);
    expect(report.reading.missing).toEqual([expect.stringMatching(`${cause}.*2 to 5 minutes`)]);
  });

  it.each(['s1" or ispresent(traceId) or traceId = "', "s1\\", "s1 | fields @message", "会话"])(
    "takes the id %s as text",
    async (id) => {
      const { aws, json } = await account();
      aws.logs.put("aws/spans", [...liveTurn(1, { session: id }), ...liveTurn(2, { session: "s1", answer: LEAK })]);
      const { code, report } = await json(["gate", "--session", id]);
      expect([code, labels(report)]).toEqual([0, [`${id} PASS`]]);
      expect(aws.logs.queries.filter(({ queryString }) => queryString.includes(id))).toEqual([]);
    },
  );
});

describe("a session is whole", () => {
  const SECOND = 1000;
  const turn = (ago, more = {}) => liveTurn(1, { ago: ago * SECOND, ...more });
  const request = (ago) => ({ ...liveTurn(2, { ago: ago * SECOND })[0], name: "POST /invocations", attributes: {} });
  const called = (spans) => spans.map((span) => ({ parentSpanId: "f".repeat(16), ...span }));
  const subAgentOnly = () => {
    const [agent, tool] = turn(0, { calls: [["delegate", {}, "ok"]] });
    return [
      { ...agent, parentSpanId: tool.spanId },
      { ...tool, parentSpanId: "f".repeat(16) },
    ];
  };
  it.each([
    ["just ended, with nothing new for a minute", () => turn(60), { quiet: 60, waited: 60 }, false],
    ["just ended, once any further turn would have arrived", () => turn(301), { quiet: 301, waited: 301 }, true],
    ["whose last turn came during the wait", () => turn(200), { quiet: 100, waited: 330 }, false],
    ["idle for 10 min, at once", () => turn(600), { quiet: 12, waited: 12 }, false],
    ["idle for 10 min, after 5 more", () => turn(901), { quiet: 301, waited: 301 }, true],
    ["idle for its timeout, within which a turn may have been made", () => turn(960), { quiet: 12 }, false],
    ["idle for its timeout and the time that spans take", () => turn(1201), { quiet: 1 }, true],
    ["with all the turns expected", () => turn(40), { quiet: 2, turns: 1 }, true],
    ["with a later request whose run is not there", () => [...turn(9), request(0)], { quiet: 60 }, false],
    ["with an earlier request that held no run", () => [...turn(301), request(310)], { quiet: 10, waited: 301 }, true],
    ["when its run has a parent in the caller", () => called(turn(0)), { quiet: 2, turns: 1 }, true],
    ["when only a sub-agent's run is there", subAgentOnly, { quiet: 60, turns: 1 }, false],
    ["when content came before its span", () => [splitTurn(1, { ago: 0 }).log], { quiet: 60, turns: 1 }, false],
    ["when old, at the second poll", () => turn(3600), { quiet: 0.5 }, true],
    ["when old and recorded without content", () => turn(3600, { content: false }), { quiet: 10 }, true],
  ])("or not: %s", (_, spans, { quiet, turns, waited = 0 }, whole) => {
    const began = Date.now() - waited * SECOND;
    const wait = { began, quietMs: quiet * SECOND, sessionTimeoutMs: 15 * MINUTE, turns };
    expect(lackOf(sessionOfStored("s1", spans()), wait) === undefined).toBe(whole);
  });
});

describe.concurrent("gate --since", () => {
  it("scores idle sessions whole, and lists those that are still active", async () => {
    const { aws, json } = await account();
    aws.logs.put("aws/spans", [
      ...liveTurn(1, { session: "resumed", ago: 30 * HOUR, answer: LEAK }),
      ...liveTurn(2, { session: "resumed" }),
      ...liveTurn(3, { session: "old", ago: 3 * HOUR }),
      ...liveTurn(4, { session: "busy", ago: 17 * MINUTE }),
      ...liveTurn(5, { session: "foreign", service: "other.DEFAULT" }),
      ...liveTurn(6, { session: "done" }),
    ]);
    const { report } = await json(["gate", "--since", "2h"]);
    expect(labels(report)).toEqual(["done PASS", "resumed FAIL"]);
    expect(report.notices).toEqual([expect.stringContaining("session busy is still active")]);
  });

  it("loses nothing when queries hit the row limit or the limit on concurrent queries", async () => {
    const { aws, json } = await account();
    const turns = Array.from({ length: 450 }, (_, n) => liveTurn(n + 1, { session: `s${n}`, ago: HOUR + n * MINUTE }));
    aws.logs.put("aws/spans", turns.flat());
    aws.logs.rowLimit = 150;
    aws.refuse = () => aws.calls.length % 25 === 1 && new Refusal(400, "LimitExceededException", "too many queries");
    const { code, report } = await json(["gate", "--since", "9h"]);
    expect([code, report.evaluators[0].pass]).toEqual([0, 450]);
  });

  it.each([
    ["no session", () => {}, "No session of service shop.DEFAULT"],
    ["no log group", (aws) => aws.logs.groups.clear(), "none of the log groups"],
    ["a failed query", (aws) => Object.assign(aws.logs, { ending: "Failed" }), "did not complete (Failed)"],
    ["a denial", (aws) => aws.denied.add("logs:GetQueryResults"), "lacks logs:GetQueryResults"],
  ])("exits 3 on %s", async (_, arrange, message) => {
    const { aws, run } = await account();
    aws.logs.put("aws/spans");
    arrange(aws);
    expect(await run(["gate", "--since", "1h"])).toMatchObject({ code: 3, stderr: expect.stringContaining(message) });
  });
});

it.each([
  [["--since", "soon"], "a duration such as"],
  [["--since", "2h", "in.jsonl"], "not both"],
  [["--since", "2h", "--turns", "2"], "need --session"],
  [["--session", ""], "empty"],
  [["--session", "s1"], "agent.runtimeArn"],
])("gate %j exits 2 and calls nothing", async (flags, message) => {
  const { aws, run } = await account(undefined, { agent: undefined });
  expect(await run(["gate", ...flags])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(aws.calls).toEqual([]);
});

it("spreads many ids over queries that fit the length limit", () => {
  const ids = Array.from({ length: 1000 }, (_, n) => String(n).padStart(32, "0"));
  const conditions = conditionsFor("traceId", ids);
  expect(Math.max(...conditions.map(({ length }) => length))).toBeLessThan(9500);
  expect(conditions.flatMap((condition) => JSON.parse(condition.slice("traceId in ".length)))).toEqual(ids);
});
