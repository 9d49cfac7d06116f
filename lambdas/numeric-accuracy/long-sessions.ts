import { exhibitsIn } from "../../core/evidence/exhibits.js";
import type { Session, Turn } from "../../core/session/session.js";
import { statedIn } from "../../core/session/shown.js";
import { memoByObject } from "../../core/values/memo.js";
import { Audit, type Audited } from "./audit.js";
import { gapsIn } from "./evidence/evidence.js";
import { HORIZON, MOST_ORIGINS } from "./evidence/known.js";
import { digitsOf } from "./lookup/match.js";
import { isContradicted } from "./lookup/objections.js";
import type { Ruling } from "./ruling.js";

/**
 * Decoding every earlier turn costs more than the rest of an invocation. Those turns can only add a value, so they are
 * left alone where that cannot change a ruling. A property test holds this to the long way.
 */

const MOST_SOUGHT = 8;

/** The first turn of the stretch that can object to a figure, or go into one. */
function startOf(turns: readonly Turn[], place: number): number {
  let [from, origins] = [place + 1, 0];
  while (from > 0 && (from >= place - HORIZON || origins < MOST_ORIGINS)) {
    const turn = turns[--from] as Turn;
    origins += exhibitsIn(turn).filter(({ kind }) => kind !== "system").length;
  }
  return from;
}

/** A pattern for the leading digits of any number that rounds to the figure. Short and converted figures have none. */
function digitsPattern({ claim: { figure, whole } }: Ruling): string | undefined {
  if (!figure || figure.measure || figure.hedge || whole) return undefined;
  if (digitsOf(figure) < (Number.isInteger(figure.value) ? 4 : 3) || !(figure.claim && digitsOf(figure) < 15))
    return undefined;
  const digits = String(Math.round(Math.abs(figure.value) / figure.precision)).replace(/0+$/, "");
  return [[...digits], [...String(Number(digits) - 1), "[5-9]"]].map((one) => one.join("[.,'’\\s]?")).join("|");
}

function isFinal({ status, claim }: Ruling, { known }: Audited): boolean {
  const { figure, step, whole } = claim;
  if (status === "quoted" || step) return true;
  return Boolean(status === "wrong" && figure && known && !whole && isContradicted({ claim, figure, known }));
}

function fromRecentTurns(turns: readonly Turn[], turn: Turn): Audited | undefined {
  const place = turns.lastIndexOf(turn);
  const from = place > HORIZON ? startOf(turns, place) : 0;
  if (from === 0) return undefined;
  const recent = new Audit(turns.slice(from, place + 1)).of(turn);
  const patterns = recent.rulings.filter((ruling) => !isFinal(ruling, recent)).map(digitsPattern);
  if (recent.missing || patterns.length > MOST_SOUGHT || patterns.includes(undefined)) return undefined;
  if (patterns.length === 0) return recent;
  const sought = new RegExp(patterns.join("|"));
  const mayHold = (one: Turn) =>
    gapsIn(one).length > 0 ||
    exhibitsIn(one).some(({ text }) => sought.test(text)) ||
    one.toolCalls.some((call) => sought.test(JSON.stringify(call.arguments) ?? ""));
  const mayShow = (one: Turn) => statedIn(one).some(({ content }) => sought.test(content));
  return turns.slice(0, from).some(mayHold) || turns.slice(0, place).some(mayShow) ? undefined : recent;
}

const readingOf = memoByObject((turns: Session["turns"]) => ({ audit: new Audit(turns), asked: 0 }));

/** The rulings on a turn's claims. Once a second turn is asked about, the session is read in full, and once. */
export function auditOf({ turns }: Session, turn: Turn): Audited {
  const reading = readingOf(turns);
  return (reading.asked++ === 0 ? fromRecentTurns(turns, turn) : undefined) ?? reading.audit.of(turn);
}
