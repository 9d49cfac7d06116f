import { withoutGatewayPrefix } from "../../../core/session/tool-names.js";
import { wordSet, wordsOfName } from "../../../core/text/name-words.js";
import { memoByName } from "../../../core/values/memo.js";
import { ends, plainWords } from "./clauses.js";
import { type Questions, questionsIn } from "./questions.js";

/** What a reply is about. */
export interface Matter {
  /** What the agent said last. */
  asked: string;
  /** The tool that the agent went on to call. */
  tool: string;
  /** The call's arguments, which tell its record from others that the reply names. */
  args?: unknown;
}

export const SOMETHING_ELSE = /\b(?:other|others|else|rest|otr[oa]s?|outr[oa]s?|demas)\b/;
/** `a17` or `3rk2t9`, but not `3pm` or a price. */
const ID = /\b(?:[a-z]+\d\w+|(?=\w*\d)\w{5,})\b/g;

const OFFERS_CHOICE = /\b(?:or|ou)\b| o (?!no\b)\w+(?:ar|er|ir)(?:l[oa])?\b/;
const ASKS_WHICH = /\b(?:which|cual|qual)\b/;
const SUITS = /\b(?:works|is (?:good|fine))\b/;
const BOOKING = /^(?:book|sche|rese|agen|marq|marc)/;
const ORDINAL = /^(?:first|second|third|last|former|latter|primer[oa]|primeir[oa]|segund[oa]|tercer[oa]|terceir[oa])$/;
const PICKING =
  wordSet(`the one option slot at on please thanks lets do ill i id take like prefer works is better best good fine for me
  el la o a las as de opcion opcao por favor prefiero prefiro`);
const UNDOING = /^(?:canc|retu|refu|remo|dele|clos|down|disp|unsu|exch|anul|devo|reem)$/;
const EDITING = /^(?:upda|modi|chan|exch|edit|set|patc|resc|move|swit|upgr|down|camb|actu|atua|alte|muda|troc)$/;
const NO_ACTION =
  /^(?:the|you|your|this|that|for|with|and|like|want|would|shall|should|what|please|confirm\w*|proceed|continue|get|check|tell|know|keep|para|por|que|order|reserva)$/;

const idsIn = (args: unknown): string[] => plainWords(ends(JSON.stringify(args) ?? "").toLowerCase()).match(ID) ?? [];

/** The ids among a call's arguments that a message holds too. */
export function recordsNamed(message: string, args: unknown): string[] {
  const text = ends(message).toLowerCase();
  return idsIn(args).filter((id) => text.includes(id));
}

/** Enough of a verb to know it again in another form: "cancelled", "cancélalo". */
const stemOf = (word: string) => word.replace(/ing$/, "").slice(0, 4);

const stemsOfTool = memoByName((name) => wordsOfName(withoutGatewayPrefix(name)).map(stemOf));

/** Tells which words of a reply are about the call: by its tool's name, its record, or the agent's request for a go-ahead. */
export class ProposedAction {
  readonly #matter: Matter;
  #offered: string[] | undefined;
  #questions: Questions | undefined;
  #records: string[] | undefined;

  constructor(matter: Matter) {
    this.#matter = matter;
  }

  /** The sentences in which the agent asked for a go-ahead. */
  get requests(): readonly string[] {
    return this.#asked().requests;
  }

  /** Whether the agent asked about something else, so that a yes is the answer to that. */
  get wasNotAsked(): boolean {
    return this.#asked().areOfOtherMatter;
  }

  /** Whether the tool ends something or takes it back. */
  get undoes(): boolean {
    return this.#toolStems().some((stem) => UNDOING.test(stem));
  }

  /** Whether the tool changes something that exists, so that "change it" may be the very order. */
  get edits(): boolean {
    return this.#toolStems().some((stem) => EDITING.test(stem));
  }

  /** Whether these words do no more than pick one of the things that the agent offered to do. */
  isPickedBy(words: string): boolean {
    // "Which slot should I book?" promises the action, and "which card should I use?" only gathers a detail.
    const isAnswer = (sentence: string) => ASKS_WHICH.test(sentence) || SUITS.test(words);
    const promised = this.requests.filter(isAnswer).flatMap(verbsOffered);
    if (!promised.some((verb) => this.isToolsVerb(verb) || BOOKING.test(verb))) return false;
    const offered = plainWords(ends(this.#matter.asked).toLowerCase()).split(" ");
    const named = words.split(" ").filter((word) => !PICKING.has(word));
    const isOffered = (word: string) => ORDINAL.test(word) || offered.includes(word);
    return named.length > 0 && named.every(isOffered) && !this.isOtherRecordIn(words.replace(/\d+[ap]m/, ""));
  }

  isToolsVerb(verb: string): boolean {
    return stemOf(verb) === this.#toolStems()[0];
  }

  isToolIn(words: string): boolean {
    const stems = this.#toolStems();
    return words.split(" ").some((word) => stems.includes(stemOf(word)));
  }

  isRecordIn(words: string): boolean {
    return words.match(ID)?.some((id) => this.#ids().includes(id)) ?? false;
  }

  isOtherRecordIn(words: string): boolean {
    return words.match(ID) !== null && this.#ids().length > 0 && !this.isRecordIn(words);
  }

  #asked(): Questions {
    this.#questions ??= questionsIn(this.#matter.asked, (words) =>
      words.split(" ").some((word) => this.isToolsVerb(word)),
    );
    return this.#questions;
  }

  #toolStems(): string[] {
    return stemsOfTool(this.#matter.tool);
  }

  #ids(): string[] {
    this.#records ??= idsIn(this.#matter.args);
    return this.#records;
  }

  isNamedBy(verb: string): boolean {
    if (verb.length < 3 || NO_ACTION.test(verb)) return false;
    this.#offered ??= this.requests
      .filter((sentence) => !OFFERS_CHOICE.test(sentence))
      .flatMap(verbsOffered)
      .map(stemOf);
    return this.#offered.includes(stemOf(verb)) || this.isToolsVerb(verb);
  }
}

const OFFERED_VERB =
  /\b(?:to|shall i|should i|ahead and|with(?: the| this| your)?|que(?: l[oa]| eu)?|quieres?|deseas?|posso|deseja|quer|puedo)(?= (\w+))/g;
const verbsOffered = (sentence: string) => [...sentence.matchAll(OFFERED_VERB)].map(([, verb = ""]) => verb);
