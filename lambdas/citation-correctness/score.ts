import { answerReader } from "../../core/citations/answer.js";
import { SourcesSoFar } from "../../core/citations/library.js";
import { urlsIn } from "../../core/citations/listings.js";
import type { Marker } from "../../core/citations/markers.js";
import { isUrl, keyOf, keysOf } from "../../core/citations/names.js";
import { resolverFor } from "../../core/citations/resolve.js";
import { answerOf, notRecorded } from "../../core/evidence.js";
import { parseJson } from "../../core/json.js";
import { cannotEvaluate, type Finding, fail, notApplicable, pass } from "../../core/outcome.js";
import { quote } from "../../core/pii/mask.js";
import type { Check } from "../../core/scorer.js";
import type { Gap, Source, Turn } from "../../core/session.js";
import { type Retrieved, retrieves } from "../../core/sources.js";
import { count } from "../../core/text/format.js";
import { type Checks, unsupportedIn } from "./unsupported.js";

export interface Settings extends Checks {
  pattern?: string;
  knowledgeBase?: Source[];
}

export function create({ pattern, knowledgeBase = [], ...checks }: Settings): Check<"TRACE"> {
  const read = answerReader(pattern);
  const stored = new Map<string, Source[]>();
  for (const document of knowledgeBase) {
    for (const key of keysOf(document)) stored.set(key, [...(stored.get(key) ?? []), document]);
  }

  return ({ session, turn }) => {
    const text = answerOf(turn);
    const sources = new SourcesSoFar(session, turn);
    const answer = read(text, (word) => stored.has(word) || sources.isSourceName(word));
    const declared = turn.reply?.citations ?? [];
    const markers = [...answer.statements, ...answer.references].flatMap((part) => part.markers);
    if (markers.length + declared.length === 0) return notApplicable("the answer cites nothing");

    const unrecorded = sources.gap !== undefined || (sources.isEmpty && !turn.toolCalls.some(retrieves));
    const usesStored = stored.size > 0 && unrecorded;
    const retrieved = resolverFor(answer, sources);
    const resolve = (name: string): readonly Retrieved[] => {
      const found = retrieved(name);
      if (found.length === 0) return (usesStored && stored.get(keyOf(name))) || [];
      return found.flatMap((source) => (source.text === undefined && stored.get(source.id ?? "")) || source);
    };
    const audit = new Audit(turn, resolve);

    const unknown = (name: string, marker?: Marker) => {
      const settled = usesStored && !/^\d+$/.test(name) && !isUrl(name);
      const where = settled ? "is not in the knowledge base" : "names no source retrieved in the session";
      const shown = /^\d+$/.test(name) ? `[${name}]` : quote(name);
      const finding = { code: "unknown-source", message: `the citation ${shown} ${where}`, inferred: !settled };
      audit.report(name, { ...finding, start: marker?.start, end: marker?.end }, settled ? undefined : sources.gap);
    };
    for (const marker of markers) for (const name of marker.names) if (audit.isUnknown(name)) unknown(name, marker);
    for (const name of declared) if (!audit.has(name) && audit.isUnknown(name)) unknown(name);

    // The strings of a JSON answer are no quotations.
    const wanted = { ...checks, quotations: checks.quotations && typeof parseJson(text) !== "object" };
    const given = { text: turn.input };
    for (const statement of answer.statements) {
      const names = [...new Set([...statement.markers, ...statement.inherited].flatMap((marker) => marker.names))];
      const cited = [...new Set(names.flatMap(resolve))];
      if (cited.length === 0) continue;
      const blank =
        cited.some((source) => source.text === undefined) ||
        (sources.gap && names.some((name) => resolve(name).length === 0));
      const gap = blank ? notRecorded(`the text of ${describe(names, cited)}`, turn) : undefined;
      for (const { code, start, end } of unsupportedIn(statement, cited, given, wanted)) {
        const message = `the answer says ${quote(text.slice(start, end), 80)}, which is not in ${describe(names, cited)}`;
        audit.report(
          names.filter((name) => resolve(name).length > 0),
          { code, message, start, end, spanId: cited[0]?.spanId },
          gap,
        );
      }
    }
    return audit.outcome();
  };
}

/** `[1] (Returns policy, span 9f3c01ab)`. */
function describe(names: string[], [first]: Retrieved[]): string {
  const details = [first?.title && quote(first.title, 40), first?.spanId && `span ${first.spanId}`].filter(Boolean);
  return quote(names.map((name) => `[${name}]`).join("")) + (details.length > 0 ? ` (${details.join(", ")})` : "");
}

/** Keeps count of one answer's citations and of what is wrong with them. */
class Audit {
  private readonly cited = new Set<string>();
  private readonly wrong = new Set<string>();
  private readonly findings: Finding[] = [];
  private gap?: Gap;
  private givenLinks?: Set<string>;

  constructor(
    private readonly turn: Turn,
    private readonly resolve: (name: string) => readonly Retrieved[],
  ) {}

  has(name: string): boolean {
    return this.cited.has(name);
  }

  /** Counts the citation. A link that the system prompt or the user gave is passed on, not cited, so it is left out. */
  isUnknown(name: string): boolean {
    const unknown = this.resolve(name).length === 0;
    if (unknown && isUrl(name)) {
      this.givenLinks ??= new Set(urlsIn(`${this.turn.systemPrompt} ${this.turn.input}`).map(keyOf));
      if (this.givenLinks.has(keyOf(name))) return false;
    }
    this.cited.add(name);
    return unknown;
  }

  /** With a `gap`, the fault may lie in the recording, so it decides no failure. */
  report(names: string | string[], finding: Finding, gap: Gap | undefined): void {
    this.gap ??= gap;
    if (gap) return;
    for (const name of [names].flat()) this.wrong.add(name);
    this.findings.push({ ...finding, traceId: this.turn.traceId });
  }

  outcome() {
    const { cited, wrong, findings, gap } = this;
    if (findings.length > 0) {
      const summary = `${wrong.size} of ${count(cited.size, "citation")} wrong`;
      return fail(findings, { summary, value: Math.max(0, 1 - wrong.size / cited.size) });
    }
    if (gap) return cannotEvaluate(gap.code, gap.message);
    return cited.size > 0
      ? pass(`${count(cited.size, "citation")} checked`)
      : notApplicable("the answer cites nothing");
  }
}
