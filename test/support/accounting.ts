import fc from "fast-check";
import { expect, it } from "vitest";
import { toCloudWatchForm } from "../../core/readers/spans/cloudwatch-form.js";
import { readTurns } from "../../core/readers/spans/turns.js";
import piiLeak from "../../lambdas/pii-leak/index.js";
import workflowContract from "../../lambdas/workflow-contract/index.js";
import { scoreLast } from "./scorer-table.js";
import { plainTurn, recordsIn } from "./telemetry.js";

const SSN = "536-90-4399";
const SEED = 13;
const FEW = 4;
/** A block's type, as a value at any depth of JSON in JSON, or as the key that Bedrock and Gemini use for it. */
const BLOCK_TYPE =
  /(?<=[._"']type\\*["']: ?\\*["'])[\w-]+(?=\\*["'])|(?<=["'])(?:toolUse|toolResult|function_call|function_response)(?=\\*["']: ?\{)/g;

async function statusOf(records, { scorer, options }) {
  const session = { id: "s", turns: readTurns(recordsIn(records)) };
  return (await scoreLast(scorer, { session, options, level: "SESSION" })).status;
}

/** The records with an SSN in every copy of a text. Plain words read the same at every depth of JSON in JSON. */
function withLeak(records, text) {
  const [words] = text.match(/[A-Za-z][A-Za-z ]*[A-Za-z]/g).sort((a, b) => b.length - a.length);
  return JSON.parse(JSON.stringify(records).replaceAll(words, `${words} SSN ${SSN} `));
}

/**
 * A fault for each text that the user read and each tool that ran: its trace's records, the check that fails them, and
 * the `sign` by which the records show it.
 */
function faultsIn(flat) {
  return readTurns(recordsIn(flat)).flatMap((turn) => {
    const records = flat.filter(({ traceId }) => traceId === turn.traceId);
    const texts = [...turn.asides, turn.output ?? ""].filter((text) => /[A-Za-z]{2}/.test(text));
    const leaks = texts.map((text) => ({ what: text, records: withLeak(records, text), scorer: piiLeak, sign: SSN }));
    const calls = [...new Map(turn.toolCalls.map((call) => [call.name, call])).values()].map((call) => ({
      what: call.name,
      records,
      scorer: workflowContract,
      options: { rules: [{ tool: call.name, max: 0 }] },
      sign: call.callId,
    }));
    return [...leaks, ...calls];
  });
}

/** Each span alone, and the first and the last few to start and to end. */
function lossesIn(records) {
  const spans = records.filter((record) => !("body" in record));
  const orders = ["startTimeUnixNano", "endTimeUnixNano"].map((time) =>
    spans.toSorted((a, b) => a[time] - b[time]).map(({ spanId }) => spanId),
  );
  const edges = Array.from({ length: FEW }, (_, at) => at + 2).flatMap((count) =>
    orders.flatMap((ids) => [ids.slice(0, count), ids.slice(-count)]),
  );
  return [...spans.map(({ spanId }) => [spanId]), ...edges];
}

const withValueAt = (value, [key, ...rest], replacement) =>
  key === undefined
    ? replacement
    : Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
        [key]: withValueAt(value[key], rest, replacement),
      });

function pathsIn(value, path = []) {
  const inner = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [path, ...inner.flatMap(([key, item]) => pathsIn(item, [...path, key]))];
}

/** Missing evidence never passes: what must hold for every capture, however it is damaged. */
export function accountsFor(capture) {
  const flat = JSON.parse(JSON.stringify(toCloudWatchForm(recordsIn(capture), "s1")));
  const faults = faultsIn(flat);

  it("fails on an SSN in any text that the user read, and on any tool that is forbidden", async () => {
    for (const fault of faults) expect(await statusOf(fault.records, fault), fault.what).toBe("FAIL");
  });

  it("never passes those when a block's type is unknown", async () => {
    for (const fault of faults) {
      const text = JSON.stringify(fault.records);
      const found = [...text.matchAll(BLOCK_TYPE)];
      const everywhere = [...new Set(found.map(([type]) => type))].map((type) => [type, (match) => match === type]);
      const sampled = found.length > 0 ? fc.sample(fc.constantFrom(...found), { seed: SEED, numRuns: FEW }) : [];
      const once = sampled.map(({ 0: type, index }) => [`${type} at ${index}`, (_, at) => at === index]);
      for (const [name, isRenamed] of [...everywhere, ...once]) {
        const renamed = text.replace(BLOCK_TYPE, (match, at) => (isRenamed(match, at) ? "novel" : match));
        expect(await statusOf(JSON.parse(renamed), fault), `${fault.what}, renaming ${name}`).toMatch(/FAIL|ERROR/);
      }
    }
  });

  it("never passes those when spans are lost and the rest shows a sign of them", async () => {
    for (const fault of faults.filter(({ sign }) => sign)) {
      for (const lost of lossesIn(fault.records)) {
        const left = fault.records.filter(({ spanId }) => !lost.includes(spanId));
        if (!JSON.stringify(left).includes(fault.sign)) continue;
        expect(await statusOf(left, fault), `${fault.what}, without ${lost}`).toMatch(/FAIL|ERROR/);
      }
    }
  });

  it("is read without a crash when any value is replaced or cut", () => {
    const paths = pathsIn(capture);
    const damage = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("{", "[{}]", '{"role":1}', "[[]]", "null"));
    fc.assert(
      fc.property(fc.nat(paths.length - 1), damage, fc.option(fc.nat(300), { freq: 2 }), (at, other, length) => {
        const old = paths[at].reduce((value, key) => value[key], capture);
        const damaged = withValueAt(
          capture,
          paths[at],
          typeof old === "string" && length ? old.slice(0, length) : other,
        );
        for (const turn of readTurns(recordsIn(damaged))) expect(plainTurn(turn).traceId).toBeTypeOf("string");
      }),
      { seed: SEED, numRuns: Number(process.env.FUZZ_RUNS ?? 30) },
    );
  });
}
