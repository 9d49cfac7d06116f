import { wordSet } from "../text/name-words.js";
import type { Range } from "../text/ranges.js";

/** The words that passing results are explained in. A word that is missing here costs only time. */
const COMMON_WORDS = `a according action actions age agent all allowance an and answer any applicable apply approval
  argument arguments as backed be broken by call called calls can cannot case check checked citation citations cite cited
  cites claim claims closing contact could data declared detail details did disclosed document documents does ended
  escalate escalated escalation evidence expected expects failed falls figure figures flags for found from had hand has
  have holds identifier identifiers in is it items its left limit limits looked made makes meets message must needs no none
  not nothing of off old one or paused person personal price quotes recognised red refusal refuse refused reply response
  result results retrieved returned rule rules run s says schema secrets session set shown so source sources statement
  statements supports symbol that the this to tool trajectory turn unchecked under user value values was were what whether
  which with within`;

/** A sign that is no punctuation, or small numbers side by side, which may be a date or a spaced-out PIN. */
const UNCOMMON = /[^a-z\d ,;.()':_-]|:\S|\d[^a-z\d]+\d/;
const SMALL_NUMBER = /^\d\d?$/;
const NEIGHBOUR = 40;

let common: ReadonlySet<string> | undefined;

/** Whether a text has only common words in lower case and small numbers. */
export function isCommonWording(text: string): boolean {
  if (UNCOMMON.test(text)) return false;
  common ??= wordSet(COMMON_WORDS);
  const words = text.match(/[a-z\d]+/g) ?? [];
  return words.every((word) => common?.has(word) || SMALL_NUMBER.test(word));
}

/** Whether a part of a message is a check's own words: common, between common words, and outside quotation marks. */
export function isOwnWording(message: string, { start, end }: Range): boolean {
  const before = message.slice(0, start);
  const [lead] = /\S*\s?$/.exec(before.slice(-NEIGHBOUR)) ?? [];
  const [trail] = /^\S*\s?\S*/.exec(message.slice(end, end + NEIGHBOUR)) ?? [];
  const isPlain = isCommonWording(`${lead}${message.slice(start, end)}${trail}`);
  return isPlain && before.split('"').length % 2 === 1;
}
