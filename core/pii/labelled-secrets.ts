import { endOfMatch, matchAt, matchesAt } from "../text/regexp.js";
import { endsWithHeadings } from "./entries.js";
import {
  isOrdinaryWord,
  isPassword,
  isPlaceholder,
  isStrong,
  passphraseAt,
  type Standing,
  sentenceAt,
} from "./passwords.js";
import { secretsNamedIn } from "./secret-labels.js";
import type { PiiMatch, PiiType } from "./types.js";

const ADJECTIVE =
  "(?:tempor(?:al|[aá]ri[ao])|provis(?:ional|[oó]ri[ao])|inicial|nuev[ao]|nov[ao]|ac?tual|anterior|antigu?[ao]|gen?erad[ao]|padr[aã]o|predeterminad[ao])";
const QUALIFIER = String.raw`(?: ${ADJECTIVE})? (?:for|of|on|to(?! ["'\x60“*])|you|we|that|de|del|do|da|para|que)(?: [^\s,;:]{1,40}){1,5}?| ${ADJECTIVE}`;
/** The rest of a key that still names the secret: `senha_provisoria`, `passwordNew`, `pin_de_tarjeta`, but not `password_hint`. */
const KEY_TAIL = `[ _-]?${ADJECTIVE}|[_-]?(?:new|old|temp|temporary|current|plain(?:_?text)?|confirm(?:ation)?|value|wifi|acces+o|acesso)|_(?:for|del?|d[oa])_[a-z_]{2,20}`;
const CHANGED = String.raw`\b(?:(?:re)?set|chang|updat|cambi|restablec|actualiz|alter|mud|redefin|troc|troq)[^.,;:\n]{1,70}`;
const VERB = `(?:['’]s| (?:${[
  "(?:has (?:now )?been |was |is (?:now )?)?(?:re)?(?:set|changed|updated) to",
  "(?:is|are|was|will be|remains|stays)(?: now| still| currently| actually| simply| just)?",
  "(?:ahora |agora )?(?:es|é|era|ser[aá]|sigue siendo|pas?sa a ser|continua(?: sendo)?|fic(?:a|ou))(?: (?:el|o)(?= \\d))?",
  // Only after a verb of changing does "to" lead to the value.
  `(?:to|a|para|por)(?<=${CHANGED})`,
].join("|")}))`;
/** What stands between a label and its value: a sign, a few words that end in a verb, or a space. */
const LINK = new RegExp(
  String.raw`(?:(?:${KEY_TAIL})?(?:\\{0,15}["'\x60*\]]){0,3} ?(?:=>|[:=|]|(?<! )>|/(?= ))|(?:${QUALIFIER})?(?:${VERB}:?|:)(?=\s)|(?=\s)|(?<= -p))(?:\*\*(?=\s))?\s{0,4}(?:\x60{3}\w{0,12}\r?\n)?`,
  "iy",
);
const ENDS_IN_VERB = /[a-záé]:?\s+\**$/;
const VALUE = /(\\{0,15}["'`]|\*\*)(?!\s)(.{1,200}?)(?<!\\)\1|“([^“”\n]{1,200})”|[^\s"`\\]{1,2000}/y;

/** A PIN as a voice agent writes it, in digits or in pairs. */
const DIGIT_BY_DIGIT = /(?:\d(?:(?:, ?|[ -])\d){2,7}|\d\d(?: \d\d){1,3}|\d \d\d)(?![\w-]|[.,]\d)/y;
const WHOSE =
  "(?:your|my|the|[st]u|mi|(?:a )?(?:sua|minha)|(?:o )?[ms]eu) (?:(?:new|temporary|current|default|initial|one-time|admin|wi-?fi|card|account|nuev[ao]|nov[ao]) ){0,2}";
/** "… is your new password" and "use … as your password", with the value before the label. */
const VALUE_BEFORE = new RegExp(
  `(?<=(?:${[
    String.raw`(?:^|[\s"'\x60*“])([^\s"'\x60*“”]{3,64})["'\x60*”]{0,2} (?:is|es|é) ${WHOSE}`,
    String.raw`(?<!(?:never|not|n['’]t|no|nunca|não) )\b(?:us[ea]|enter|type|utili[cz][ae]|digite) ["'\x60*“]{0,2}([^\s"'\x60*“”][^"'\x60*“”\n]{2,80}?)["'\x60*”]{0,2} (?:as|como) (?:${WHOSE})?`,
  ].join("|")})(?:contr)?)`,
  "diy",
);
const LATER =
  /([ ,][^.!?;\n"{}=]{0,70}?(?: (?:is|as|be|so|es|é|como)|:|→|->) [*`]{0,2})([^\s*`][^\s`"\\]{5,39}?)(?=[*`]{0,2}[.,;)]?(?:[\s"\\]|$))/y;
