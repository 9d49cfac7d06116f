import type { Figure } from "../../../core/figures/figure.js";
import { numbersBeside } from "../../../core/figures/find.js";
import { findMoments, type Moment } from "../../../core/figures/moments.js";
import { plainText } from "../../../core/figures/plain-text.js";
import { type Arithmetic, arithmeticIn, type Step } from "../../../core/figures/steps.js";
import { measureAt } from "../../../core/figures/units.js";
import type { ShownText } from "../../../core/session/shown.js";
import { interleaved, type Range } from "../../../core/text/ranges.js";
import { matchAt } from "../../../core/text/regexp.js";
import { type Sentence, sentencesOf } from "../../../core/text/sentences.js";
import type { Fact } from "../evidence/facts.js";
import type { Wording } from "./wording.js";

/** A sentence of a text that the user read. */
export interface Statement {
  readonly shown: ShownText;
  /** The whole text, made plain. */
  readonly text: string;
  readonly partials: Arithmetic["partials"];
  readonly sentence: Sentence;
  readonly previous: Statement | undefined;
  /** The heading above it, and the first row of its table. */
  readonly heading: Statement | undefined;
  readonly header: Sentence | undefined;
  readonly claims: Claim[];
  /** Read when first needed. */
  stems?: readonly string[];
}

/** A figure, a date or a time that the agent states. */
export interface Claim extends Range {
  readonly statement: Statement;
  /** Its place among the claims of its statement. */
  readonly index: number;
  readonly figure?: Figure;
  readonly moments?: readonly Moment[];
  /** The written arithmetic of which it is the result. */
  readonly step?: Step;
  /** The whole of which it is a part: 150 minutes for either figure of "2 hours 30 minutes". */
  whole?: Figure;
  /** Read when first needed. */
  wording?: Wording;
  heads?: string[];
  expected?: Fact[];
}

type Found = Omit<Claim, "statement" | "index">;

const NAMES_A_THING = /(?<=\b[A-Z][A-Za-z&]+,? )\d+(?![\d.,]\d| [a-z])|\d+ [A-Z][a-z]+ [A-Z]|\d+-[A-Z]/y;
/** "A 2-year warranty" gives a length of time, and "the 52-week high" names a measure. */
const LASTS = /[-‑][a-z]+\b(?! (?:high|low|range|moving|rolling|average|period|chart|trend|[A-Z]))/y;

export const isYear = ({ value, unit, measure, scale, start, end }: Figure): boolean =>
  unit === "plain" && !measure && scale === 1 && end - start === 4 && value >= 1900 && value < 2100;

/** A number with no unit is no claim where it is a part of a name or an address: "Microsoft 365", "82 Alder Court". */
function isClaim(text: string, figure: Figure): boolean {
  if (figure.unit !== "plain" || figure.scale !== 1) return true;
  if (figure.measure) return figure.claim || matchAt(LASTS, text, figure.end) !== null;
  if (figure.spelled) return figure.claim;
  return isYear(figure) || (figure.claim && !matchAt(NAMES_A_THING, text, figure.start));
}

const JOINT = /^,? ?(?:(?:and|y|e|con) )?$/;

/** The one figure that "2 hours 30 minutes" or "84 dollars and 50 cents" is. */
function wholeOf(text: string, large: Figure, small: Figure): Figure | undefined {
  const isJoined = () => JOINT.test(text.slice(measureAt(text, large.end)?.end ?? large.end, small.start));
  if (large.unit === "money" && small.unit === "money" && large.precision === 1 && small.scale < 1)
    return isJoined() ? { ...large, end: small.end, value: large.value + small.value, precision: 0.01 } : undefined;
  if (!large.measure || large.measure.dimension !== small.measure?.dimension) return undefined;
  const ratio = (large.measure.sizes[0] ?? 1) / (small.measure.sizes[0] ?? 1);
  return ratio > small.value && isJoined() ? { ...small, value: large.value * ratio + small.value } : undefined;
}

/** Evidence may hold the hours and the minutes apart, so each stays a claim. Dollars and cents become one. */
function addFigure(text: string, found: Found[], figure: Figure): void {
  const last = found.at(-1);
  const whole = last?.figure && wholeOf(text, last.figure, figure);
  if (whole?.unit === "money") found[found.length - 1] = { start: whole.start, end: whole.end, figure: whole };
  else found.push({ start: figure.start, end: figure.end, figure, whole });
  if (last && whole) last.whole = whole;
}

const COUNTED = / [a-zà-ÿ]+/y;
const NEXT_ITEM = /( ?,(?: and)? | (?:and|y|e) )(an?|una?|uma?) [a-zà-ÿ]+(?= ?[,.]| (?:and|y|e) )/y;

/** In a list of counts, an article is one: "2 lamps, a desk and a chair". */
function withArticles(text: string, figure: Figure): Figure[] {
  const listed = [figure];
  const counted =
    figure.unit === "plain" && !figure.measure && figure.claim ? matchAt(COUNTED, text, figure.end) : null;
  for (
    let item = counted && matchAt(NEXT_ITEM, text, COUNTED.lastIndex);
    item;
    item = matchAt(NEXT_ITEM, text, NEXT_ITEM.lastIndex)
  ) {
    const start = item.index + (item[1]?.length ?? 0);
    listed.push({
      ...figure,
      value: 1,
      precision: 1,
      scale: 1,
      spelled: true,
      hedge: undefined,
      start,
      end: start + (item[2]?.length ?? 0),
    });
  }
  return listed;
}

function foundIn(text: string, steps: Step[]): Found[] {
  const results = steps.map((step) => ({ start: step.result.start, end: step.result.end, figure: step.result, step }));
  const written = findMoments(text);
  const moments = written.map(({ start, end, readings }) => ({ start, end, moments: readings }));
  const figures: Found[] = [];
  for (const number of numbersBeside(text, written)) {
    if (!isClaim(text, number)) continue;
    for (const figure of withArticles(text, number)) addFigure(text, figures, figure);
  }
  return interleaved<Found>(interleaved<Found>(results, moments), figures);
}

/** The claims of a text, in order. Code is skipped. */
export function claimsIn(shown: ShownText): Claim[] {
  const text = plainText(shown.content);
  const { steps, partials } = arithmeticIn(text);
  const found = foundIn(text, steps);
  const claims: Claim[] = [];
  let previous: Statement | undefined;
  let next = 0;
  for (const sentence of found.length > 0 ? sentencesOf(text) : []) {
    const { kind } = sentence.block;
    const heading = previous?.sentence.block.kind === "heading" ? previous : previous?.heading;
    const header = kind === "table-header" ? sentence : kind === "table-row" ? previous?.header : undefined;
    const statement: Statement = {
      shown,
      text,
      partials,
      sentence,
      previous,
      heading,
      header,
      claims: [],
      stems: undefined,
    };
    for (let one = found[next]; one && one.start < sentence.end; one = found[++next]) {
      if (one.end <= sentence.start) continue;
      const { start, end, figure, moments, step, whole } = one;
      const claim = {
        start,
        end,
        figure,
        moments,
        step,
        whole,
        statement,
        index: statement.claims.length,
        wording: undefined,
        heads: undefined,
        expected: undefined,
      };
      statement.claims.push(claim);
      claims.push(claim);
    }
    previous = statement;
  }
  return claims;
}
