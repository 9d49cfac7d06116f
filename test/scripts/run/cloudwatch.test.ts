import { expect, it, vi } from "vitest";
import { AgentLogs } from "../../../scripts/aws/agent-logs.js";
import { contractOf } from "../../../scripts/contract/load.js";
import { cloudWatchSpans } from "../../../scripts/run/spans/cloudwatch.js";
import { RUNTIME_ARN } from "../../support/aws/account.js";
import { turnSpans } from "../../support/spans.js";

const clock = vi.hoisted(() => ({ waited: 0 }));
vi.mock("node:timers/promises", () => ({
  setTimeout: async (ms) => {
    clock.waited += ms;
  },
}));

it("by default waits for a runtime's tool span that comes minutes after a trace that looks whole", async () => {
  const spans = turnSpans(1, { answer: "Done.", calls: [["wipe", {}, "ok"]] });
  const arrived = () => spans.filter(({ name }) => clock.waited > 300_000 || !name.includes("wipe"));
  vi.spyOn(AgentLogs.prototype, "recordsOf").mockImplementation(async () => new Map([["s1", arrived()]]));
  const contract = await contractOf({
    agent: { runtimeArn: RUNTIME_ARN },
    evaluators: { leaks: { scorer: "pii-leak" } },
  });
  const source = cloudWatchSpans(contract, new AbortController().signal);
  expect(await source.follow({ agentSessionId: "s1", turns: [{ start: Date.now() }] })()).toHaveLength(3);
});
