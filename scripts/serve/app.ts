import { createHash, timingSafeEqual } from "node:crypto";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Contract } from "../../core/contract/contract.js";
import type { EvalResponse } from "../../core/readers/agenteye/protocol.js";
import { MIB } from "../input/limits.js";
import type { Engine } from "./engine.js";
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

/** The AgentEye evaluator service for a contract. */
export async function createService(
  contract: Contract,
  engine: Engine,
  { token, jobsDir, inactivityTimeout }: ServiceOptions,
): Promise<Hono> {
  async function scoreLater(body: string): Promise<EvalResponse> {
    const result = await engine({ kind: "score", body });
    return (result.status === 200 && result.response) || { status: "error", error: "the session could not be scored" };
  }
  const slow = contract.evaluators.some(({ traits }) => traits.usesModel);
  const jobs = slow ? new Jobs(jobsDir, scoreLater) : undefined;
  await jobs?.open();
  const pending = (id: string): EvalResponse => ({ status: "pending", job_id: id, next_poll_secs: NEXT_POLL_SECONDS });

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
    const result = await engine({ kind: jobs ? "read" : "score", body });
    if (result.status !== 200) return c.json({ error: result.error }, result.status);
    return c.json(jobs ? pending(await jobs.submit(body)) : result.response);
  });
  app.get("/evaluate/:id", async (c) => {
    const id = c.req.param("id");
    const job = await jobs?.find(id);
    return job ? c.json(job === "pending" ? pending(id) : job) : c.notFound();
  });
  app.notFound((c) => c.json({ error: "not found" }, 404));
  app.onError((error, c) => {
    reportFailure(error);
    return c.json({ error: "internal error" }, 500);
  });
  return app;
}
