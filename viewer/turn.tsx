import { useContext } from "preact/hooks";
import { showDuration } from "../core/text/duration.js";
import { count, cut } from "../core/text/format.js";
import { anchorOf, type CallView, type TurnView } from "../scripts/reports/html/data.js";
import type { Passage } from "../scripts/reports/html/passage.js";
import { useKept } from "./history.js";
import { Notes, NotesContext, toneOfNote } from "./notes.js";
import { along, Fold, grouped, Some, visible } from "./parts.js";
import { PassageText, Searched } from "./passage-text.js";
import { holdsHit } from "./search.js";

type Timed = Pick<TurnView, "start" | "end">;

const CALLS_SHOWN = 100;
const SOURCES_SHOWN = 10;

const ENDING_WORDS = {
  closing: "No answer was needed: the user took leave.",
  "hand-off": "No answer was needed: the agent handed the conversation over.",
  pause: "No answer was needed: the run waits for approval.",
};

const valuesOf = (call: CallView) => [call.spanId, call.arguments?.text, call.result?.text, call.error?.text];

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

function Value({ label, name, passage, absent }: { label: string; name: string; passage?: Passage; absent?: string }) {
  if (!passage && !absent) return null;
  return (
    <div>
      <h3>
        <Searched text={label} />
      </h3>
      {passage ? (
        <pre dir="auto">
          <PassageText name={`${name} ${label}`} passage={passage} kind="value" />
        </pre>
      ) : (
        <p class="about">{absent}</p>
      )}
    </div>
  );
}

function Call({ call, turn, anchor }: { call: CallView; turn: TurnView; anchor: string }) {
  const { at, opened, search } = useContext(NotesContext);
  const notes = at.get(anchor);
  const noResult = call.error ? undefined : call.unfinished ? "no end was seen" : "not recorded";
  const summary = (
    <>
      <b>
        <Searched text={call.name} />
      </b>
      <code>{visible(cut(call.arguments?.text ?? "", 200))}</code>
      {call.error && <span class="pill fail">failed</span>}
      {call.unfinished && <span class="pill error">unfinished</span>}
      <Span call={call} turn={turn} />
      <small>{elapsed(call)}</small>
    </>
  );
  return (
    <div id={anchor} class={`call ${notes ? `noted ${toneOfNote(notes[0])}` : ""}`} tabIndex={-1}>
      <Fold name={anchor} startsOpen={opened.has(anchor) || holdsHit(search, ...valuesOf(call))} summary={summary}>
        <div class="values">
          <Value label="Arguments" name={anchor} passage={call.arguments} absent="not recorded" />
          <Value label="Result" name={anchor} passage={call.result} absent={noResult} />
          <Value label="Error" name={anchor} passage={call.error} />
          <p class="about">
            span{" "}
            <code>
              <Searched text={call.spanId} />
            </code>
            {call.agent && ` · agent ${visible(call.agent)}`}
          </p>
        </div>
      </Fold>
      <Notes at={anchor} />
    </div>
  );
}

function Sources({ sources, turn }: Pick<TurnView, "sources"> & { turn: number }) {
  const { opened, search } = useContext(NotesContext);
  const anchorAt = (index: number) => anchorOf(turn, `source:${index}`);
  const lastWanted = sources.findLastIndex(
    ({ name, text }, index) => opened.has(anchorAt(index)) || holdsHit(search, name, text?.text),
  );
  return (
    <div class="step">
      <span class="role">Read</span>
      <div class="call">
        <Fold
          name={`sources ${turn}`}
          startsOpen={lastWanted >= 0}
          summary={count(sources.length, "retrieved document")}
        >
          <div class="values">
            <Some
              name={`more sources ${turn}`}
              items={sources}
              first={Math.max(SOURCES_SHOWN, lastWanted + 1)}
              show={({ name, text }, index) => (
                <div id={anchorAt(index)} tabIndex={-1}>
                  <Value
                    label={name || "Document"}
                    name={anchorAt(index)}
                    passage={text}
                    absent="no text was recorded"
                  />
                  <Notes at={anchorAt(index)} />
                </div>
              )}
            />
          </div>
        </Fold>
      </div>
    </div>
  );
}

function Message({ from, passage, anchor }: { from: string; passage?: Passage; anchor: string }) {
  return (
    <div class="step">
      <span class="role">{from}</span>
      <div id={anchor} tabIndex={-1}>
        {passage ? (
          <div class={`message ${from.toLowerCase()}`} dir="auto">
            <PassageText name={anchor} passage={passage} kind="message" />
          </div>
        ) : (
          <p class="about">not recorded</p>
        )}
        <Notes at={anchor} />
      </div>
    </div>
  );
}

export function Turn({ turn, at, url }: { turn: TurnView; at: number; url?: string }) {
  const { traceId, system, input, asides, output, ending, calls, sources, gaps, tokens } = turn;
  const { opened, search } = useContext(NotesContext);
  const [limit = CALLS_SHOWN, setLimit] = useKept<number>(`calls ${at}`);
  const ofSystem = anchorOf(at, "system");

  const shown = calls
    .map((call, index) => ({ call, anchor: anchorOf(at, index) }))
    .filter(
      ({ call, anchor }, index) =>
        index < limit || opened.has(anchor) || holdsHit(search, call.name, ...valuesOf(call)),
    );
  const facts = [elapsed(turn), tokens && `${grouped(tokens.input)} tokens in, ${grouped(tokens.output)} out`];
  return (
    <section id={anchorOf(at)} class="panel turn" tabIndex={-1}>
      <header>
        <h2>Turn {at + 1}</h2>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        <code>
          <Searched text={traceId} />
        </code>
        {url && (
          <a href={url} target="_blank" rel="noreferrer">
            Open the trace
          </a>
        )}
      </header>
      <Notes at={anchorOf(at)} />
      {system ? <Message from="System" passage={system} anchor={ofSystem} /> : <Notes at={ofSystem} />}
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
      {sources.length > 0 && <Sources sources={sources} turn={at} />}
      {output && <Message from="Agent" passage={output} anchor={anchorOf(at, "output")} />}
      {ending && <p class="notice none">{ENDING_WORDS[ending]}</p>}
      {gaps.map((gap) => (
        <p key={gap} class="notice error">
          {visible(gap)}
        </p>
      ))}
    </section>
  );
}