/** In "the password policy is …" the label qualifies a noun, and after "such as" comes an example. */
const OF_ANOTHER_THING =
  /^ (?!(?:is|has|was|will|for|of|on|to|you|that|which|de|del|d[oa]|para|que|qued|fic|fue|foi|tempor|provis)|[(→-])|such as|example|ejemplo|exemplo|hash|encrypt|algorit|\b(?:and|but|y|e) /i;
const GOES_ON = / (?:for|to|now|de|para|temporal|tempor[aá]ria|provis\S+)\b/y;

const LONGEST_WORD = 40;
const LONGEST_PHRASE = 240;
/** To pin is a verb, and India's postcode is a PIN code of six digits. */
const NOT_A_PIN = /^(?:[Pp]in (?=[\d, -]+$)|(?:PIN|[Pp]in) [Cc]ode\D+\d{6}$)/;

/** After a word that is stated to be the password, the clause ends. */
const CLAUSE_END = /[.!)*]*(?:[ \t]*(?:[\r\n"”|\\]|$)|(?<=[.!])\s|[,;] | [(—–-]| (?:and|but|which|for you|y|e) )/y;
/** In "use the password sunflower to sign in" only the verb says that a value follows. */
const TO_BE_USED =
  /\b(?:us(?:e|a|ar|ing|ando)|enter|type|try|with|and|utili[cz][ae]r?|ingres[ae]|introdu(?:ce|zca)|digite|co[nm]) (?:the|la|a) (?:[a-z-]{3,12} )?(?:pass(?:word|phrase|code)|contrase[nñ]a|senha) \**$/i;
const PURPOSE =
  / (?:to|when|for|at|para|cuando|quando|al|ao) (?:\S+ ){0,2}(?:sign|log|access|connect|join|open|unlock|prompt|entr|ac[ce]e|inici|ingres|conect|abr)/y;
/** A variable of the environment, a flag, or a part of a connection string or a URL. Code has spaces or lower case. */
const SETTING = /(?:[A-Z]{3} ?|(?:--|[;?&]|\w\.)\w{3,20}|(?:^|\n)\w{3,30})= ?$/;

/** "La clave es practicar" is advice, "Reset password: Settings" a menu, and "if the password is wrong" a condition. */
const NOT_A_STATEMENT =
  /\b(?:(?:if|when|once|unless|si|se|cuando|quando) \S+ (?:pass\w+|contrase[nñ]a|senha) |la clave (?:es|del? (?!acceso|wi))|(?:reset|change|forgot)(?: your)? password\**:)/i;

/** In "you can reset your password to continue" nothing has been changed yet, and a purpose follows. */
const LEADS_TO_PURPOSE =
  /^(?!.*(?:changed|updated|(?:\b(?:i|we|have|has|been|was|is|now|just|successfully)|['’]ve) (?:re)?set)\b).* (?:to|a|para|por) $/is;

/** A secret that somebody made up, as in `JWT_SECRET=keyboardcat`. */
const CHOSEN_SECRET = /^(?!.*(?:api|token|here|insert|replace|text))(?=.*[a-z])[A-Za-z\d]{10,}$/i;

function fits(type: PiiType, { value, standing }: Candidate): boolean {
  if (type === "PASSWORD") return isPassword(value, standing);
  if (isPlaceholder(value)) return false;
  const digits = endOfMatch(DIGIT_BY_DIGIT, value, 0) === value.length ? value.replace(/\D/g, "") : value;
  if (type === "CREDIT_DEBIT_CVV") return /^\d{3,4}$/.test(digits);
  if (type === "PIN") return /^\d{4,8}$/.test(digits);
  if (type === "AWS_SECRET_KEY") return /^[A-Za-z\d+/]{40}$/.test(value);
  if (standing === "assigned" && CHOSEN_SECRET.test(value)) return true;
  // 0x starts the public address of a crypto token.
  return /^(?!0x[\da-fA-F]{40}$)[\w+/=.~-]{16,}$/.test(value) && looksRandom(value);
}

/** Tells a key from a name such as `prod-database-credentials` or `OPENAI_API_KEY`. */
function looksRandom(value: string): boolean {
  return value.split(/[_./-]/).some((word) => word.length >= 8 && /\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]{2}/.test(word));
}

interface Candidate {
  start: number;
  value: string;
  standing: Standing;
}

function standingOf(text: string, labelEnd: number, start: number, end: number): Standing {
  const link = text.slice(labelEnd, start);
  if (link === ">" && text.startsWith("</", end)) return "quoted";
  if (NOT_A_STATEMENT.test(text.slice(Math.max(0, labelEnd - LONGEST_WORD), start))) return "near";
  if (
    link === "=" ||
    (link === " = " && /[A-Z]{3}/.test(text.slice(labelEnd - 3, labelEnd)) && !/[_.(]/.test(text.slice(start, end)))
  )
    return SETTING.test(text.slice(Math.max(0, start - LONGEST_WORD), start)) ? "assigned" : "near";
  const endsClause = matchesAt(CLAUSE_END, text, end);
  const isToBeUsed = TO_BE_USED.test(text.slice(Math.max(0, start - LONGEST_WORD), start));
  if (isToBeUsed && !text.endsWith("ly", end) && (endsClause || matchesAt(PURPOSE, text, end))) return "stated";
  // A block of code that follows the label and holds nothing else.
  if (link.includes("```") && /^\r?\n```/.test(text.slice(end, end + 5))) return "stated";
  if (LEADS_TO_PURPOSE.test(text.slice(Math.max(0, labelEnd - LONGEST_WORD), start))) return "near";
  // In "how to reset your password: first, …" the colon introduces advice.
  const isStated = ENDS_IN_VERB.test(link) || (/^\**:[\s*]+$/.test(link) && !/^[,;] /.test(text.slice(end, end + 2)));
  return isStated && !link.includes("\n") && endsClause ? "stated" : "near";
}

function valueAfter(text: string, offset: number, type: PiiType): Candidate | undefined {
  LINK.lastIndex = offset;
  if (!LINK.test(text) || endsWithHeadings(text.slice(Math.max(0, offset - LONGEST_WORD), LINK.lastIndex)))
    return undefined;
  const [whole = "", mark = "", straight, curly] = matchAt(VALUE, text, LINK.lastIndex) ?? [];
  const inside = straight ?? curly;
  const trailing = type === "PASSWORD" ? /&\w+=.*|[,;]\w+=.*|[.,;)}\]']{1,4}$/ : /[&,;)}\]'!?].*|\.$/;
  // In 'a password "reset" link' or "Password: **Required**" the marks do not say that a value follows.
  const link = text.slice(offset, LINK.lastIndex);
  const isSql = mark === "'" && /(?:PASSWORD|BY)$/.test(text.slice(Math.max(0, offset - 8), offset));
  const isMarked = inside !== undefined && mark !== "**";
  const quoted =
    isMarked && (link !== " " || isSql || (mark !== "`" && !inside.includes(" ") && !isOrdinaryWord(inside)));
  const start = LINK.lastIndex + mark.length + (whole.startsWith("“") ? 1 : 0);
  const value = inside ?? whole.replace(/^“|”.*|<\/.*/g, "").replace(trailing, "");
  if (quoted) return { start, value, standing: ENDS_IN_VERB.test(link) ? "told" : "quoted" };
  return { start, value, standing: standingOf(text, offset, start, start + value.length) };
}

/** The value with the words or the single digits that follow it, if together they make one. */
function extended(text: string, labelEnd: number, { start }: Candidate, type: PiiType): Candidate {
  const value =
    type === "PASSWORD"
      ? (passphraseAt(text.slice(start, start + LONGEST_PHRASE)) ?? "")
      : text.slice(start, Math.max(start, endOfMatch(DIGIT_BY_DIGIT, text, start)));
  const end = start + value.length;
  const standing = standingOf(text, labelEnd, start, end);
  // In a command, other words follow a setting.
  const isFlag = text.slice(Math.max(0, start - LONGEST_WORD), start).includes("--");
  const goesOn = standing === "assigned" && (isFlag || !/^(?:[\r\n]|$)/.test(text.slice(end, end + 1)));
  return { start, value, standing: goesOn ? "near" : standing };
}

/** The rest of the clause after "your password is", function words and all. */
function restOfClause(text: string, labelEnd: number, { start }: Candidate): Candidate[] {
  const value = ENDS_IN_VERB.test(text.slice(labelEnd, start)) && sentenceAt(text.slice(start, start + LONGEST_PHRASE));
  const isStated = value && standingOf(text, labelEnd, start, start + value.length) === "stated";
  return isStated ? [{ start, value, standing: "told" }] : [];
}

function valueBefore(text: string, labelStart: number): Candidate[] {
  const { 1: named, 2: toBeUsed } = matchAt(VALUE_BEFORE, text, labelStart)?.indices ?? [];
  const [start, end] = named ?? toBeUsed ?? [];
  return start === undefined ? [] : [{ start, value: text.slice(start, end), standing: named ? "near" : "stated" }];
}

/** A word that can be little else than a password, at the end of a clause later in the label's sentence. */
function laterInSentence(text: string, labelEnd: number): Candidate[] {
  const { 1: lead = "", 2: value } = matchAt(LATER, text, labelEnd) ?? [];
  const start = labelEnd + lead.length;
  const isOwn = value && !OF_ANOTHER_THING.test(lead) && matchesAt(CLAUSE_END, text, start + value.length);
  return isOwn && isStrong(value) ? [{ start, value, standing: "near" }] : [];
}

/** What a label may stand for, the likeliest first. */
function candidatesFor(type: PiiType, text: string, labelStart: number, labelEnd: number): Candidate[] {
  const next = valueAfter(text, labelEnd, type);
  const isWhole = next?.standing === "quoted" || next?.standing === "told";
  const after = !next ? [] : isWhole ? [next] : [extended(text, labelEnd, next, type), next];
  if (next && !isWhole && type === "PASSWORD") after.push(...restOfClause(text, labelEnd, next));
  if (!isWhole && type === "PASSWORD") after.push(...laterInSentence(text, labelEnd));
  // In "SHA-256 is the default password hash" the label only qualifies another word.
  const endsClause = matchesAt(CLAUSE_END, text, labelEnd) || matchesAt(GOES_ON, text, labelEnd);
  return endsClause ? [...after, ...valueBefore(text, labelStart)] : after;
}

/** Secrets that only their label gives away. */
export function findLabelled(text: string, found: PiiMatch[]): void {
  let readTo = 0;
  for (const { kind: type, at, end } of secretsNamedIn(text)) {
    if (at < readTo) continue;
    const candidates = candidatesFor(type, text, at, end);
    const endOf = ({ start, value }: Candidate) => start + value.length;
    const secret = candidates.find(
      (one) => fits(type, one) && !(type === "PIN" && NOT_A_PIN.test(text.slice(at, endOf(one)))),
    );
    if (secret) found.push({ type, start: secret.start, end: endOf(secret) });
    // A long token is read once, however many labels it holds.
    const read = secret ? [endOf(secret)] : candidates.map((one) => endOf(one) - LONGEST_WORD);
    readTo = Math.max(readTo, ...read);
  }
}
