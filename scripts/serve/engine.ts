import type { Contract } from "../../core/contract/contract.js";
import { hideProtected, withoutLeaks } from "../../core/gate/leaks.js";
import { doubtAbout, unmatchedTools } from "../../core/gate/tool-coverage.js";
import type { EvalResponse } from "../../core/readers/agenteye/protocol.js";
import { evalResponseOf } from "../../core/readers/agenteye/to-response.js";
import { agentEyeTranscript } from "../../core/readers/transcripts/agenteye-transcript.js";
import { FormatError, type LoadedSession } from "../../core/readers/transcripts/format.js";
import { endingsMarker } from "../../core/session/endings.js";
import { toolMatcher } from "../../core/session/tool-names.js";
import { isObject, isTooDeep, parseJson, TOO_DEEP } from "../../core/values/json.js";
import { localBackend } from "../gate/backend.js";
import { warn } from "../terminal.js";
import { reportFailure } from "./jobs.js";

/** `read` only tells whether the body is a session, for one that is to be scored later. */
export interface Task {
  kind: "read" | "score";
  body: string;
}

export type TaskResult = { status: 200; response?: EvalResponse } | { status: 422 | 500; error: string };

export type Engine = (task: Task) => Promise<TaskResult>;

function failureOf(error: unknown): TaskResult {
  if (error instanceof FormatError) return { status: 422, error: error.message };
  if (isTooDeep(error)) return { status: 422, error: TOO_DEEP };
  reportFailure(error as Error);
  return { status: 500, error: "internal error" };
}

/** Reads and scores the bodies of requests. It never rejects. */
export async function createEngine(contract: Contract): Promise<Engine> {
  const scorers = await Promise.all(
    contract.evaluators.map(async (evaluator) => ({
      name: evaluator.name,
      score: localBackend.leavesOut(evaluator) ? undefined : await localBackend.scorerFor(evaluator),
    })),
  );
  const markEndings = endingsMarker(contract.conversation);
  /** A name that matched a call or an offered tool in any session is no slip, however near another tool's name it is. */
  const neverSeen = new Set(contract.evaluators.flatMap(({ traits }) => traits.tools ?? []));
  async function respond(loaded: LoadedSession): Promise<EvalResponse> {
    const session = markEndings(loaded.session);
    hideProtected(session, contract.evaluators);
    const scored = await Promise.all(scorers.map(({ score }) => score?.({ session }) ?? []));
    const results = withoutLeaks(session, scored);
    const called = new Set(session.turns.flatMap((turn) => turn.toolCalls.map((call) => call.name)));
    const unmatched = unmatchedTools(contract.evaluators, contract.evaluators, called);
    const known = [...called, ...(session.offeredTools ?? [])];
    for (const name of neverSeen) if (known.some(toolMatcher(name))) neverSeen.delete(name);
    return evalResponseOf(
      scorers.map(({ name, score }, at) => ({
        name,
        results: score && results[at],
        doubts: unmatched.flatMap((tool) =>
          tool.evaluator === name && tool.meant && neverSeen.has(tool.name) ? doubtAbout(tool.name, tool.meant) : [],
        ),
      })),
    );
  }

  const warned = new Set<string>();
  const warnOnce = (reason: string) => {
    if (!warned.has(reason)) warn(`spanproof serve: a request had an event ${reason} (said once)`);
    warned.add(reason);
  };

  return async ({ kind, body }) => {
    try {
      const value = parseJson(body);
      if (!isObject(value)) throw new FormatError("the body is not a JSON object");
      const loaded = agentEyeTranscript.read(value, { fallbackId: "", skip: warnOnce });
      return { status: 200, response: kind === "score" ? await respond(loaded) : undefined };
    } catch (error) {
      return failureOf(error);
    }
  };
}
