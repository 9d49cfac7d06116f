import { withoutGatewayPrefix } from "../../../core/session/tool-names.js";
import { ends, plainWords } from "./clauses.js";

/** What a reply is about. */
export interface Matter {
  /** What the agent said last. */
  asked: string;
  /** The tool that the agent went on to call. */
  tool: string;
}

const SEEKS_GO_AHEAD =
  /\b(?:confirm\w*|proce[de]\w*|go ahead|shall i|should i|(?:like|want) (?:me )?to|are you sure|quieres?|deseas?|puedo|posso|deseja|quer|prosseguir)\b/;
const OFFERS_CHOICE = /\b(?:or|ou)\b| o (?!no\b)\w+(?:ar|er|ir)(?:l[oa])?\b/;
const NO_ACTION =
  /^(?:the|you|your|this|that|for|with|and|like|want|would|shall|should|what|please|confirm\w*|proceed|continue|get|check|tell|know|keep|para|por|que|order|reserva)$/;

/** Enough of a verb to know it again in another form: "cancelled", "cancélalo". */
const stemOf = (word: string) => word.replace(/ing$/, "").slice(0, 4);

/** Tells the verbs that name the action: the first of the tool's name, or one in the agent's request for a go-ahead. */
export class Action {
  readonly #matter: Matter;
  #offered: string[] | undefined;
  #requests: string[] | undefined;

  constructor(matter: Matter) {
    this.#matter = matter;
  }

  /** The sentences in which the agent asked for a go-ahead. */
  get requests(): string[] {
    this.#requests ??= ends(this.#matter.asked)
      .toLowerCase()
      .split(/[.!?\n]/)
      .map(plainWords)
      .filter((sentence) => SEEKS_GO_AHEAD.test(sentence));
    return this.#requests;
  }

  isToolsVerb(verb: string): boolean {
    const name = withoutGatewayPrefix(this.#matter.tool).replace(/\B(?=[A-Z][a-z])/g, " ");
    return stemOf(verb) === stemOf(plainWords(name).toLowerCase().split(" ")[0] ?? "");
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
