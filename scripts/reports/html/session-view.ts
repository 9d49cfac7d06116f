import { type Node, parseTree } from "jsonc-parser";
import type { Contract } from "../../../core/contract/contract.js";
import { finderOf, leakOf, matchesIn } from "../../../core/gate/leaks.js";
import { placesIn, type SessionPlace } from "../../../core/gate/places.js";
import { publicId, type Result } from "../../../core/gate/rows.js";
import { metadataKinds, slicesOf } from "../../../core/gate/slices.js";
import { type Finder, finderFor, hiddenIn, mask } from "../../../core/pii/mask.js";
import type { PiiMatch, PiiValue } from "../../../core/pii/types.js";
import type { Finding, Location } from "../../../core/scoring/outcome.js";
import { answerGap, toolsGap } from "../../../core/session/gaps.js";
import type { Session } from "../../../core/session/session.js";
import { cut, messageOf } from "../../../core/text/format.js";
import { type Range, withoutOverlaps } from "../../../core/text/ranges.js";
import { pointerKeys } from "../../../core/values/value-path.js";
import { anchorOf, type EvidenceKind, type Note, type SessionTimeline, TEXT_LIMIT, type TurnView } from "./data.js";
import { hide, type Mark, type Passage, shortened, unescaped } from "./passage.js";

const LINE_LIMIT = 400;

/** What the findings say about one text. */
interface Annotation {
  marks: Mark[];
  leaks: PiiMatch[];
  tree?: Node;
}

/** The range of the value at a JSON Pointer, or of the nearest one around it that exists, short of the whole. */
function rangeAt(root: Node | undefined, pointer: string): Range | undefined {
  let node = root;
  for (const key of pointerKeys(pointer)) {
    const children = node?.children ?? [];
    const inner =
      node?.type === "array"
        ? children[Number(key)]
        : children.findLast((pair) => pair.children?.[0]?.value === key)?.children?.[1];
    if (!inner) break;
    node = inner;
  }
  return node && node !== root ? { start: node.offset, end: node.offset + node.length } : undefined;
}

function rangeOf({ start, end, path }: Location, text: string, annotation: Annotation) {
  if (start !== undefined && end !== undefined) {
    return start >= 0 && start < end && start < text.length ? { start, end: Math.min(end, text.length) } : undefined;
  }
  if (path === undefined) return undefined;
  annotation.tree ??= parseTree(text);
  return rangeAt(annotation.tree, path);
}

/** The part of the timeline that shows a place. */
function siteOf({ turn, call, part }: SessionPlace): Note["evidence"] {
  if (!turn) return undefined;
  if (!part || part.name === "arguments" || part.name === "result") {
    return { at: anchorOf(turn[0], call?.[0]), kind: call ? "call" : "turn" };
  }
  const { name } = part;
  const ofOthers: EvidenceKind = name.startsWith("source:") ? "source" : "answer";
  return { at: anchorOf(turn[0], name), kind: name === "input" || name === "system" ? name : ofOthers };
}

function notesOf(session: Session, results: Result[]) {
  const notes: Note[] = [];
  const annotations = new Map<string, Annotation>();
  let locate: ReturnType<typeof placesIn> | undefined;

  function mark(place: SessionPlace, location: Location, side: { evidence?: true; leak?: PiiMatch }): void {
    const site = siteOf(place);
    if (!site || !place.part) return;
    const key = site.kind === "call" ? `${site.at}-${place.part.name}` : site.at;
    const annotation = annotations.get(key) ?? { marks: [], leaks: [] };
    annotations.set(key, annotation);
    const range = rangeOf(location, place.part.text, annotation);
    if (range) annotation.marks.push({ ...range, note: notes.length, evidence: side.evidence });
    if (range && side.leak) annotation.leaks.push(side.leak);
  }

  function placed(result: Result, finding?: Finding): Pick<Note, "at" | "evidence"> {
    locate ??= placesIn(session);
    const place = locate(result, finding);
    const site = siteOf(place);
    if (finding) mark(place, finding, { leak: leakOf(finding) });
    if (finding?.evidence) {
      const { code, message, evidence } = finding;
      const other = locate(
        { outcome: result.outcome, traceId: place.turn?.[1].traceId },
        { code, message, ...evidence },
      );
      mark(other, evidence, { evidence: true });
      return { at: site?.at, evidence: siteOf(other) };
    }
    const namesCall = place.call && site?.kind !== "call";
    return { at: site?.at, evidence: namesCall ? siteOf({ ...place, part: undefined }) : undefined };
  }

  for (const [row, result] of results.entries()) {
    const { outcome } = result;
    const findings = "findings" in outcome ? [...outcome.findings.entries()] : [];
    const unexplained = findings.length === 0 && (outcome.status === "FAIL" || outcome.status === "ERROR");
    for (const [index, finding] of unexplained ? [[]] : findings) {
      notes.push({ row, finding: index, ...placed(result, finding) });
    }
  }
  return { notes, annotations };
}

