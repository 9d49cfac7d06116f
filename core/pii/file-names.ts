import { isCard } from "./cards.js";
import { typeOfNumber } from "./ids.js";
import type { PiiMatch } from "./types.js";

/** An SSN in its groups, or the 15 or 16 digits of a card, that is no part of a longer number or of a UUID. */
const NUMBER =
  /\d(?<!\d\d|-[\da-f]{4}-\d)(?:\d\d([_-])\d\d\1\d{4}|(?<![A-Fa-f]\d)\d{3}([_-]?)(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{5})(?![A-Fa-f]|-[\da-f]{4}))(?!\d)/g;
const IN_A_URL = /(?::\/\/|www\.|(?:^|[\s("'`])\.{0,2}\/)[^\s"'<>]*$/;
const EXTENSION = /^[\w-]{0,60}\.[A-Za-z][A-Za-z\d]{1,4}(?![A-Za-z\d])/;
/** One long id in thirty passes for a card, so in a URL it is none when it is said to be the id of something else. */
const ID_OF =
  /(?:status|orders?|track(?:ing)?|traces?|spans?|items?|products?|posts?|videos?|users?|sessions?|requests?|messages?|events?|transactions?|invoices?)(?:[_/?-]?id)?[/=]$/i;
const REACH = 200;

/** SSNs and cards inside a file's name or a URL, where they are joined to other words. */
export function findInNames(text: string, found: PiiMatch[]): void {
  for (let match = NUMBER.exec(text); match; match = NUMBER.exec(text)) {
    const [start, end] = [match.index, NUMBER.lastIndex];
    const before = text.slice(Math.max(0, start - REACH), start);
    if (!EXTENSION.test(text.slice(end, end + REACH)) && !IN_A_URL.test(before)) continue;
    const written = match[0].replaceAll("_", "-");
    const digits = written.replaceAll("-", "");
    const isIssued = digits.length > 9 && !ID_OF.test(before) && isCard(written, digits, undefined);
    const type = isIssued ? "CREDIT_DEBIT_NUMBER" : typeOfNumber(written, digits, undefined);
    if (type) found.push({ type, start, end });
  }
}
