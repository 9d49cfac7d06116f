import { format } from "jsonc-parser";
import { useContext } from "preact/hooks";
import { CONTACT_TYPES, HIGH_RISK_TYPES, PROTECTED } from "../core/pii/types.js";
import { parseJson } from "../core/values/json.js";
import { worstFirst } from "../scripts/reports/html/data.js";
import { type Mark, OMISSION, type Passage, shortened, withReplacements } from "../scripts/reports/html/passage.js";
import { blocksOf, type Range } from "./blocks.js";
import { useKept } from "./history.js";
import { Jump, NotesContext, placeOfNote, toneOfNote } from "./notes.js";
import { inOrder, visible } from "./parts.js";
import { withHits } from "./search.js";

const MASKED = new RegExp(
  `(\\[(?:${[...HIGH_RISK_TYPES, ...CONTACT_TYPES, "DATE_OF_BIRTH", PROTECTED].join("|")})\\])`,
  "g",
);

/** JSON over several lines, with its marks in place. Only white space changes, so `294.0` stays as written. */
function indented(passage: Passage): Passage {
  // A masked number would not parse, so each mask stands in as digits of the same length.
  const layout = passage.text.replace(MASKED, (token) => "1".repeat(token.length));
  if (!/^\s*[[{]/.test(layout) || parseJson(layout) === undefined) return passage;
  const edits = format(layout, undefined, { insertSpaces: true, tabSize: 2, eol: "\n" });
  return withReplacements(
    passage,
    edits.map(({ offset, length, content }) => ({ start: offset, end: offset + length, by: content })),
  );
}

/** Embeddings and isolates keep mixed text in order, and end with their paragraph. Overrides are still spelled out. */
const DIRECTION = /([\u202a-\u202c\u2066-\u2069])/;
const readable = (text: string) =>
  text
    .split(DIRECTION)
    .map((piece, at) => (at % 2 === 0 ? visible(piece) : piece))
    .join("");

const STAND_INS = new RegExp(`${MASKED.source}|(${OMISSION.source})`);

/** Sets what stands in for a masked value or an omission apart from the session's own words. */
const withStandIns = (text: string) =>
  readable(text)
    .split(STAND_INS)
    .map((piece, at) => {
      if (!piece) return null;
      if (at % 3 === 0) return inOrder(piece);
      const look = at % 3 === 1 ? { class: "masked", title: "Masked" } : { class: "omitted" };
      return (
        <bdi key={at} {...look}>
          {piece}
        </bdi>
      );
    });

/** A stretch of text that lies under all of these marks. Each that ends with it is followed by its note's badge. */
function Marked({ text, marks, to }: { text: string; marks: Mark[]; to: number }) {
  const { all } = useContext(NotesContext);
  const noted = marks.flatMap(({ note: number = -1, evidence, end }) => {
    const note = all[number];
    return note ? { note, evidence, end } : [];
  });
  const faults = noted.filter(({ evidence }) => !evidence).map(({ note }) => note);
  const classes = [
    faults.length === 0 && noted.length > 0 ? "evidence" : toneOfNote(faults.sort(worstFirst)[0]),
    faults.length > 1 && "twice",
    noted.length < marks.length && "hit",
  ];
  return (
    <>
      <mark
        class={classes.filter(Boolean).join(" ")}
        title={visible(noted.map(({ note }) => note.message).join("\n"))}
        data-places={noted
          .map(({ note, evidence }) => placeOfNote(evidence ? "evidence" : "mark", note.number))
          .join(" ")}
        tabIndex={-1}
      >
        {withStandIns(text)}
      </mark>
      {noted.map(({ note, end }, at) => end === to && <Jump key={at} note={note} to="note" />)}
    </>
  );
}

/** A range of a passage with its marks, which may overlap. */
function stretchOf({ text, marks = [] }: Passage, [first, last]: Range = [0, text.length]) {
  const within = marks.filter(({ start, end }) => start < last && end > first);
  const edges = within.flatMap(({ start, end }) => [Math.max(start, first), Math.min(end, last)]);
  const cuts = [...new Set([first, last, ...edges])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, at) => {
    const from = cuts[at] ?? 0;
    const over = within.filter(({ start, end }) => start <= from && end >= to);
    const piece = text.slice(from, to);
    return over.length === 0 ? withStandIns(piece) : <Marked key={from} text={piece} marks={over} to={to} />;
  });
}

function laidOut(passage: Passage) {
  return blocksOf(passage.text).map((block, at) => {
    if (block.kind === "prose") return stretchOf(passage, block.range);
    if (block.kind === "code") return <pre key={at}>{stretchOf(passage, block.range)}</pre>;
    return (
      <div key={at} class="scrolls">
        <table>
          <tbody>
            {block.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={cell[0]} style={{ textAlign: block.alignments[column] }}>
                    {stretchOf(passage, cell)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    );
  });
}

/** A short text, with the search's hits marked. */
export function Searched({ text }: { text: string }) {
  return <>{stretchOf(withHits({ text }, useContext(NotesContext).search))}</>;
}

const FOLDED_AT = { message: 20_000, value: 4000 };
/** How much is shown of the start of a folded value that has marks, so that they are not screens away. */
const OPENING = 300;

function folded(passage: Passage, kind: keyof typeof FOLDED_AT): Passage {
  if (passage.text.length <= FOLDED_AT[kind]) return passage;
  return shortened(passage, kind === "value" && passage.marks?.length ? OPENING : FOLDED_AT[kind]);
}

/** A message or a tool's value. Of a long one, the start and what surrounds each mark are shown until more is asked for. */
export function PassageText({ name, passage, kind }: { name: string; passage: Passage; kind: keyof typeof FOLDED_AT }) {
  const [isUnfolded, unfold] = useKept<boolean>(`whole ${name}`);
  const searched = withHits(passage, useContext(NotesContext).search);
  const whole = kind === "value" ? indented(searched) : searched;
  const shown = isUnfolded ? whole : folded(whole, kind);
  return (
    <>
      {kind === "value" ? stretchOf(shown) : laidOut(shown)}
      {shown.text !== whole.text && (
        <button type="button" class="more whole" onClick={() => unfold(true)}>
          Show all
        </button>
      )}
    </>
  );
}
