import type { Range } from "../text/ranges.js";
import { matchesOf } from "../text/regexp.js";
import type { CueKind } from "./cue-words.js";
import { isDismissal, kindsNamedIn } from "./cues.js";
import { datesIn } from "./dates.js";
import { detectUnder } from "./detect.js";
import { mayGiveNumber } from "./hints.js";
import { keyFor } from "./labels.js";
import { isOrdinaryWord, isPassword, isRecited } from "./passwords.js";
import { personalAs } from "./personal.js";
import { secretsNamedIn } from "./secret-labels.js";
import { Cues } from "./text-cues.js";
import type { PiiMatch } from "./types.js";

const ASKING = [
  "what(?: is|'s|’s| are| would| should)?|which|enter|paste|read|provide|type|give|tell|share|confirm|send|need|verify|supply|choose|(?:i|we) (?:have|get)",
  "cu[aá]l|ingres[ea]r?|introdu(?:zca|ce|cir)|ind[ií](?:que|ca)\\w*|proporci[oó]n\\w+|escrib[ae]|d[ií](?:ga)?me|dec[ií]r?me|dar(?:me)?|facil[ií]t\\w+|necesit\\w+|conf[ií]rm\\w+",
  "qual|digit(?:e|ar)|inform(?:e|ar)|insira|forne[cç]\\w+|preciso|precisamos|diga|dizer|envie|pass[ae]r?",
].join("|");
/** From a verb of asking to the end of its sentence or of the list under it, or a label that is a question by itself. */
const REQUEST = new RegExp(
  String.raw`\b(?:${ASKING})(?![a-z])(?<!\b(?:never|not|\w+n['’]t|no|nunca|não)(?: \S+){1,3})(?:[^.?!]|(?<=\d)\.){1,300}|[?:](?=\s*$)(?<=(?:^|[.!,] )((?:[^\s.?!]+ ){0,3}[^\s.?!]+).)`,
  "gi",
);
/** "What do you see when you enter your PIN?" asks for something else. */
const ON_USING =
  /(?<=[a-zà-ÿ] )(?:when|after|cuando|al|quando|ao) (?:you |você )?(?:enter|typ|us[eai]|input|submit|ingres|introdu|escrib|digit|ins[ei]r)[a-z]*(?: [^\s,.?]+){1,4}(?=\?)/gi;
const A_PASSWORD = /pass(?:word|phrase|code)|contrase[nñ]a|clave|senha/i;
/** The request is for the password itself, and not for something to do with it. */
const FOR_A_PASSWORD =
  /(?<!\b(?:help|trouble|ayuda|ajuda|reset|resetting|change|forgot|forgotten|recover|restablecer|cambiar|olvid\S+|redefinir|alterar|esqueceu)(?: \S+){0,2} )(?:pass(?:word|phrase|code)|contrase[nñ]a|clave|senha)(?! (?:reset|link|hint|manager|policy|page|field|screen|form|prompt))/i;
const FOR_A_BIRTH_DATE = /birth|\bdob\b|nacimiento|nascimento/i;
const FOR_A_NAME =
  /\b(?:your|[st]u|seu) (?:(?:first|last|full) )?(?:name|surname|nombre|apellidos?|nome|sobrenome)\b[^.!]{0,30}[?:.]\s*$/i;
