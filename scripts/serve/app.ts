import { createHash, timingSafeEqual } from "node:crypto";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Contract } from "../../core/contract/contract.js";
import { withoutLeaks } from "../../core/gate/leaks.js";
import { doubtAbout, unmatchedTools } from "../../core/gate/tool-coverage.js";
import type { EvalResponse } from "../../core/readers/agenteye/protocol.js";
import { responseOf } from "../../core/readers/agenteye/to-response.js";
import { agentEyeTranscript } from "../../core/readers/transcripts/agenteye-transcript.js";
import { FormatError, type LoadedSession } from "../../core/readers/transcripts/format.js";
import { endingsMarker } from "../../core/session/endings.js";
import { isObject, isTooDeep, parseJson, TOO_DEEP } from "../../core/values/json.js";
import { localBackend } from "../gate/backend.js";
import { MIB } from "../input/limits.js";
import { warn } from "../terminal.js";
import { Jobs, reportFailure } from "./jobs.js";

export interface ServiceOptions {
  /** Absent when everyone is admitted. */
  token?: string;
  jobsDir: string;
  /** Seconds after which AgentEye should also score a session that has gone quiet. */
  inactivityTimeout?: number;
}

const BODY_LIMIT = 25 * MIB;
const DEFAULT_POLL_SECONDS = 10;
/** A judge answers in a few seconds. */
const NEXT_POLL_SECONDS = 2;

const digest = (text: string) => createHash("sha256").update(text).digest();

/** Digests have one length, so the comparison takes the same time whatever was sent. */
function admits(token: string): (header: string | undefined) => boolean {
  const expected = digest(token);
  return (header = "") => timingSafeEqual(digest(/^bearer +(.*)$/i.exec(header)?.[1] ?? ""), expected);
}

function sessionOf(body: string, skip: (reason: string) => void = () => {}): LoadedSession {
  const value = parseJson(body);
  if (!isObject(value)) throw new FormatError("the body is not a JSON object");
  return agentEyeTranscript.read(value, { fallbackId: "", skip });
}

/** The AgentEye evaluator service for a contract. */
export async function createApp(
  contract: Contract,
  { token, jobsDir, inactivityTimeout }: ServiceOptions,
): Promise<Hono> {
  const scorers = await Promise.all(
    contract.evaluators.map(async (evaluator) => ({
      name: evaluator.name,
      score: localBackend.leavesOut(evaluator) ? undefined : await localBackend.scorerFor(evaluator),
    })),
  );
  const markEndings = endingsMarker(contract.conversation);
  async function respond(loaded: LoadedSession) {
    const session = markEndings(loaded.session);
    const scored = await Promise.all(scorers.map(({ score }) => score?.({ session }) ?? []));
    const results = withoutLeaks(session, scored);
    const called = new Set(session.turns.flatMap((turn) => turn.toolCalls.map((call) => call.name)));
    const unmatched = unmatchedTools(contract.evaluators, contract.evaluators, called);
    return responseOf(
      scorers.map(({ name, score }, at) => ({
        name,
        results: score && results[at],
        doubts: unmatched.flatMap((tool) =>
          tool.evaluator === name && tool.meant ? doubtAbout(tool.name, tool.meant) : [],
        ),
      })),
    );
  }

  const slow = contract.evaluators.some(({ traits }) => traits.usesModel);
  const jobs = slow ? new Jobs(jobsDir, async (body) => respond(sessionOf(body))) : undefined;
  await jobs?.open();
  const pending = (id: string): EvalResponse => ({ status: "pending", job_id: id, next_poll_secs: NEXT_POLL_SECONDS });
  const warned = new Set<string>();
  const warnOnce = (reason: string) => {
    if (!warned.has(reason)) warn(`spanproof serve: a request had an event ${reason} (said once)`);
    warned.add(reason);
  };

  const app = new Hono();
  app.get("/health", (c) => c.json({ status: "ok" }));
  if (token !== undefined) {
    const isAdmitted = admits(token);
    app.use(async (c, next) =>
      isAdmitted(c.req.header("authorization"))
        ? next()
        : c.json({ error: "unauthorized" }, 401, { "WWW-Authenticate": "Bearer" }),
    );
  }
  app.get("/config", (c) =>
    c.json({ inactivity_timeout_secs: inactivityTimeout, default_poll_interval_secs: DEFAULT_POLL_SECONDS }),
  );
  const limit = bodyLimit({ maxSize: BODY_LIMIT, onError: (c) => c.json({ error: "the body is over 25 MiB" }, 413) });
  app.post("/evaluate", limit, async (c) => {
    const body = await c.req.text();
    const loaded = sessionOf(body, warnOnce);
    return c.json(jobs ? pending(await jobs.submit(body)) : await respond(loaded));
  });
  app.get("/evaluate/:id", async (c) => {
    const id = c.req.param("id");
    const job = await jobs?.find(id);
    return job ? c.json(job === "pending" ? pending(id) : job) : c.notFound();
  });
  app.notFound((c) => c.json({ error: "not found" }, 404));
  app.onError((error, c) => {
    if (error instanceof FormatError) return c.json({ error: error.message }, 422);
    if (isTooDeep(error)) return c.json({ error: TOO_DEEP }, 422);
    reportFailure(error);
    return c.json({ error: "internal error" }, 500);
  });
  return app;
}
