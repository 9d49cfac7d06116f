import { type Node, parseTree } from "jsonc-parser";
import { type Finder, finderOf, hiddenIn, leakOf, matchesIn } from "../../../core/gate/leaks.js";
import { placesIn } from "../../../core/gate/places.js";
import { publicId, type Result } from "../../../core/gate/rows.js";
import { finderFor, mask } from "../../../core/pii/mask.js";
import { type PiiMatch, type PiiValue, withoutOverlaps } from "../../../core/pii/types.js";
import type { Finding } from "../../../core/scoring/outcome.js";
import { answerGap, toolsGap } from "../../../core/session/gaps.js";
import type { Session } from "../../../core/session/session.js";
import { cut, messageOf } from "../../../core/text/format.js";
import { anchorOf, type Note, type Timeline, type TurnView } from "./data.js";
import { hide, type Mark, type Passage, shortened } from "./passage.js";

const MESSAGE_LIMIT = 20_000;
const VALUE_LIMIT = 4000;
const LINE_LIMIT = 400;

/** What the findings say about one text. */
interface Annotation {
  marks: Mark[];
  leaks: PiiMatch[];
  tree?: Node;
}

/** The range of the value at a JSON Pointer, or of the nearest one around it that exists, short of the whole. */
function rangeAt(root: Node | undefined, pointer: string): { start: number; end: number } | undefined {
  let node = root;
  for (const token of pointer.split("/").slice(1)) {
    const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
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

function annotate(annotation: Annotation, text: string, finding: Finding, note: number): void {
  const { start, end, path } = finding;
  if (start === undefined || end === undefined) {
    if (path === undefined) return;
    annotation.tree ??= parseTree(text);
    const range = rangeAt(annotation.tree, path);
    if (range) annotation.marks.push({ ...range, note });
  } else if (start >= 0 && start < end && start < text.length) {
    annotation.marks.push({ start, end: Math.min(end, text.length), note });
    const leak = leakOf(finding);
    if (leak) annotation.leaks.push(leak);
  }
}

function notesOf(session: Session, results: Result[]) {
  const notes: Note[] = [];
  const annotations = new Map<string, Annotation>();
  let locate: ReturnType<typeof placesIn> | undefined;
  for (const [row, result] of results.entries()) {
    const { outcome } = result;
    const findings = "findings" in outcome ? [...outcome.findings.entries()] : [];
    const unexplained = findings.length === 0 && (outcome.status === "FAIL" || outcome.status === "ERROR");
    for (const [index, finding] of unexplained ? [[]] : findings) {
      locate ??= placesIn(session);
      const { turn, call, part } = locate(result, finding);
      const ofCall = turn && call && anchorOf(turn[0], call[0]);
      const inCall = part?.name === "arguments" || part?.name === "result";
      const ofText = turn && part && !inCall ? anchorOf(turn[0], part.name) : undefined;
      if (finding && part) {
        const key = ofText ?? `${ofCall}-${part.name}`;
        const annotation = annotations.get(key) ?? { marks: [], leaks: [] };
        annotations.set(key, annotation);
        annotate(annotation, part.text, finding, notes.length);
      }
      notes.push({
        row,
        finding: index,
        at: ofText ?? ofCall ?? (turn && anchorOf(turn[0])),
        source: ofText && ofCall,
      });
    }
  }
  return { notes, annotations };
}

function viewOf(session: Session, results: Result[], leaked: PiiValue[]): Omit<Timeline, "sessionId" | "slices"> {
  const { notes, annotations } = notesOf(session, results);
  const [findHeld, findLeaked] = [finderFor(session), finderOf(leaked)];
  const find: Finder = (text) => [...findHeld(text), ...findLeaked(text)];
  const line = (text: string) => cut(hiddenIn(text, find), LINE_LIMIT);

  // Offsets refer to the text as recorded, so marks are set first, then moved by the mask, and the cut comes last.
  const shown = (text: string, limit: number, anchor = ""): Passage => {
    const { marks, leaks = [] } = annotations.get(anchor) ?? {};
    return shortened(hide({ text, marks }, withoutOverlaps([...leaks, ...matchesIn(text, find)])), limit);
  };
  const ifRecorded = (text: string | undefined, limit: number, anchor?: string) =>
    text === undefined ? undefined : shown(text, limit, anchor);

  const turns = session.turns.map(
    (turn, index): TurnView => ({
      traceId: publicId(turn.traceId),
      input: ifRecorded(turn.input, MESSAGE_LIMIT, anchorOf(index, "input")),
      asides: turn.asides.map((aside, at) => shown(aside, MESSAGE_LIMIT, anchorOf(index, `aside:${at}`))),
      output: ifRecorded(turn.output, MESSAGE_LIMIT, anchorOf(index, "output")),
      calls: turn.toolCalls.map((call, at) => ({
        name: line(call.name),
        spanId: publicId(call.spanId),
        agent: call.agent && line(call.agent),
        arguments: ifRecorded(JSON.stringify(call.arguments), VALUE_LIMIT, `${anchorOf(index, at)}-arguments`),
        result: ifRecorded(call.resultText, VALUE_LIMIT, `${anchorOf(index, at)}-result`),
        error: ifRecorded(call.error, VALUE_LIMIT),
        unfinished: call.unfinished,
        start: call.start,
        end: call.end,
      })),
      sources: turn.sources.map(({ id, title, url, text }) => ({
        name: line([id, title, url].filter(Boolean).join(" · ")),
        text: ifRecorded(text, VALUE_LIMIT),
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
export function sessionView(session: Session, results: Result[], leaked: PiiValue[]): Timeline {
  const { locale, category, tags = [] } = session.case ?? {};
  const kinds = { locale: locale ? [locale] : [], category: category ? [category] : [], tag: tags };
  const slices = Object.entries(kinds).flatMap(([by, values]) => values.map((value) => `${by} ${mask(value)}`));
  const identity = { sessionId: publicId(session.id), slices };
  try {
    return { ...identity, ...viewOf(session, results, leaked) };
  } catch (error) {
    // One value nested too deep to walk must not cost the run its verdict.
    return { ...identity, gap: `the session cannot be shown: ${mask(messageOf(error))}`, turns: [], notes: [] };
  }
}

/** The timeline without values that other sessions leaked. */
export function viewWithout(timeline: Timeline, find: Finder): Timeline {
  const without = (passage: Passage) => hide(passage, matchesIn(passage.text, find));
  const turns = timeline.turns.map((turn) => ({
    ...turn,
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
