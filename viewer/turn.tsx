import { useContext, useState } from "preact/hooks";
import { showDuration } from "../core/text/duration.js";
import { count, cut } from "../core/text/format.js";
import { anchorOf, type CallView, type TurnView } from "../scripts/reports/html/data.js";
import type { Passage } from "../scripts/reports/html/passage.js";
import { Notes, NotesContext, toneOfNote } from "./notes.js";
import { along, grouped, Some, visible } from "./parts.js";
import { indented, PassageText } from "./passage-text.js";

type Timed = Pick<TurnView, "start" | "end">;

const CALLS_SHOWN = 100;

function elapsed({ start, end }: Timed): string | undefined {
  if (start === undefined || end === undefined || end < start) return undefined;
  return showDuration(Number(Math.round(end - start).toPrecision(3)));
}

/** When the call ran within its turn. */
function Span({ call, turn }: { call: Timed; turn: Timed }) {
  if (call.start === undefined || turn.start === undefined || turn.end === undefined) return null;
  const whole = turn.end - turn.start || 1;
  const style = {
    left: along((call.start - turn.start) / whole),
    width: along(((call.end ?? turn.end) - call.start) / whole),
  };
  return (
    <span class="span">
      <i style={style} />
    </span>
  );
}

function Value({ label, passage, absent }: { label: string; passage?: Passage; absent?: string }) {
  if (!passage && !absent) return null;
  return (
    <div>
      <h3>{label}</h3>
      {passage ? (
        <pre>
          <PassageText passage={indented(passage)} />
        </pre>
      ) : (
        <p class="about">{absent}</p>
      )}
    </div>
  );
}

function Call({ call, turn, anchor }: { call: CallView; turn: TurnView; anchor: string }) {
  const { at, opened } = useContext(NotesContext);
  const notes = at.get(anchor);
  const [open, setOpen] = useState(opened.has(anchor));
  const noResult = call.error ? undefined : call.unfinished ? "no end was seen" : "not recorded";
  return (
    <div id={anchor} class={`call ${notes ? `noted ${toneOfNote(notes[0])}` : ""}`} tabIndex={-1}>
      <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <b>{visible(call.name)}</b>
          <code>{visible(cut(call.arguments?.text ?? "", 200))}</code>
          {call.error && <span class="pill fail">failed</span>}
          {call.unfinished && <span class="pill error">unfinished</span>}
          <Span call={call} turn={turn} />
          <small>{elapsed(call)}</small>
        </summary>
        {open && (
          <div class="values">
            <Value label="Arguments" passage={call.arguments} absent="not recorded" />
            <Value label="Result" passage={call.result} absent={noResult} />
            <Value label="Error" passage={call.error} />
            <p class="about">
              span <code>{visible(call.spanId)}</code>
              {call.agent && ` · agent ${visible(call.agent)}`}
            </p>
          </div>
        )}
      </details>
      <Notes at={anchor} />
    </div>
  );
}

function Message({ from, passage, anchor }: { from: string; passage?: Passage; anchor: string }) {
  return (
    <div class="step">
      <span class="role">{from}</span>
      <div>
        {passage ? (
          <p class={`message ${from.toLowerCase()}`} dir="auto">
            <PassageText passage={passage} />
          </p>
        ) : (
          <p class="about">not recorded</p>
        )}
        <Notes at={anchor} />
      </div>
    </div>
  );
}

export function Turn({ turn, at, url }: { turn: TurnView; at: number; url?: string }) {
  const { traceId, input, asides, output, calls, sources, gaps, tokens } = turn;
  const { opened } = useContext(NotesContext);
  const [limit, setLimit] = useState(CALLS_SHOWN);

  const shown = calls
    .map((call, index) => ({ call, anchor: anchorOf(at, index) }))
    .filter(({ anchor }, index) => index < limit || opened.has(anchor));
  const facts = [elapsed(turn), tokens && `${grouped(tokens.input)} tokens in, ${grouped(tokens.output)} out`];
  return (
    <section class="panel turn">
      <header>
        <h2>Turn {at + 1}</h2>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        <code>{visible(traceId)}</code>
        {url && (
          <a href={url} target="_blank" rel="noreferrer">
            Open the trace
          </a>
        )}
      </header>
      <Notes at={anchorOf(at)} />
      <Message from="User" passage={input} anchor={anchorOf(at, "input")} />
      {asides.map((aside, index) => (
        <Message key={index} from="Aside" passage={aside} anchor={anchorOf(at, `aside:${index}`)} />
      ))}
      {calls.length > 0 && (
        <div class="step">
          <span class="role">Tools</span>
          <div>
            {shown.map(({ call, anchor }) => (
              <Call key={anchor} call={call} turn={turn} anchor={anchor} />
            ))}
            {shown.length < calls.length && (
              <button type="button" class="more" onClick={() => setLimit(limit * 2)}>
                Show more calls ({grouped(calls.length - shown.length)} are hidden)
              </button>
            )}
          </div>
        </div>
      )}
      {sources.length > 0 && (
        <div class="step">
          <span class="role">Read</span>
          <div class="call">
            <details>
              <summary>{count(sources.length, "retrieved document")}</summary>
              <div class="values">
                <Some
                  items={sources}
                  show={({ name, text }) => (
                    <Value label={visible(name) || "Document"} passage={text} absent="no text was recorded" />
                  )}
                />
              </div>
            </details>
          </div>
        </div>
      )}
      {output && <Message from="Agent" passage={output} anchor={anchorOf(at, "output")} />}
      {gaps.map((gap) => (
        <p key={gap} class="notice error">
          {visible(gap)}
        </p>
      ))}
    </section>
  );
}
