import { isSpace } from "../../../core/text/markdown.js";
import { type Claim, isYear, type Statement } from "./claims.js";
import { stemsIn } from "./words.js";

type Stems = readonly string[];

const REACH = 160;
const MOST_LINES = 8;
const BREAK = /[,;|(—]| - | (?:and|but|while|whereas|versus|vs\.?|with|or|y|pero|con|e|mas|com) /g;
const REFERS_BACK = /^(?:It|Its|He|His|She|Her|Su|Sus|Ele|Ela|Seu|Sua)\b/;

/** The sentence reports, denies or supposes its figures, and does not assert them. */
const DISTANCING =
  /\b(?:not|rather than|instead of|you (?:said|mentioned|quoted|saw|expected|thought|asked|requested|want)|if|assuming|would|could|can|up to|no (?:es|son|está)|mencion[a-zó]+|dijiste|disse|puedes?|pode)\b|n['’]t\b|não|\?$/i;
/** Words that say a figure was worked out. */
export const COMPUTED =
  /\b(?:total|sums?\b|combined|together|altogether|in all|average|mean\b|differen|change|increase|decrease|grow|grew|r[io]se|fell|drop|declin|gain|sav(?:e|ing)|remain|left|(?:more|less|than)\b|ratio|margin|proportion|percentage|(?:basis|percentage) point|how m[au]|suma|promedio|média|diferen|cambio|variaci|aument)/i;
/** The count is of some of the things. */
const PART =
  /\b(?:out of|first|last|next|past|top|other|another|remaining|additional|extra|these|those|following|every)[ *]+$/i;
const EXAMPLE =
  /\b(?:e\.g\.|for (?:example|instance),? (?:if|when|say|you|an?|with|let)\b|example:|suppose|imagine|let['’]s say|hypothetical|por e[jx]emplo,? s[ie]\b)/i;
const COMPARES = /differen|diferen|\b(?:more|less|than|extra|sav(?:e|ing)|remain\w*|left|change|increase|decrease)\b/i;
const GRAND_TOTAL =
  /(?:^|\b(?:your|the|order|grand|el|tu|o|seu) )[ *]*(?:total(?: (?:is|es|é|comes to|due|cost))*(?: de)?|(?:that|order|bill|invoice) comes to|you owe)[\s*|:]*$/i;

/** Its sentence, as far as it can bear on it. */
export function around({ statement: { text, sentence }, start, end }: Claim): string {
  return text.slice(Math.max(sentence.start, start - REACH), Math.min(sentence.end, end + REACH));
}

export function before({ statement: { text, sentence }, start }: Claim, reach = REACH): string {
  return text.slice(Math.max(sentence.start, start - reach), start);
}

export const isAsserted = (claim: Claim): boolean => !DISTANCING.test(around(claim)) && !PART.test(before(claim, 16));

/** Whether it is called the whole of what is to be paid, and nothing more. */
export const isGrandTotal = (claim: Claim): boolean => GRAND_TOTAL.test(before(claim));

export const isComparison = (claim: Claim): boolean => COMPARES.test(around(claim));

export const isExample = (claim: Claim): boolean => EXAMPLE.test(before(claim));

/** How deep a list item is nested. A bullet lies under a number of the same indent. */
function depthOf({ text, sentence: { block } }: Statement): number {
  if (block.kind !== "item") return -1;
  let marker = block.lineStart;
  while (isSpace(text.charCodeAt(marker))) marker++;
  return (marker - block.lineStart) * 2 + (/\d/.test(text.charAt(marker)) ? 0 : 1);
}

function stemsOf(statement: Statement): readonly string[] {
  statement.stems ??= stemsIn(statement.sentence.text.slice(0, REACH * 4));
  return statement.stems;
}

/** The lines that a list item stands under: its titles, and the items before it that describe the same thing. */
function linesAbove(statement: Statement, unit: string | undefined): Stems[] {
  const lines: Stems[] = [];
  let depth = depthOf(statement);
  let isSameThing = true;
  let below = statement;
  for (let line = statement.previous, left = MOST_LINES; line && depth >= 0 && left > 0; line = line.previous, left--) {
    const own = depthOf(line);
    isSameThing &&=
      !line.claims.some(({ figure }) => figure?.unit === unit) &&
      !/\n\s*\n/.test(statement.text.slice(line.sentence.end, below.sentence.block.lineStart));
    if (own < depth) lines.push(stemsOf(line));
    else if (isSameThing && own === depth) lines.push(lines.pop()?.concat(stemsOf(line)) ?? stemsOf(line));
    depth = Math.min(depth, own);
    below = line;
  }
  return lines;
}

function outerRings({ statement, figure }: Claim): Stems[] {
  const { previous, sentence, heading } = statement;
  if (sentence.block.kind === "item") return [...linesAbove(statement, figure?.unit), heading ? stemsOf(heading) : []];
  const goesOn = REFERS_BACK.test(sentence.text) || (previous === heading && sentence.block.kind !== "heading");
  return previous && goesOn ? [stemsOf(previous)] : [];
}

/** The nearest claim on one side. A year describes the figure beside it, so it ends no clause. */
function neighbour({ statement: { claims }, index }: Claim, side: 1 | -1): Claim | undefined {
  const describes = (one?: Claim) => one?.figure && isYear(one.figure);
  let at = index + side;
  while (describes(claims[at]) && Math.abs(at - index) < 4) at += side;
  return claims[at];
}

function leadOf(claim: Claim): string {
  const { text, sentence, header } = claim.statement;
  if (header) {
    const cells = text.slice(sentence.start, claim.start).split("|");
    return `${cells[sentence.text.startsWith("|") ? 1 : 0]} ${header.text.split("|")[cells.length - 1] ?? ""}: ${cells.at(-1)}`;
  }
  const previous = neighbour(claim, -1);
  if (!previous) return before(claim);
  const clauses = text.slice(Math.max(previous.end, claim.start - REACH), claim.start).split(BREAK);
  // The noun that the figure before it counts is that figure's.
  return clauses.length === 1 && previous.figure?.unit === "plain"
    ? (clauses[0]?.replace(/^[ -]+[a-z]+/, "") ?? "")
    : (clauses.at(-1) ?? "");
}

function trailOf(claim: Claim): string {
  const { text, sentence } = claim.statement;
  const next = neighbour(claim, 1);
  const rest = text
    .slice(claim.end, Math.min(next?.start ?? sentence.end, claim.end + REACH / 2))
    .replace(/^ - (?=[a-z])/, "-");
  // A bracket right after a figure labels it.
  return /^[\s*]*\([^()]*\)/.exec(rest)?.[0] ?? rest.split(BREAK, 1)[0] ?? "";
}

const IN_LIST = /,? (?:and|y|e) |, /;

/** Under "respectively", the item that has the claim's place in the list after its figures, or else before them. */
function respectiveOf(claim: Claim): string | undefined {
  const { text, sentence, claims } = claim.statement;
  const mark = claims.length > 1 && claims.length < 12 ? sentence.text.search(/,? respectiv/) : -1;
  const listed = mark < 0 ? [] : claims.filter(({ figure }) => figure && !isYear(figure));
  const [first, last] = [listed[0], listed.at(-1)];
  const isOneList = listed.every(
    (one, at) => at === 0 || /^(?: ?\S+)?(?:,|,? (?:and|y|e)) $/.test(text.slice(listed[at - 1]?.end, one.start)),
  );
  if (!first || !last || first === last || !isOneList) return undefined;
  const after = text.slice(last.end, sentence.start + mark).split(IN_LIST);
  const items = after.length === listed.length ? after : before(first).split(IN_LIST).slice(-listed.length);
  return items.length === listed.length ? items[listed.indexOf(claim)] : undefined;
}

/** The words around a claim that say what it is about. */
export class Wording {
  /** Its clause before and after it. In a table, its column's head leads. */
  readonly lead: string;
  readonly trail: string;
  /** The stems of both. */
  readonly clause: Stems;
  private allRings: Stems[] | undefined;
  private places: Map<string, number> | undefined;

  constructor(private readonly claim: Claim) {
    const respective = respectiveOf(claim);
    this.lead = respective || leadOf(claim).replace(/(?:order|bill|invoice) comes to/, "total is");
    this.trail = respective ? "" : trailOf(claim);
    this.clause = stemsIn(`${this.lead} ${this.trail}`.slice(0, REACH * 4));
  }

  /** The stems of its clause, then of the rest of its sentence, then of the lines that it stands under. */
  get rings(): readonly Stems[] {
    const { claim } = this;
    this.allRings ??= [this.clause, before(claim) === this.lead ? [] : stemsIn(before(claim)), ...outerRings(claim)];
    return this.allRings;
  }

  /** The first ring that has a stem, or -1. */
  nearest(stem: string): number {
    if (!this.places) {
      this.places = new Map();
      for (let at = this.rings.length - 1; at >= 0; at--)
        for (const one of this.rings[at] ?? []) this.places.set(one, at);
    }
    return this.places.get(stem) ?? -1;
  }
}

export function wordingOf(claim: Claim): Wording {
  claim.wording ??= new Wording(claim);
  return claim.wording;
}
