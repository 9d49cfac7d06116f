import type { Range } from "../text/ranges.js";
import { matchesOf } from "../text/regexp.js";
import { datesIn } from "./dates.js";
import { labelledCellsIn, pairsIn } from "./entries.js";
import { INTRODUCTION, labelOf, PERSONAL_TYPES } from "./labels.js";
import type { PersonalType, PiiMatch, PiiValue } from "./types.js";

const LETTERS = String.raw`A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\ud7af`;
const WORD = `[${LETTERS}][${LETTERS}'’-]{0,30}`;
const WHOLE_NAME = new RegExp(String.raw`^${WORD}(?:[.,]? ${WORD}){0,5}(?=\.?$)`);
const PARTICLE = "(?:de|del|la|d[ao]s?|van|von|der|y|e)";
const CAPITALISED = `(?![a-z])${WORD}`;
/** In running text only capitals show where a name ends, and the next label does not belong to it. */
const LEADING_NAME = new RegExp(`^${CAPITALISED}(?: (?:${PARTICLE} ){0,2}${CAPITALISED}(?![${LETTERS}]| ?:)){0,4}`);
const NAME_PART = new RegExp(
  `(?<![${LETTERS}])(?!(?:${PARTICLE}|mrs?|ms|dra?|sra?|jr)(?![${LETTERS}]))[${LETTERS}]{2,}`,
  "gi",
);
/** The street and the number, which Spanish and Portuguese put after a comma. A town is nobody's alone. */
const STREET =
  /^[^,\n]{3,80}?(?:, ?(?:n[º°.o]* ?)?\d{1,4}[A-Za-z]?(?![\w ]*[A-Za-z]{3}))?(?=[,\n*]|\.?\s*$|\. [A-Z][a-z]* [a-z]| (?:and|y|e) [a-z])/;
const NOBODY =
  /^(?:n\/?a|none|null|nil|unknown|undefined|string|str|text|true|false|required|optional|redacted|user|test|guest|customer|anonymous|admin|agent|assistant|system|tool|not \w+|same as .*|(?:the|your|please|enter|what)\b.*|(?:first|last|full|given|family)[ _]?name|desconocido|desconhecido)$/i;

function rangeOf(type: PersonalType, text: string, isField: boolean): Range | undefined {
  if (type === "DATE_OF_BIRTH") return datesIn(text.slice(0, 40))[0];
  const pattern = type === "ADDRESS" ? STREET : isField ? WHOLE_NAME : LEADING_NAME;
  const value = pattern.exec(text)?.[0];
  if (!value || value.length < 2 || NOBODY.test(value)) return undefined;
  const isStreet =
    /[A-Za-z].* | .*[A-Za-z]/.test(value) && !/[@[\]{}()=]|:\/\//.test(value) && (isField || /\d/.test(value));
  return type === "NAME" || isStreet ? { start: 0, end: value.length } : undefined;
}

/** The name, street address or birth date in a field that is known to hold one. */
export function personalAs(type: PersonalType | undefined, text: string): PiiMatch[] {
  const range = type && rangeOf(type, text, true);
  return type && range ? [{ type, start: range.start, end: range.end }] : [];
}

const isPersonal = (key: string) => labelOf(key).personal !== undefined;

const LONGEST_PERSONAL = 100;

/** Names, street addresses and birth dates that a plain text labels: by a key, a column, or words such as "my name is". */
export function personalIn(text: string): PiiMatch[] {
  const found: PiiMatch[] = [];
  const take = (type: PersonalType | undefined, start: number, end: number, isField: boolean) => {
    const range = type && rangeOf(type, text.slice(start, end), isField);
    if (type && range) found.push({ type, start: start + range.start, end: start + range.end });
  };
  for (const { key, start, end } of pairsIn(text, isPersonal))
    take(labelOf(key).personal, start, end, /["']/.test(text.charAt(start - 1)));
  for (const { key, start, end } of labelledCellsIn(text, isPersonal)) take(labelOf(key).personal, start, end, true);
  for (const words of matchesOf(INTRODUCTION, text)) {
    const start = words.index + words[0].length;
    take(
      PERSONAL_TYPES.find((_, group) => words[group + 1]),
      start,
      start + LONGEST_PERSONAL,
      false,
    );
  }
  return found;
}

/** People are also called by a part of their name, and a street is named without its number or its "Avenue". */
export function partsOf({ type, value }: PiiValue): string[] {
  if (type === "NAME") return value.match(NAME_PART) ?? [];
  if (type !== "ADDRESS") return [];
  const withoutNumber = value.replace(/^\d\S* |,? (?:n\S* ?)?\d+\w?$/g, "");
  const withoutKind = /^\d/.test(value) ? value.replace(/ \S+$/, "") : value;
  return [withoutNumber, withoutKind].filter((part) => part !== value && part.includes(" "));
}
