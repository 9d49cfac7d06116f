import { fillerTable } from "../text/fillers.js";
import { foldCaseAndAccents } from "../text/fold.js";

/**
 * How firmly the text says that a value is a password: `stated` as in "your password is …" and "use the password …",
 * `quoted` after its label, `told` if it is both, `assigned` as in `DB_PASSWORD=…`, or just `near` the label.
 */
export type Standing = "told" | "quoted" | "assigned" | "stated" | "near";

const MASK = String.raw`[*•x.#_-]+|\[[A-Za-z_ ]+(?:\].*)?|<.*>|\{.*\}|\{\{.*|%\w+%|%s`;
/** A variable, a call, an index or a member, in the common languages and shells. */
const CODE = String.raw`\$[{(].*|\$[A-Z_]+|\$[a-z_]+|\$?[a-z_][\w.:>-]{2,}[([].*|\$\w+->.*|(?:os|process|env|self|this|req|request|config|settings|args|var|data|form|user|params|secrets)\..*`;
const LINK = String.raw`\w+:\/\/.*|arn:.*`;
/** `your_password`, `dbPassword` and `changeme` stand for a value. With a digit they may be somebody's bad choice. */
const STAND_IN = [
  "(?:your|the|tu|su|sua|seu)[ _-].*|my(?:[_-].*| .*(?:pass|secret|key|token).*)|your[a-z]*",
  "[a-z_.-]*(?:passw(?:or)?d|contrase[nñ]a|senha)[a-z_-]*|[a-z]+_(?:pass|pwd?|value|here)",
  "(?:my)?(?:pass|secret)|change[_-]?(?:me|it|this)|example|placeholder",
].join("|");
const STATE =
  "null|none|nil|undefined|true|false|str|string|text|optional|hidden|missing|reset|sent|valid|weak|strong|(?:chang|updat|expir|encrypt|hash|redact|mask|requir|verifi|lock|enabl|disabl)ed";
const PLACEHOLDER = new RegExp(
  String.raw`^(?:${[MASK, CODE, LINK, STAND_IN, STATE].join("|")})$|x{6}|\*{3}|\.\.\.|…`,
  "i",
);

/** Stand-ins, masks, and code or a link that refers to a secret without holding it. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Participles, adverbs and adjectives by their endings, in English, Spanish and Portuguese. */
const DESCRIBING =
  /(?:..[^e]ed|ing|(?:[ae]nt|al|ful|ous|ive|ect|[au][tr]e|ari|dom|[ai]b|fe|ed|ng|ite)ly|[ai]ble|ive|ous|ful|less|[ae]nt|[ao]ry|ial|ical|[^g]ic|[aií]d[oa]s?|[aáií]vel|[ae]nte|[oóaá]ri[oa]|iv[oa])$/;
