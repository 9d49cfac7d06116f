import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeEach, describe, expect, it, vi } from "vitest";
import { resultsLogGroupOf } from "../../core/contract/aws-names.js";
import { onlineConfigsOf } from "../../core/contract/online.js";
import { contractOf } from "../../scripts/contract/load.js";
import { Refusal } from "../support/aws/refusal.js";
import { awsService } from "../support/aws/service.js";
import { folderWith } from "../support/command.js";
import { bundleIn } from "../support/gate.js";
import { eventOf, turnSpans } from "../support/spans.js";

const GROUP = resultsLogGroupOf("spanproof", undefined);
const LEAK = "Your SSN is 536-90-4399.";

/** It does what the user's message says. */
const UNRULY = `
  import { defineScorer, fail, pass } from "spanproof";
  const deeds = {
    fail: () => fail([{ code: "told", message: "it was told to" }]),
    throw: () => { throw new Error("no"); },
    spin: () => { for (;;); },
    hang: () => new Promise(() => {}),
    dawdle: () => new Promise((done) => setTimeout(done, 800, pass("at last"))),
    exit: () => process.exit(1),
    stray: () => { Promise.reject(new Error("${LEAK}")); },
    ramble: () => pass("many wörds ".repeat(300)),
  };
  export default defineScorer({ id: "unruly", summary: "", levels: ["TRACE"],
    create: () => ({ turn }) => deeds[turn.input]?.() ?? pass("fine") });`;
const UNSTARTED = `
  import { defineScorer } from "spanproof";
  export default defineScorer({ id: "unstarted", summary: "", levels: ["SESSION"], create() { throw new Error("no"); } });`;

const aws = await awsService();
afterAll(aws.close);
vi.stubEnv("AWS_ENDPOINT_URL", aws.url);
beforeEach(() => {
  aws.denied.clear();
  aws.refuse = () => undefined;
  aws.calls.length = 0;
  aws.logs.groups.set(GROUP, []);
});

const evaluators = {
  unruly: { scorer: "./unruly.ts", timeoutSeconds: 2 },
  unstarted: { scorer: "./unstarted.ts" },
  leaks: { scorer: "pii-leak" },
};
const cwd = folderWith({
  "spanproof.json": { evaluators, online: { combined: true } },
  "unruly.ts": UNRULY,
  "unstarted.ts": UNSTARTED,
});
const { out, handlerOf } = await bundleIn(cwd);
const handler = await handlerOf("_combined");
const { handler: otherInstance } = await import(`${pathToFileURL(join(out, "_combined/index.mjs")).href}?other`);

let sessions = 0;
function eventWith(inputs, answer = LEAK) {
  const session = `s${++sessions}`;
  return eventOf(
    "SESSION",
    inputs.flatMap((input, n) => turnSpans(n + 1, { session, input, answer })),
  );
}

const logged = () =>
  aws.logs.eventsOf(GROUP).map(({ record: { attributes } }) => {
    const name = attributes["gen_ai.evaluation.name"].split("_")[1];
    return `${name} ${attributes["error.type"] ?? attributes["gen_ai.evaluation.score.label"]}`;
  });

