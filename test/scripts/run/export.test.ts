import { expect, it, onTestFinished } from "vitest";
import { unpack } from "../../../core/readers/spans/unpack.js";
import { decodeExport } from "../../../scripts/run/spans/protobuf.js";
import { loopback } from "../../support/loopback.js";
import { caseOf, project, runningAgent, SSN, spansFor } from "./support.js";

/** Is in every place where a session can hold text. */
const WORD = "marmalade";

async function exported(status, args = []) {
  const requests = [];
  const collector = await loopback(({ url }, body, response) => {
    requests.push({ url, body });
    response.writeHead(status).end();
  });
  onTestFinished(() => collector.close());
  const answer = `${WORD}, SSN ${SSN}`;
  const { agent } = await runningAgent(
    async (turn) => {
      const spans = spansFor(turn, { answer, calls: [["look_up", { [WORD]: WORD }, WORD]] }).map((span) => ({
        ...span,
        name: `${span.name} ${WORD}`,
        scope: { name: WORD },
        resource: { attributes: { "process.command_args": WORD } },
        status: span.name.includes("tool") ? { code: "ERROR", message: WORD } : undefined,
        events: [{ name: WORD, attributes: { content: WORD } }],
        attributes: {
          ...span.attributes,
          [WORD]: WORD,
          "gen_ai.system": `some ${WORD}`,
          "gen_ai.usage.output_tokens": WORD,
          ...(span.name === "chat" && { "gen_ai.request.model": "model-1", "gen_ai.usage.input_tokens": 12 }),
        },
      }));
      await turn.send(spans);
      return answer;
    },
    { spanTimeout: "500ms" },
  );
  const evaluators = { leaks: { scorer: "pii-leak" }, says: { scorer: "response-match" } };
  const cases = [caseOf("a", WORD, { expected_response: answer, metadata: { note: WORD } })];
  const ran = await project({ agent, cases, evaluators }).run(["--otlp", collector.url, ...args]);
  return { ...ran, requests, url: collector.url };
}

it("exports the spans and the scores with no text, and links the trace", async () => {
  const { report, requests, url } = await exported(200);
  expect(requests.map((request) => request.url)).toEqual(["/v1/traces"]);
  const [{ body }] = requests;
  expect([WORD, SSN].filter((text) => body.includes(text))).toEqual([]);

  const spans = unpack(decodeExport("traces", body), () => {});
  const nameOf = (id) => spans.find(({ spanId }) => spanId === id)?.name;
  expect(spans.map(({ name, parentSpanId, status }) => [name, nameOf(parentSpanId), status.code]).sort()).toEqual([
    ["a turn 1", undefined, "UNSET"],
    ["chat", "invoke_agent", "UNSET"],
    ["evaluate leaks", "a turn 1", "ERROR"],
    ["evaluate says", "a turn 1", "UNSET"],
    ["execute_tool look_up", "invoke_agent", "ERROR"],
    ["invoke_agent", "a turn 1", "UNSET"],
  ]);
  expect(Object.fromEntries(spans.map(({ name, attributes }) => [name, attributes]))).toMatchObject({
    chat: { "gen_ai.request.model": "model-1", "gen_ai.usage.input_tokens": 12 },
    "evaluate leaks": { "gen_ai.evaluation.score.label": "FAIL", "gen_ai.evaluation.score.value": 0 },
  });
  const { traceId } = spans[0];
  expect(report.results[1].traceId).toBe(traceId);
  expect(report.links).toEqual([{ sessionId: "a", traceId, url: `${url}/redirects/traces/${traceId}` }]);
});

it("links to another viewer when told how", async () => {
  const { report } = await exported(200, ["--trace-url", "https://viewer.example/trace/{traceId}"]);
  expect(report.links[0].url).toBe(`https://viewer.example/trace/${report.links[0].traceId}`);
});

it("keeps its verdict and links nothing when the collector refuses", async () => {
  const { code, report } = await exported(400);
  expect([code, report.links, report.notices]).toEqual([
    1,
    undefined,
    [expect.stringContaining("could not be exported")],
  ]);
});
