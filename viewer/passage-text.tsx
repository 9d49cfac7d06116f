import { format } from "jsonc-parser";
import { useContext } from "preact/hooks";
import { CONTACT_TYPES, HIGH_RISK_TYPES, PROTECTED } from "../core/pii/types.js";
import { parseJson } from "../core/values/json.js";
import { edited, type Passage } from "../scripts/reports/html/passage.js";
import { NotesContext, toneOfNote } from "./notes.js";
import { visible } from "./parts.js";

const MASKED = new RegExp(
  `(\\[(?:${[...HIGH_RISK_TYPES, ...CONTACT_TYPES, "DATE_OF_BIRTH", PROTECTED].join("|")})\\])`,
  "g",
);

/** JSON over several lines, with its marks in place. Only white space changes, so `294.0` stays as written. */
export function indented(passage: Passage): Passage {
  // A masked number would not parse, so each mask stands in as digits of the same length.
  const layout = passage.text.replace(MASKED, (token) => "1".repeat(token.length));
  if (!/^\s*[[{]/.test(layout) || parseJson(layout) === undefined) return passage;
  const edits = format(layout, undefined, { insertSpaces: true, tabSize: 2, eol: "\n" });
  return edited(
    passage,
    edits.map(({ offset, length, content }) => ({ start: offset, end: offset + length, by: content })),
  );
}

const withMasks = (text: string) =>
  visible(text)
    .split(MASKED)
    .map((piece, at) =>
      at % 2 === 0 ? (
        piece
      ) : (
        <span key={at} class="masked" title="Masked">
          {piece}
        </span>
      ),
    );

/** The text with its marks, which may overlap. Each ends in the number of its note. */
export function PassageText({ passage: { text, marks = [] } }: { passage: Passage }) {
  const { all } = useContext(NotesContext);
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return (
    <>
      {cuts.slice(1).map((to, at) => {
        const from = cuts[at] ?? 0;
        const over = marks.filter(({ start, end }) => start <= from && end >= to);
        const content = withMasks(text.slice(from, to));
        if (over.length === 0) return content;
        const tone = over.some(({ note }) => all[note]?.status === "fail") ? "fail" : "none";
        return [
          <mark
            key={from}
            class={`${tone}${over.length > 1 ? " twice" : ""}`}
            title={visible(over.map(({ note }) => all[note]?.message).join("\n"))}
          >
            {content}
          </mark>,
          over.map(
            ({ end, note }) =>
              end === to && (
                <span key={note} class={`tag ${toneOfNote(all[note])}`}>
                  {note + 1}
                </span>
              ),
          ),
        ];
      })}
    </>
  );
}
