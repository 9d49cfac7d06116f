import { foldAccents } from "../text/fold.js";

/** Cyrillic and Greek letters that are drawn like Latin ones (Unicode TS 39), and the letters that they pass for. */
const LOOK_ALIKES = "АВЕКМНОРСТУХІЈЅаеорсухіјѕԁһкΑΒΕΖΗΙΚΜΝΟΡΤΥΧαεικνορτυχ";
const LATIN = "ABEKMHOPCTYXIJSaeopcyxijsdhkABEZHIKMNOPTYXaeikvoptux";

/** Removes what can disguise a word: compatibility forms, accents, invisible characters and look-alike letters. */
export function unaccented(text: string): string {
  if (!/[^\t-~]/.test(text)) return text;
  return foldAccents(text.replace(/[‘’ʼ´]/g, "'")).replace(
    /[\u0370-\u052f]/g,
    (letter) => LATIN[LOOK_ALIKES.indexOf(letter)] ?? letter,
  );
}

const CONTRACTIONS: Record<string, string> = {
  "can't": "cannot",
  "can not": "cannot",
  cant: "cannot",
  "won't": "will not",
  "n't": " not",
  "'m": " am",
  "'re": " are",
  "'ve": " have",
  "'ll": " will",
  "'d": " would",
  "'s": " is",
};
const CONTRACTION =
  /\b(?:can't|can not|cant|won't)\b|(?:n't|'(?:m|re|ve|ll|d))\b|'s\b(?<=\b(?:it|that|there|here|what)'s)/g;

/** The text as the built-in patterns read it: unaccented, in lower case, without emphasis or English contractions. */
export function normalise(text: string): string {
  return unaccented(text)
    .toLowerCase()
    .replace(/[*_]/g, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .replace(CONTRACTION, (short) => CONTRACTIONS[short] ?? short)
    .trim();
}
