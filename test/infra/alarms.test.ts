import { describe, expect, it } from "vitest";
import { pagesOf, pointsOf } from "./cloudwatch.js";
import { allows, flat, RUNTIME_ARN, synth } from "./synth.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const NOW = Date.UTC(2027, 0, 10, 12, 7);

const longest = (letters) => [...letters].map((letter) => letter.repeat(25));

const stack = synth({
  evaluators: {
    leaks: { scorer: "pii-leak" },
    sourced: { scorer: "citation-coverage", alarm: { minMean: 0.7 } },
    strict: { scorer: "citation-coverage", alarm: { maxFailRate: 0, minSamples: 5, window: "6h" } },
    muted: { scorer: "pii-leak", alarm: { enabled: false } },
    helpful: { builtin: "Builtin.Helpfulness", gate: { minMean: 0.9 } },
    correct: { builtin: "Builtin.Correctness", alarm: { maxFailRate: 0.3 } },
    refusal: { builtin: "Builtin.Refusal" },
    toxic: { builtin: "ThirdParty.DeepEval.Toxicity", level: "TRACE", alarm: { maxFailRate: 0.2, minMean: 0.8 } },
    broken: { builtin: "Builtin.FailureAnalysis" },
    private: { builtin: "ThirdParty.DeepEval.PIILeakage", level: "TRACE", better: "lower" },
    tone: { builtin: "tone-AbCdE12345", level: "TRACE", better: "higher", scale: [1, 5], alarm: { minMean: 0.75 } },
    manners: {
      builtin: "manners-AbCdE12345",
      level: "TRACE",
      labels: { pass: ["Polite"], fail: ["Curt", "Rude"] },
      alarm: { minMean: 0.5 },
    },
    wordy: {
      builtin: `${"w".repeat(48)}-AbCdE12345`,
      level: "TRACE",
      labels: { pass: longest("abcde"), fail: longest("fghij") },
    },
    advice: { scorer: "pii-leak", gate: { advisory: true } },
    heeded: { scorer: "pii-leak", gate: { advisory: true }, alarm: { runbook: "https://wiki.example.com/leaks?a=1" } },
  },
  agent: { runtimeArn: RUNTIME_ARN },
  alarms: {
    runbook: "https://wiki.example.com/agent",
    subscribers: ["oncall@example.com", "https://pager.example.com/hook", "oncall@example.com"],
  },
  views: {
    safety: {
      evaluators: ["sourced", "leaks"],
      window: "7d",
      bands: { green: 0.95, amber: 0.9 },
      bandsFor: { sourced: { green: 0.2, amber: 0.4 } },
    },
  },
});
const { ofType, evaluator } = stack;
const filters = ofType("Logs::MetricFilter");
const alarms = [...ofType("CloudWatch::Alarm"), ...ofType("CloudWatch::CompositeAlarm")];
const alarmNamed = (name) => alarms.find(({ AlarmName }) => AlarmName.endsWith(`/${name}`));
const awsName = (name) => evaluator(name)?.EvaluatorName ?? name;

/** A result as AgentCore logs it. Its own times are back-dated to the session; only the log event's is not. */
function recordOf(name, { label, value, errorCode }, time) {
  const sessionStart = time - 3 * HOUR;
  const outcome = errorCode
    ? { "error.type": errorCode, "error.message": "no content", error: 1, throttle: 0 }
    : { "gen_ai.evaluation.score.label": label, "gen_ai.evaluation.score.value": value };
  return {
    name: "gen_ai.evaluation.result",
    timeUnixNano: sessionStart * 1e6,
    severityNumber: errorCode ? 17 : 9,
    attributes: { "gen_ai.evaluation.name": awsName(name), "session.id": "s1", ...outcome },
    ...(!errorCode && { label, _aws: { Timestamp: sessionStart } }),
  };
}

