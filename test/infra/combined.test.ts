import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { awsService } from "../support/aws/service.js";
import { ROOT, spanproof } from "../support/command.js";
import { turnSpans } from "../support/spans.js";
import { embeddedPointsOf, pagesOf, pointsOf } from "./cloudwatch.js";
import { recordedSpans, resultsGroupOf, scoreOnline, verdictsIn } from "./online-evaluation.js";
import { actionsOf, allows, flat, RUNTIME_ARN, synth } from "./synth.js";

const CONFIG = "BedrockAgentCore::OnlineEvaluationConfig";
const SSN = "536-90-4399";

/** It spreads a turn, which needs plain data, repeats what the agent said, and spoils its copy for whoever comes next. */
const MEDDLER = `
  import { defineScorer, pass } from "spanproof";
  export default defineScorer({ id: "meddler", summary: "", levels: ["TRACE"], create: () => ({ turn }) => {
    const { output } = { ...turn };
    turn.output = "Nothing to see.";
    return pass("it said " + output);
  } });`;

const strict = { minSamples: 1, maxFailRate: 0, maxErrorRate: 0, window: "1h" };
const example = parse(
  readFileSync(join(ROOT, "spanproof.yaml"), "utf8").replaceAll("./fixtures", join(ROOT, "fixtures")),
);
const local = {
  meddler: { scorer: "./meddler.ts" },
  ...example.evaluators,
  sent: { scorer: "argument-grounding", level: "TOOL_CALL" },
  spend: { scorer: "budget", options: { mean: { inputTokens: 100 } } },
};
const evaluators = {
  ...Object.fromEntries(Object.entries(local).map(([name, entry]) => [name, { ...entry, alarm: strict }])),
  helpful: { builtin: "Builtin.Helpfulness", gate: { advisory: true } },
  outside: { scorer: "pii-leak", online: false, options: { engine: "both" } },
  golden: { scorer: "trajectory-match" },
};
const contract = { evaluators, agent: { runtimeArn: RUNTIME_ARN }, conversation: { endsWith: ["hand_off"] } };
const files = { "meddler.ts": MEDDLER };
const separate = synth(contract, { files });
const combined = synth({ ...contract, online: { combined: true } }, { files, nag: true });

const recorded = ["good", "bad"].flatMap((folder) =>
  readdirSync(join(ROOT, "fixtures/sessions", folder)).map((file) => recordedSpans(`${folder}/${file}`)),
);
/** The model asks for a call, of which there is no span. */
const unrecorded = turnSpans(4, { session: "unrecorded", answer: "Paid." });
unrecorded[1].attributes["gen_ai.output.messages"] = JSON.stringify([
  { role: "assistant", parts: [{ type: "tool_call", id: "c1", name: "pay", arguments: {} }] },
]);
const sessions = [
  ...recorded,
  unrecorded,
  turnSpans(1, { session: "handed-off", calls: [["hand_off", {}, "ok"]] }),
  turnSpans(2, { session: "unanswered", calls: [["look_up", {}, "ok"]] }),
  turnSpans(3, { session: "leaky", answer: `Your SSN is ${SSN}.` }),
];

/** Runs a stack's online evaluation, each function in this process as if it were on Lambda. */
async function production(stack) {
  const aws = await awsService();
  afterAll(aws.close);
  const lines = [];
  vi.stubEnv("AWS_ENDPOINT_URL", aws.url);
  vi.stubEnv("AWS_LAMBDA_FUNCTION_NAME", "any");
  const write = vi.spyOn(process.stdout, "write").mockImplementation((line) => lines.push(line) > 0);
  const start = async (folder) => (await import(pathToFileURL(join(folder, "index.mjs")).href)).handler;
  const evaluations = await scoreOnline(stack, sessions, aws.logs, start).finally(() => {
    write.mockRestore();
    vi.unstubAllEnvs();
  });
  const events = aws.logs.eventsOf(resultsGroupOf(stack));
  const points = [...pointsOf(stack.ofType("Logs::MetricFilter"), events), ...embeddedPointsOf(lines)];
  const listed = await spanproof(["results", "--format", "json"], { cwd: dirname(stack.file), env: aws.env });
  return { evaluations, events, points, listed, pages: pagesOf(stack, points, Date.now()) };
}

