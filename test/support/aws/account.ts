import { afterAll } from "vitest";
import { folderWith, spanproof } from "../command.js";
import { bundleIn } from "../gate.js";
import { turnSpans } from "../spans.js";
import { awsService } from "./service.js";

export const RUNTIME_ARN = "arn:aws:bedrock-agentcore:us-east-1:111122223333:runtime/shop-a1B2c3D4e5";
export const RUNTIME_GROUP = "/aws/bedrock-agentcore/runtimes/shop-a1B2c3D4e5-DEFAULT";
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

// Not `onTestFinished`, which cannot tell concurrent tests apart.
const services = [];
afterAll(() => {
  for (const aws of services) aws.close();
});

const bundles = new Map();

/** For one test: a service, a folder with a contract for an agent on Runtime, and commands that use both. */
export async function account(evaluators = { leaks: { scorer: "pii-leak" } }, { files = {}, ...sections } = {}) {
  const aws = await awsService();
  services.push(aws);
  const contract = { name: "shop", evaluators, agent: { runtimeArn: RUNTIME_ARN }, ...sections };
  const cwd = folderWith({ "spanproof.json": contract, ...files });
  const run = (args, env = {}) => spanproof(args, { cwd, env: { ...aws.env, ...env } });
  const json = async (args) => {
    const ran = await run([...args, "--format", "json"]);
    return { ...ran, report: ran.stdout ? JSON.parse(ran.stdout) : undefined };
  };
  const deploy = async () => {
    const key = JSON.stringify([contract, Object.entries(files).filter(([name]) => !name.endsWith(".jsonl"))]);
    if (!bundles.has(key)) bundles.set(key, bundleIn(cwd));
    await aws.agentCore.deploy((await bundles.get(key)).out);
  };
  return { aws, cwd, run, json, deploy };
}

/** A turn of the agent that ended `ago` milliseconds ago. Only its agent span, the first, names the session. */
export function liveTurn(
  n,
  { ago = HOUR, service = "shop.DEFAULT", scope = "opentelemetry.instrumentation.shop", ...turn },
) {
  const spans = turnSpans(n, { answer: "Fine.", ...turn });
  const shift = (Date.now() - ago) * 1e6 - spans[0].endTimeUnixNano;
  return spans.map(({ attributes: { "session.id": id, ...attributes }, ...span }, index) => ({
    ...span,
    scope: { name: scope },
    resource: { attributes: { "service.name": service } },
    startTimeUnixNano: span.startTimeUnixNano + shift,
    endTimeUnixNano: span.endTimeUnixNano + shift,
    attributes: index === 0 ? { ...attributes, "session.id": id } : attributes,
  }));
}

/** A Strands turn in the split layout: a span without content, and the log record that holds it. */
export function splitTurn(n, { input = "Hello", answer = "Fine.", ...turn }) {
  const scope = { name: "strands.telemetry.tracer" };
  const span = { ...liveTurn(n, { ...turn, content: false })[0], scope };
  const body = {
    input: { messages: [{ role: "user", content: { content: JSON.stringify([{ text: input }]) } }] },
    output: { messages: [{ role: "assistant", content: { message: answer, finish_reason: "end_turn" } }] },
  };
  const { traceId, spanId, resource, endTimeUnixNano: timeUnixNano } = span;
  return {
    span,
    log: { traceId, spanId, resource, scope, timeUnixNano, attributes: { "event.name": scope.name }, body },
  };
}
