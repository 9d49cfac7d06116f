import { publicId } from "../../core/gate/rows.js";
import { maskForSession, maskValue } from "../../core/pii/mask.js";
import { answerGap, toolsGap } from "../../core/session/gaps.js";
import type { Session, ToolCall, Turn } from "../../core/session/session.js";
import { onOneLine } from "../../core/text/fold.js";
import { count, cut } from "../../core/text/format.js";
import { type Colours, inert } from "../terminal.js";

const TEXT_LIMIT = 400;
const VALUE_LIMIT = 160;

/** One session of `inspect --json`. What was not recorded is `null`. */
export function sessionJson(session: Session, raw: boolean): string {
  const { id, turns } = session;
  const content = {
    turns: turns.map(
      ({ traceId, input = null, output = null, asides, sources, tokens = null, error = null, ending = null }) => ({
        traceId,
        input,
        output,
        asides,
        sources,
        tokens,
        error,
        ending,
      }),
    ),
    toolCalls: turns.flatMap(({ traceId, toolCalls }) =>
      toolCalls.map((call) => ({
        name: call.name,
        spanId: call.spanId,
        traceId,
        agent: call.agent ?? null,
        arguments: call.arguments ?? null,
        result: call.resultText ?? null,
        error: call.error !== undefined,
        errorMessage: call.error ?? null,
      })),
    ),
  };
  // Masked as one value, so that what is labelled in one field is hidden in all.
  return JSON.stringify(
    raw ? { id, ...content } : { id: publicId(id), ...(maskValue(content, session) as typeof content) },
  );
}

function elapsed({ start, end }: Pick<Turn, "start" | "end">): string | undefined {
  if (start === undefined || end === undefined) return undefined;
  return end - start < 1000 ? `${Math.round(end - start)} ms` : `${((end - start) / 1000).toFixed(1)} s`;
}

/** A session as `inspect` prints it. */
export function renderTimeline(session: Session, raw: boolean, { bold, dim, cyan, red, yellow }: Colours): string {
  const mask = maskForSession(session);
  const shown = (text: string, limit = TEXT_LIMIT) => inert(cut(onOneLine(raw ? text : mask(text)), limit));
  const line = (label: string, text: string) => `    ${dim(label.padEnd(7))}${text}`;
  const notes = (...parts: (string | undefined)[]) => dim(parts.filter(Boolean).join(" · "));

  function callLines(call: ToolCall): string[] {
    const given = raw ? call.arguments : maskValue(call.arguments, session);
    const args = given === undefined ? yellow("arguments not recorded") : shown(JSON.stringify(given), VALUE_LIMIT);
    const about = notes(`span ${shown(call.spanId)}`, elapsed(call), call.agent && shown(call.agent));
    const absent = yellow(call.unfinished ? "no end was seen" : "result not recorded");
    const result = call.resultText === undefined ? absent : shown(call.resultText, VALUE_LIMIT);
    return [
      line("tool", `${cyan(shown(call.name))} ${args}  ${about}`),
      line("", call.error === undefined ? `${dim("→")} ${result}` : red(`✗ ${shown(call.error, VALUE_LIMIT)}`)),
    ];
  }

  function turnLines(turn: Turn, index: number): string[] {
    const tokens = turn.tokens && `${turn.tokens.input} tokens in, ${turn.tokens.output} out`;
    const gaps = [toolsGap(turn), answerGap(turn)].flatMap((gap) => (gap ? [yellow(shown(gap.message, 1000))] : []));
    return [
      `  ${bold(`Turn ${index + 1}`)}  ${notes(`trace ${inert(turn.traceId)}`, elapsed(turn), tokens)}`,
      line("user", turn.input === undefined ? yellow("not recorded") : shown(turn.input)),
      ...turn.asides.map((aside) => line("aside", shown(aside))),
      ...turn.toolCalls.flatMap(callLines),
      ...(turn.sources.length > 0 ? [line("read", count(turn.sources.length, "retrieved document"))] : []),
      ...(turn.output?.trim() ? [line("agent", shown(turn.output))] : []),
      ...gaps.map((gap) => line("!", gap)),
    ];
  }

  const body = session.turns.length > 0 ? session.turns.flatMap(turnLines) : [yellow("  no agent run was recognised")];
  return `${bold(`Session ${inert(raw ? session.id : publicId(session.id))}`)}\n${body.join("\n")}\n\n`;
}
