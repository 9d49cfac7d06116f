import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { attemptUntilWhole, collect, fileSource } from "../../scripts/input/source.js";
import { folderWith, jsonLines, spanproof } from "../support/command.js";
import { eventOf, turnSpans } from "../support/spans.js";
import { transcript } from "../support/transcript.js";

const two = [transcript("a", "Olá"), transcript("b", "Two")];
const lines = jsonLines(two);
const pretty = (value) => JSON.stringify(value, null, 2);

async function read(files, input = ".") {
  const { sessions, reading } = await collect(fileSource([join(folderWith(files), input)]));
  return { answers: sessions.map(({ session }) => session.turns.map((turn) => turn.output).join("|")), reading };
}

describe("a file reads the same when it is saved", () => {
  it.each([
    ["as JSON Lines", lines],
    ["without a last newline", lines.trim()],
    ["with a BOM and CRLF", `\ufeff${lines.replaceAll("\n", "\r\n")}`],
    ["with blank lines", `\n \n${lines.replaceAll("\n", "\n\n")}`],
    ["as files with BOMs joined", two.map((value) => `\ufeff${JSON.stringify(value)}\n`).join("")],
    ["as UTF-16", Buffer.from(`\ufeff${lines}`, "utf16le")],
    ["as one array", JSON.stringify(two)],
    ["as a pretty array", `\n${pretty(two)}\n`],
    ["as an array with an element a line", `[\n${two.map((value) => JSON.stringify(value)).join(",\n")}\n]`],
    ["as pretty objects in a row", two.map(pretty).join("\n")],
    ["gzipped", gzipSync(lines)],
    ["with more than a chunk of padding", lines.replace("\n", `${" ".repeat(3_000_000)}\n`)],
  ])("%s", async (_name, content) => {
    expect(await read({ "in.json": content })).toMatchObject({ answers: ["Olá", "Two"], reading: { broken: [] } });
  });
});

it("reads a bare list of messages that have no role", async () => {
  const messages = [
    { type: "human", content: "Hi" },
    { type: "ai", content: "Olá" },
  ];
  expect(await read({ "in.json": JSON.stringify(messages) })).toMatchObject({ answers: ["Olá"] });
});

it.each([
  ["looks like an ATIF trajectory", { schema_version: "ATIF-v1.5", session_id: "s", agent: {}, steps: [] }],
  ["looks like a golden case: `spanproof run`", { id: "a", turns: [{ input: "Hi" }] }],
  ["looks like one message", { role: "user", content: "Hi" }],
  ["looks like a ShareGPT conversation", [{ conversations: [{ from: "human", value: "Hi" }] }]],
  ["has the keys question, answer", { question: "Hi", answer: "Hello", "jo@example.com": 1 }],
])("refuses another format, and says that it %s", async (said, value) => {
  const { reading } = await read({ "in.json": JSON.stringify(value) });
  expect(reading.broken).toEqual([expect.stringContaining(said)]);
  expect(reading.broken[0]).not.toContain("example");
});

describe("bad input names its place and loses nothing else", () => {
  const [first, second] = lines.split("\n");
  it.each([
    ["a cut line", `${first}\n{"id":"x","mess\n${second}\n`, /in.json:2: the JSON is cut off/, 2],
    ["a broken first line", `{oops}\n${lines}`, /in.json:1: not valid JSON/, 2],
    ["a line that is no session", `${lines}{"id":"x","mesages":[]}`, /in.json:3: not a span/, 2],
    ["Python's NaN", `${lines}{"id":"x","score": NaN}`, /in.json:3: .*NaN or Infinity/, 2],
    ["a bad role", `${lines}{"messages":[{"role":"robot"}]}`, /in.json:3: messages\[0\] needs a role/, 2],
    [
      "a misspelt expectation",
      jsonLines([transcript("x", "y", { must_refus: true })]),
      /did you mean "must_refuse"/,
      0,
    ],
    [
      "an expectation of the wrong type",
      jsonLines([transcript("x", "y", { must_refuse: "no" })]),
      /:1: must_refuse: /,
      0,
    ],
    [
      "a broken document",
      pretty(two).replace('"b",', '"b"'),
      /in.json:17: not valid JSON at column 5 \(comma expected\)/,
      0,
    ],
    ["another encoding", Buffer.from(lines, "latin1"), /not UTF-8/, 0],
    ["cut gzip", gzipSync(lines).subarray(0, 40), /gzip data is cut off/, 0],
    ["a gzip bomb", gzipSync(Buffer.alloc(100_000_000, `${" ".repeat(99_999)}\n`)), /expands more than 500 times/, 0],
  ])("%s", async (_name, content, says, sessions) => {
    const { reading } = await read({ "in.json": content });
    expect(reading).toMatchObject({ broken: [expect.stringMatching(says)], sessions });
  });

  it("quotes nothing of a broken line", async () => {
    const { reading } = await read({ "in.jsonl": `${lines}{"a": x536-22-8714}` });
    expect(reading.broken.join()).not.toMatch(/536-/);
  });
});