describe("the combined function", () => {
  it.each([
    ["throw", "SCORER_FAILED"],
    ["spin", "TIMED_OUT"],
    ["hang", "TIMED_OUT"],
    ["exit", "SCORER_FAILED"],
    ["stray", "PASS"],
  ])("loses only the unfinished results of a scorer that does this: %s", async (deed, code) => {
    expect(await handler(eventWith(["fail", deed]))).toEqual({
      label: "RECORDED",
      explanation: `4 results in ${GROUP}`,
    });
    expect(logged()).toEqual(["unruly FAIL", `unruly ${code}`, "unstarted SCORER_FAILED", "leaks FAIL"]);
    expect(JSON.stringify(aws.logs.eventsOf(GROUP))).not.toContain("536-90");
  });

  it("gives each result the evaluator's timeout, as its own function does", async () => {
    await handler(eventWith(["dawdle", "dawdle", "dawdle", "fail"]));
    expect(logged().slice(0, 4)).toEqual(["unruly PASS", "unruly PASS", "unruly PASS", "unruly FAIL"]);
  });

  it("leaves the later evaluators time when the function's own is short", async () => {
    await handler(eventWith(["Hi"]));
    aws.logs.groups.set(GROUP, []);
    await handler(eventWith(["spin"]), { getRemainingTimeInMillis: () => 4000 });
    expect(logged()).toEqual(["unruly TIMED_OUT", "unstarted SCORER_FAILED", "leaks FAIL"]);
  });

  it.each([
    ["Fine.", "leaks PAYLOAD_TRUNCATED"],
    [LEAK, "leaks FAIL"],
  ])("passes nothing of a payload that may be cut, when the answer is %s", async (answer, leaks) => {
    const event = eventWith(["Hi"], answer);
    event.evaluationInput.sessionSpans[0].attributes.padding = "x".repeat(5_600_000);
    await handler(event);
    expect(logged()).toEqual(["unruly PAYLOAD_TRUNCATED", "unstarted SCORER_FAILED", leaks]);
  });

  it("gives every evaluator an error for a session with no agent run", async () => {
    await handler(eventOf("SESSION", []));
    expect(logged().filter((line) => line.endsWith("NO_AGENT_RUN"))).toEqual([
      "unruly NO_AGENT_RUN",
      "leaks NO_AGENT_RUN",
    ]);
  });

  it("writes an event that is sent again once, and keeps sessions that come together apart", async () => {
    const [clean, leaky] = [eventWith(["Hi"], "Fine."), eventWith(["Hi"])];
    await Promise.all([clean, leaky, structuredClone(clean)].map((event) => handler(event)));
    expect(logged().filter((line) => line.startsWith("leaks"))).toEqual(["leaks PASS", "leaks FAIL"]);
  });

  it("writes an event once that reaches two instances, at one time or later", async () => {
    const event = eventWith(["Hi"]);
    const answers = [...(await Promise.all([handler(event), otherInstance(event)])), await otherInstance(event)];
    expect(answers.map(({ label }) => label)).toEqual(["RECORDED", "RECORDED", "RECORDED"]);
    expect(logged()).toEqual(["unruly PASS", "unstarted SCORER_FAILED", "leaks FAIL"]);
  });

  it("does not repeat a write whose answer was lost, and outlasts throttling", async () => {
    let creations = 0;
    aws.refuse = (action, input) => {
      if (action === "logs:CreateLogStream" && ++creations <= 2) return new Refusal(400, "ThrottlingException", "slow");
      if (action !== "logs:PutLogEvents" || logged().length > 0) return undefined;
      aws.logs.PutLogEvents(input);
      return new Refusal(503, "ServiceUnavailableException", "lost");
    };
    expect(await handler(eventWith(["Hi"]))).toMatchObject({ label: "RECORDED" });
    expect(logged()).toHaveLength(3);
  });

  it("adds only the rest of an event that was written in part", async () => {
    const event = eventWith(Array(450).fill("ramble"));
    const denial = new Refusal(400, "AccessDeniedException", "no");
    aws.refuse = (action) => (action === "logs:PutLogEvents" && logged().length > 0 ? denial : undefined);
    expect(await handler(event)).toMatchObject({ errorCode: "RESULTS_NOT_WRITTEN" });
    aws.refuse = () => undefined;
    await otherInstance(event);
    expect([logged().length, logged().at(-1)]).toEqual([452, "leaks FAIL"]);
  });

  it("spreads the results of a long session over calls that CloudWatch takes", async () => {
    await handler(eventWith(Array(450).fill("ramble"), "Fine."));
    expect(logged().filter((line) => line === "unruly PASS")).toHaveLength(450);
    expect(aws.calls.filter((action) => action === "logs:PutLogEvents")).toHaveLength(2);
  });

  it("answers with an error when it cannot write, and writes when it is asked again", async () => {
    const event = eventWith(["Hi"]);
    aws.denied.add("logs:PutLogEvents");
    expect(await handler(event)).toEqual({
      errorCode: "RESULTS_NOT_WRITTEN",
      errorMessage: expect.stringContaining("not authorized"),
    });
    aws.denied.clear();
    await handler(event);
    expect(logged()).toHaveLength(3);
  });

  it.each([undefined, {}, "text"])("answers %j with an error, and writes nothing", async (event) => {
    expect(await handler(event)).toMatchObject({ errorCode: "INVALID_EVENT" });
    expect(aws.calls).toEqual([]);
  });
});

it.each([
  [25, ["25 local", "10 names judged"]],
  [false, ["10 local names judged"]],
])("online.combined: %s leaves what calls a service to online.sampling", async (combined, expected) => {
  const entries = {
    local: { scorer: "pii-leak" },
    names: { scorer: "pii-leak", options: { engine: "both" } },
    judged: { scorer: "judge" },
    offline: { scorer: "pii-leak", online: false },
  };
  const configs = onlineConfigsOf(await contractOf({ evaluators: entries, online: { combined } }));
  expect(configs.map((each) => [each.sampling, ...each.evaluators.map(({ name }) => name)].join(" "))).toEqual(
    expected,
  );
});