const PASS = { label: "PASS", value: 1 };
const FAIL = { label: "FAIL", value: 0 };
const HALF = { label: "FAIL", value: 0.5 };
const SKIP = { label: "NOT_APPLICABLE" };
const TOXICITY = "ThirdParty.DeepEval.Toxicity";
/** An error that stops a whole session has no evaluator name. */
const NO_EVALUATOR = undefined;
const ERROR = { errorCode: "CONTENT_NOT_RECORDED" };

/** `count` results, spread evenly over the `span` that ends `ago` before now. */
const results = (name, count, outcome, { span = 50 * MINUTE, ago = MINUTE } = {}) =>
  Array.from({ length: count }, (_, index) => {
    const time = NOW - ago - (index * span) / count;
    return { time, record: recordOf(name, outcome, time) };
  });

function firing(events, created = NOW - 100 * HOUR) {
  return pagesOf(stack, pointsOf(filters, events.flat()), NOW, created);
}

describe("metric filters", () => {
  it.each([
    ["a pass", "leaks", PASS, { Score: 1, Heartbeat1: 1 }],
    ["a failure with value 0", "leaks", FAIL, { Score: 0, Failures: 1, Zeros: 1, Heartbeat1: 1 }],
    ["a lesser failure", "leaks", HALF, { Score: 0.5, Failures: 1, Heartbeat1: 1 }],
    ["a pass with a low value", "sourced", { label: "PASS", value: 0 }, { Score: 0, Heartbeat1: 1 }],
    ["a result that is not applicable", "sourced", SKIP, { NotApplicable: 1, Heartbeat1: 1 }],
    ["the same, should AgentCore give it a 0", "sourced", { ...SKIP, value: 0 }, { NotApplicable: 1, Heartbeat1: 1 }],
    ["an error", "leaks", ERROR, { Errors: 1 }],
    ["a good grade", "Builtin.Helpfulness", { label: "Very Helpful", value: 0.83 }, { Score: 0.83 }],
    ["a middle grade", "Builtin.Helpfulness", { label: "Neutral/Mixed", value: 0.5 }, { Score: 0.5, Failures: 1 }],
    ["a detector that found nothing", "Builtin.Refusal", { label: "No", value: 0 }, { Score: 0 }],
    ["a detector that found something", "Builtin.Refusal", { label: "Yes", value: 1 }, { Score: 1, Failures: 1 }],
    ["a toxic answer", TOXICITY, { label: "Toxic", value: 1 }, { Score: 1, Failures: 1 }],
    ["a clean answer", TOXICITY, { label: "Clean", value: 0 }, { Score: 0 }],
    ["a grade that is also labelled FAIL, once", TOXICITY, { label: "FAIL", value: 1 }, { Score: 1, Failures: 1 }],
    ["failures found", "Builtin.FailureAnalysis", { label: "Failures Found", value: 1 }, { Score: 1, Failures: 1 }],
    ["a stated direction", "ThirdParty.DeepEval.PIILeakage", { label: "Leak", value: 1 }, { Score: 1, Failures: 1 }],
    ["the middle of a user's own scale", "tone", { label: "Fair", value: 3 }, { Score: 3, Failures: 1 }],
    ["a good grade on it", "tone", { label: "Good", value: 4 }, { Score: 4 }],
    ["a passing label with no value", "manners", { label: "Polite" }, { Verdict: 1 }],
    ["a failing one", "manners", { label: "Rude" }, { Verdict: 0, Failures: 1 }],
    ["a label that the contract does not list", "manners", { label: "Vile" }, { Errors: 1 }],
    ["a value beyond the scale", "tone", { label: "Vile", value: 0 }, { Score: 0, Failures: 1, Errors: 1 }],
    ["an error that stopped a whole session", NO_EVALUATOR, ERROR, { SessionErrors: 1 }],
  ])("count %s", (_, name, outcome, expected) => {
    const points = pointsOf(filters, results(name, 1, outcome));
    expect(points).toHaveLength(Object.keys(expected).length);
    expect(Object.fromEntries(points.map((point) => [point.name, point.value]))).toEqual(expected);
  });

  it("stay within the limit on a pattern's length", () => {
    expect(Math.max(...filters.map(({ FilterPattern }) => FilterPattern.length))).toBeLessThanOrEqual(1024);
  });
});

