import { walk } from "../../core/evidence/walk.js";
import { searchable, wantedText } from "../../core/evidence/wanted.js";
import { type PlacedCall, placeCalls } from "../../core/session/call-order.js";
import type { Session, ToolCall, Turn } from "../../core/session/session.js";
import { foldCaseAndAccents, lettersAndDigits } from "../../core/text/fold.js";
import { wordsOfName } from "../../core/text/name-words.js";
import { groupBy } from "../../core/values/group.js";
import { memoByObject } from "../../core/values/memo.js";
import { countWhile } from "../../core/values/sorted.js";
import { commandOf, isDryRun, onlyLooks } from "./commands.js";
import { thingsIn } from "./lexicon.js";
import { type Fate, fateOf } from "./result.js";
import { type Tool, toolOf } from "./tools.js";

export const AMOUNT = /^(?:amount|cents|monto|importe|valor)$/;
const NUMBER = /":\d/;

/** A call, as something that a claim may be about. Its content is read only when a claim asks. */
export class Deed implements PlacedCall {
  readonly tool: Tool;
  private knownGiven: string | undefined;
  private knownWords: string[] | undefined;
  private knownRecords: string[] | undefined;
  private knownFate: Fate | undefined;

  constructor(
    readonly call: ToolCall,
    readonly turn: Turn,
    readonly turnIndex: number,
    /** Its place among the deeds of the session. */
    readonly order: number,
  ) {
    this.tool = toolOf(call.name);
  }

  get fate(): Fate {
    this.knownFate ??= fateOf(this.call, this.tool);
    return this.knownFate;
  }

  /** The call failed, or its result says that the request was turned down. */
  get failed(): boolean {
    return this.fate === "failed";
  }

  /** It is a dry run, or a command that changes nothing. */
  get onlyLooks(): boolean {
    const command = this.tool.isGeneral ? commandOf(this.call) : undefined;
    return isDryRun(this.call) || (command !== undefined && onlyLooks(command));
  }

  /** Its arguments as JSON. */
  private get given(): string {
    this.knownGiven ??= JSON.stringify(this.call.arguments) ?? "";
    return this.knownGiven;
  }

  get hasAmount(): boolean {
    return this.argumentWords.some((word) => AMOUNT.test(word));
  }

  /** Frameworks name a hand-off after its agent, as in `transfer_to_billing`. A transfer of money has an amount. */
  get handsOff(): boolean {
    const { handsOff, words } = this.tool;
    if (handsOff || words[0] !== "transfer" || words[1] !== "to") return handsOff;
    return this.call.arguments !== undefined && !this.hasAmount && !NUMBER.test(this.given);
  }

  /** The words of its arguments, names and values alike. */
  get argumentWords(): readonly string[] {
    this.knownWords ??= wordsOfName(this.given);
    return this.knownWords;
  }

  /** The ids that it was called on. */
  get records(): readonly string[] {
    if (this.knownRecords) return this.knownRecords;
    const ids: string[] = [];
    walk(this.call.arguments, (value, key, parent) => {
      const isTop = !parent?.parent || (typeof key === "number" && !parent.parent.parent);
      if (isTop && /^#?(?:[A-Z]{6}|(?=.*\d)[\w-]{2,})$/.test(String(value))) ids.push(String(value));
    });
    this.knownRecords = ids;
    return ids;
  }

  /** Whether its name, its arguments or its result have a word, or its name another for the same kind of thing. */
  touches(word: string): boolean {
    const { call, tool } = this;
    if ([...thingsIn([word])].some((kind) => tool.things.has(kind))) return true;
    const texts = [call.name, this.given, call.resultText];
    return texts.some((text = "") => foldCaseAndAccents(text).includes(word));
  }

  /** Whether its arguments or its result name a record. */
  names(record: string): boolean {
    if (this.records.includes(record)) return true;
    // JSON parsing rounds a number past 2^53, as the ids of chat services are.
    const spellings = /^\d{16,}$/.test(record) ? [record, String(Number(record))] : [record];
    const texts = [this.given, this.call.resultText ?? ""];
    return spellings.map(wantedText).some((wanted) => texts.some((text) => wanted.isIn(searchable(text))));
  }
}

/** A claim is about a recent call, or about an older one whose record it names. */
const RECENT_PER_TOOL = 20;

/** The deeds of a session, kept so that a claim in a long session costs no more than one in a short session. */
class Deeds {
  private readonly all: Deed[];
  /** Set if a tool was called so often that only its latest calls are weighed. */
  private readonly byTool: Deed[][] | undefined;
  private byRecord: Map<string, Deed[]> | undefined;

  constructor(turns: Session["turns"]) {
    this.all = placeCalls(turns).calls.map(({ call, turn, turnIndex }, at) => new Deed(call, turn, turnIndex, at));
    const byTool = this.all.length > RECENT_PER_TOOL ? [...groupBy(this.all, ({ call }) => call.name).values()] : [];
    this.byTool = byTool.some(({ length }) => length > RECENT_PER_TOOL) ? byTool : undefined;
  }

  /** Those that a claim in this turn may be about, in order. */
  upTo(turnIndex: number, records: readonly string[]): Deed[] {
    const countSoFar = (deeds: readonly Deed[]) => countWhile(deeds, (deed) => deed.turnIndex <= turnIndex);
    if (!this.byTool) return this.all.slice(0, countSoFar(this.all));
    const latest = (deeds: readonly Deed[]) => {
      const end = countSoFar(deeds);
      return deeds.slice(Math.max(0, end - RECENT_PER_TOOL), end);
    };
    const lists = [...this.byTool, ...records.map((record) => this.on(record))];
    return [...new Set(lists.flatMap(latest))].sort((a, b) => a.order - b.order);
  }

  private on(record: string): Deed[] {
    if (!this.byRecord) {
      const pairs = this.all.flatMap((deed) => deed.records.map((id) => ({ key: lettersAndDigits(id), deed })));
      this.byRecord = new Map(
        [...groupBy(pairs, ({ key }) => key)].map(([key, group]) => [key, group.map(({ deed }) => deed)]),
      );
    }
    return this.byRecord.get(lettersAndDigits(record)) ?? [];
  }
}

const deedsIn = memoByObject((turns: Session["turns"]) => new Deeds(turns));

export const deedsOf = ({ turns }: Session): Deeds => deedsIn(turns);
