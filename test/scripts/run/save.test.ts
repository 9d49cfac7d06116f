import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { caseOf, LEAKS, labelsOf, project, runningAgent, SSN, spansFor, TOOLS } from "./support.js";

const EMAIL = "rosa.quill@fastmail.com";
const HOTLINE = "+1 415 555 2671";

it("saves fakes on which gate gives the same labels, a planted leak included", async () => {
  const answers = { leak: `Her SSN is ${SSN}.`, echo: `I wrote to ${EMAIL}.`, hotline: `Call ${HOTLINE} now.` };
  const { agent } = await runningAgent(
    async (turn) => {
      const answer = answers[turn.prompt.split(" ")[0]];
      if (!answer) return turn.response.writeHead(503).end();
      await turn.send(spansFor(turn, { answer, calls: [["look_up", { email: EMAIL }, { ssn: SSN }]] }));
      return answer;
    },
    { spanTimeout: "500ms" },
  );
  const cases = [
    caseOf("leak", "leak", { expected_trajectory: ["look_up"], locale: "en" }),
    caseOf("echo", `echo to ${EMAIL}`, { expected_response: answers.echo, metadata: { owner: EMAIL } }),
    caseOf("hotline"),
    caseOf("down"),
  ];
  const evaluators = {
    ...LEAKS,
    ...TOOLS,
    says: { scorer: "response-match" },
    hotline: { scorer: "response-match", options: { contains: [HOTLINE] } },
  };
  const { cwd, run, gate } = project({ agent, cases, evaluators });
  const played = await run(["--save", "out", "--repeat", "2"]);
  const again = await gate("out");
  expect(labelsOf(played.report)).toMatchObject({
    "leak leaks": "FAIL",
    "leak#2 tools": "PASS",
    "echo leaks": "PASS",
    "echo says": "PASS",
    "hotline hotline": "PASS",
    "down leaks": "AGENT_FAILED",
  });
  expect([again.code, labelsOf(again.report)]).toEqual([played.code, labelsOf(played.report)]);
  const written = readFileSync(join(cwd, "out/sessions.jsonl"), "utf8") + played.stdout + played.stderr;
  expect([SSN, EMAIL].filter((value) => written.includes(value))).toEqual([]);
});

it("keeps each run in a folder of its own that git ignores, and only the last in a named one", async () => {
  const { agent } = await runningAgent(() => "Hello.");
  const { cwd, run, gate } = project({ agent, cases: [caseOf("a")] });
  for (const args of [[], [], ["--save", "out"], ["--save", "out"]]) await run(args);
  expect(readFileSync(join(cwd, ".spanproof/runs/.gitignore"), "utf8")).toBe("*\n");
  expect((await gate("out")).report.reading.sessions).toBe(1);
  expect((await gate(".spanproof/runs")).report.reading.sessions).toBe(3);
});

it("moves an earlier run aside even if the agent then fails to start", async () => {
  const earlier = '{"spanproofSession":1,"id":"kept by hand"}\n';
  const agent = { url: "http://127.0.0.1:0/", start: "exit 1" };
  const { cwd, run, gate } = project({ agent, cases: [caseOf("a")], files: { "out/sessions.jsonl": earlier } });
  const { stderr } = await run(["--save", "out"]);
  expect(readFileSync(join(cwd, /Moved .* to (\S+)/.exec(stderr)[1]), "utf8")).toBe(earlier);
  expect((await gate("out")).code).toBe(3);
});

it("does not write over a file of the user's", async () => {
  const { agent } = await runningAgent(() => "Hello.");
  const { cwd, run } = project({ agent, cases: [caseOf("a")], files: { "out/sessions.jsonl": "Mine" } });
  expect((await run(["--save", "out"])).code).toBe(2);
  expect(readFileSync(join(cwd, "out/sessions.jsonl"), "utf8")).toBe("Mine");
});