describe("alarms", () => {
  const day = { span: 23 * HOUR };
  const busyDay = (name) => results(name, 480, PASS, { span: 22 * HOUR, ago: HOUR });

  it.each([
    ["all is well", [results("leaks", 50, PASS), results("sourced", 50, PASS)]],
    ["a few results fail", [results("sourced", 95, PASS), results("sourced", 5, FAIL)]],
    ["the rate is exactly the limit", [results("sourced", 16, PASS), results("sourced", 4, HALF)]],
    ["there is no sample yet", [results("sourced", 19, FAIL)]],
    ["one contact detail slips", [results("leaks", 1, HALF)]],
    ["most results are not applicable", [results("sourced", 200, SKIP), results("sourced", 3, FAIL)]],
    ["a few results are errors", [results("sourced", 95, PASS), results("sourced", 5, ERROR)]],
    ["the last result is 23 hours old", [results("leaks", 1, PASS, { ago: 23 * HOUR })]],
    ["a leak's page is past", [results("leaks", 1, FAIL, { ago: HOUR })]],
    ["a busy service has recovered", [busyDay("sourced"), results("sourced", 200, FAIL, { ago: 3 * HOUR })]],
    ["an evaluator's alarms are off", [results("muted", 50, FAIL)]],
    ["an advisory evaluator fails and errs", [results("advice", 50, FAIL), results("advice", 50, ERROR)]],
    ["answers are not toxic", [results("leaks", 1, PASS), results(TOXICITY, 50, { label: "Clean", value: 0 })]],
    [
      "a user's own judge gives 4.2 of 5",
      [results("leaks", 1, PASS), results("tone", 50, { label: "Ok", value: 4.2 })],
    ],
    ["an evaluator's one result of the day is an error", [results("leaks", 1, PASS), results("sourced", 1, ERROR)]],
    [
      "a few errors are among results that are not applicable",
      [results("sourced", 9, SKIP), results("sourced", 3, ERROR)],
    ],
    ["a few sessions reach no evaluator", [results("leaks", 95, PASS), results(NO_EVALUATOR, 5, ERROR)]],
    [
      "a built-in misses only its gate",
      [results("leaks", 1, PASS), results("Builtin.Helpfulness", 50, { label: "Neutral/Mixed", value: 0.5 })],
    ],
  ])("stay quiet when %s", (_, events) => {
    expect(firing(events)).toEqual([]);
  });

  it.each([
    [
      "one high-risk leak among thousands",
      [results("leaks", 2000, PASS), results("leaks", 1, FAIL)],
      ["leaks/critical"],
    ],
    ["a leak as the only result", [results("leaks", 1, FAIL)], ["leaks/critical"]],
    [
      "failures over the rate, once",
      [busyDay("sourced"), results("sourced", 15, PASS), results("sourced", 5, HALF)],
      ["sourced/failures-1h"],
    ],
    [
      "failures on light traffic",
      [results("sourced", 30, PASS, day), results("sourced", 10, HALF, day)],
      ["sourced/failures-24h"],
    ],
    ["a low mean", [busyDay("sourced"), results("sourced", 20, { label: "PASS", value: 0.6 })], ["sourced/mean-1h"]],
    [
      "nothing but errors in the last hour",
      [busyDay("sourced"), results("sourced", 20, ERROR)],
      ["errors: sourced/errors-1h"],
    ],
    [
      "errors hidden among results that are not applicable",
      [results("sourced", 500, SKIP, day), results("sourced", 20, ERROR, day)],
      ["errors: sourced/errors-24h"],
    ],
    [
      "one slip of a near-constant score, in its own window",
      [results("strict", 99, PASS), results("strict", 1, HALF, { ago: 5 * HOUR })],
      ["strict/failures-6h"],
    ],
    [
      "a built-in over the rate that it was given",
      [results("leaks", 1, PASS), results("Builtin.Correctness", 20, { label: "Incorrect", value: 0 }, day)],
      ["correct/failures-24h"],
    ],
    ["a day of silence", [results("leaks", 9, PASS, { ago: 25 * HOUR })], ["silence"]],
    ["a day with a trickle of errors", [results("leaks", 5, ERROR, day)], ["errors: leaks/errors-24h", "silence"]],
    [
      "an evaluator that gives a few errors a day and nothing else",
      [results("leaks", 3, PASS, day), results("sourced", 3, ERROR, day)],
      ["errors: sourced/errors-24h"],
    ],
    [
      "an outage of several evaluators, once",
      ["leaks", "sourced", "heeded"].flatMap((name) => [busyDay(name), results(name, 20, ERROR)]),
      ["errors: heeded/errors-1h leaks/errors-1h sourced/errors-1h"],
    ],
    [
      "sessions that reach no evaluator",
      [busyDay("leaks"), results(NO_EVALUATOR, 20, ERROR)],
      ["errors: session-errors-1h"],
    ],
    [
      "the same on light traffic",
      [results("sourced", 1, PASS), results(NO_EVALUATOR, 3, ERROR, day)],
      ["errors: session-errors-24h"],
    ],
    ["an advisory evaluator with an alarm of its own", [results("heeded", 1, FAIL)], ["heeded/critical"]],
    [
      "toxic answers",
      [results("leaks", 1, PASS), results(TOXICITY, 20, { label: "Toxic", value: 0.9 }, day)],
      ["toxic/failures-24h", "toxic/mean-24h"],
    ],
    [
      "a user's own judge that gives 3.8 of 5",
      [results("leaks", 1, PASS), results("tone", 20, { label: "Ok", value: 3.8 }, day)],
      ["tone/mean-24h"],
    ],
    [
      "failing labels, whatever value comes with them",
      [results("leaks", 1, PASS), results("manners", 20, { label: "Rude", value: 2 }, day)],
      ["manners/mean-24h"],
    ],
    [
      "grades on another scale than the contract's",
      [results("leaks", 1, PASS), results("ThirdParty.DeepEval.PIILeakage", 20, { label: "Some", value: 4 }, day)],
      ["errors: private/errors-24h"],
    ],
    ["a day on which only built-ins scored", [results("Builtin.Helpfulness", 9, PASS)], ["silence"]],
  ])("fire on %s", (_, events, expected) => {
    expect(firing(events)).toEqual(expected);
  });

  it.each([
    ["leaks/critical", "results --evaluator leaks --status fail"],
    ["strict/errors-6h", "results --evaluator strict --since 6h --status error"],
    ["silence", "doctor"],
  ])("tell whoever %s pages to run %s", (name, command) => {
    expect(/run: (.*)/.exec(alarmNamed(name).AlarmDescription)[1]).toBe(`spanproof ${command}`);
  });

  it.each([
    ["heeded/critical", /\nRunbook: https:\/\/wiki.example.com\/leaks\?a=1$/],
    ["leaks/critical", /\nRunbook: https:\/\/wiki.example.com\/agent$/],
    ["errors", /example.com\/agent\nRunbook of heeded: \S+leaks\?a=1$/],
  ])("give whoever %s pages the runbook", (name, runbook) => {
    expect(alarmNamed(name).AlarmDescription).toMatch(runbook);
  });

  it("give a new deployment a day to see its first result", () => {
    expect(firing([], NOW - 23 * HOUR)).toEqual([]);
    expect(firing([], NOW - 24 * HOUR)).toEqual(["silence"]);
  });

  it("all go to a topic that CloudWatch may publish to, with each subscriber once", () => {
    const [topic] = ofType("SNS::Topic");
    const paging = alarms.filter(({ AlarmName }) => !/errors-\d+h$/.test(AlarmName));
    expect(paging.map(({ AlarmActions }) => AlarmActions.map(flat))).toEqual(paging.map(() => [`<${topic.id}>`]));
    expect(ofType("SNS::TopicPolicy")[0].PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({
        Effect: "Allow",
        Action: "sns:Publish",
        Principal: { Service: "cloudwatch.amazonaws.com" },
      }),
    );
    expect(ofType("SNS::Subscription").map(({ Protocol, Endpoint }) => [Protocol, Endpoint])).toEqual([
      ["email", "oncall@example.com"],
      ["https", "https://pager.example.com/hook"],
    ]);
  });
});

