import { isValidIBAN } from "ibantools";
import { passesLuhn } from "./checksums.js";
import { type PiiMatch, withoutOverlaps } from "./types.js";

export type { PiiMatch };

const RULES: [string, RegExp, ((value: string) => boolean)?][] = [
  ["SSN", /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d{2}-(?!0000)\d{4}(?![\w-])/g],
  [
    "CREDIT_DEBIT_NUMBER",
    /(?<![\w.-])[3-6]\d{3}([ -]?)(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5})(?![\w-])/g,
    (value) => passesLuhn(value.replace(/\D/g, "")),
  ],
  [
    "INTERNATIONAL_BANK_ACCOUNT_NUMBER",
    /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/g,
    (value) => isValidIBAN(value.replaceAll(" ", "")),
  ],
  ["EMAIL", /(?<![\w.+-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi],
  ["PHONE", /(?<![\w-])(?:\+1[ -]?)?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}(?![\w-])/g],
  ["AWS_ACCESS_KEY", /\bA[KS]IA[A-Z\d]{16}\b/g],
];

/** Personal data and secrets in a text, in order and without overlaps. */
export function detectPii(text: string): PiiMatch[] {
  return withoutOverlaps(
    RULES.flatMap(([type, pattern, isValid]) =>
      Array.from(text.matchAll(pattern))
        .filter(([value]) => isValid?.(value) ?? true)
        .map(({ 0: value, index }) => ({ type, start: index, end: index + value.length })),
    ),
  );
}
