import { notRecorded } from "../../session/gaps.js";
import type { Gap } from "../../session/session.js";
import { moved } from "./carriers.js";
import { requestsOf, textOfModel } from "./conversation.js";
import type { TurnFacts } from "./evidence.js";
import { failureOf } from "./failures.js";
import { foreignModelsIn } from "./foreign-models.js";
import { hollowSpanIn, isInPieces } from "./lost-spans.js";
import { isModelCall, layersOf, modelReply, type Part, speaks } from "./tree.js";

/** Why text that the user read may be missing. `open` are the parts that no run speaks for, and `cut` one that was cut. */
export function lostTextIn(evidence: TurnFacts, open: ReadonlySet<Part>, cut: Part | undefined): Gap | undefined {
  const { tree, speakers, traceId } = evidence;
  const isCutShort = () => speakers.length === 0 && isInPieces(tree) && !evidence.toolsObserved();
  const part = cut ?? silentModelIn(evidence, open) ?? unrequestedCallIn(evidence);
  const near = part?.span ?? hollowSpanIn(tree) ?? (isCutShort() ? tree.parts.at(-1)?.span : undefined);
  if (!near) return unreadModelIn(evidence);
  return notRecorded(`what the model said at span ${near.spanId}`, { traceId, recordingHint: evidence.hint() });
}

function unreadModelIn({ tree, traceId }: TurnFacts): Gap | undefined {
  const span = foreignModelsIn(tree).find(({ isUnread }) => isUnread)?.span;
  if (!span) return undefined;
  const message = `span ${span.spanId} in trace ${traceId} looks like a model call, and is in no dialect that spanproof reads`;
  return { code: "CONTENT_NOT_READ", message };
}

const instrumentationOf = ({ span }: Part) => span.record.scope?.name ?? span.name;
const hasLogRecord = (model: Part) =>
  layersOf(model).some(({ span }) => moved(span, "input").length + moved(span, "output").length > 0);

/** A graph's state lists every message again. */
const listsRequests = (run: Part) => run.reply?.some(({ requests }) => requests.length > 0);

const STREAM_FLAGS = ["gen_ai.request.stream", "gen_ai.is_streaming", "llm.is_streaming"];
const isStreamed = ({ span }: Part) => STREAM_FLAGS.some((flag) => String(span.attributes[flag]) === "true");

/**
 * A model call that the user may have heard and that has lost its text. Many agents record no model content at all, so
 * the loss shows only where the call was streamed, or the same instrumentation recorded another call of the turn.
 */
function silentModelIn({ tree: { parts }, speakers }: TurnFacts, open: ReadonlySet<Part>): Part | undefined {
  const lastTool = parts.findLastIndex(({ role }) => role === "tool" || role === "handoff");
  const silent = parts.filter(
    (part, at) => speaks(part) && (at < lastTool || open.has(part)) && textOfModel(part) === undefined,
  );
  if (silent.length === 0 || speakers.some(listsRequests)) return undefined;
  const models = parts.filter(isModelCall);
  const recording = new Set(models.filter(modelReply).map(instrumentationOf));
  // Where text is moved to a log record, the requests can stay on the span.
  const moving = new Set(models.filter(hasLogRecord).map(instrumentationOf));
  return silent.find((model) => {
    const source = instrumentationOf(model);
    const lost = modelReply(model)
      ? moving.has(source) && !hasLogRecord(model)
      : recording.has(source) || isStreamed(model);
    return lost && failureOf(model.span) === undefined;
  });
}

/** A call with a model's id for it, where the model calls are recorded and none came before it: that one's span was lost. */
function unrequestedCallIn(evidence: TurnFacts): Part | undefined {
  const { tree, speakers } = evidence;
  const first = tree.parts.find((part) => !part.internal && (part.role === "tool" || part.role === "model"));
  if (first?.role !== "tool" || first.ask((dialect, span) => dialect.callId?.(span)) === undefined) return undefined;
  if (!tree.parts.some((part) => speaks(part) && modelReply(part)) || speakers.some(listsRequests)) return undefined;
  const isKnown = evidence.recaps().some(({ messages }) => messages.length > 0) || evidence.continues();
  return isKnown || tree.parts.some((part) => speaks(part) && requestsOf(part).length > 0) ? undefined : first;
}
