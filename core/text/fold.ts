const NON_ASCII = /[^\t-~]/;

/** The text without accents and invisible marks, and with ligatures and wide letters spelt plainly. Offsets may shift. */
export function foldAccents(text: string): string {
  return NON_ASCII.test(text) ? text.normalize("NFKD").replace(/[\u0300-\u036f\p{Cf}]/gu, "") : text;
}

/** The text in lower case with the same offsets: U+0130 is the one letter whose lower case is longer. */
export const lowerInPlace = (text: string): string => text.replaceAll("İ", "i").toLowerCase();

/** As `foldAccents`, and in lower case. */
export const foldCaseAndAccents = (text: string): string => foldAccents(text).toLowerCase();

/** Only the letters and digits, in lower case: `Order ID` and `order_id` both give `orderid`. */
export const lettersAndDigits = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

export const withoutSpace = (text: string): string => text.replace(/\s+/g, "");

export const onOneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
