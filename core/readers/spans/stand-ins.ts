import type { Span } from "./spans.js";

// What an instrumentation records where it could not, or would not, record the whole of a text.

/** An object as Python, JavaScript, .NET or Java prints it. */
const PRINTED_OBJECT = new RegExp(
  [
    /<[^\n]* at 0x[\da-f]+[^\n]*>$|<[\w.]+ object>$/,
    /<(?:[\w.]*(?:Task|Future|Handler|Response|Stream)\b[^\n]*|(?:async_)?generator|(?:not |non-|un)serializable[^\n]*)>$/,
    /(?:\[object \w+\],?)+$|\[Circular\]$|undefined$/,
    /(?:Promise|ReadableStream|Object \[(?:Async)?Generator\]) \{[\s\S]*\}$|\{"type": ?"Buffer", ?"data": ?\[/,
    /\[?[A-Z]\w*[a-z]\w*\(\w+=[\s\S]*(?:\)\]?|\.\.\.|…)$/,
    /RunResult(?:Streaming)?:\n- /,
    /b'[^\n]*'$|b"[^\n]*"$/,
    /(?:System|Microsoft)(?:\.[A-Z][\w`+]*)+(?:\[\S*\])?$|[a-z]\w*(?:\.\w+)+(?:\$\w+)*@[\da-f]{5,8}$/,
  ]
    .map(({ source }) => `^(?:${source})`)
    .join("|"),
);
const ADDRESS_OF_OBJECT = / at 0x[\da-f]+>/;
const BASE64 = /^[A-Za-z0-9+/]{16,}={0,2}$/;
const PRINTABLE = /^[\s!-~\u0080-\u00ff]*$/;
const TRUNCATION_MARK =
  /(?:[[(<][^[\]()<>]{0,40}\b(?:truncated|\d+ (?:more (?:char\w*|bytes)|(?:char\w*|bytes) omitted))\b[^[\]()<>]{0,40}[\])>]|(?:\.\.\.|…) ?truncated)[\s.…]*$/i;
const CUT_MIDDLE = /(?:\.\.\.|…)\s?[[(<][^[\]()<>]{0,40}\btruncated\b[^[\]()<>]{0,40}[\])>]/i;
const MARK_LENGTH = 100;
const ENDS_WHOLE = /[.!?)\]}"'”`*。！？\p{Extended_Pictographic}]\s*$/u;
const OPENS_JSON = /^\s*(?:\[\s*)?\{\s*["']/;
/** Texts this short have the same length too often by chance. */
const LEAST_LIMIT = 64;
const LEAST_ROUND_LIMIT = 100;

/** A code or a token is in base64's alphabet too, and does not decode to words. */
function isEncoded(text: string): boolean {
  if (text.length % 4 !== 0 || !BASE64.test(text)) return false;
  const bytes = atob(text);
  return text.length > 200 || (PRINTABLE.test(bytes) && /[a-z]{2}["\s]/.test(bytes));
}

function isPrintedObject(text: string): boolean {
  return PRINTED_OBJECT.test(text) || (text.startsWith("{") && ADDRESS_OF_OBJECT.test(text));
}

export const stopsShort = (text: string): boolean => !ENDS_WHOLE.test(text.slice(-8));

/** JSON that opens more objects than it closes. */
export function isOpenJson(text: string): boolean {
  if (!OPENS_JSON.test(text) || /[}\]]\s*$/.test(text.slice(-8))) return false;
  return text.split("{").length > text.split("}").length;
}

function longestValuesIn(spans: readonly Span[]): Set<string> {
  const longest = new Set<string>();
  let length = LEAST_LIMIT;
  const measure = ({ attributes }: Pick<Span, "attributes">) => {
    for (const key in attributes) {
      const value = attributes[key];
      if (typeof value !== "string" || value.length < length) continue;
      if (value.length > length) longest.clear();
      length = value.length;
      longest.add(value);
    }
  };
  for (const span of spans) {
    measure(span);
    span.events.forEach(measure);
  }
  return longest;
}

const isPowerOfTwo = (count: number) => Number.isInteger(Math.log2(count));
const isUsualLimit = (length: number) =>
  length >= LEAST_ROUND_LIMIT && (length % 100 === 0 || isPowerOfTwo(length) || isPowerOfTwo(length + 1));

/** Whether a limit on the length of values cut the text. It leaves no mark, so only the lengths in the trace show it. */
export type LimitTest = (text: string) => boolean;

export function limitTestFor(spans: readonly Span[]): LimitTest {
  let longest: Set<string> | undefined;
  return (text) => {
    const { length } = text;
    if (length < LEAST_LIMIT) return false;
    longest ??= longestValuesIn(spans);
    if (!longest.has(text)) return false;
    if ([...longest].some((other) => other !== text && isOpenJson(other))) return true;
    return (isUsualLimit(length) || longest.size > 1) && stopsShort(text);
  };
}

/** Whether a recorded text is a printed object, encoded bytes or a cut piece, and so not what anyone read. */
export function isStandIn(recorded: string, wasCut: LimitTest): boolean {
  const text = recorded.trim();
  const isMarked = TRUNCATION_MARK.test(text.slice(-MARK_LENGTH)) || CUT_MIDDLE.test(text);
  return isMarked || isPrintedObject(text) || isEncoded(text) || wasCut(recorded);
}
