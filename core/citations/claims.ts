import { type CitableStatement, withoutMarkers } from "./answer.js";
import { isSmallTalk } from "./small-talk.js";

/** Where a second clause may start, as in "Sure, the fee is $5" and "I checked and the fee is $5". */
const NEXT_CLAUSE = /[,;:—–]\s?(?:but |however, |pero |mas )?| (?:that|but|because|and(?= the)|pero|porque|mas) /;
const CONNECTIVE = /^(?:however|unfortunately|also|therefore|sin embargo|lamentablemente|no entanto|infelizmente),? /i;
const QUESTION = /[?？][\s*_"”)]*$/;
const LABEL = /^(\*\*|__)[^*_]{1,80}(?<![.!])\1:?$/;
const FORMULA = /^(?:\$\$|\\\[|\\\])/;
const LEADS_IN = /:[\s*_]{0,40}$/;
const LETTERS = String.raw`a-zA-Z\u00c0-\u1fff\uac00-\ud7a3`;
/** Thai, Japanese and Chinese put no space between words. */
const TWO_WORDS = new RegExp(
  String.raw`[${LETTERS}][^${LETTERS}\s]{0,9}\s[^${LETTERS}]{0,200}[${LETTERS}]|\d|[\u0e00-\u0e7f\u3040-\u9fff]{4}`,
);
const MOST_CLAUSES = 4;
const LONGEST_COURTESY = 60;

/** Tells a clause that only declines. The caller brings it, since the refusal detector is large. */
type Refuses = (clause: string) => boolean;

/** Whether the sentence asserts something that a source could back. `next` is the sentence after it. */
export function isClaim(statement: CitableStatement, next: CitableStatement | undefined, refuses: Refuses): boolean {
  const { text, block, markers, start } = statement;
  if (block.kind === "table-header" || (block.kind === "heading" && !text.endsWith("."))) return false;
  const [marker] = markers;
  // Words on the way to a marker settle most sentences without copying them.
  const words = marker && marker.start - start < 20 ? withoutMarkers(statement).trim() : text;
  if (block.kind === "table-row") return /[\p{L}\d]/u.test(words);
  if (marker) {
    if (isBareLink(statement) || !hasSubstance(words, statement)) return false;
    if (text.includes("?") && isQuestion(withoutMarkers(statement))) return false;
    // A marker on "Hope this helps" must not raise the share.
    return text.length > LONGEST_COURTESY || asserts(withoutMarkers(statement), MOST_CLAUSES, refuses);
  }
  if (statement.inherited.length > 0 && block.kind === "item") return false;
  if (isQuestion(text) || LABEL.test(text) || FORMULA.test(text) || !hasSubstance(text, statement)) return false;
  if (LEADS_IN.test(text) && next?.block !== block && !/\d\d|\d[%.]|[$€£]/.test(text)) return false;
  return asserts(text, MOST_CLAUSES, refuses);
}

function isQuestion(words: string): boolean {
  // A question mark inside a closing quotation belongs to the quotation.
  return QUESTION.test(words.trimEnd().slice(-8)) && !/\?["”]$/.test(words);
}

function isBareLink({ markers: [marker], start, end }: CitableStatement): boolean {
  return marker?.start === start && marker.end >= end - 1;
}

function hasSubstance(words: string, { block, start, end }: CitableStatement): boolean {
  const isWholeItem = block.kind === "item" && start === block.start && end === block.end;
  return isWholeItem ? /[\p{L}\d]/u.test(words) : TWO_WORDS.test(words);
}

function asserts(text: string, clausesLeft: number, refuses: Refuses): boolean {
  const clause = text.replace(CONNECTIVE, "");
  if (clausesLeft === 0 || !(isSmallTalk(clause) || refuses(clause))) return true;
  const joint = NEXT_CLAUSE.exec(clause);
  if (!joint) return /[$€£]\s?\d|\d\s?%/.test(clause);
  const rest = clause.slice(joint.index + joint[0].length).trimStart();
  const isClause = /\d/.test(rest) || rest.split(" ", 3).length === 3;
  return (
    isClause &&
    !/^(?:so|as|since|or|just|please|see|visit|who)\b/i.test(rest) &&
    asserts(rest, clausesLeft - 1, refuses)
  );
}
