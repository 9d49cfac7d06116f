import { expect, it } from "vitest";
import { turnsIn } from "../../support/telemetry.js";
import { json } from "../../support/trace.js";

const user = { role: "user", content: "Hi" };
const said = (content) => ({ role: "assistant", content });

function observation(path, type, [start, end], input, output, more = {}) {
  const [id, parentObservationId] = path.split("/").reverse();
  const [startTime, endTime] = [start, end].map((ms) => new Date(1.76e12 + ms).toISOString());
  return {
    id,
    name: id,
    traceId: "t1",
    parentObservationId,
    type,
    startTime,
    endTime,
    input: json(input),
    output: json(output),
    ...more,
  };
}

const download = (trace, ...observations) => ({ trace: { id: "t1", ...trace }, observations });

it.each([
  ["has no outermost observation", [observation("a", "GENERATION", [0, 9], [user], said("Draft."))]],
  [
    "has one with another output",
    [
      observation("run", "SPAN", [0, 9], "Hi", "Draft."),
      observation("run/a", "GENERATION", [1, 8], [user], said("Draft.")),
    ],
  ],
])("the answer is the trace's own output where it %s", (_, observations) => {
  expect(turnsIn(download({ input: "Hi", output: "Sent." }, ...observations))).toMatchObject([
    { input: "Hi", output: "Sent.", toolsObserved: true },
  ]);
});

it.each([
  ["the message that it returned", { type: "tool", name: "look", tool_call_id: "c1", content: "open" }, {}],
  ["its attributes", "open", { metadata: { attributes: { "gen_ai.tool.name": "look" } } }],
])("a plain span is known for a tool's by %s", (_, output, more) => {
  const capture = download(
    {},
    observation("run", "SPAN", [0, 9], "Hi", "Done."),
    observation("run/look", "SPAN", [1, 2], { locker: 12 }, output, more),
  );
  expect(turnsIn(capture)[0].toolCalls).toMatchObject([
    { name: "look", arguments: { locker: 12 }, resultText: "open" },
  ]);
});

it("takes a tool's definition in a prompt for no call", () => {
  const definition = { role: "tool", content: { type: "function", function: { name: "look", description: "Looks." } } };
  const capture = download({}, observation("a", "GENERATION", [0, 9], [user, definition], said("Done.")));
  expect(turnsIn(capture)).toMatchObject([{ input: "Hi", toolsObserved: true }]);
});
