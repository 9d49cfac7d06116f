/** A number that stands by itself, and not inside a date, a time or an id. */
const AMOUNT =
  /(?<![A-Za-z\d]|\d[.,:/-])(\d{1,3}(?:[,. ]\d{3}(?!\d))+|\d+)(?:[.,](\d+))?(?: ?([kKM]|thousand|million|mil)\b)?(?![A-Za-z\d]|[:/-]\d)/g;
const SCALES: Record<string, number> = { k: 1e3, K: 1e3, thousand: 1e3, mil: 1e3, M: 1e6, million: 1e6 };

/** The numbers in a text, with the values that each may mean: `1.250` is a whole number in Spanish and not in English. */
export function amountsIn(text: string): { start: number; end: number; readings: string[] }[] {
  return Array.from(text.matchAll(AMOUNT), ({ 0: written, 1: whole = "", 2: fraction, 3: scale = "", index }) => {
    const values = [`${whole.replace(/\D/g, "")}.${fraction ?? 0}`];
    if (fraction === undefined && /^\d+[.,]\d+$/.test(whole)) values.push(whole.replace(",", "."));
    const readings = values.map((value) => String(Number((Number(value) * (SCALES[scale] ?? 1)).toPrecision(15))));
    return { start: index, end: index + written.length, readings };
  });
}

/** Whether a whole value is one amount, such as `85000` or `$1,250.50`. */
export function isAmount(value: string): boolean {
  return /^\W{0,3}[\d.,]+(?: ?[kKM%€]| [A-Z]{3})?$/.test(value) && amountsIn(value).length === 1;
}
