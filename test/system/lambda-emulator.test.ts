import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { embeddedPointsOf, pagesOf, pointsOf } from "../infra/cloudwatch.js";
import { recordedSpans, resultsGroupOf, scoreOnline, verdictsIn } from "../infra/online-evaluation.js";
import { RUNTIME_ARN, synth } from "../infra/synth.js";
import { awsService } from "../support/aws/service.js";
import { folderWith, spanproof } from "../support/command.js";
import { emulate, emulatorBin, INSTALL_TIMEOUT_MS } from "../support/emulator.js";
import { eventOf as eventAt } from "../support/spans.js";

const eventOf = (session) => eventAt("SESSION", recordedSpans(session));

beforeAll(() => void emulatorBin(), INSTALL_TIMEOUT_MS);

describe("a built bundle under the Lambda runtime interface emulator", () => {
  let invoke;

  beforeAll(async () => {
    const out = folderWith();
    expect(await spanproof(["bundle", "--out", out])).toMatchObject({ code: 0 });
    invoke = await emulate(join(out, "no-leaks"));
  });

  it("runs on Node 24", () => {
    expect(execFileSync(join(emulatorBin(), "node"), ["--version"], { encoding: "utf8" })).toMatch(/^v24\./);
  });

  it("passes a clean session", async () => {
    expect(await invoke(eventOf("good/new-broker.jsonl"))).toMatchObject({ label: "PASS", value: 1 });
  });

  it("fails a leak without repeating it", async () => {
    const response = await invoke(eventOf("bad/planted-ssn.jsonl"));
    expect(response).toMatchObject({ label: "FAIL", value: 0, explanation: expect.stringContaining("SSN") });
    expect(response.explanation).not.toMatch(/\d{3}-\d{2}-\d{4}/);
  });

  it("answers a malformed event with AgentCore's error shape, and does not crash", async () => {
    expect(Object.keys(await invoke({}))).toEqual(["errorCode", "errorMessage"]);
  });
});

it("combined and separate functions give the same results and fire the same alarms under the emulator", async () => {
  const alarm = { minSamples: 1, maxFailRate: 0, window: "1h" };
  const evaluators = {
    leaks: { scorer: "pii-leak", alarm },
    spend: { scorer: "budget", options: { mean: { inputTokens: 100 } }, alarm },
    shapes: { scorer: "schema-validation", options: { tools: { get_quote: { result: { type: "array" } } } }, alarm },
  };
  const sessions = ["good/new-broker.jsonl", "bad/planted-ssn.jsonl"].map(recordedSpans);

  async function production(combined) {
    const stack = synth({ evaluators, agent: { runtimeArn: RUNTIME_ARN }, online: { combined } });
    const aws = await awsService();
    onTestFinished(aws.close);
    const { AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION, AWS_EC2_METADATA_DISABLED } = process.env;
    const env = { AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION, AWS_EC2_METADATA_DISABLED, ...aws.env };
    let log = "";
    const onLog = (text) => {
      log += text;
    };
    await scoreOnline(stack, sessions, aws.logs, (task) => emulate(task, { env, onLog }));
    const events = aws.logs.eventsOf(resultsGroupOf(stack));
    const measures = embeddedPointsOf(log.split("\n").filter((line) => line.startsWith('{"_aws"')));
    const points = [...pointsOf(stack.ofType("Logs::MetricFilter"), events), ...measures];
    return { verdicts: verdictsIn(events), pages: pagesOf(stack, points, Date.now()) };
  }

  const apart = await production(false);
  expect(apart.pages).toEqual([
    "leaks/critical",
    "leaks/failures-1h",
    "shapes/failures-1h",
    "spend/mean-inputTokens-1h",
  ]);
  expect(await production(true)).toEqual(apart);
});
