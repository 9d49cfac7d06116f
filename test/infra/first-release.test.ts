import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createApp } from "../../infra/app.js";
import { folderWith } from "../support/command.js";
import { converseServer, graded } from "../support/converse.js";
import { eventOf, traceIdOf, turnSpans } from "../support/spans.js";
import { embeddedPointsOf, pagesOf, pointsOf } from "./cloudwatch.js";
import { flat, inspect } from "./synth.js";

const folder = join(import.meta.dirname, "first-release");
/** What 0.1.0 synthesized from the contract beside it: each property here forces a replacement, or is locked. */
const released = JSON.parse(readFileSync(join(folder, "stack.json"), "utf8"));

const app = createApp({ outdir: folderWith(), context: { contract: join(folder, "contract.yaml") } });
const [artifact] = app.synth().stacks;
const stack = inspect(artifact);

describe("a deploy over the first release's stack", () => {
  it.each(Object.entries(released.resources))("replaces no %s", (id, { Type, fixed }) => {
    const { Type: type, Properties = {} } = stack.resources[id];
    const now = Object.fromEntries(Object.keys(fixed).map((key) => [key, Properties[key] ?? null]));
    expect([type, now]).toEqual([Type, fixed]);
  });

  it("keeps the stack's name and outputs, and adds the ARNs of its configs and evaluators", () => {
    const { Outputs } = stack.template;
    expect(artifact.stackName).toBe(released.stackName);
    expect(Object.keys(Outputs)).toEqual(expect.arrayContaining(released.outputs));
    const [config] = stack.ofType("BedrockAgentCore::OnlineEvaluationConfig");
    expect(flat(Outputs.OnlineConfig1Arn.Value)).toBe(`<${config.id}>`);
    expect(Outputs.EvaluatorLeaksArn.Value).toEqual({ "Fn::GetAtt": [stack.evaluator("leaks").id, "EvaluatorArn"] });
  });

  // CloudFormation would create the new one first, and find its name taken.
  it.each(Object.entries(released.named))("keeps %s under its logical id", (name, id) => {
    const { AlarmName, FilterName } = stack.resources[id].Properties;
    expect(AlarmName ?? FilterName).toBe(name);
  });
});

describe("the default judge, which has only limits on means", () => {
  async function pagesFor(scores, more = {}) {
    const bedrock = await converseServer((request) => graded(request, scores));
    onTestFinished(bedrock.close);
    const lines = [];
    vi.stubEnv("AWS_ENDPOINT_URL", bedrock.url);
    vi.stubEnv("AWS_LAMBDA_FUNCTION_NAME", "any");
    const cwd = vi.spyOn(process, "cwd").mockReturnValue(folderWith());
    const write = vi.spyOn(process.stdout, "write").mockImplementation((line) => lines.push(line) > 0);
    const asset = `asset.${stack.functionOf("grounded").Code.S3Key.replace(".zip", "")}`;
    const { handler } = await import(`${pathToFileURL(join(app.outdir, asset, "index.mjs")).href}?${bedrock.url}`);
    const event = eventOf("TRACE", turnSpans(1, { answer: "Fine." }), { traceIds: [traceIdOf(1)] }, more);
    const answers = await Promise.all(Array.from({ length: 20 }, () => handler(event)));
    write.mockRestore();
    cwd.mockRestore();
    vi.unstubAllEnvs();

    expect(new Set(answers.map(({ label }) => label))).toEqual(new Set(["PASS"]));
    const events = answers.map(({ label, value }) => {
      const result = { "gen_ai.evaluation.score.label": label, "gen_ai.evaluation.score.value": value };
      const attributes = { "gen_ai.evaluation.name": stack.evaluator("grounded").EvaluatorName, ...result };
      return { time: Date.now(), record: { attributes } };
    });
    return pagesOf(
      stack,
      [...pointsOf(stack.ofType("Logs::MetricFilter"), events), ...embeddedPointsOf(lines)],
      Date.now(),
    );
  }

  it("pages when one dimension falls under its limit, however good the others are", async () => {
    const pages = ["1h", "24h"].map((span) => `grounded/mean-faithfulness-${span}`);
    expect(await pagesFor({ faithfulness: 0.75 })).toEqual(pages);
  });

  it("does not page for a dimension that has no limit", async () => {
    expect(await pagesFor({ groundedness: 0 })).toEqual([]);
  });

  it("leaves a call on demand out of the means", async () => {
    const evaluationReferenceInputs = [{ context: { spanContext: { sessionId: "s1" } }, assertions: [{ text: "-" }] }];
    expect(await pagesFor({ faithfulness: 0 }, { evaluationReferenceInputs })).toEqual([]);
  });
});
