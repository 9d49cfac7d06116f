import { notRecorded, toolsGap } from "../../core/session/gaps.js";
import { recentTurns } from "../../core/session/recent-turns.js";
import type { Gap, Session, ToolCall, Turn } from "../../core/session/session.js";
import { nameCall } from "../../core/text/format.js";
import { isObject, TOO_DEEP } from "../../core/values/json.js";
import { claimsOf, hasFigures } from "./claims.js";
import type { Fact, Origin } from "./facts.js";
import { FactIndex } from "./ledger.js";
import { nounBefore } from "./phrases.js";
import { JsonReader, namesOf } from "./read-json.js";
import { addFigure } from "./read-table.js";
import { readText } from "./read-text.js";
import { isNamed, isReport, termsUsed } from "./scope.js";
import { type ClaimRuling, verify } from "./verify.js";
import type { Word } from "./words.js";

interface Audited {
  verdicts: ClaimRuling[];
  /** The latest evidence that is missing, up to this turn, and where it falls among the origins. */
  missing?: { gap: Gap; order: number; inThisTurn: boolean };
}

const MOST_GIVEN = 6;
const audits = new WeakMap<Session, Audit>();

/**
 * The verdicts on a turn's figures. If the latest turns do not settle them, the session is read once, in order, and no
 * further than the turn asked for.
 */
export function auditOf(session: Session, turn: Turn): Audited {
  if (!hasFigures(turn.output ?? "")) return { verdicts: [] };
  for (const turns of recentTurns(session, turn)) {
    const audited = new Audit(turns).of(turn);
    if (!audited.missing && audited.verdicts.every(isSettled)) return audited;
  }
  const audit = audits.get(session) ?? new Audit(session.turns);
  audits.set(session, audit);
  return audit.of(turn);
}

/**
 * Whether earlier turns can have no say. They replace no later value, but they could make an entity or a field of any
 * word that the quoted fact does not account for.
 */
function isSettled({ status, fact, claim }: ClaimRuling): boolean {
  if (status !== "quoted" || !fact || !isReport(fact)) return false;
  const known = new Set([...fact.row.topic, ...fact.row.names.flatMap((name) => name.stems)]);
  const isKnown = (word: Word) => !word.content || known.has(word.stem) || termsUsed(fact.field, [word]).length > 0;
  const isAnchored = claim.subjects[0] !== undefined && isNamed(fact.row, claim.subjects[0]);
  return isAnchored && claim.lead.every(isKnown) && claim.trail.every(isKnown);
}

class Audit {
  private readonly ledger = new FactIndex();
  private readonly json = new JsonReader(this.ledger);
  private readonly done = new Map<Turn, Audited>();
  private readonly prompts = new Set<string>();
  private given: Fact[] = [];
  private missing?: { gap: Gap; order: number; turn: number };
  private order = 0;
  private turn = -1;

  constructor(private readonly turns: readonly Turn[]) {}

  of(wanted: Turn): Audited {
    for (;;) {
      const audited = this.done.get(wanted);
      if (audited) return audited;
      const turn = this.turns[++this.turn] ?? wanted;
      this.readEvidence(turn);
      this.done.set(turn, this.judge(turn));
    }
  }

  private origin(kind: Origin["kind"], call?: ToolCall, spanId = call?.spanId): Origin {
    return { kind, call, spanId, turn: this.turn, order: ++this.order, scales: new Set(), rows: [] };
  }

  private lack(gap: Gap | undefined): void {
    if (gap) this.missing = { gap, order: ++this.order, turn: this.turn };
  }

  private readEvidence(turn: Turn): void {
    const { ledger } = this;
    const { systemPrompt, input } = turn;
    if (systemPrompt && !this.prompts.has(systemPrompt)) {
      this.prompts.add(systemPrompt);
      readText(ledger, this.origin("system"), systemPrompt);
    }
    if (input === undefined) this.lack(notRecorded("the user's message", turn));
    const user = this.origin("user");
    readText(ledger, user, input ?? "");
    const numbers = user.rows.flatMap((row) => row.facts).filter((fact) => !fact.incidental || fact.value < 1000);
    this.given = [...numbers, ...this.given].slice(0, MOST_GIVEN);
    for (const { text, spanId } of turn.sources) {
      if (text === undefined) this.lack(notRecorded("the text of a retrieved source", turn));
      else readText(ledger, this.origin("source", undefined, spanId), text);
    }
    for (const call of turn.toolCalls) this.readCall(call, turn);
    this.lack(toolsGap(turn));
  }

  private readCall(call: ToolCall, turn: Turn): void {
    const failed = call.error !== undefined;
    const result = call.result ?? call.resultText ?? call.error;
    if (result === undefined) {
      this.lack(notRecorded(`the result of ${nameCall(call)}`, turn));
      return;
    }
    // The arguments of a call that worked say what was done: `refund({amount: 20})` supports "I refunded $20".
    if (!failed && isObject(call.arguments)) this.json.read(this.origin("arguments", call), call.arguments);
    const origin = this.origin("result", call);
    const asked = isObject(call.arguments) ? Object.entries(call.arguments) : [];
    const about = this.ledger.row(
      origin,
      namesOf(asked).filter((name) => name.split(" ").length <= 4),
    );
    this.json.read(origin, result, about);
    if (origin.isCut) {
      const gap = { code: "NESTED_TOO_DEEPLY", message: `${TOO_DEEP} in the result of ${nameCall(call)}` };
      // What was read of it still counts.
      this.missing = { gap, order: origin.order - 1, turn: this.turn };
    }
    if (!failed) this.ledger.supersede(origin, `${call.name} ${JSON.stringify(call.arguments)}`);
  }

  private judge(turn: Turn): Audited {
    const { ledger, given } = this;
    const [answer = "", question = ""] = [turn.output, turn.input];
    const verdicts = verify(claimsOf(answer, ledger.names, question), ledger, { turn: this.turn, question, given });
    // An answer is no evidence, except for what it was seen to work out correctly, which a later one may repeat.
    const row = ledger.row(this.origin("answer"), []);
    for (const { claim, status } of verdicts) {
      if (status !== "derived") continue;
      const field = ledger.field("", nounBefore(claim));
      addFigure(ledger, claim.figure, {
        row,
        field,
        written: answer.slice(claim.figure.start, claim.figure.end),
        form: "prose",
      });
    }
    return { verdicts, missing: this.missing && { ...this.missing, inThisTurn: this.missing.turn === this.turn } };
  }
}
