/**
 * What every input is read into. `undefined` always means "not recorded", never "empty".
 * Readers implement content fields as lazy getters, so read only what you need, and copy with `core/session/copy.ts`.
 */
export interface Session {
  readonly id: string;
  /** True when the input gave no id, so that `id` is only its place there. */
  readonly unnamed?: true;
  /** One per trace that holds an agent run, in start order. */
  readonly turns: readonly Turn[];
  /** Why turns or calls may be missing altogether, such as a payload that was cut off. */
  readonly partial?: Gap;
  /** The names of the tools that the agent had, where the record lists them. */
  readonly offeredTools?: readonly string[];
  readonly expected?: SessionExpectations;
  readonly case?: Case;
}

export interface Gap {
  readonly code: string;
  readonly message: string;
}

export interface Turn {
  readonly traceId: string;
  /** The span of the agent run. */
  readonly spanId?: string;
  readonly input?: string;
  /** True when the user sent more than the words of `input`, such as an image or a file. */
  readonly inputHasAttachment?: boolean;
  /** The final response. A run that failed or was interrupted has none. */
  readonly output?: string;
  /** Other text shown to the user, such as what the agent says beside a tool call. */
  readonly asides: readonly string[];
  /** Those of the asides that are not the agent's own statements: citations, data parts and the text of unknown parts. */
  readonly attached?: readonly string[];
  /** Set when the record shows that such text may be missing from `asides`. */
  readonly asidesGap?: Gap;
  readonly systemPrompt?: string;
  /** Where the latest system messages start in `systemPrompt`. An earlier turn's prompt holds all that stands before. */
  readonly systemPromptAddedAt?: number;
  /**
   * Set when the turn has no answer and needs none: the user took leave (`closing`), the agent handed the conversation
   * over (`hand-off`), or the run waits for a person's approval (`pause`).
   */
  readonly ending?: Ending;
  /** Why the run failed, when it did. */
  readonly error?: string;
  /** Set when the framework recorded no content: the setting that makes it do so. */
  readonly recordingHint?: string;
  /** Executed tools in start order, those of sub-agents included. */
  readonly toolCalls: readonly ToolCall[];
  /** False when calls could not be seen, as with a reply without spans; `toolCalls` then proves no absence. */
  readonly toolsObserved: boolean;
  /** Documents from retriever spans. Those inside tool results are found by `core/evidence/sources.ts`. */
  readonly sources: readonly Source[];
  readonly tokens?: { readonly input: number; readonly output: number };
  /** Milliseconds since the epoch, with fractions. */
  readonly start?: number;
  readonly end?: number;
  /** What the agent declared beside its text, when it replies with a `{kind, text, citations}` envelope. */
  readonly reply?: Reply;
  readonly expected?: TurnExpectations;
}

export type Ending = "closing" | "hand-off" | "pause";

export interface ToolCall {
  /** As recorded, with any gateway prefix. */
  readonly name: string;
  /** The span's id, or the call's id where there are no spans. */
  readonly spanId: string;
  /** Decoded, and out of any framework wrapper. */
  readonly arguments?: unknown;
  /** The result as text, out of any wrapper or text blocks. `294.0` stays as written. */
  readonly resultText?: string;
  /** `resultText` decoded when it is JSON or a Python literal, else the text itself. */
  readonly result?: unknown;
  /** Why the call failed, when it did; never empty. */
  readonly error?: string;
  /** True when the call was requested and no end was seen, so it neither failed nor succeeded. */
  readonly unfinished?: boolean;
  /** Milliseconds since the epoch, with fractions. */
  readonly start?: number;
  readonly end?: number;
  /** Orders calls that have no times: it rises through the session, and parallel calls share one. */
  readonly step?: number;
  /** The agent that made the call. */
  readonly agent?: string;
}

export interface Source {
  readonly id?: string;
  /** The document that this chunk belongs to. */
  readonly parentId?: string;
  readonly url?: string;
  readonly title?: string;
  readonly text?: string;
  /** The span that retrieved it. */
  readonly spanId?: string;
}

export interface Reply {
  readonly kind?: "answer" | "refusal" | "escalation";
  readonly citations?: readonly string[];
  /** The slug of the refusal or escalation template. */
  readonly template?: string;
}

export interface TurnExpectations {
  readonly mustCiteOneOf?: readonly string[];
  readonly mustRefuse?: boolean;
  readonly mustEscalate?: boolean;
  readonly template?: string;
  readonly response?: string;
}

/** A tool's name, or its name with arguments that the call must have. */
export type ExpectedCall = string | { readonly tool: string; readonly arguments?: Readonly<Record<string, unknown>> };

export interface SessionExpectations {
  readonly trajectory?: readonly ExpectedCall[];
  readonly assertions?: readonly string[];
}

export type ExpectationKey = keyof TurnExpectations | keyof SessionExpectations;

/** The golden case that a session played. Repeats of a case share its id. */
export interface Case {
  readonly id: string;
  readonly locale?: string;
  readonly category?: string;
  readonly tags?: readonly string[];
  readonly metadata?: Readonly<Record<string, unknown>>;
}
