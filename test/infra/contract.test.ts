import { describe, expect, it } from "vitest";
import { telemetrySourceOf } from "../../core/contract/aws-names.js";
import { bandOf, bandsOf } from "../../core/contract/bands.js";
import { contractOf } from "../../scripts/contract/load.js";

const runtimeArn = "arn:aws:bedrock-agentcore:us-east-1:123456789012:runtime/my_desk-AbCdE12345";
const read = ({ alarm = {}, ...keys }) => contractOf({ evaluators: { leaks: { scorer: "pii-leak", alarm } }, ...keys });

describe("the contract's production keys", () => {
  it.each([
    [{ alarm: { window: "5m" } }, /whole hours, from 1h to 7d/],
    [{ alarm: { maxFailRate: 1 } }, /never above 1/],
    [{ online: { serviceName: "desk" } }, /serviceName needs logGroups/],
    [{ online: { logGroups: ["/desk"] } }, /logGroups needs serviceName/],
    [{ alarm: { runbook: "see the wiki" } }, /expected an http/],
    [{ online: { combined: 0 } }, /online.combined/],
    [{ online: { combined: "yes" } }, /true, false or a percentage/],
    [{ evaluators: { leaks: { scorer: "pii-leak", better: "lower" } } }, /only a built-in takes it/],
    [{ evaluators: { tone: { builtin: "tone-AbCdE12345", level: "TRACE", scale: [5, 1] } } }, /least value and then/],
    [{ evaluators: { tone: { builtin: "tone-AbCdE12345", labels: { pass: ["Ok"], fail: ['"'] } } } }, /none of them/],
    [{ online: { sessionTimeout: "90s" } }, /whole minutes/],
    [{ agent: { runtimeArn: "my_desk" } }, /expected arn:aws:bedrock-agentcore/],
    [{ alarms: { subscribers: ["http://pager.example.com"] } }, /an email address or an https/],
    [{ views: { safety: { evaluators: ["leak"] } } }, /no evaluator is named "leak"/],
  ])("refuse %j", async (keys, message) => {
    await expect(read(keys)).rejects.toThrow(message);
  });

  it("let online.serviceName override the runtime's, and keep its log group", async () => {
    expect(telemetrySourceOf(await read({ agent: { runtimeArn }, online: { serviceName: "renamed" } }))).toEqual({
      serviceName: "renamed",
      logGroups: ["/aws/bedrock-agentcore/runtimes/my_desk-AbCdE12345-DEFAULT"],
    });
  });

  it("give a view the default view's bands unless it has its own", async () => {
    const bands = { green: 1, amber: 0.9 };
    const { views } = await read({ views: { default: { bands }, weekly: { window: "7d" } } });
    expect(bandsOf(views, "leaks", "weekly")).toEqual(bands);
  });

  it.each([
    [0.8, 0.8, 0.5, "green"],
    [0.5, 0.8, 0.5, "amber"],
    [0.49, 0.8, 0.5, "red"],
    [0.1, 0.2, 0.4, "green"],
    [0.5, 0.2, 0.4, "red"],
  ])("colour %d, with green at %d and amber at %d, %s", (value, green, amber, band) => {
    expect(bandOf(value, { green, amber })).toBe(band);
  });
});
