import { escapeRegExp } from "./regexp.js";

const INVISIBLE = "[\\u00ad\\u200b-\\u200d\\u2060\\ufeff]*";
/** Between words, Markdown emphasis and line breaks change nothing that a reader sees. */
const WORD_GAP = "[*_`]{0,3}\\s[\\s*_`\\u200b]*";
const TYPOGRAPHIC = ["'‘’ʼ", '"“”', "-‐‑–—"];

function characterSource(character: string): string {
  const family = TYPOGRAPHIC.find((members) => members.includes(character));
  if (family) return `[${family}]`;
  const decomposed = character.normalize("NFD");
  return decomposed === character ? escapeRegExp(character) : `(?:${character}|${decomposed})`;
}

/** The source of a regular expression that finds a phrase however it is spaced, emphasised or typeset. */
export function phraseSource(phrase: string): string {
  const words = phrase.normalize("NFC").trim().split(/\s+/);
  return words.map((word) => Array.from(word, characterSource).join(INVISIBLE)).join(WORD_GAP);
}

/** Compiles a user's pattern. Without the `u` flag, `\p{L}` is valid and silently means the letters "p{L}". */
export function compilePattern(source: string, flags: string): RegExp {
  return new RegExp(source, /\\[pPu]\{/.test(source) ? `${flags}u` : flags);
}