describe("a tool result that is nested", () => {
  const contract = {
    evaluators: {
      a: {
        scorer: "schema-validation",
        options: { tools: { look: { result: { properties: { a: { $ref: "#" } } } } } },
      },
    },
  };
  const run = (command, depth) => {
    const nested = `${'{\\"a\\":'.repeat(depth)}5${"}".repeat(depth)}`;
    const input = JSON.stringify(transcript("deep", "It costs $5.", { calls: [["look", 777, 777]] })).replaceAll(
      "777",
      nested,
    );
    return spanproof([command, "-"], { input, cwd: folderWith({ "spanproof.json": contract }) });
  };

  it.each(["gate", "inspect"])("1,000 levels deep is read by %s", async (command) => {
    expect((await run(command, 1000)).code).toBe(0);
  });

  it.each([
    ["gate", 3],
    ["inspect", 2],
  ])("100,000 levels deep is refused by %s in plain words", async (command, exit) => {
    const { code, stdout } = await run(command, 100_000);
    expect([code, stdout]).toEqual([exit, expect.stringContaining("nested too deeply")]);
  });
});

describe("a contract and a report", () => {
  const own = { "spanproof.json": { evaluators: {} }, "out/report.json": { verdict: "pass", evaluators: [] } };

  it("are passed over beside sessions, as a README is", async () => {
    const { reading } = await read({ ...own, README: "Each span has a trace_id.", "in.jsonl": lines });
    expect(reading).toMatchObject({ sessions: 2, broken: [], missing: [] });
  });

  it("do not excuse sessions that are saved as notes", async () => {
    expect((await read({ ...own, "notes.txt": lines, "in.jsonl": lines })).reading.missing).toHaveLength(1);
  });

  it("are refused when nothing else is given", async () => {
    expect((await read(own)).reading.broken).toEqual([
      expect.stringContaining("--baseline"),
      expect.stringContaining("--config"),
    ]);
  });
});

describe("spans become sessions", () => {
  it("are incomplete beside a conversation in an unknown format", async () => {
    const other = { conversation: [{ role: "assistant", content: "Two" }] };
    const { reading } = await read({ "in.jsonl": jsonLines([...turnSpans(1, { answer: "One" }), other]) });
    expect(reading.missing).toEqual([expect.stringContaining("may hold an agent run")]);
  });

  it("joins a session that is spread over files", async () => {
    const [agent, chat] = turnSpans(1, { answer: "One" });
    const files = {
      "a.json": [chat],
      "b.json": turnSpans(2, { answer: "Two" }),
      "c/d.json.gz": gzipSync(JSON.stringify(agent)),
    };
    expect((await read(files)).answers).toEqual(["One|Two"]);
  });

  it("joins a session whose turns lie many megabytes apart", async () => {
    const filler = Array.from({ length: 200 }, (_, n) =>
      turnSpans(n + 10, { session: `f${n}`, answer: "x".repeat(40_000) }),
    );
    const folder = folderWith({
      "in.jsonl": jsonLines([turnSpans(1, { answer: "One" }), ...filler, turnSpans(2, { answer: "Two" })]),
    });
    const { result, reading } = await attemptUntilWhole(await fileSource([folder])(), async (sessions) => {
      const turns = [];
      for await (const { session } of sessions) if (session.id.startsWith("s1")) turns.push(session.turns.length);
      return turns;
    });
    expect([result, reading.sessions]).toEqual([[2], 201]);
  });

  it("makes a session of each trace that names none, and one of a Lambda event", async () => {
    const spans = [1, 2].flatMap((n) => turnSpans(n, { session: null, answer: `T${n}` }));
    expect((await read({ "in.json": spans })).answers).toEqual(["T1", "T2"]);
    expect((await read({ "in.json": eventOf("SESSION", spans) })).answers).toEqual(["T1|T2"]);
  });

  it("expands a glob", async () => {
    expect((await read({ "x/a.jsonl": lines, "x/b.json": two[0] }, "**/*.jsonl")).answers).toHaveLength(2);
  });
});

describe("inspect", () => {
  const session = transcript("a", "SSN 536-22-8714", { calls: [["look_up", { id: 7 }, { found: true }]] });

  it("prints the documented JSON from standard input, masked unless --raw", async () => {
    const input = JSON.stringify(session);
    expect(JSON.parse((await spanproof(["inspect", "-", "--json"], { input })).stdout).sessions).toMatchObject([
      {
        id: "a",
        turns: [{ traceId: "turn-1", input: "Hello", output: "SSN [SSN]" }],
        toolCalls: [{ name: "look_up", spanId: "c1", arguments: { id: 7 }, result: '{"found":true}', error: false }],
      },
    ]);
    expect((await spanproof(["inspect", "-", "--json", "--raw"], { input })).stdout).toContain("536-22-8714");
  });

  it.each([[[]], [["--json"]]])("hides a value that only another field labels %j", async (flags) => {
    const input = JSON.stringify(transcript("a", "Noted: X4821937.", { input: "My passport is X4821937" }));
    expect((await spanproof(["inspect", "-", ...flags], { input })).stdout).toContain("Noted: [PASSPORT_NUMBER]");
  });

  it("shows a timeline, and what was not recorded", async () => {
    const input = jsonLines([session, turnSpans(1, { content: false })]);
    const { stdout } = await spanproof(["inspect", "-"], { input });
    expect(stdout).toMatch(/user +Hello\n +tool +look_up \{"id":7\}.*\n +→ \{"found":true\}\n +agent +SSN \[SSN\]/);
    expect(stdout).toMatch(/was not recorded in trace .*OTEL_/);
  });
});
