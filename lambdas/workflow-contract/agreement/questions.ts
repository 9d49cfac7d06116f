import { matchesOf } from "../../../core/text/regexp.js";
import { ends, plainWords } from "./clauses.js";

// A yes answers what was asked. These patterns are tried on the agent's sentences, as plain words.

const SEEKS_GO_AHEAD =
  /\b(?:confirm\w*|proce[de]\w*|go ahead|(?:reply|type|say|respond\w*|with)\W+(?:yes|s[ií]m?(?!\w))|shall i|should i|(?:like|want) (?:me )?to|are you sure|quieres?|deseas?|puedo|posso|deseja|quer|prosseguir)\b/;
/** "Is that OK?" and "Does Friday work?" have the form of a question of fact. */
const SEEKS_OPINION =
  /\b(?:ok|okay|alright|right|correct[oa]?|correto|fine|good|sounds?|works?(?! now| again)|suits?|ready|available|free|make|sure|acceptable|happy|comfortable|agree|accept|approve|authori[sz]e|consent|permission|approval|do i have|wish|like|want|willing|interested|understand|bien|acuerdo|certo|bem|acordo)\b/;
const ASKS_FACT =
  /^(?:(?:and|also|so|now|first) )?(?:am|is|are|was|were|did|do|does|has|have|(?:can|could) you|ya|es usted|eres|hablo|falo|voce e|tienes?|has?|ves?|estas?|(?:voce )?(?:tem|ja|esta|consegue))\b/;
const ASKS_DETAIL = /\b(?:what|which|when|where|who|why|how(?! about| does)|cual|cuando|donde|qual|quando|onde)\b/;
/** These are worded like a request for a go-ahead, and are none. */
const OTHER_MATTER =
  /\b(?:(?:anything|something) else (?:i|we|that i|you need|today)|(?:anything|something) else$|algo mas$|(?:algo mais|mais alguma coisa)$|confirm(?:ar?|e)? (?:your|su|tu|o seu|a sua|seu|sua) (?:full )?(?:name|identity|date of birth|e ?mail|phone|zip|nombre|identidad|fecha de nac|nome|cpf|data de nasc))/;
const OFFERS_TO_LOOK =
  /\b(?:me to|shall i|should i|que(?: eu)?|puedo|posso) (?:check|look|search|find|show|list|explain|review|busque|revise|verifique|busca|verifica|procure)|\b(?:like|want) to (?:hear|know|see|learn)\b/;
const JOINS = /\b(?:or|and|o|y|ou|e)\b/;
const SENTENCE = /(?:[^.!?\n]+|\.(?=\w))+\??/g;

/** What the agent's last message asks of the user. */
export interface Questions {
  /** The sentences that ask for a go-ahead. */
  readonly requests: readonly string[];
  /** It asks for none, but for something else that a yes could answer. */
  readonly areOfOtherMatter: boolean;
}

function kindOf(sentence: string, namesTool: (words: string) => boolean): "request" | "other" | undefined {
  const isQuestion = sentence.endsWith("?");
  if (!isQuestion && !SEEKS_GO_AHEAD.test(sentence)) return undefined;
  const words = plainWords(sentence);
  const onlyLooks = isQuestion && OFFERS_TO_LOOK.test(words) && !JOINS.test(words);
  if ((onlyLooks || OTHER_MATTER.test(words)) && !namesTool(words)) return "other";
  if (SEEKS_GO_AHEAD.test(words)) return "request";
  if (ASKS_DETAIL.test(words)) return undefined;
  return ASKS_FACT.test(words) && !SEEKS_OPINION.test(words) && !namesTool(words) ? "other" : "request";
}

/** `namesTool` tells whether some words have the verb of the call in question. */
export function questionsIn(message: string, namesTool: (words: string) => boolean): Questions {
  const sentences = ends(message).toLowerCase().match(SENTENCE) ?? [];
  const kinds = sentences.map((sentence) => kindOf(sentence, namesTool));
  const requests = sentences.filter((_, at) => kinds[at] === "request").map(plainWords);
  return { requests, areOfOtherMatter: requests.length === 0 && kinds.includes("other") };
}

const KEY = /^\s*([a-z\d])[.)]?\s*$/i;
const MENU_ENTRY = /(?<![\w:.,$'’-])([A-Z\d])[*"”]*(?: (?:to|for|para) |[.):] | [-–=] )[*_]*(\p{L}+)/gu;

/** The word that a reply of one key stands for, after a menu such as "Reply 1 to confirm or 2 to cancel". */
export function meaningOfKey(reply: string, asked: string): string | undefined {
  const key = KEY.exec(reply)?.[1]?.toUpperCase();
  return key && matchesOf(MENU_ENTRY, ends(asked)).findLast((entry) => entry[1] === key)?.[2];
}