/** What is said of a password, and what people answer when they give none. */
const ORDINARY = new RegExp(
  `^(?:${[
    "(?:in|un)?(?:correct|valid|secure|safe|known|set|clear|complete|usual)|wrong|right|empty|blank|private|secret|personal|unique",
    "short|long|simple|complex|random|default|ready|fine|good|okay|same|yours|mine|below|above|here|there|shown|given|gone|lost",
    STATE,
    "twice|three|five|times|used|tied|old|new|easy|hard|bad|due|soon|now|yet|ok|kept|free|live|news|least|work",
    "(?:strong|weak|long|short|saf|bett|easi|hard|old)er|forgot(?:ten)?|stolen|broken|chosen|written|overdue|obsolete|intact|(?:in)?(?:accurate|adequate|appropriate)|separate|normal|common|public|plain(?:text)?",
    "(?:alpha)?numeric|lowercase|uppercase|success|failure|error|done|enough|again|anymore|today|tomorrow|instead|unchanged",
    "yes|yeah|nope|never|sure|sorry|thanks|please|hello|welcome|help|stop|cancel|skip|wait|what|why|later|agent|human|goodbye",
    "varchar|char|bytes|boolean|secretstr|securestring|charfield|[bs]crypt|input|value|field|number|account|email|login|username",
    "pass(?:word|phrase)s?|manager|generator|portal|module|endpoint|service|exactly|checker|recovery|policy|history|option|feature|prompt|screen|window|dialog|button|hint|link|page|form|method|function|utility|command|parameter|property|attribute|argument|column|protection|authentication|verification|confirmation|strength|length|rules?|settings?|m(?:in|ax)imum|(?:char(?:acter)?|letter|digit|number|symbol|word|day|month)s?|need|want|know|remember|make|keep|choose",
    "(?:in)?corre[c]?t[oa]|(?:in)?segur[oa]|d[eé]bil|f[ou]e?rte|fraca|c[ou]rta|l[ao]r?n?ga|nueva|nova|antig[u]?a|mi?[es]+ma|[uú]nica|secreta",
    "tempor[a]l|pess?oal|err[oó]nea|vac[ií]a|vazia|sencilla|simples|complej?x?a|igual|esta|essa|nula|lista|listo|pronta|pronto",
    "contrase[nñ]a|senha|caracteres|letras|n[uú]meros|d[ií]gitos|d[ií]as|m[aií][nx]im[oa]|ac?tual|anterior|ma?estra|padr[aã]o|necesito|preciso|quiero|quero",
    "gracias|claro|hola|ayuda|ajuda|cancelar|espera|olvid[eé]|esqueci|ningun[oa]|nenhuma|nunca",
  ].join("|")})$`,
);

/** Whether a word is likelier to be said about a password than to be one. */
export function isOrdinaryWord(word: string): boolean {
  const lower = word.toLowerCase().replace(/[!?]+$/, "");
  return (
    /^[a-zà-ÿ-]+$/.test(lower) &&
    (ORDINARY.test(lower) || DESCRIBING.test(lower) || /^(?:case|one|single|non|out|up)-/.test(lower))
  );
}

/** Whether a password or a PIN is also a word or a year that an answer may hold by chance. */
export const isEverydayValue = (value: string): boolean => /^(?:19|20)\d\d$/.test(value) || isOrdinaryWord(value);

const ADVICE = /\b(?:must|should|is|not|invalid|too|enter|password)\b.* | (?:required|password)/i;
/** It tells where to find a password, or stands in for one. */
const ABOUT_ONE = /^(?:your|[st]u|sua|seu) |passw|contrase|senha|[*•]{3}|\.\.\.|…/i;
/** An e-mail address, a range, a date, "SHA256-hashed", a path or the next setting. */
const SOMETHING_ELSE =
  /^[\w.+-]+@[\w-]+\.[a-z.]+$|^\d+(?:-\d+|-[a-z]+|\+)$|^[\d/:.-]+[/:.-]\d+$|^[A-Z]+\d+-[a-z]+ed$|^[~.]?\/|^[A-Z_]{4,}=.{2}/;
