import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { createApp } from "../../infra/app.js";
import { bundleExampleAgent, ENTRY } from "../../infra/example/package-agent.js";
import { folderWith, ROOT } from "../support/command.js";
import { contractFile, flat, inspect, RUNTIME_ARN, withNag } from "./synth.js";

const LEAKS = { evaluators: { leaks: { scorer: "pii-leak" } } };
const appWith = (context, packageAgent = undefined) => createApp({ outdir: folderWith(), context }, packageAgent);

describe("the app", () => {
  it("synthesizes the default contract offline through the CDK command", () => {
    const out = folderWith();
    const command = ["node_modules/aws-cdk/bin/cdk", "synth", "--quiet", "--no-lookups", "--output", out];
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: ROOT, encoding: "utf8" });
    expect(stdout + stderr).toContain("only the evaluators are deployed");
    expect(status).toBe(0);
    expect(readdirSync(out).join()).toMatch(/spanproof-market-\w+\.template\.json/);
  });

  it("gives each stage its own stack, in the agent's Region", () => {
    const contract = contractFile({ ...LEAKS, agent: { runtimeArn: RUNTIME_ARN.replace("us-east-1", "eu-west-1") } });
    const stacks = ["pr_7", "pr-7"].map((stage) => appWith({ contract, stage }).node.children[0]);
    expect(stacks.map(({ region }) => region)).toEqual(["eu-west-1", "eu-west-1"]);
    expect(new Set(stacks.map(({ stackName }) => stackName)).size).toBe(2);
  });

  it.each([
    [{ contract: "nowhere.yaml" }, /nowhere\.yaml: no such file/],
    [{ stage: "a b" }, /A stage holds/],
    [{ example: "yes" }, /takes true or false/],
  ])("refuses %j", (context, message) => {
    expect(() => appWith(context)).toThrow(message);
  });

  it("says what to do when a contract outgrows a stack", () => {
    const entry = { builtin: "Builtin.Helpfulness", alarm: { maxFailRate: 0.2, minMean: 0.5 } };
    const evaluators = Object.fromEntries(Array.from({ length: 85 }, (_, index) => [`e${index}`, entry]));
    const contract = contractFile({ evaluators, agent: { runtimeArn: RUNTIME_ARN } });
    expect(() => appWith({ contract })).toThrow(/85 evaluators need \d+ resources.*split the contract/);
  });
});

describe("the example's stack", () => {
  const code = folderWith();
  bundleExampleAgent(code);

  it("runs the agent without Docker, has all its sessions scored and passes cdk-nag", () => {
    const app = appWith({ contract: contractFile(LEAKS), example: "true" }, () => code);
    withNag(app);
    const [agentStack, checksStack] = app.synth().stacks;
    const [agent, checks] = [agentStack, checksStack].map(inspect);
    const [runtime] = agent.ofType("BedrockAgentCore::Runtime");
    const [{ Rule, DataSourceConfig }] = checks.ofType("BedrockAgentCore::OnlineEvaluationConfig");
    expect(runtime.AgentRuntimeArtifact.CodeConfiguration).toMatchObject({
      Runtime: "NODE_22",
      EntryPoint: ["opentelemetry-instrument", "app.js"],
    });
    expect(Rule.SamplingConfig.SamplingPercentage).toBe(100);
    expect(DataSourceConfig.CloudWatchLogs.ServiceNames).toEqual([`${runtime.AgentRuntimeName}.DEFAULT`]);
    expect(flat(DataSourceConfig.CloudWatchLogs.LogGroupNames[0])).toMatch(
      /^\/aws\/bedrock-agentcore\/runtimes\/<.*AgentRuntimeId.*>-DEFAULT$/,
    );
    // The config needs the log group, which the first stack makes sure of.
    expect(checksStack.dependencies).toContain(agentStack);
    const logs = Object.values(agent.resources).find(({ Type }) => Type === "Custom::LogRetention");
    expect(flat(logs.Properties.LogGroupName)).toBe(`/aws/bedrock-agentcore/runtimes/<${runtime.id}>-DEFAULT`);
  });

  it("holds an agent that answers with no other file beside it", async () => {
    const agent = spawn(process.execPath, [ENTRY], { cwd: code, env: { PORT: "0" } });
    onTestFinished(() => void agent.kill());
    const [url] = /http:\S+/.exec(String(await once(agent.stderr, "data")));
    const reply = await fetch(`${url}/invocations`, { method: "POST", body: JSON.stringify({ prompt: "Hello" }) });
    expect(await reply.json()).toMatchObject({ kind: "answer" });
  });
});
