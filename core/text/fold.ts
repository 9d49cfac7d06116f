const NON_ASCII = /[^\t-~]/;

/** The text without accents and invisible marks, and with ligatures and wide letters spelt plainly. Offsets may shift. */
export function foldAccents(text: string): string {
  return NON_ASCII.test(text) ? text.normalize("NFKD").replace(/[\u0300-\u036f\p{Cf}]/gu, "") : text;
}