const UNLIKE_A_WORD = /\d|[!@#$%^&*+=].*[A-Za-z]|[A-Za-z][@#$%^&+=]|[a-z][A-Z].*[a-z][A-Z]/;

/** A wallet's recovery phrase has up to 24 words. */
const PHRASE = /^[A-Za-zÀ-ÿ]+(?: [A-Za-zÀ-ÿ]+){1,23}(?: ?\d{1,4}!?)?/;
/** How advice and descriptions start: with an order, a participle, a word of degree, or a count. */
const OPENS_A_REMARK = new RegExp(
  `^(?:${[
    String.raw`\S{2,}[^e ]ed|\S+(?:ing|ly)|\S{3,}[ai]d[oa]`,
    "ask|call|check|choose|click|contact|create|email|enter|follow|leave|look|mix|pick|press|refer|select|set|tap|try|type|use|used|visit",
    "almost|already|always|even|ever|far|last|less|never|often|once|part|per|pretty|quite|rather|somewhat|still|super|top|way",
    "four|six|eight|ten|twelve|sixteen|twenty|first|(?:some|any|no|every)thing|whatever|unless|because",
    "bastante|bem|casi|quase|demasiado|demais|ainda|siempre|sempre|nunca|solo|algo|poco|pouco|parte|consult[ae]|contact[ae]|us[ae]|ver",
  ].join("|")}) `,
  "i",
);
/** Somebody talks here, and does not recite. */
const TALK = /\b(?:i|i'm|me|we|you|your|it|no|not|never|yo|eu|não|nao)\b|n['’]t\b|passw|contrase|senha/i;

const isFunctionWord = (word: string) =>
  !/\d/.test(word) && (word.length < 3 || fillerTable().has(foldCaseAndAccents(word)));

/** How many words of a phrase are neither function words nor said about passwords. */
const tellingWordsIn = (phrase: string) =>
  phrase.split(" ").filter((word) => !isFunctionWord(word) && !isOrdinaryWord(word)).length;

/**
 * The words that a text starts with, if they may be a password: "correct horse battery staple". They make no sentence,
 * so they end before the first function word, and few of them are words that are said about passwords.
 */
export function passphraseAt(text: string): string | undefined {
  const all = PHRASE.exec(text)?.[0].split(" ") ?? [];
  const stop = all.findIndex(isFunctionWord);
  const words = stop < 0 ? all : all.slice(0, stop);
  const phrase = words.join(" ");
  const isTelling = tellingWordsIn(phrase) >= Math.max(2, Math.floor(words.length * 0.75));
  return isTelling && !OPENS_A_REMARK.test(phrase) ? phrase : undefined;
}

/** Whether the whole of a reply to "What is your password?" may be one, function words and all: "my dog has fleas". */
export function isRecited(reply: string): boolean {
  return (
    PHRASE.exec(reply)?.[0] === reply && tellingWordsIn(reply) >= 2 && !TALK.test(reply) && !OPENS_A_REMARK.test(reply)
  );
}

/** "… is subject to review", "… is found on the router": a predicate goes on with a preposition, and a password seldom. */
const PREDICATE = /^[a-zà-ÿ]+ (?!the |an? |my |el |la |los |las |[oa]s? )\D*$/;
const LONGEST_SENTENCE = 8;

/** The words that a text starts with, if they may be a password that has function words: "Summer in Paris". */
export function sentenceAt(text: string): string | undefined {
  const phrase = PHRASE.exec(text)?.[0] ?? "";
  const words = phrase.split(" ");
  const isOwn = /^(?:my|mi|meu|minha) /i.test(phrase);
  const opensWell = isOwn || (tellingWordsIn(words[0] ?? "") === 1 && !PREDICATE.test(phrase));
  return opensWell && words.length <= LONGEST_SENTENCE && isRecited(phrase) ? phrase : undefined;
}

/** It has both cases and a digit, or a digit and a sign that names do not have. */
export const isStrong = (word: string): boolean =>
  /\d/.test(word) &&
  !/[/\\([]/.test(word) &&
  (/[A-Z][a-z]{2}|[a-z]{2}[A-Z]/.test(word) || /[A-Za-z].*[!#$%&*]|[!#$%&*].*[A-Za-z]/.test(word));

export function isPassword(value: string, standing: Standing): boolean {
  const isPhrase = value.includes(" ");
  if (standing === "told" && isPhrase)
    return /^[\wÀ-ÿ]/.test(value) && tellingWordsIn(value) > 0 && !ABOUT_ONE.test(value);
  if (value.length < 4 || isPlaceholder(value)) return false;
  if (standing === "quoted" || standing === "told") return !ADVICE.test(value);
  if (isPhrase) return standing !== "near" && passphraseAt(value) === value;
  if (SOMETHING_ELSE.test(value)) return false;
  if (standing === "assigned") return true;
  if (value.length < 6) return standing === "stated" && /^\d+#?$/.test(value);
  return (
    UNLIKE_A_WORD.test(value) || (standing === "stated" && /^[A-Za-zÀ-ÿ-]+!?$/.test(value) && !isOrdinaryWord(value))
  );
}