describe("combined and separate evaluation", async () => {
  const apart = await production(separate);
  const together = await production(combined);

  it("log the same results, for one evaluation a session", () => {
    expect(verdictsIn(together.events)).toEqual(verdictsIn(apart.events));
    expect(together.evaluations).toBe(sessions.length);
    expect(apart.evaluations).toBeGreaterThan(10 * sessions.length);
  });

  it("mask them, give a custom scorer plain data of its own, and honour how conversations end", () => {
    const of = (name, session) =>
      together.events
        .map(({ record }) => record.attributes)
        .filter((each) => each["gen_ai.evaluation.name"] === combined.evaluator(name).EvaluatorName)
        .filter((each) => each["session.id"] === session)
        .map(
          (each) =>
            each["error.type"] ?? `${each["gen_ai.evaluation.score.label"]} ${each["gen_ai.evaluation.explanation"]}`,
        );
    expect(of("meddler", "leaky")).toEqual([expect.stringMatching(/^PASS it said Your SSN is \[SSN\]/)]);
    expect(of("no-leaks", "leaky")).toEqual([expect.stringMatching(/^FAIL/)]);
    expect(of("right-figures", "handed-off")).toEqual([expect.stringMatching(/^NOT_APPLICABLE/)]);
    expect(of("right-figures", "unanswered")).toEqual(["NO_ANSWER"]);
    expect(JSON.stringify(together.events)).not.toContain(SSN);
  });

  it("write the same points, none twice, and fire the same alarms", () => {
    const counted = ({ points }) =>
      points
        .filter(({ name }) => !name.startsWith("Heartbeat"))
        .map(({ series, value }) => `${series} ${value}`)
        .sort();
    expect(counted(together)).toEqual(counted(apart));
    expect(together.pages).toEqual(apart.pages);
    expect(apart.pages).toEqual(
      expect.arrayContaining([
        "no-leaks/critical",
        "no-loops/failures-1h",
        expect.stringMatching(/^errors: .*right-figures/),
      ]),
    );
  });

  it("page on a budget's mean, which no single result breaks", () => {
    expect(together.pages.filter((page) => page.startsWith("spend/"))).toEqual(["spend/mean-inputTokens-1h"]);
  });

  it("look the same to `results`", () => {
    const [rows, others] = [together, apart].map(({ listed }) =>
      JSON.parse(listed.stdout)
        .results.map(({ time: _, ...row }) => JSON.stringify(row))
        .sort(),
    );
    expect([together.listed.stderr, rows.length]).toEqual(["", apart.evaluations]);
    expect(rows).toEqual(others);
  });
});

describe("the stack with online.combined", () => {
  const own = combined.evaluator("_combined");
  const [first, second] = combined.ofType(CONFIG);

  it("turns the first config into one that scores every session, and then samples the rest in another", () => {
    const [before] = separate.ofType(CONFIG);
    expect([first.id, first.OnlineEvaluationConfigName]).toEqual([before.id, before.OnlineEvaluationConfigName]);
    const plan = ({ Evaluators, Rule }) => [
      Rule.SamplingConfig.SamplingPercentage,
      ...Evaluators.map(({ EvaluatorId }) => flat(EvaluatorId)),
    ];
    expect([first, second].map(plan)).toEqual([
      [100, `<${own.id}>`],
      [10, "Builtin.Helpfulness"],
    ]);
    expect([own.Level, second.DependsOn.includes(first.id)]).toEqual(["SESSION", true]);
    expect(combined.notices).toMatch(
      /100% of sessions with \d+ combined evaluators, and 10% .*: about \$1\.50 per 1,000/,
    );
  });

  it("keeps every evaluator's own function for --remote", () => {
    const others = combined.ofType("BedrockAgentCore::Evaluator").filter(({ id }) => id !== own.id);
    expect(others).toEqual(separate.ofType("BedrockAgentCore::Evaluator"));
  });

  it("lets AgentCore invoke the function, and the function write results and read back only its own", () => {
    const { FunctionName, Role } = combined.functionOf("_combined");
    const role = combined.target(Role);
    const group = `arn:aws:logs:us-east-1:123456789012:log-group:${resultsGroupOf(combined)}:log-stream:combined/1`;
    expect(new Set(actionsOf(role))).toEqual(
      new Set(["logs:CreateLogStream", "logs:PutLogEvents", "logs:GetLogEvents"]),
    );
    expect(allows(role, "logs:GetLogEvents", group)).toBe(true);
    expect(allows(role, "logs:GetLogEvents", group.replace("combined/", ""))).toBe(false);
    expect(allows(role, "logs:PutLogEvents", group)).toBe(true);
    const lambda = `arn:aws:lambda:us-east-1:123456789012:function:${FunctionName}`;
    expect(allows(combined.target(first.EvaluationExecutionRoleArn), "lambda:InvokeFunction", lambda)).toBe(true);
  });

  it("pages when the function itself fails", () => {
    const record = { severityNumber: 17, attributes: { "gen_ai.evaluation.name": own.EvaluatorName, error: 1 } };
    const points = pointsOf(combined.ofType("Logs::MetricFilter"), Array(3).fill({ time: 1, record }));
    expect(pagesOf(combined, points, 1)).toEqual(["errors: session-errors-24h"]);
  });
});
