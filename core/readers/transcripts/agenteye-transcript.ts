import { asId } from "../../values/json.js";
import { type Event, EventReader } from "../agenteye/event-reader.js";
import { requestSchema, sessionExtras } from "../agenteye/request-schema.js";
import type { Skip } from "../spans/record.js";
import { FormatError, formatErrorOf, type SessionFormat } from "./format.js";
import { offeredToolsIn } from "./offered-tools.js";

type Request = ReturnType<typeof requestSchema.parse>;

/** The events in order, each once. A redelivery keeps its payload and may get a new id. */
function eventsOf({ events, agent_id: mainAgent }: Request, skip: Skip): Event[] {
  const starts = events.filter(({ event_type }) => event_type === "agent_start").map(({ payload }) => payload ?? {});
  const roots = new Set<unknown>([
    undefined,
    ...starts.filter((start) => !start.parent_id).map((start) => start.agent_id),
  ]);
  if (!starts.some((start) => start.agent_id === mainAgent)) roots.add(mainAgent);

  const seen = new Map<string, (typeof events)[number]>();
  return events.flatMap((event, index) => {
    const { id, ts, event_type: type } = event;
    if (event.payload === null) skip("with a payload that AgentEye could not parse");
    const payload = event.payload ?? {};
    const moment = `${type} ${ts} ${payload.tool_call_id ?? payload.request_id}`;
    const twin = seen.get(`#${id}`) ?? seen.get(moment);
    if (twin?.event_type === type && JSON.stringify(twin.payload) === JSON.stringify(event.payload)) {
      skip("repeating an earlier event");
      return [];
    }
    seen.set(`#${id}`, event).set(moment, event);
    return [{ index, type, time: Date.parse(ts), payload, fromRoot: roots.has(payload.agent_id) }];
  });
}

/** An AgentEye transcript, as it is posted to an evaluator service or exported. */
export const agentEyeTranscript: SessionFormat = {
  recognises: (value) =>
    "schema_version" in value &&
    "session_id" in value &&
    ("events" in value || "agent_id" in value) &&
    !("spans" in value),
  read(value, { skip }) {
    const { data: request, error } = requestSchema.safeParse(value);
    if (error) throw formatErrorOf(error.issues);
    const events = eventsOf(request, skip);
    const logged = events.filter(({ type }) => type === "tool_use").map(({ payload }) => asId(payload.tool_call_id));
    const reader = new EventReader(new Set(logged), skip);
    for (const event of events) {
      try {
        reader.add(event);
      } catch (error) {
        throw error instanceof FormatError ? new FormatError(`events.${event.index}: ${error.message}`) : error;
      }
    }
    const extras = events[0]?.payload.spanproof;
    const offered = offeredToolsIn(events.map(({ payload }) => payload.tools));
    const session = { id: request.session_id, turns: reader.finish(), ...offered };
    return { session: extras ? { ...session, ...sessionExtras.safeParse(extras).data } : session };
  },
};
