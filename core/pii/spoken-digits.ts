import type { Edit } from "../text/edits.js";

/** By digit, in English, Spanish and Portuguese. */
const NAMES = [
  "zero|cero",
  "one|uno|um",
  "two|dos|dois",
  "three|tres|três",
  "four|cuatro|quatro",
  "five|cinco",
  "six|seis",
  "seven|siete|sete",
  "eight|ocho|oito",
  "nine|nueve|nove",
];
const NAME = `(?:${NAMES.join("|")})`;
const DIGIT = String.raw`\b(?:${NAME}|\d)\b`;
const PAUSE = "(?:, | |-)";
/** A digit's name beside another digit. A fake is written in figures, so the two may be mixed. */
const SPOKEN = new RegExp(String.raw`\b${NAME}\b(?:(?=${PAUSE}${DIGIT})|(?<=${DIGIT}${PAUSE}${NAME}))`, "gi");

/** Turns "four eight two one", as a voice agent writes a PIN, into "4 8 2 1". */
export function spokenDigitsIn(text: string): Edit[] {
  const edits: Edit[] = [];
  for (let found = SPOKEN.exec(text); found; found = SPOKEN.exec(text)) {
    const name = found[0].toLowerCase();
    edits.push([found.index, SPOKEN.lastIndex, String(NAMES.findIndex((names) => names.split("|").includes(name)))]);
  }
  return edits;
}
