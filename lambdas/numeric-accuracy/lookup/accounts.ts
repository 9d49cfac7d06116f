import { type Claim, isYear } from "../claims/claims.js";
import { COMPUTED, wordingOf } from "../claims/wording.js";
import { stemsIn } from "../claims/words.js";
import { type Fact, quantityOf } from "../evidence/facts.js";
import { type Row, rowOf, yearOf } from "../evidence/rows.js";

/** In a table of accounts, a row's label and a column's year say what a cell is. */

const YEAR = /\b(?:FY ?)?((?:19|20)\d\d)\b/g;
/** The year beside the figure may be that of another, or one that begins with the last one's balance. */
const OTHER_PERIOD =
  /\b(?:from|prior|previous|preceding|earlier|before|after|last|next|than|versus|vs|against|compared|beg[aiu]n\w*|start\w*|open\w*|enter\w*|since|between|through|same|unchanged)\b/i;
/** "In 2025, $8 grew to $9" begins in the year before. */
const MOVES_ON = /→|->|\bto\b/;
/** A total goes by the name of any heading above it, and an owner's share by that of the whole. */
const BORROWS_NAME = /^(?:total|attributable|available|continuing)$/;
/** A fiscal year that ends this early is often named for the year in which it began. */
const ENDS_EARLY = /\b(?:jan|feb|mar)(?:uary|ruary|ch)?\b|\b20\d\d[-–/]\d\d\b/i;
const PADDING = /\d|^(?:fiscal|year|company|end|ended|expense|reported)$/;

/** The words of a claim that could be the label of a row. */
export const labelOf = (claim: Claim): string[] => stemsIn(wordingOf(claim).lead).filter((word) => !PADDING.test(word));

function yearFor(claim: Claim): number | undefined {
  const { lead, trail } = wordingOf(claim);
  const { claims, header } = claim.statement;
  // Words between two figures may be about either, but for a year that follows its figure.
  const isFirst = header || claims.slice(0, claim.index).every(({ figure }) => !figure || isYear(figure));
  const led = isFirst && !MOVES_ON.test(trail) ? lead : "";
  const after = /^[ *]*(?:\(|(?:in|for|at|as of) )/.test(trail) ? trail : "";
  const [year, other] = `${led} ${after}`.matchAll(YEAR);
  const isOfOther = OTHER_PERIOD.test(/\d{4}/.test(after) ? after : `${led} ${trail}`);
  return other || isOfOther ? undefined : Number(year?.[1]);
}

/** The row whose whole label the words are, if they do not fit the row of the match as well. */
function rowFor(claim: Claim, own: Row): Row {
  const words = labelOf(claim);
  const hasWords = (row: Row) => words.every((word) => row.words.includes(word));
  if (words.every((word) => word === "total") || own.words.length === 0 || hasWords(own)) return own;
  const isCalledSo = (row: Row) =>
    hasWords(row) && row.words.every((word) => words.includes(word) || PADDING.test(word));
  const [named, twin] = own.table.filter(isCalledSo);
  // A word after the figure may narrow what it is.
  const isOpen =
    own.words.some((word) => BORROWS_NAME.test(word)) ||
    stemsIn(wordingOf(claim).trail).some((word) => !PADDING.test(word));
  return named && !twin && !isOpen ? named : own;
}

/** The cell that a claim's row and year name, in the table that holds `match`. */
export function cellFor(claim: Claim, match: Fact): Fact | undefined {
  // Reading rows takes time, and most values stand in prose or under a key with no year.
  if (match.slot ? !/\d{4}/.test(match.slot.key) : !quantityOf(match).isBare) return undefined;
  const own = rowOf(match);
  const held = own && yearOf(match, own);
  if (
    !own ||
    !held ||
    COMPUTED.test(
      labelOf(claim)
        .filter((word) => word !== "total")
        .join(" "),
    )
  )
    return undefined;
  const said = yearFor(claim) || held;
  const year = said === held - 1 && ENDS_EARLY.test(match.origin.exhibit.text) ? held : said;
  const row = rowFor(claim, own);
  if (row === own && year === held) return undefined;
  const [cell, twin] = row.facts.filter((fact) => yearOf(fact, row) === year);
  // A range in the prose below a table looks like one of its rows.
  return cell && !twin && quantityOf(cell).isBare ? cell : undefined;
}
