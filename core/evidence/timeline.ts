import { contentGap } from "../scoring/inspection.js";
import { endedBefore, type PlacedCall, succeeded, turnIndexesOf } from "../session/call-order.js";
import { notRecorded, toolsGap } from "../session/gaps.js";
import type { Gap, Session, ToolCall, Turn } from "../session/session.js";
import { memoByObject } from "../values/memo.js";
import type { Exhibit } from "./exhibits.js";

/** An exhibit, or the place of one that was not recorded. */
export type Origin = Pick<Exhibit, "kind" | "turn" | "call">;

export interface Blank extends Origin {
  readonly gap: Gap;
}

/** What had reached the agent by when, and what of it the record lacks. */
export class Timeline {
  private readonly indexes: ReadonlyMap<Turn, number>;
  private knownBlanks: Blank[] | undefined;

  constructor(private readonly turns: Session["turns"]) {
    this.indexes = turnIndexesOf(turns);
  }

  indexOf(turn: Turn): number {
    return this.indexes.get(turn) ?? this.turns.length;
  }

  place(call: ToolCall, turn: Turn): PlacedCall {
    return { call, turn, turnIndex: this.indexOf(turn) };
  }

  /** Whether it was there when the call began, or `undefined` if the record cannot tell. */
  precedes({ turn, call }: Origin, later: PlacedCall): boolean | undefined {
    if (turn !== later.turn) return this.indexOf(turn) < later.turnIndex;
    return call ? endedBefore(this.place(call, turn), later) : true;
  }

  /** The first missing message, the first unobserved turn and each tool's first missing result, in order. */
  get blanks(): readonly Blank[] {
    if (this.knownBlanks) return this.knownBlanks;
    const first = new Map<string, Blank>();
    for (const blank of this.turns.flatMap(blanksIn)) {
      const key = `${blank.kind} ${blank.call?.name}`;
      if (!first.has(key)) first.set(key, blank);
    }
    this.knownBlanks = [...first.values()];
    return this.knownBlanks;
  }
}

function blanksIn(turn: Turn): Blank[] {
  const blanks: Blank[] = [];
  if (turn.input === undefined) blanks.push({ kind: "user", turn, gap: notRecorded("the user's message", turn) });
  const unobserved = toolsGap(turn);
  if (unobserved) blanks.push({ kind: "result", turn, gap: unobserved });
  for (const call of turn.toolCalls) {
    if (call.resultText !== undefined || !succeeded({ call })) continue;
    blanks.push({ kind: "result", turn, call, gap: contentGap("result", { call, turn }) });
  }
  return blanks;
}

export const timelineOf = memoByObject(({ turns }: Session) => new Timeline(turns));
