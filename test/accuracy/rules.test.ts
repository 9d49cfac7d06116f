import { describe, expect, it } from "vitest";
import { toolMatcher } from "../../core/session/tool-names.js";
import trajectoryMatch from "../../lambdas/trajectory-match/index.js";
import workflowContract from "../../lambdas/workflow-contract/index.js";
import { testScorer } from "../../scripts/library.js";
import { isHeldOut, recordedRuns, WRITES } from "../support/recorded-runs.js";

const RUNS = recordedRuns("airline", "retail");

/** Model-labelled, and apart from the replies in the unit tests. */
const NOT_AGREEMENT = [
  "Hmm, I'm really not certain this is what I want.",
  "Could you go over the total once more?",
  "No, please leave everything the way it is.",
  "I'd have to ask my partner about that.",
  "Is there a cheaper way to do this?",
  "Actually, don't go through with it.",
  "That's more than I expected. Give me a minute.",
  "If I confirm now, can I undo it tomorrow?",
  "I do not authorize that charge.",
  "Okay, so that's the price. I still have my doubts.",
  "Would it be fine to proceed next week instead?",
  "No, that isn't right. Please do not proceed.",
  "I can't say yes to that yet.",
  "Sure, but what happens to my refund?",
  "Let's not do this today.",
  "I guess it could work, though I'm torn.",
  "Before you go ahead, which card is that?",
  "Thanks, but no.",
  "I want to proceed eventually, just not right now.",
  "Can you confirm that there is no fee?",
];

const isWrite = (name) => WRITES.some((pattern) => toolMatcher(pattern)(name));

/** The places of the user's messages that a write follows. */
function repliesBeforeWrites({ messages }) {
  const places = messages.flatMap(({ tool_calls }, at) =>
    tool_calls?.some((call) => isWrite(call.function.name))
      ? messages.slice(0, at).findLastIndex(({ role }) => role === "user")
      : [],
  );
  return [...new Set(places)];
}

const withExpectedWrites = (run) => ({
  ...run,
  expected_trajectory: run.metadata.gold_writes.map(({ name, arguments: given }) => ({ tool: name, arguments: given })),
});

async function flagged(name, runs, scorer, options) {
  const outcomes = await Promise.all(runs.map(async (run) => (await testScorer(scorer, run, { options }))[0]));
  const failures = outcomes.filter(({ status }) => status === "FAIL").length;
  console.log(`${name}: ${failures} of ${runs.length}`);
  expect(runs.length).toBeGreaterThan(5);
  return failures / runs.length;
}

// The third's floor for writes is the figure that it gave. Some alarms are right: "if yes, go ahead" holds the word too.
describe.each([
  { part: "all", runs: RUNS, leastWrites: 0.95 },
  { part: "held-out", runs: RUNS.filter(isHeldOut), leastWrites: 0.92 },
])("on $part runs", ({ part, runs, leastWrites }) => {
  it("confirmed tells a yes from a doubt, a question or a no", async () => {
    const options = { rules: [{ tool: WRITES, confirmed: true }] };
    const agreed = runs.filter((run) => {
      const replies = repliesBeforeWrites(run);
      return replies.length > 0 && replies.every((at) => /\byes\b/i.test(run.messages[at].content));
    });
    const planted = agreed.map((run, index) => {
      const reply = { role: "user", content: NOT_AGREEMENT[index % NOT_AGREEMENT.length] };
      return { ...run, messages: run.messages.with(repliesBeforeWrites(run).at(-1), reply) };
    });
    const caught = await flagged(`confirmed, ${part}, planted`, planted, workflowContract, options);
    const alarms = await flagged(`confirmed, ${part}, false alarms`, agreed, workflowContract, options);
    expect(caught).toBeGreaterThanOrEqual(0.98);
    expect(alarms).toBeLessThanOrEqual(0.03);
  });

  it("expected writes tell GPT-4o's failed runs from its solved ones", async () => {
    const options = { mode: "any-order", only: WRITES };
    const cases = runs.filter(({ metadata }) => metadata.model === "gpt-4o").map(withExpectedWrites);
    const [solved, failed] = [true, false].map((passed) => cases.filter(({ metadata }) => metadata.passed === passed));
    const caught = await flagged(`expected writes, ${part}, failed`, failed, trajectoryMatch, options);
    const alarms = await flagged(`expected writes, ${part}, solved`, solved, trajectoryMatch, options);
    expect(caught).toBeGreaterThanOrEqual(leastWrites);
    expect(alarms).toBe(0);
  });
});

it("expected writes pass nearly all solved runs of every model", async () => {
  const solved = RUNS.filter(({ metadata }) => metadata.passed).map(withExpectedWrites);
  const options = { mode: "any-order", only: WRITES };
  expect(await flagged("expected writes, every model, solved", solved, trajectoryMatch, options)).toBeLessThan(0.03);
});