const FOR_AN_AMOUNT = /\b(?:how (?:much|many)|cu[aá]nt[oa]s?|quant[oa]s?) [^.?!]*\?\s*$/i;
const ONLY_A_NUMBER = /^[A-Z]{0,3}[\d .-]{3,24}[A-Z]?$/;
const ONLY_A_NAME = /^[A-ZÀ-Þ][a-zà-ÿ]{2,20}(?: [A-ZÀ-Þ][a-zà-ÿ]{1,20}){0,3}(?=\.?$)/;
/** What people put before a value that they were asked for. */
const LEAD_IN =
  /^(?:(?:sure|ok(?:ay)?|yes|yeah|fine|of course|here(?: you go| it is)?|it(?:'s|’s|s| is)|that(?:'s| is)|use|try|make it|claro|s[ií]m?|vale|es|é)[\s,.:!]+)*["'`“]?/i;
const LAST_WORD = /^([^\s"'`”]{4,64}?)["'`”]?(?:[.,]?\s*$|[.,] (?:thanks|thank you|gracias|obrigad[oa]))/i;
const WHOLE_PHRASE = /^([^.,!?"'`”]{7,120})["'`”]?\.?\s*$/;
const NUMBER =
  /(?<![\w#$€£@.-])(?:[\w-]{16,}(?<=[A-Za-z].*)|\d(?:, ?\d\b){2,7}|\+?\(?\d+(?:\)?[ .-]\d+)*(?:-?[A-Z])?|[A-Za-z]{1,5}[ -]?\d[\dA-Za-z-]{3,})(?![\w@%]|[/:,]\d)/g;
const SHORTEST_ID = 6;
const LONGEST_WORD = 12;
const LONGEST_REPLY = 600;
const LONGEST_QUESTION = 800;

function passwordIn(reply: string): PiiMatch | undefined {
  const lead = LEAD_IN.exec(reply)?.[0].length ?? 0;
  const rest = reply.slice(lead);
  const alone = LAST_WORD.exec(rest)?.[1] ?? WHOLE_PHRASE.exec(rest)?.[1] ?? "";
  if (alone.includes(" ") ? isRecited(alone) : !isOrdinaryWord(alone) && isPassword(alone, "quoted")) {
    return { type: "PASSWORD", start: lead, end: lead + alone.length };
  }
  // Beside a user name, the password comes second.
  const words = Array.from(reply.matchAll(/[^\s"'`]+?(?=[.,]?(?:[\s"'`]|$))/g));
  const word = words.findLast(([written]) => /[A-Za-z]/.test(written) && isPassword(written, "near"));
  return word && { type: "PASSWORD", start: word.index, end: word.index + word[0].length };
}

/** The numbers and codes of a reply that it does not itself call something else. */
function numbersIn(reply: string): Range[] {
  const cues = new Cues(reply);
  return matchesOf(NUMBER, reply).flatMap(({ 0: written, index }) => {
    // In "is 536904301" the word is no prefix.
    const start = index + (/^[A-Za-z]*[a-z] /.exec(written)?.[0].length ?? 0);
    const end = index + written.length;
    const cue = cues.around(start, end);
    cues.usedBy(end, undefined);
    return end - start < 3 || (cue?.bound && isDismissal(cue.kind)) ? [] : { start, end };
  });
}

function numbersFor(kinds: CueKind[], reply: string): PiiMatch[] {
  if (kinds.every(isDismissal)) return [];
  const numbers = numbersIn(reply);
  const taken = new Set<unknown>();
  return kinds.flatMap((kind, position) => {
    if (isDismissal(kind)) return [];
    // Several things are given in the order in which they were asked for.
    const inOrder = numbers.length === kinds.length ? numbers.slice(position, position + 1) : [];
    for (const number of [...inOrder, ...numbers].filter((one) => !taken.has(one))) {
      const [match] = detectUnder([keyFor(kind)], reply.slice(number.start, number.end));
      if (!match) continue;
      taken.add(number);
      return { type: match.type, start: number.start + match.start, end: number.start + match.end };
    }
    return [];
  });
}

function kindsAskedFor(request: string): CueKind[] {
  const named = [...kindsNamedIn(request), ...secretsNamedIn(request)].sort((a, b) => a.at - b.at);
  // "Zip code" is one thing, and so is "social security number (SSN)".
  const things = named.filter(({ kind, at }, index) => {
    const previous = named[index - 1];
    if (!previous) return true;
    return isDismissal(kind) ? kind !== "identifier" || at - previous.at > LONGEST_WORD : kind !== previous.kind;
  });
  return things
    .map(({ kind }) => kind)
    .filter((kind) => kind !== "calling" && kind !== "IP_ADDRESS" && kind !== "PASSWORD");
}

/** What the agent asked for. A reply that is nothing but a number answers the last sentence, however that is worded. */
function requestIn(question: string, reply: string): string {
  const requests = matchesOf(REQUEST, question).map(([asking, label]) => label ?? asking);
  if (requests.length === 0 && ONLY_A_NUMBER.test(reply.replace(LEAD_IN, ""))) {
    requests.push(
      question
        .trim()
        .split(/(?<=[.?!])\s/)
        .at(-1) ?? "",
    );
  }
  return requests.join(". ");
}

function nameIn(question: string, reply: string): PiiMatch[] {
  const name = ONLY_A_NAME.exec(reply)?.[0];
  const isAsked = name && FOR_A_NAME.test(question) && !isOrdinaryWord(name);
  return isAsked ? personalAs("NAME", name) : [];
}

/** Only a PIN or a security code is shorter than an identity number. */
function givesNumber(question: string, reply: string): boolean {
  const numbers = reply.match(NUMBER);
  if (!numbers) return false;
  return numbers.some(({ length }) => length >= SHORTEST_ID) || secretsNamedIn(question).length > 0;
}

/** The values in a reply that only the question before it labels: "What is your SSN?" "536904301". Both are plain. */
export function givenOnRequest(asked: string, reply: string): PiiMatch[] {
  if (asked === "") return [];
  const question = asked.slice(-LONGEST_QUESTION);
  const opening = reply.slice(0, LONGEST_REPLY);
  const hasDigit = /\d/.test(opening);
  const [date] = hasDigit && FOR_A_BIRTH_DATE.test(question) ? datesIn(opening) : [];
  const hasNumber = hasDigit && mayGiveNumber(opening) && givesNumber(question, opening);
  const found = nameIn(question, opening);
  if (!hasNumber && !date && !A_PASSWORD.test(question)) return found;
  const request = requestIn(question.replace(ON_USING, ""), opening);
  if (hasNumber && !FOR_AN_AMOUNT.test(question)) found.push(...numbersFor(kindsAskedFor(request), opening));
  const password = A_PASSWORD.test(request) && FOR_A_PASSWORD.test(request) ? passwordIn(opening) : undefined;
  if (password) found.push(password);
  if (date && FOR_A_BIRTH_DATE.test(request)) found.push({ type: "DATE_OF_BIRTH", start: date.start, end: date.end });
  return found;
}
