import fc from "fast-check";
import { expect, it } from "vitest";
import { toCloudWatchForm } from "../../core/readers/spans/cloudwatch-form.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import { merged, plainTurn, recordsIn, turnsIn } from "./telemetry.js";

const SEEDED = { seed: 20260105, numRuns: 25 };
const CONTENT =
  /^(?:(?:in|out)put\.value|llm\.(?:in|out)put_messages|gen_ai\.(?:(?:in|out)put\.messages|prompt|completion|task\.(?:in|out)put|tool\.call\.(?:arguments|result))|traceloop\.entity\.(?:in|out)put|gcp\.vertex\.agent\.(?:llm_re|tool_call_args|tool_response)|ai\.(?:prompt|response\.(?:text|object|toolCalls)|toolCall\.(?:args|result))|final_result|pydantic_ai\.all_messages|crew_tasks)/;

/** The records as they would be if these spans had recorded no content. */
function stripped(records, spanIds) {
  return records.flatMap((record) => {
    if (!spanIds.includes(record.spanId)) return [record];
    if ("body" in record) return [];
    const attributes = Object.fromEntries(Object.entries(record.attributes).filter(([key]) => !CONTENT.test(key)));
    return [{ ...record, attributes, events: record.events?.filter((event) => event.name === "exception") }];
  });
}

/** What must hold for every recorded session, whatever its envelope and framework. */
export function conforms(capture) {
  const records = recordsIn(capture);
  const turns = turnsIn(capture);
  const flat = JSON.parse(JSON.stringify(toCloudWatchForm(records, "s1")));
  const read = (some) => readTurns(some).map(plainTurn);
  const someSpans = fc.subarray([...new Set<string>(flat.map((record) => record.spanId))]);

  it("reads the same in any order and with duplicates", () => {
    const twice = [...records, ...recordsIn(capture)];
    const shuffled = fc.shuffledSubarray(twice, { minLength: twice.length });
    fc.assert(
      fc.property(shuffled, (some) => void expect(read(some)).toEqual(turns)),
      SEEDED,
    );
    expect(read(records.toReversed())).toEqual(turns);
  });

  it("reads the same among unrelated spans and application logs", () => {
    const noise = fc.record({
      traceId: fc.constantFrom("feed", ...turns.map((turn) => turn.traceId)),
      parentSpanId: fc.constantFrom(undefined, ...records.map((record) => record.spanId)),
      name: fc.constantFrom("GET /health", "SELECT", "S3.GetObject"),
      startTimeUnixNano: fc.constantFrom(1, 2e18),
      endTimeUnixNano: fc.constantFrom(2, 3e18),
      status: fc.constantFrom({ code: "ERROR" }, undefined),
    });
    fc.assert(
      fc.property(fc.array(noise), (spans) => {
        const others = spans.flatMap((span, index) => [
          { ...span, spanId: `noise${index}` },
          { traceId: span.traceId, spanId: span.parentSpanId, timeUnixNano: 1, body: "Invocation completed" },
        ]);
        expect(turnsIn([others, capture])).toEqual(turns);
      }),
      SEEDED,
    );
  });

  it("reads the same from its CloudWatch form, before and after log records are merged into spans", () => {
    expect(turnsIn(flat)).toEqual(turns);
    expect(turnsIn({ evaluationInput: { sessionSpans: merged(flat) } })).toEqual(turns);
  });

  it("gives each answer, argument and result or none, never another, when spans lose their content", () => {
    const contents = (some) =>
      some.flatMap((turn) => [turn.output?.trim(), ...turn.toolCalls.flatMap((call) => [call.spanId, call.result])]);
    const logsOnly = records.every((record) => record.type === "log");
    fc.assert(
      fc.property(someSpans, (spanIds) => {
        const left = turnsIn(stripped(flat, spanIds));
        if (logsOnly) return void expect([undefined, turns[0].output]).toContain(left[0]?.output);
        const whole = contents(turns);
        expect(contents(left).map((value, index) => value ?? whole[index])).toEqual(whole);
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  it("misses no aside, and says so when one span's lost content takes one away", () => {
    expect(readTurns(records).map((turn) => turn.asidesGap)).toEqual(turns.map(() => undefined));
    for (const spanId of new Set(flat.map((record) => record.spanId))) {
      for (const turn of readTurns(recordsIn(stripped(flat, [spanId])))) {
        if (turn.output === undefined || turn.asidesGap) continue;
        const { asides } = turns.find(({ traceId }) => traceId === turn.traceId);
        expect(turn.asides, `without the content of ${spanId}`).toEqual(expect.arrayContaining(asides));
      }
    }
  });

  it("has no answer and names a setting when no span has content", () => {
    const spanIds = flat.map((record) => record.spanId);
    for (const turn of turnsIn(stripped(flat, spanIds))) {
      expect(turn).toMatchObject({ output: undefined, asides: [], recordingHint: expect.any(String) });
    }
  });

  it("gives each answer or none when any one span is lost", () => {
    const answers = new Map(turns.map((turn) => [turn.traceId, turn.output?.trim()]));
    for (const { spanId } of flat) {
      for (const turn of readTurns(records.filter((record) => record.spanId !== spanId))) {
        expect([undefined, answers.get(turn.traceId)], `without ${spanId}`).toContain(turn.output?.trim());
      }
    }
  });
}
