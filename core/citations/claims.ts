import { type CitableStatement, withoutMarkers } from "./answer.js";

/**
 * Talk about the conversation, in English, Spanish and Portuguese. It asserts nothing that a source could hold.
 * As one alternation these take V8 several times as long to compile.
 */
const SMALL_TALK = [
  "hi|hello|hey|dear|good (?:morning|afternoon|evening|luck)|welcome|sure|certainly|of course|absolutely|ok(?:ay)?",
  "thanks(?! to)|thank you|sorry|(?:my )?apologies|no problem|you['’]re welcome|(?:best|kind) (?:regards|wishes)",
  "take care(?! (?:to|not|of|when))|have a (?:good|great|nice|wonderful)|goodbye|(?:happy|glad) to|hope",
  "(?:that(?:['’]s| is) |this is |what )?(?:an? )?(?:very |really )?(?:good|great|interesting|excellent|complex|tough) question",
  "(?:please )?(?:let (?:me|us)|let['’]s|feel free|(?:do not|don['’]t) hesitate)|please (?:tell me|clarify|specify)",
  "if you (?:have|need|want|would like|['’]d like) (?:any|more|further|other|additional|me)",
  "here(?:['’]s| is| are)|(?:one|just a) moment|got it",
  "i(?:['’]m| am) (?:glad|happy|sorry|here|not sure|an? (?:ai|assistant|virtual|language model))",
  "i(?:['’]d| would) (?:be (?:glad|happy)|need)|i(?:['’]ll| will| can) (?:help|try|check|look|search|explain|provide|assist)",
  "i(?:['’]ve| have)? (?:hope|apologi[sz]e|understand|appreciate|searched|looked|checked)",
  "i (?:do not|don['’]t|did not|didn['’]t|could not|couldn['’]t) (?:know|have|find|see)",
  "(?:the|these) (?:\\w+ )?(?:context|passages|sources|documents|search results)(?: \\w+)? (?:do(?:es)?|did)(?: not|n['’]t)",
  "to answer your question|as an? (?:ai|assistant|language model)|these are (?:just |only )?(?:some|a few)",
  "(?:please )?(?:consult|contact|reach out to|(?:speak|talk|check) (?:to|with)|ask) (?:an?|your|our|us)",
  "(?:i(?:['’]d| would)? (?:recommend|suggest)|it(?:['’]s| is) best to) (?:consult|contact|speak|talk|ask|check)(?:ing)?",
  "(?:por favor,? )?(?:consult[ae]|habl[ae]|fale|procure|contact[ae]) (?:a |con |com )?(?:o |a )?(?:tu|su|un|um|seu|sua|uma)",
  "for (?:more|further)(?: details| information)?(?=,| see)|(?:read|learn) more|see (?:also|the|our)",
  // The agent's report on its own search.
  "(?:the|that|this|my|our) (?:\\w+ )?(?:lookup|search|query) (?:just |has )?(?:failed|timed out|(?:returned|found) no(?:thing)?|did(?: not|n['’]t))",
  "(?:i|we) (?:found|have|see) no(?:thing)?|we (?:could not|couldn['’]t|did not|didn['’]t) find|no (?:\\w+ )?(?:results|matches) (?:were )?found",
  "something went wrong|(?:please )?try again|(?:no|não) (?:encontr(?:é|ei|amos)|he encontrado|pude|consegui)",
  "(?:la|a|esa|essa) (?:consulta|búsqueda|busca|pesquisa) (?:acab(?:a|ou) de )?fal[lh](?:ar|ó|ou)",
  "hola|buen[oa]s (?:días|tardes|noches)|(?:muchas )?gracias(?! al?\\b)|claro|por supuesto|con gusto|de nada|lo siento",
  "espero|av[ií]s[ae]me|no dudes?|si (?:tienes?|necesitas?) (?:más|alguna|otra|algo)|aquí (?:tienes?|está)|saludos",
  "olá|oi|bom dia|boa (?:tarde|noite)|(?:muito )?obrigad[oa]|com (?:certeza|prazer)|desculpe|fique à vontade|me avise",
  "se (?:você )?(?:tiver|precisar de) (?:mais|alguma|outra|algo)|aqui est(?:á|ão)|(?:buena|excelente|boa|ótima) per?gunta|(?:buena|excelente) pregunta",
].map((forms) => new RegExp(`^(?:${forms})(?![a-zà-ÿ-])`));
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

function isSmallTalk(clause: string): boolean {
  const opening = clause
    .slice(0, 120)
    .replace(/^[*_¡]+/, "")
    .toLowerCase();
  return SMALL_TALK.some((form) => form.test(opening));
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
