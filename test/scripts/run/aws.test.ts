import { expect, it, onTestFinished } from "vitest";
import { liveTurn, RUNTIME_ARN, RUNTIME_GROUP } from "../../support/aws/account.js";
import { awsService } from "../../support/aws/service.js";
import { bundleIn } from "../../support/gate.js";
import { caseOf, LEAKS, labelsOf, project, runningAgent, SSN, spansFor, TOOLS } from "./support.js";

const evaluators = { ...LEAKS, ...TOOLS };
const calls = [["look_up", {}, "found"]];
const expecting = (id, prompts = id) => caseOf(id, prompts, { expected_trajectory: ["look_up"] });

/** AgentCore Runtime, which files each turn's spans in CloudWatch. A prompt of `STATUS Name` fails once in that way. */
async function runtime() {
  const requests = [];
  const aws = await awsService({
    fallback({ url, headers }, body, response) {
      const { prompt } = JSON.parse(body);
      const session = headers["x-amzn-bedrock-agentcore-runtime-session-id"];
      const [, status, type] = /^(\d+) (\w+)$/.exec(prompt) ?? [];
      const isFirst = !requests.some((request) => request.prompt === prompt);
      requests.push({ url, prompt, session, traceparent: headers.traceparent });
      if (status && isFirst)
        return response.writeHead(Number(status), { "x-amzn-errortype": type }).end('{"message":"No"}');
      aws.logs.put(
        RUNTIME_GROUP,
        liveTurn(requests.length, { ago: 0, session, input: prompt, answer: "Done.", calls }),
      );
      response.writeHead(200, { "content-type": "text/event-stream" }).end('data: "Do"\n\ndata: "ne."\n\n');
    },
  });
  onTestFinished(() => aws.close());
  return { aws, requests };
}

it("plays a runtime, takes its spans from CloudWatch, and sends again only what it was asked to", async () => {
  const { aws, requests } = await runtime();
  const cases = [
    expecting("throttled", "429 ThrottlingException"),
    expecting("busy", "409 RetryableConflictException"),
    expecting("crashed", "424 RuntimeClientError"),
    expecting("broken", "500 InternalServerException"),
  ];
  const { report } = await project({ agent: { runtimeArn: RUNTIME_ARN }, cases, evaluators: TOOLS }).run([], aws.env);
  expect(labelsOf(report)).toEqual({
    "throttled tools": "PASS",
    "busy tools": "PASS",
    "crashed tools": "AGENT_FAILED",
    "broken tools": "AGENT_FAILED",
  });
  expect(requests).toHaveLength(6);
  expect(requests[0]).toMatchObject({
    url: `/runtimes/${encodeURIComponent(RUNTIME_ARN)}/invocations?qualifier=DEFAULT`,
    session: expect.stringMatching(/^[\w-]{33,100}$/),
    traceparent: expect.stringMatching(/^00-/),
  });
});

it("scores a runtime's replies when CloudWatch may not be read", async () => {
  const { aws } = await runtime();
  aws.denied.add("logs:StartQuery");
  const { run } = project({ agent: { runtimeArn: RUNTIME_ARN }, cases: [expecting("a")], evaluators });
  const { report } = await run([], aws.env);
  expect(labelsOf(report)).toEqual({ "a leaks": "PASS", "a tools": "TOOLS_NOT_OBSERVED" });
  expect(report.notices).toContainEqual(expect.stringContaining("the caller lacks logs:StartQuery"));
});

it("gives the same labels with --remote, where the reply says more than the spans too", async () => {
  const { aws } = await runtime();
  const replies = { leak: `SSN ${SSN}`, refusal: JSON.stringify({ kind: "refusal", text: "Done." }) };
  const { agent, turns } = await runningAgent(
    async (turn) => {
      if (turn.prompt !== "bare") await turn.send(spansFor(turn, { answer: "Done.", calls }));
      return replies[turn.prompt] ?? "Done.";
    },
    { spanTimeout: "200ms" },
  );
  const cases = [
    ...["plain", "leak", "bare"].map((id) => expecting(id)),
    caseOf("refusal", "refusal", { must_refuse: true }),
  ];
  const { cwd, run } = project({ agent, cases, evaluators: { ...evaluators, refuses: { scorer: "refusal-match" } } });

  expect((await run(["--remote"], aws.env)).code).not.toBe(0);
  expect(turns).toEqual([]);

  await aws.agentCore.deploy((await bundleIn(cwd)).out);
  const remote = labelsOf((await run(["--remote"], aws.env)).report);
  expect(aws.calls).toContain("bedrock-agentcore:Evaluate");
  expect(remote).toEqual(labelsOf((await run()).report));
  expect(remote).toMatchObject({
    "plain tools": "PASS",
    "leak leaks": "FAIL",
    "bare tools": "TOOLS_NOT_OBSERVED",
    "refusal refuses": "PASS",
  });
});
