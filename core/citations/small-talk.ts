import { matchesAt } from "../text/regexp.js";
import { append } from "../values/group.js";
import { memoByObject } from "../values/memo.js";

const IS = "(?:['’]s| is)";
const QUESTION = "(?:very |really )?(?:good|great|interesting|excellent|complex|tough) question";
const SOMEONE = "(?:an?|your|our|us)";
const NOT = "(?: not|n['’]t)";

/**
 * Talk about the conversation, in English, Spanish and Portuguese, which asserts nothing that a source could hold: the
 * words that can open it, and a pattern for what must follow. Only the patterns that a text gets to are compiled.
 */
const FORMS: [firstWords: string, rest: string][] = [
  ["hi hello hey dear welcome sure certainly absolutely ok okay sorry apologies goodbye hope", ""],
  ["good", " (?:morning|afternoon|evening|luck)"],
  ["of", " course"],
  ["thanks", "(?! to)"],
  ["thank", " you"],
  ["my", " apologies"],
  ["no", " problem"],
  ["you", "['’]re welcome"],
  ["best kind", " (?:regards|wishes)"],
  ["take", " care(?! (?:to|not|of|when))"],
  ["have", " a (?:good|great|nice|wonderful)"],
  ["happy glad", " to"],
  ["good great interesting excellent complex tough", " question"],
  ["a an very really", ` ${QUESTION}`],
  ["that this what", `${IS}? (?:an? )?${QUESTION}`],
  ["let", "(?: me| us|['’]s)"],
  ["feel", " free"],
  ["do don", "(?: not|['’]t) hesitate"],
  ["please", " (?:tell me|clarify|specify)"],
  ["if", " you (?:have|need|want|would like|['’]d like) (?:any|more|further|other|additional|me)"],
  ["here", `(?:${IS}| are)`],
  ["one", " moment"],
  ["just", " a moment"],
  ["got", " it"],
  ["i", "(?:['’]m| am) (?:glad|happy|sorry|here|not sure|an? (?:ai|assistant|virtual|language model))"],
  ["i", "(?:['’]d| would) (?:be (?:glad|happy)|need)"],
  ["i", "(?:['’]ll| will| can) (?:help|try|check|look|search|explain|provide|assist)"],
  ["i", "(?:['’]ve| have)? (?:hope|apologi[sz]e|understand|appreciate|searched|looked|checked)"],
  ["i", ` (?:do|did|could)${NOT} (?:know|have|find|see)`],
  ["the these", ` (?:\\w+ )?(?:context|passages|sources|documents|search results)(?: \\w+)? (?:do|does|did)${NOT}`],
  ["to", " answer your question"],
  ["as", " an? (?:ai|assistant|language model)"],
  ["these", " are (?:just |only )?(?:some|a few)"],

  // Pointers elsewhere.
  ["consult contact ask", ` ${SOMEONE}`],
  ["reach", ` out to ${SOMEONE}`],
  ["speak talk check", ` (?:to|with) ${SOMEONE}`],
  [
    "i it",
    `(?:(?:['’]d| would)? (?:recommend|suggest)|${IS} best to) (?:consult|contact|speak|talk|ask|check)(?:ing)?`,
  ],
  ["for", " (?:more|further)(?: details| information)?(?=,| see)"],
  ["read learn", " more"],
  ["see", " (?:also|the|our)"],
  [
    "consulta consulte habla hable fale procure contacta contacte",
    " (?:a |con |com )?(?:o |a )?(?:tu|su|un|um|seu|sua|uma)",
  ],

  // The agent's report on its own search.
  [
    "the that this my our",
    ` (?:\\w+ )?(?:lookup|search|query) (?:just |has )?(?:failed|timed out|(?:returned|found) no(?:thing)?|did${NOT})`,
  ],
  ["i we", " (?:found|have|see) no(?:thing)?"],
  ["we", ` (?:could|did)${NOT} find`],
  ["no", " (?:\\w+ )?(?:results|matches) (?:were )?found"],
  ["something", " went wrong"],
  ["try", " again"],
  ["no não", " (?:encontr(?:é|ei|amos)|he encontrado|pude|consegui)"],
  ["la a esa essa", " (?:consulta|búsqueda|busca|pesquisa) (?:acab(?:a|ou) de )?fal[lh](?:ar|ó|ou)"],

  ["hola claro espero avisame avísame aviseme avíseme saludos olá oi obrigado obrigada desculpe", ""],
  ["buenos buenas", " (?:días|tardes|noches)"],
  ["gracias", "(?! al?\\b)"],
  ["por", " supuesto"],
  ["con com", " (?:gusto|certeza|prazer)"],
  ["de", " nada"],
  ["lo", " siento"],
  ["no", " dudes?"],
  ["si", " (?:tienes?|necesitas?) (?:más|alguna|otra|algo)"],
  ["aquí aqui", " (?:tienes?|está|estão)"],
  ["bom boa", " (?:dia|tarde|noite)"],
  ["fique", " à vontade"],
  ["me", " avise"],
  ["se", " (?:você )?(?:tiver|precisar de) (?:mais|alguma|outra|algo)"],
  ["buena excelente boa ótima", " p(?:re|er)gunta"],
];

const RESTS = new Map<string, string[]>();
for (const [firstWords, rest] of FORMS) for (const word of firstWords.split(" ")) append(RESTS, word, rest);

const patternOf = memoByObject((rests: string[]) => new RegExp(`(?:${rests.join("|")})(?![a-zà-ÿ-])`, "y"));

/** The first word, and what may stand before it: emphasis, "please", or the "muchas" of "muchas gracias". */
const OPENING = /^[*_¡]*(?:(?:please|por favor,?|muchas|muito) (?!tell|clarify|specify))?([a-zà-ÿ]+)/;
const LONGEST_FORM = 120;

export function isSmallTalk(clause: string): boolean {
  const words = clause.slice(0, LONGEST_FORM).toLowerCase();
  const [opening = "", first = ""] = OPENING.exec(words) ?? [];
  const rests = RESTS.get(first);
  return rests !== undefined && matchesAt(patternOf(rests), words, opening.length);
}
