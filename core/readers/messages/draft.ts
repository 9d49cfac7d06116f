import type { Turn } from "../../session/session.js";
import { withoutSpace } from "../../text/fold.js";
import { isWithheld } from "../spans/carriers.js";
import type { Message, Speaker, ToolRequest, ToolResponse, Unread } from "./message.js";
import { joinParts } from "./seam.js";

/** A message while its parts are being read. */
export class MessageDraft implements Message {
  text: string | undefined;
  readonly asides: string[] = [];
  readonly attached: string[] = [];
  readonly requests: ToolRequest[] = [];
  readonly hosted: ToolRequest[] = [];
  readonly results: ToolResponse[] = [];
  readonly unread: Unread[] = [];
  hasMedia: boolean | undefined;
  paused: boolean | undefined;
  cutShort: boolean | undefined;
  tokens: Turn["tokens"];
  #parts: string[] | undefined;
  #endsInSpace = false;
  #round = 0;
  /** The ids and names of the calls that earlier fields listed. */
  #listed: Set<string> | undefined;

  constructor(public role: Speaker) {}

  addText(part: string): void {
    if (isWithheld(part)) return;
    if (this.#parts) this.#parts.push(part);
    else this.#parts = [part];
  }

  /** Ends a run of adjacent text parts. */
  endText(): void {
    const run = this.#parts && joinParts(this.#parts);
    this.#parts = undefined;
    if (run === undefined) return;
    const { text = "" } = this;
    const isParagraph = text !== "" && !this.#endsInSpace && /^[^\s.,;:!?)]/.test(run);
    if (run !== "") this.#endsInSpace = /\s/.test(run.slice(-1));
    this.text = isParagraph ? `${text}\n${run}` : text + run;
  }

  /** Words in a field of their own. They are the text if there is no other, and often only repeat it. */
  addAlternative(words: string): void {
    this.endText();
    if (isWithheld(words)) return;
    if (!this.text) this.text = words;
    else if (!withoutSpace([...this.asides, this.text].join("")).includes(withoutSpace(words))) this.asides.push(words);
  }

  attach(text: string): void {
    if (text !== "") this.attached.push(text);
  }

  /** What follows came from a later model call, so the text so far is not the answer. */
  nextStep(): void {
    this.endText();
    if (this.text) this.asides.push(this.text);
    this.text = undefined;
    this.nextRound();
  }

  /** Calls from here on began after the earlier ones had ended. */
  nextRound(): void {
    if (this.requests.length + this.hosted.length > 0) this.#round++;
  }

  /** LangChain and the AI SDK list one call in several fields. A field may itself use an id twice, for two calls. */
  nextField(): void {
    if (this.requests.length + this.hosted.length === 0) return;
    const calls = [...this.requests, ...this.hosted];
    this.#listed = new Set(calls.flatMap(({ id = "", name = "" }) => [`${id} ${name}`, `${id} `, ` ${name}`]));
    for (const { id, name } of calls) if (id === undefined) this.#listed.add(`* ${name}`);
  }

  /** False if the call was listed before. */
  addCall({ id, name, arguments: given, round = this.#round }: ToolRequest, list: "requests" | "hosted"): boolean {
    if (this.#listed?.has(`${id ?? ""} ${name ?? ""}`) || this.#listed?.has(`* ${name}`)) return false;
    this.endText();
    this[list].push({ id, name, arguments: given, round });
    return true;
  }

  addResult(result: ToolResponse): void {
    this.results.push(result);
  }
}
