import { describe, expect, it } from "vitest";
import { account, HOUR, liveTurn, MINUTE } from "../../support/aws/account.js";
import { jsonInProcess } from "../../support/aws/in-process.js";
import { onlineIn } from "../../support/aws/online.js";
import { notAuthorized, Refusal } from "../../support/aws/refusal.js";
import { jsonLines } from "../../support/command.js";
import { turnSpans } from "../../support/spans.js";

const LEAK = "SSN 536-90-4399";
const labels = ({ report }) => report.results.map((row) => row.label ?? row.errorCode);

describe("Evaluate may answer in any way that its types allow", () => {
  const second = { answer: LEAK, calls: [1, 2].map((n) => ["send", { text: n === 2 ? LEAK : "Hi" }, "ok"]) };
  const spans = [...turnSpans(1, { answer: "Fine." }), ...turnSpans(2, second)];
  async function remote(level, tamper) {
    const made = await account({ leaks: { scorer: "pii-leak", level } }, { files: { "in.jsonl": jsonLines(spans) } });
    await made.deploy();
    made.aws.agentCore.tamper = tamper;
    return jsonInProcess(made, ["gate", "--remote", `${made.cwd}/in.jsonl`]);
  }
  const naming = (ids) => (results) =>
    results.map((result) => ({ ...result, context: { spanContext: ids(result.context.spanContext) } }));
  const passing = (result) => ({ ...result, label: "PASS", value: 1 });

  describe.each(["TRACE", "TOOL_CALL"])("at %s level", (level) => {
    it.each([
      ["with no span id", naming(({ spanId: _, ...ids }) => ids)],
      ["with no trace id", naming(({ traceId: _, ...ids }) => ids)],
      ["with no context", (results) => results.map(({ context: _, ...result }) => result)],
      ["with each result twice, a pass first", (results) => [...results.map(passing), ...results]],
    ])("%s", async (_, tamper) => {
      expect(labels(await remote(level, tamper))).toEqual(["PASS", "FAIL"]);
    });
  });

  it("with one denial for the whole call", async () => {
    const denied = () => [{ errorCode: "InvocationError", errorMessage: notAuthorized("lambda:InvokeFunction") }];
    await expect(remote("TRACE", denied)).rejects.toThrow("lacks lambda:InvokeFunction");
  });

  it("with throttling that only the message names", async () => {
    let calls = 0;
    const error = { errorCode: "InvocationError", errorMessage: "Rate Exceeded." };
    const throttledOnce = (results) => (calls++ > 0 ? results : results.map(({ context }) => ({ context, ...error })));
    expect(labels(await remote("TRACE", throttledOnce))).toEqual(["PASS", "FAIL"]);
  });
});

describe("Logs Insights", () => {
  /** Changes each page of each answer. */
  function answering({ logs }, change) {
    const answer = logs.GetQueryResults.bind(logs);
    logs.GetQueryResults = (request) => change(answer(request));
  }
  const without = (name) => (page) => ({
    ...page,
    results: page.results.map((cells) => cells.filter(({ field }) => field !== name)),
  });
  const CHANGES = [
    ["no @ptr", without("@ptr")],
    ["no @timestamp", without("@timestamp")],
    ["rows in another order", (page) => ({ ...page, results: page.results.toReversed() })],
    ["no statistics", ({ statistics: _, ...page }) => page],
  ];

  async function withSessions() {
    const made = await account();
    const turns = [liveTurn(1, { ago: 90 * MINUTE }), liveTurn(2, { answer: LEAK }), liveTurn(3, { session: "s2" })];
    made.aws.logs.put("aws/spans", turns.flat());
    return { ...made, since: () => jsonInProcess(made, ["gate", "--since", "2h"]) };
  }

  it.each(CHANGES)("may give sessions with %s", async (_, change) => {
    const { aws, since } = await withSessions();
    answering(aws, change);
    expect(labels(await since())).toEqual(["FAIL", "PASS"]);
  });

  it("may be a stand-in that gives whole events whatever the query asks for", async () => {
    const { aws, since } = await withSessions();
    const start = aws.logs.StartQuery.bind(aws.logs);
    aws.logs.StartQuery = (request) => start({ ...request, queryString: "fields @message" });
    expect(labels(await since())).toEqual(["FAIL", "PASS"]);
  });

  it("may lose an answer, which is not a group with nothing in it", async () => {
    const { aws, since } = await withSessions();
    aws.refuse = (action) => action === "logs:GetQueryResults" && new Refusal(400, "ResourceNotFoundException", "gone");
    await expect(since()).rejects.toThrow("logs:GetQueryResults failed");
  });

  async function withResults(count, stepMs) {
    const made = await account();
    const { group, record } = await onlineIn(made);
    const start = Math.floor((Date.now() - HOUR) / 1000) * 1000;
    for (let n = 0; n < count; n++) {
      made.aws.logs.put(group, [record("leaks", `s${n}`, { label: "PASS", value: 1 })], start + n * stepMs);
    }
    const total = async (...flags) => (await jsonInProcess(made, ["results", "--limit", "1", ...flags])).report.total;
    return { ...made, total };
  }

  it.each(CHANGES.slice(0, 3))("may give results with %s, each counted once past the row limit", async (_, change) => {
    const { aws, total } = await withResults(12, 1000);
    aws.logs.rowLimit = 5;
    answering(aws, change);
    expect(await total("--since", "61m", "--until", "59m")).toBe(12);
  });

  it("may stop at 10,000 rows and give no statistics", async () => {
    const { aws, total } = await withResults(10_100, 300);
    aws.logs.rowLimit = 10_000;
    answering(aws, CHANGES[3][1]);
    expect(await total("--since", "61m")).toBe(10_100);
  });

  it.each([
    ["ends before the group was made", ["--since", "3d", "--until", "2d"], 0],
    ["has a half that ends before the group was made", ["--since", "1d"], 6],
    ["starts before the service existed", ["--since", "2001-01-01"], 6],
  ])("refuses a window that %s, which the commands get round", async (_, flags, expected) => {
    const { aws, total } = await withResults(6, 9 * MINUTE);
    Object.assign(aws.logs, { created: Date.now() - 2 * HOUR, rowLimit: flags.includes("1d") ? 5 : 100 });
    expect(await total(...flags)).toBe(expected);
  });
});
