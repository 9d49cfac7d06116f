import type { Reading } from "./figure.js";

/** Reads the digits of a number under either decimal convention. */

type DecimalMark = "." | ",";

const ENGLISH = /\b(?:the|is|are|was|and|of|your|with|for|at|it|were|in|to|you|this|that)\b/i;
const DECIMAL_POINT = /\d\.\d{1,2}(?![\d.])|\d,\d{3}[.,]\d/;
const DECIMAL_COMMA = /\d,\d{1,2}(?![\d,])|\d\.\d{3}[.,]\d/;

/** The text's decimal mark, if it shows one. Spanish settles nothing, since Mexico and Spain differ. */
export function decimalMarkOf(text: string): DecimalMark | undefined {
  const comma = DECIMAL_COMMA.test(text);
  if (comma !== DECIMAL_POINT.test(text)) return comma ? "," : ".";
  return !comma && ENGLISH.test(text) ? "." : undefined;
}

// Groups of two before the last group of three are India's lakh and crore.
const WITH_POINT = /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/;
const WITH_COMMA = /^(\d+|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d+))?$/;

function read(digits: string, shape: RegExp): Reading | undefined {
  const [, whole, fraction = ""] = shape.exec(digits) ?? [];
  if (whole === undefined) return undefined;
  return { value: Number(`${whole.replace(/\D/g, "")}.${fraction}0`), precision: 10 ** -fraction.length };
}

/** The readings of the digits, the likelier first. Versions and addresses such as `1.2.3` have none. */
export function readingsOf(digits: string): Reading[] {
  // Most numbers can be read in one way only.
  if (/^\d+(?:\.\d\d?)?$/.test(digits)) {
    const point = digits.indexOf(".");
    return [{ value: Number(digits), precision: point < 0 ? 1 : 10 ** (point + 1 - digits.length) }];
  }
  const point = read(digits, WITH_POINT);
  const comma = read(digits, WITH_COMMA);
  return point && comma && point.value !== comma.value ? [point, comma] : point ? [point] : comma ? [comma] : [];
}

/** Reads digits of a text. Where they have two readings, its decimal mark settles which, if it shows one. */
export function readerOf(text: string): (digits: string) => Reading[] {
  let shown: { mark: DecimalMark | undefined } | undefined;
  return (digits) => {
    const readings = readingsOf(digits);
    if (readings.length < 2) return readings;
    shown ??= { mark: decimalMarkOf(text) };
    return shown.mark === "." ? readings.slice(0, 1) : shown.mark === "," ? readings.slice(1) : readings;
  };
}