it("lets the gate call the model of a user's own judge, as Evaluate does in its name", () => {
  const gate = ofType("IAM::ManagedPolicy").find(({ id }) => id.includes("GatePolicy"));
  expect(allows(gate, "bedrock:InvokeModel", "arn:aws:bedrock:us-west-2::foundation-model/any")).toBe(true);
});

describe("dashboards", () => {
  const [main, safety] = ofType("CloudWatch::Dashboard").map(({ DashboardName, DashboardBody }) => {
    const { start, widgets } = JSON.parse(flat(DashboardBody));
    const panels = Object.fromEntries(widgets.map(({ properties }) => [properties.title, properties]));
    return { name: DashboardName, start, panels, titles: Object.keys(panels) };
  });

  it("show each evaluator's score in bands, and its volume, failures and errors", () => {
    expect(main.titles.filter((title) => title.includes(": score"))).toHaveLength(15);
    expect(main.panels["leaks: score (pii-leak)"].annotations.horizontal).toMatchObject([
      { label: "green", value: 0.8, fill: "above" },
      [{ label: "amber", value: 0.5 }, { value: 0.8 }],
      { label: "red", value: 0.5, fill: "below" },
    ]);
    const written = pointsOf(filters, [...results("leaks", 1, FAIL), ...results("leaks", 1, ERROR)]);
    const drawn = main.panels["leaks: volume, failures and errors"].metrics;
    expect(drawn.map((metric) => metric.at(-1).stat)).toEqual(["SampleCount", "Sum", "Sum"]);
    expect(written.map(({ series }) => series)).toEqual(
      expect.arrayContaining(drawn.map((metric) => metric.slice(0, -1).join())),
    );
  });

  it("show Lambda health, and the latest failing sessions with their explanations", () => {
    expect(main.panels["Lambda throttles"].metrics).toHaveLength(6);
    expect(main.titles).toEqual(expect.arrayContaining(["Lambda crashes and timeouts", "Lambda duration, p99"]));
    const { query } = main.panels["Latest failing sessions"];
    expect(query).toContain("`gen_ai.evaluation.explanation` as explanation");
    expect(query).toMatch(/outcome = "FAIL".*sort @timestamp desc.*display .*session, score, explanation/s);
    expect(main.panels["Latest errors"].query).toMatch(/not ispresent\(evaluator\).*severityNumber = 17/);
    expect(main.titles).toContain("Sessions that reached no evaluator");
  });

  it("know which way a built-in's values run", () => {
    expect(main.panels[`toxic: score (${TOXICITY})`].annotations.horizontal).toMatchObject([
      { label: "green", value: 0.2, fill: "below" },
      [{ value: 0.5 }, { value: 0.2 }],
      { label: "red", value: 0.5, fill: "above" },
    ]);
    const { query } = main.panels["Latest failing sessions"];
    expect(query).toContain(`(evaluator = "${TOXICITY}" and score >= 0.5)`);
    expect(query).toContain('(evaluator = "tone" and score <= 3)');
  });

  it("add one for a named view, with its evaluators, window and bands", () => {
    expect([main.start, safety.start, safety.name]).toEqual(["-PT24H", "-PT168H", `${main.name}-safety`]);
    const scores = safety.titles.filter((title) => title.includes(": score"));
    expect(scores).toEqual(["sourced: score (citation-coverage)", "leaks: score (pii-leak)"]);
    expect(scores.map((title) => safety.panels[title].annotations.horizontal[0])).toMatchObject([
      { value: 0.2, fill: "below" },
      { value: 0.95, fill: "above" },
    ]);
    expect(safety.panels["Latest failing sessions"].query).not.toContain(awsName("strict"));
  });
});
