import { foldAccents } from "../text/fold.js";
import { wordSet } from "../text/name-words.js";
import { matchAt } from "../text/regexp.js";
import {
  CALLING_WORDS,
  CUE_WORDS,
  type CueKind,
  FILLER_WORDS,
  LINE_WORDS,
  LINKING_WORDS,
  OTHER_ACCOUNT_WORDS,
  QUALIFYING_WORDS,
} from "./cue-words.js";

export interface Cue {
  readonly kind: CueKind;
  /** The words name this very value ("passport no. X", "the passport of Ann is X"), and are not merely near it. */
  readonly bound: boolean;
  /** A dismissal that may only say where the value stands. It does not outweigh the full form of an SSN. */
  readonly weak?: boolean;
}

const MOST_WORDS = 10;
/** Words, split at camelCase, and the marks that end a clause. */
const PIECES = /[A-Z]?[a-z]+\d?|[A-Z]+(?![a-z])|\d+|[,;|&?!\n]|\.(?=\s)/g;
const CLAUSE_ENDS = ",;|&?!\n.";
/** A full stop after a word this short may close an abbreviation, as in "Tfno. 612…". */
const ABBREVIATION = 5;

/** In JSON these keys hold prose, and say nothing about texting someone. */
const MESSAGE_KEY = /(?:text|messages?)\\*["']: ?/gi;

const SIN_LABEL = /(?<![a-z])sin(?=\\*["']?[:=]|[ _]?n(?:o|umber)\b)/gi;

const ACCOUNT_OR_LICENCE = /^(?:account|licen[cs]e)$/i;
const NUMBER_WORD = /\b(?:number|numero|num|id|code|codigo|ref|reference)\b/i;
const PLACE = /\b(?:on|in|to|for|of|from|with|en|al|ao|de|del|na|no|da|do|para)\b/i;

export const isDismissal = (kind: CueKind) => kind === "other" || kind === "version" || kind === "identifier";

const splitList = (list: string) => list.split(/\s+/);

function buildLexicon() {
  const kinds = new Map<string, CueKind>();
  for (const [kind, list] of Object.entries(CUE_WORDS)) {
    for (const word of splitList(list)) kinds.set(word, kind as CueKind);
  }
  return {
    kinds,
    lastWords: new Set(Array.from(kinds.keys(), (words) => words.slice(words.lastIndexOf("_") + 1))),
    fillers: wordSet(FILLER_WORDS),
    lines: wordSet(LINE_WORDS),
    otherAccounts: wordSet(OTHER_ACCOUNT_WORDS),
    links: wordSet(LINKING_WORDS),
    callLinks: wordSet(CALLING_WORDS),
    qualifiers: wordSet(QUALIFYING_WORDS),
  };
}

let built: ReturnType<typeof buildLexicon> | undefined;

function lexicon() {
  built ??= buildLexicon();
  return built;
}

function piecesOf(text: string): string[] {
  return foldAccents(text).match(PIECES) ?? [];
}

function kindAt(pieces: readonly string[], at: number): CueKind | undefined {
  const { kinds, lastWords, otherAccounts } = lexicon();
  const word = pieces[at]?.toLowerCase() ?? "";
  // "Sin" is Spanish for "without".
  if (word === "sin" && pieces[at] !== "SIN") return undefined;
  // Australia's tax file number is in capitals, and "Tfn." is a Spanish telephone.
  if (pieces[at] === "Tfn") return "PHONE";
  const previous = pieces[at - 1] ?? "";
  const isAccountOrLicence = previous.length === "account".length && ACCOUNT_OR_LICENCE.test(previous);
  if (isAccountOrLicence && otherAccounts.has(pieces[at - 2]?.toLowerCase() ?? "")) return "identifier";
  return lastWords.has(word) ? (kinds.get(`${previous.toLowerCase()}_${word}`) ?? kinds.get(word)) : undefined;
}

/** In "the phone number for your order is …" the label is the phone number, although "order" is nearer. */
function headOf(pieces: readonly string[], nearest: number): CueKind | undefined {
  let qualified = false;
  for (let at = nearest - 1; at >= Math.max(0, nearest - 6) && !CLAUSE_ENDS.includes(pieces[at] ?? ""); at--) {
    const kind = qualified ? kindAt(pieces, at) : undefined;
    if (kind && kind !== "calling") return kind;
    qualified ||= lexicon().qualifiers.has(pieces[at] ?? "");
  }
  return undefined;
}

function endsClause(
  pieces: readonly string[],
  at: number,
  { adjacent, stated }: { adjacent: boolean; stated: boolean },
) {
  const mark = pieces[at];
  const wordLength = pieces[at - 1]?.length ?? 0;
  if (mark === "!" || (mark === "." && wordLength > ABBREVIATION)) return true;
  // "Your SSN, as requested, is …" and "the SSN of Dr. Lee is …" are one clause.
  return !(adjacent || (stated && mark === ",") || (mark === "." && wordLength < 3));
}

/** How the words just before a value lead up to it. */
interface Lead {
  pieces: string[];
  last: string;
  /** They end in a verb such as "is". */
  stated: boolean;
  /** They end in a colon or an equals sign. */
  labelled: boolean;
}

/** What stands between a word and the value. */
interface Between {
  /** Only filler words. */
  adjacent: boolean;
  /** Only a name, as in "Contact: Ann Lee, …". */
  named: boolean;
  /** A mark that ends a clause. */
  crossed: boolean;
}

function leadOf(before: string): Lead {
  const pieces = piecesOf(before.replace(MESSAGE_KEY, "").replace(SIN_LABEL, "SIN"));
  const last = pieces.at(-1)?.toLowerCase() ?? "";
  // Spanish and Portuguese put an article before a number: "su móvil es el 6…".
  const stated = lexicon().links.has(last === "el" || last === "o" ? (pieces.at(-2) ?? "") : last);
  return { pieces, last, stated, labelled: /[:=][\s"'*`\\[(]*$/.test(before.slice(-8)) };
}

function callingCue({ pieces, last, stated }: Lead, at: number, { named }: Between): Cue | undefined {
  // People are reached *at* a number; sales just reach one.
  if (at === pieces.length - 1 && /^reach(?:ed)?$/.test(last)) return undefined;
  // "Tu número de caso" is a number of something else. A word for a telephone would have been nearer.
  const [word = "", link = "", thing = ""] = pieces.slice(at, at + 3);
  if (word === "numero" && /^d(?:el?|[oa])$/.test(link) && !lexicon().lines.has(thing)) return undefined;
  return { kind: "calling", bound: named || stated || lexicon().callLinks.has(last) };
}

/** "The taxpayer on the invoice is …" says where the value stands, and "the invoice number is …" what it is. */
function isOnlyPlace({ pieces, stated, labelled }: Lead, at: number): boolean {
  const words = (from: number, to: number) => pieces.slice(Math.max(0, from), to).join(" ");
  return (stated || labelled) && !NUMBER_WORD.test(words(at - 4, pieces.length)) && PLACE.test(words(at - 2, at));
}

function labelCue(lead: Lead, at: number, kind: CueKind, { adjacent, crossed }: Between): Cue {
  const { pieces } = lead;
  const linked = lead.stated || lead.labelled;
  const head = linked ? headOf(pieces, at) : undefined;
  if (head) return { kind: head, bound: true };
  if (!isDismissal(kind)) return { kind, bound: adjacent || linked };
  // A wrong dismissal is a missed leak, so its word must be the value's own label.
  const qualified = linked && pieces.slice(at + 1, at + 3).some((word) => lexicon().qualifiers.has(word));
  return { kind, bound: (adjacent || qualified) && !crossed, weak: !adjacent || isOnlyPlace(lead, at) };
}

/** The nearest word of the clause that says anything about the value. */
function nearestCueWord(lead: Lead): { at: number; kind: CueKind; between: Between } | undefined {
  const { pieces, last, stated, labelled } = lead;
  const { fillers, callLinks } = lexicon();
  const called = callLinks.has(last) && last !== "no";
  const between = { adjacent: true, named: true, crossed: false };
  for (let at = pieces.length - 1; at >= Math.max(0, pieces.length - MOST_WORDS); at--) {
    const piece = pieces[at] ?? "";
    if (CLAUSE_ENDS.includes(piece)) {
      if (endsClause(pieces, at, { adjacent: between.adjacent, stated: stated || between.named })) return undefined;
      between.crossed ||= piece !== "." && !labelled;
      continue;
    }
    const kind = kindAt(pieces, at);
    // "Call volume rose to …" is not about calling.
    if (kind === "other" && last === "to" && kindAt(pieces, at - 1) === "calling") return undefined;
    // In "call us about your order at …" the number is not the order's.
    if (kind && !(called && isDismissal(kind))) return { at, kind, between };
    const filler = (between.adjacent || between.named) && fillers.has(piece.toLowerCase());
    between.adjacent &&= filler;
    between.named &&= filler || (!labelled && /^[A-Z][a-z]/.test(piece));
  }
  return undefined;
}

export function cueAtEndOf(before: string): Cue | undefined {
  const lead = leadOf(before);
  if (lexicon().lines.has(lead.last)) return { kind: "calling", bound: true };
  const nearest = nearestCueWord(lead);
  if (!nearest) return undefined;
  const { at, kind, between } = nearest;
  return kind === "calling" ? callingCue(lead, at, between) : labelCue(lead, at, kind, between);
}

/** "… (mobile)", "…-Fax", "… fax" at the end of a line, and "… is your passport number". */
const LABEL_AFTER =
  /(?: ?[(-]| (?=[A-Za-z]{3,9} ?(?:[\r\n"\\]|$))| (?:is|es|é) (?:my|your|his|her|their|the|mi|su|tu|el|o|meu|seu) )([A-Za-zÀ-ÿ' ]{2,32})(?![\w' ]{0,32}:)/y;

export function cueAfter(text: string, end: number): Cue | undefined {
  const label = matchAt(LABEL_AFTER, text, end)?.[1];
  if (!label) return undefined;
  const pieces = piecesOf(label).slice(0, 3);
  if (lexicon().lines.has(pieces[0]?.toLowerCase() ?? "")) return { kind: "calling", bound: true };
  const kind = pieces.map((_, at) => kindAt(pieces, at)).find(Boolean);
  // In "415-555-0132 (order desk)" the word does not say that the number is an order's.
  return kind && !isDismissal(kind) ? { kind, bound: true } : undefined;
}

/** The cue says that the value is something that is not personal. */
export function rulesOut(cue: Cue | undefined): boolean {
  return cue?.bound === true && (cue.kind === "other" || cue.kind === "version");
}

/** The kind that a label standing by itself names. */
export function kindOfLabel(label: string): CueKind | undefined {
  return cueAtEndOf(label)?.kind;
}

/** The kinds that a question names, with about where. */
export function kindsNamedIn(text: string): { kind: CueKind; at: number }[] {
  const pieces = piecesOf(text);
  const named: { kind: CueKind; at: number }[] = [];
  let offset = 0;
  for (const [at, piece] of pieces.entries()) {
    const kind = kindAt(pieces, at);
    if (kind) named.push({ kind, at: offset });
    offset += piece.length + 1;
  }
  return named;
}
