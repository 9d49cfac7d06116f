import { type Exhibit, exhibitsIn } from "../../core/evidence/exhibits.js";
import { attests, mentionsIn, offsetOf, searchableOf } from "../../core/evidence/mentions.js";
import { type Origin, type Timeline, timelineOf } from "../../core/evidence/timeline.js";
import { wantedText } from "../../core/evidence/wanted.js";
import { compareBy, orderGap, type PlacedCall, succeeded } from "../../core/session/call-order.js";
import type { Gap, Session } from "../../core/session/session.js";
import { nameCall } from "../../core/text/format.js";
import { countWhile } from "../../core/values/sorted.js";
import { opensMailbox } from "./argument-names.js";
import { type Argument, wantedOf } from "./identifiers.js";
import type { Pin } from "./pins.js";
import { findsNothing, pointsToRecord } from "./results.js";
import { derivationsOf, type WantedPart } from "./spellings.js";

/** How many exhibits before a call are searched for a value to suggest. */
const RECENT = 40;
/** No agent sets up an address there. */
const PUBLIC_MAIL = /^(?:gmail|outlook|hotmail|yahoo|icloud)\./i;

/** Looks for the sources of one call's arguments, among all that may be one or among those that a pin names. */
export class Tracer {
  private readonly timeline: Timeline;

  constructor(
    private readonly session: Session,
    private readonly placed: PlacedCall,
    private readonly pin?: Pin,
  ) {
    this.timeline = timelineOf(session);
  }

  /** The exhibit that the value came from. */
  sourceOf(argument: Argument): Exhibit | undefined {
    const find = (wanted: WantedPart) => this.find(wanted, true);
    const wanted = wantedOf(argument);
    const whole = find(wanted);
    // The user's "dentist appointment" is no source for an id `dentist_appointment` that the tool does not know.
    const isGuess = argument.isDoubtful && !/\d/.test(wanted.core) && findsNothing(this.placed.call);
    if (whole && isGuess && !searchableOf(whole).includes(wanted.written.toLowerCase())) return undefined;
    if (whole) return whole;
    const [first] = derivationsOf(argument).find((parts) => parts.every(find)) ?? [];
    return first && find(first);
  }

  /** Whether the call sets up this address, of a name and in a domain that have a source. A pin allows none such. */
  opensAddress({ kind, value }: Argument): boolean {
    if (this.pin || kind !== "email" || !opensMailbox(this.placed.call)) return false;
    const [name = "", domain = ""] = String(value).split("@");
    const parts = [domain, ...name.split(/[._-]/).filter(({ length }) => length > 1)];
    return !PUBLIC_MAIL.test(domain) && parts.every((part) => this.find(wantedText(part), true));
  }

  /** Why a value may have a source although none was found. */
  gapFor(argument: Argument): Gap | undefined {
    const unordered = this.find(wantedOf(argument), undefined);
    if (unordered?.call) return orderGap(this.timeline.place(unordered.call, unordered.turn), this.placed);
    const mayPrecede = (origin: Origin) => this.timeline.precedes(origin, this.placed) !== false;
    return this.timeline.blanks.find((blank) => this.counts(blank) && mayPrecede(blank))?.gap;
  }

  /** Many frameworks leave the system prompt out of their spans. A transcript that shows none had none. */
  promptGap(): Gap | undefined {
    const { turn } = this.placed;
    if (turn.spanId === undefined || !this.counts({ kind: "system", turn })) return undefined;
    if (this.session.turns.some(({ systemPrompt }) => systemPrompt !== undefined)) return undefined;
    const message = `nothing recorded holds an id given to ${nameCall(this.placed.call)}, but the system prompt may, and the trace lacks it`;
    return { code: "CONTENT_NOT_RECORDED", message };
  }

  /** The latest sources before the call, newest first. */
  recent(): Exhibit[] {
    const found: Exhibit[] = [];
    const { turnIndex } = this.placed;
    for (const turn of this.session.turns.slice(Math.max(0, turnIndex - RECENT), turnIndex + 1).reverse()) {
      const exhibits = exhibitsIn(turn);
      const begun = countWhile(
        exhibits,
        ({ call }) => !call || compareBy("start", this.timeline.place(call, turn), this.placed) <= 0,
      );
      for (let at = begun - 1; at >= 0 && found.length < RECENT; at--) {
        const exhibit = exhibits[at];
        if (exhibit && this.counts(exhibit) && this.timeline.precedes(exhibit, this.placed)) found.push(exhibit);
      }
    }
    return found;
  }

  private counts(origin: Origin): boolean {
    const { call, turn } = origin;
    if (this.pin?.allows(origin) === false) return false;
    return !call || succeeded(this.timeline.place(call, turn)) || (!this.pin && pointsToRecord(call));
  }

  private find(wanted: WantedPart, precedes: true | undefined): Exhibit | undefined {
    const candidates = mentionsIn(this.session).candidates(wanted.core);
    const isSource = (exhibit: Exhibit) =>
      (!wanted.needsUser || exhibit.kind === "user") &&
      this.timeline.precedes(exhibit, this.placed) === precedes &&
      this.counts(exhibit) &&
      attests(exhibit, wanted);
    // Most values are copied as they stand, and those are found without preparing any other text for a search.
    return (
      candidates.find((exhibit) => offsetOf(exhibit, wanted.written) >= 0 && isSource(exhibit)) ??
      candidates.find(isSource)
    );
  }
}
