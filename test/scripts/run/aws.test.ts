import { expect, it, onTestFinished } from "vitest";
import { liveTurn, RUNTIME_ARN, RUNTIME_GROUP } from "../../support/aws/account.js";
import { awsService } from "../../support/aws/service.js";
import { bundleIn } from "../../support/gate.js";
import { caseOf, LEAKS, labelsOf, project, runningAgent, SSN, spansFor, TOOLS } from "./support.js";

const evaluators = { ...LEAKS, ...TOOLS };
const onRuntime = { runtimeArn: RUNTIME_ARN, spanTimeout: "50ms" };
const calls = [["look_up", {}, "found"]];
const expecting = (id, prompts = id) => caseOf(id, prompts, { expected_trajectory: ["look_up"] });

/** AgentCore Runtime, which files each turn's spans in CloudWatch. A prompt of `STATUS Name` fails once in that way. */
async function runtime() {
  const requests = [];
  const stopped = [];
  const aws = await awsService({
    fallback({ url, headers }, body, response) {
      const { prompt } = JSON.parse(body);
      const session = headers["x-amzn-bedrock-agentcore-runtime-session-id"];
      if (url.includes("/stopruntimesession")) {
        const spansWereRead = aws.logs.queries.some(({ queryString }) => queryString.includes(session));
        stopped.push({ url, session, spansWereRead });
        const denied = aws.denied.has("bedrock-agentcore:StopRuntimeSession");
        return response.writeHead(denied ? 403 : 200, { "content-type": "application/json" }).end("{}");
      }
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
  return { aws, requests, stopped };
}

it("plays a runtime, takes its spans from CloudWatch, and sends again only what it was asked to", async () => {
  const { aws, requests, stopped } = await runtime();
  const cases = [
    expecting("throttled", "429 ThrottlingException"),
    expecting("busy", "409 RetryableConflictException"),
    expecting("crashed", "424 RuntimeClientError"),
    expecting("broken", "500 InternalServerException"),
  ];
  const { report } = await project({ agent: onRuntime, cases, evaluators: TOOLS }).run([], aws.env);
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
  expect(stopped.map(({ session }) => session).sort()).toEqual(
    [...new Set(requests.map(({ session }) => session))].sort(),
  );
  expect(stopped.filter(({ spansWereRead }) => spansWereRead)).toHaveLength(2);
  expect(stopped[0].url).toBe(`/runtimes/${encodeURIComponent(RUNTIME_ARN)}/stopruntimesession?qualifier=DEFAULT`);
});

it("says once that it may not stop a runtime's sessions, and gates them all the same", async () => {
  const { aws } = await runtime();
  aws.denied.add("bedrock-agentcore:StopRuntimeSession");
  const { run } = project({ agent: onRuntime, cases: [expecting("a"), expecting("b")], evaluators });
  const { code, stderr } = await run([], aws.env);
  expect([code, stderr.match(/lacks bedrock-agentcore:StopRuntimeSession/g).length]).toEqual([0, 1]);
});

it("scores a runtime's replies when CloudWatch may not be read", async () => {
  const { aws } = await runtime();
  aws.denied.add("logs:StartQuery");
  const { run } = project({ agent: onRuntime, cases: [expecting("a")], evaluators });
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