function viewOf(
  session: Session,
  results: Result[],
  leaked: PiiValue[],
): Omit<SessionTimeline, "sessionId" | "slices"> {
  const { notes, annotations } = notesOf(session, results);
  const [findHeld, findLeaked] = [finderFor(session), finderOf(leaked)];
  const find: Finder = (text) => [...findHeld(text), ...findLeaked(text)];
  const line = (text: string) => cut(hiddenIn(text, find), LINE_LIMIT);

  // Offsets refer to the text as recorded, so marks are set first, then moved by the mask, and the cut comes last.
  const shown = (text: string, anchor = "", limit = TEXT_LIMIT): Passage => {
    const { marks, leaks = [] } = annotations.get(anchor) ?? {};
    return shortened(unescaped(hide({ text, marks }, withoutOverlaps([...leaks, ...matchesIn(text, find)]))), limit);
  };
  const ifRecorded = (text: string | undefined, anchor?: string) =>
    text === undefined ? undefined : shown(text, anchor);
  const aroundMarks = (text: string | undefined, anchor: string) =>
    text && annotations.get(anchor)?.marks.length ? shown(text, anchor, 0) : undefined;

  const turns = session.turns.map(
    (turn, index): TurnView => ({
      traceId: publicId(turn.traceId),
      system: aroundMarks(turn.systemPrompt, anchorOf(index, "system")),
      input: ifRecorded(turn.input, anchorOf(index, "input")),
      asides: turn.asides.map((aside, at) => shown(aside, anchorOf(index, `aside:${at}`))),
      output: ifRecorded(turn.output, anchorOf(index, "output")),
      ending: turn.ending,
      calls: turn.toolCalls.map((call, at) => ({
        name: line(call.name),
        spanId: publicId(call.spanId),
        agent: call.agent && line(call.agent),
        arguments: ifRecorded(JSON.stringify(call.arguments), `${anchorOf(index, at)}-arguments`),
        result: ifRecorded(call.resultText, `${anchorOf(index, at)}-result`),
        error: ifRecorded(call.error),
        unfinished: call.unfinished,
        start: call.start,
        end: call.end,
      })),
      sources: turn.sources.map(({ id, title, url, text }, at) => ({
        name: line([id, title, url].filter(Boolean).join(" · ")),
        text: ifRecorded(text, anchorOf(index, `source:${at}`)),
      })),
      gaps: [toolsGap(turn), answerGap(turn)].flatMap((gap) => (gap ? line(gap.message) : [])),
      tokens: turn.tokens && { input: turn.tokens.input, output: turn.tokens.output },
      start: turn.start,
      end: turn.end,
    }),
  );
  return { gap: session.partial && line(session.partial.message), turns, notes };
}

/** A session as the page shows it. `results` are in the order of its rows in the report. */
export function sessionView(
  session: Session,
  results: Result[],
  leaked: PiiValue[],
  sliceKinds: string[] = [],
): SessionTimeline {
  const slices = slicesOf(session.case, sliceKinds).map(({ by, value }) => `${by} ${mask(value)}`);
  const identity = { sessionId: publicId(session.id), slices };
  try {
    return { ...identity, ...viewOf(session, results, leaked) };
  } catch (error) {
    // One value nested too deep to walk must not cost the run its verdict.
    return { ...identity, gap: `the session cannot be shown: ${mask(messageOf(error))}`, turns: [], notes: [] };
  }
}

export function viewerFor({ evaluators }: Pick<Contract, "evaluators">) {
  const sliceKinds = [...new Set(metadataKinds(evaluators.flatMap(({ gate }) => gate.per)))];
  return (session: Session, results: Result[], leaked: PiiValue[]) => sessionView(session, results, leaked, sliceKinds);
}

/** The timeline without values that other sessions leaked. */
export function viewWithout(timeline: SessionTimeline, find: Finder): SessionTimeline {
  const without = (passage: Passage) => hide(passage, matchesIn(passage.text, find));
  const turns = timeline.turns.map((turn) => ({
    ...turn,
    system: turn.system && without(turn.system),
    input: turn.input && without(turn.input),
    asides: turn.asides.map(without),
    output: turn.output && without(turn.output),
    calls: turn.calls.map((call) => ({
      ...call,
      arguments: call.arguments && without(call.arguments),
      result: call.result && without(call.result),
      error: call.error && without(call.error),
    })),
    sources: turn.sources.map(({ name, text }) => ({
      name: name && hiddenIn(name, find),
      text: text && without(text),
    })),
    gaps: turn.gaps.map((gap) => hiddenIn(gap, find)),
  }));
  return { ...timeline, turns };
}
