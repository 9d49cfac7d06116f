import { matchAt } from "../../core/figures/affixes.js";
import { type Figure, findFigures } from "../../core/figures/find.js";
import type { Block } from "../../core/text/markdown.js";
import { type Sentence, sentencesOf } from "../../core/text/sentences.js";
import { isLabel, type Mention, type Names } from "./names.js";
import { outside, type Phrase, phrasesOf, taker } from "./phrases.js";
import { ATTACHING, PRONOUNS } from "./vocabulary.js";
import { type Word, wordsOf } from "./words.js";

/** What the figures of one sentence share. */
interface Statement {
  answer: string;
  sentence: Sentence;
  words: Word[];
  mentions: Mention[];
  claims: Claim[];
}

/** A figure of the answer with what the text says it is about. */
export interface Claim extends Phrase {
  statement: Statement;
  /** The mention that it belongs to, then those that may narrow it down, nearest first. */
  subjects: Mention[];
  /** The mentions close by in its sentence. */
  neighbours: Mention[];
  /** The user's words, at negative offsets, when it is the answer's only figure. */
  question?: Word[];
}

const REACH = 6;
const COORDINATED = /^[\s,*]*(?:(?:and|y|e|&|vs\.?)[\s*]+)?(?:the )?$/;
const COUNTED = / [a-zà-ÿ]+/iy;
const NEXT_ITEM = /( ?,(?: and)? | (?:and|y|e) )(an?|una?|uma?) [a-zA-Zà-ÿ]+(?= ?[,.]| (?:and|y|e) )/y;
const JSON_FENCE = /```json[^\n]{0,20}\n([^`]*)```/g;

let latest: { answer: string; text: string; figures: Figure[] } | undefined;

/** Code is skipped, except JSON, which reports values. An answer is asked about several times in a row. */
function figuresOf(answer: string): { text: string; figures: Figure[] } {
  if (latest?.answer !== answer) {
    const text = answer.replace(JSON_FENCE, (fenced, body: string) => `${body}   `.padStart(fenced.length));
    latest = { answer, text, figures: withArticles(text, findFigures(text)) };
  }
  return latest;
}

export function hasFigures(answer: string): boolean {
  return figuresOf(answer).figures.length > 0;
}

/** The answer's claims in order. */
export function claimsOf(answer: string, names: Names, question = ""): Claim[] {
  const { text, figures } = figuresOf(answer);
  if (figures.length === 0) return [];
  const figuresIn = taker(figures);
  const outline = new Outline(text);
  const claims: Claim[] = [];
  let headings: Word[][] = [];
  let named = false;
  for (const sentence of sentencesOf(text)) {
    const own = figuresIn(sentence);
    const words = outside(wordsOf(sentence.text, sentence.start), own);
    const mentions = names.mentionsIn(words);
    named ||= mentions.length > 0;
    const statement: Statement = { answer: text, sentence, words, mentions, claims: [] };
    const context = outline.enter(statement, own.length > 0);
    if (sentence.block.kind === "table-header") headings = cellsOf(sentence).map(taker(words));
    if (sentence.text.endsWith("?") && own.every((figure) => figure.unit === "plain")) continue;
    statement.claims = phrasesOf(text, words, own).map((phrase) =>
      Object.assign(phrase, { statement, subjects: [], neighbours: [] }),
    );
    bind(text, statement, context);
    if (sentence.block.kind === "table-row") bindToColumns(statement, headings, names);
    for (const claim of statement.claims) claims.push(claim);
  }
  // "It is $5" is about what the user asked about.
  const [only, other] = claims;
  if (!only || other) return claims;
  only.question = wordsOf(question.slice(-300), -1000);
  const asked = named ? [] : names.mentionsIn(only.question);
  if (isOneEntity(asked)) only.subjects = asked;
  return claims;
}

/** In a list of counts, an article is one: "2 lamps, a desk and a chair". */
function withArticles(text: string, figures: Figure[]): Figure[] {
  return figures.flatMap((figure) => {
    const listed = [figure];
    const counted = figure.unit === "plain" ? matchAt(COUNTED, text, figure.end) : null;
    let item = counted && matchAt(NEXT_ITEM, text, figure.end + counted[0].length);
    for (; item; item = matchAt(NEXT_ITEM, text, item.index + item[0].length)) {
      const start = item.index + (item[1]?.length ?? 0);
      const one = {
        value: 1,
        precision: 1,
        scale: 1,
        unit: "plain",
        signed: false,
        spelled: true,
        claim: true,
      } as const;
      listed.push({ ...one, start, end: start + (item[2]?.length ?? 0) });
    }
    return listed;
  });
}

function bind(text: string, { mentions, claims }: Statement, context: Mention[]): void {
  let next = 0;
  claims.forEach((claim, index) => {
    while ((mentions[next]?.start ?? Number.POSITIVE_INFINITY) < claim.figure.start) next++;
    const before = mentions.slice(Math.max(0, next - REACH), next).reverse();
    const after = mentions[next];
    const at = claim.trail.findIndex((word) => word.start === after?.start);
    const link = claim.trail.slice(0, Math.max(0, at)).findLast((word) => !/^(?:the|el|la|o|a)$/.test(word.plain));
    const isOwnSubject =
      /^[\s*]*[:(]|^ (?:is|was|at)\b/.test(text.slice(after?.end, (after?.end ?? 0) + 6)) && claims[index + 1];
    // "30 shares of VTI".
    const isCountOf = at === 2 && claim.figure.unit === "plain" && /^(?:of|de)$/.test(link?.plain ?? "");
    const attached =
      after && at >= 0 && (isCountOf || (!isOwnSubject && (at === 0 || ATTACHING.has(link?.plain ?? ""))));
    const bracketed =
      after &&
      !before.some(({ start }) => start >= (claim.lead[0]?.start ?? claim.figure.start)) &&
      after.start - claim.figure.end < 5 &&
      text[after.start - 1] === "(";
    claim.subjects = [...(attached || bracketed ? [after] : []), ...before, ...context];
    claim.neighbours = mentions.slice(Math.max(0, next - REACH), next + REACH);
  });
  // "A and B cost $1 and $2".
  const isList = (items: { start: number; end: number }[]) =>
    items.every((item, index) => index === 0 || COORDINATED.test(text.slice(items[index - 1]?.end, item.start)));
  const paired = claims.length > 1 && claims.length === mentions.length;
  if (paired && isList(mentions) && isList(claims.map((claim) => claim.figure))) {
    claims.forEach((claim, index) => {
      claim.subjects = [mentions[index] as Mention, ...context];
    });
  }
}

function cellsOf({ text, start }: Sentence): { start: number; end: number }[] {
  let edge = start + (text.startsWith("|") ? 1 : 0);
  return text
    .replace(/^\|/, "")
    .split("|")
    .map((cell) => {
      edge += cell.length + 1;
      return { start: edge - cell.length - 1, end: edge };
    });
}

/** A cell is described by its row's first cell and its column's heading. Either may be the entity or the field. */
function bindToColumns({ sentence, words, claims }: Statement, headings: Word[][], names: Names): void {
  const cells = cellsOf(sentence);
  const label = words.filter((word) => word.start < (cells[0]?.end ?? 0));
  let column = 0;
  for (const claim of claims) {
    while ((cells[column]?.end ?? Number.POSITIVE_INFINITY) <= claim.figure.start) column++;
    const heading = headings[column] ?? [];
    const entities = names.mentionsIn(heading);
    const saysNothing =
      entities.length > 0 || heading.every((word) => /^(?:value|amount|valor|details?)$/.test(word.plain));
    const inCell = claim.lead.filter((word) => word.start >= (cells[column]?.start ?? 0));
    claim.lead = [...(saysNothing ? label : heading), ...inCell];
    claim.subjects = [...entities, ...claim.subjects];
  }
}

/** Follows headings, titles and nested lists, whose names hold for the lines under them. */
class Outline {
  private open: { depth: number; mentions: Mention[] }[] = [];
  private last?: Statement;

  constructor(private readonly text: string) {}

  /** The mentions that a sentence inherits, nearest first. */
  enter(statement: Statement, hasFigures: boolean): Mention[] {
    const { block } = statement.sentence;
    const previous = this.last;
    this.last = statement;
    const { text, start } = statement.sentence;
    const isTitle =
      block.kind === "paragraph" &&
      (text.endsWith(":") || (!hasFigures && start === block.start && start + text.length === block.end));
    // "- Flight: AB12" opens a record that the items after it fill.
    const opensRecord = block.kind === "item" && !hasFigures && /:./.test(text) && statement.mentions.some(isLabel);
    const depth = this.depthOf(block, isTitle && statement.mentions.length > 0) - (opensRecord ? 0.5 : 0);
    const above = previous?.sentence.block;
    const afterGap = above && above !== block && /\n\s*\n/.test(this.text.slice(above.end, block.start));
    // A paragraph after a list sums up, and belongs to no title above it.
    if (block.kind === "paragraph" && afterGap && above.kind !== "heading") {
      this.open = this.open.filter((level) => !hasFigures && level.depth < 0);
    }
    const continues = previous && above === block && PRONOUNS.has(statement.words[0]?.plain ?? "");
    const carried = continues ? (previous.claims.at(-1)?.subjects.slice(0, 1) ?? previous.mentions.slice(0, 1)) : [];
    this.open = this.open.filter((level) => level.depth < depth);
    const context = [...carried, ...this.open.toReversed().flatMap((level) => level.mentions)].slice(0, REACH);
    this.open.push({ depth, mentions: isOneEntity(statement.mentions) ? statement.mentions : [] });
    return context;
  }

  private depthOf(block: Block, isTitle: boolean): number {
    const prefix = this.text.slice(block.lineStart, block.start);
    if (block.kind === "heading") return prefix.trim().length - 10;
    if (block.kind === "item") return 2 + prefix.search(/\S/) * 2 + (/\d/.test(prefix) ? 0 : 1);
    return isTitle ? 0 : 1;
  }
}

/** "Apple (AAPL)" titles one entity, and "AAPL and MSFT" does not. */
function isOneEntity(mentions: Mention[]): boolean {
  const [first, ...rest] = mentions;
  if (!first || rest.length > REACH) return false;
  const rows = first.names.flatMap((name) => name.rows.slice(-50));
  return rows.some((row) => rest.every((mention) => mention.names.some((name) => row.names.includes(name))));
}
