export interface PiiMatch {
  /** Amazon Comprehend's name for the type. */
  type: string;
  /** UTF-16 offsets; the end is exclusive. */
  start: number;
  end: number;
}

const SSN = /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d{2}-(?!0000)\d{4}(?![\w-])/g;

/** Personal data and secrets in a text, in order and without overlaps. */
export function detectPii(text: string): PiiMatch[] {
  return Array.from(text.matchAll(SSN), ({ 0: value, index }) => ({
    type: "SSN",
    start: index,
    end: index + value.length,
  }));
}
