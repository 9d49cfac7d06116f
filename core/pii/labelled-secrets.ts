import type { PiiMatch, PiiType } from "./types.js";

/** The labels of each type, in the order of `LABEL_TYPES`. Each starts with `LABEL_START`, which is far cheaper to look for. */
const LABEL = new RegExp(
  [
    "pass(?:word|wd|phrase|code)|pwd|senha|(?<=contr)ase[nñ]a|clave(?! (?:de )?api)",
    "secret[ _-]?access[ _-]?key|(?<=aws[ _-]?)secret(?:[ _-]?key)?",
    [
      // In an ARN, a secret's name follows.
      String.raw`(?<!:\d{12}:)secret(?:[ _-]?key)?`,
      "(?<!(?:page|next|continuation|pagination|request|client|sync|cursor)[ _-]?)token",
      "(?<=(?:api|access|account|private|auth|subscription)[ _-]?)key",
      "(?<=c[hl]ave (?:de |da )?)api",
      "bearer",
      String.raw`(?<=authorization\W{1,6})basic`,
    ].join("|"),
    "cv[vc]2?(?: code| number)?|security[ _]?code|(?<=c[oó]digo de )segur(?:idad|ança)",
    "(?<![a-z])pin(?: code| number)?",
  ]
    .map((labels) => `(${labels})`)
    .join("|"),
  "iy",
);
const LABEL_START = /pass[wpc]|pwd|senha|ase[nñ]a|clave|se[cg]ur|secre|token|key|api|beare|basic|cv[vc]|pin(?![a-z])/gi;
const LABEL_TYPES: PiiType[] = ["PASSWORD", "AWS_SECRET_KEY", "API_KEY", "CREDIT_DEBIT_CVV", "PIN"];
const QUALIFIER = String.raw` (?:for|of|on|to|you|we|that|de|del|do|da|para|que)(?: [^\s,;:]{1,40}){1,5}?| tempor(?:al|[aá]ria)| ac?tual`;
const VERB = " (?:is now|is|was|es|é|(?:has been |was |is )?(?:re)?(?:set|changed|updated) to)";
/** What stands between a label and its value: a sign, a few words that end in a verb, or a space. */
const LINK = new RegExp(
  String.raw`(?:(?:\\{0,15}["'\x60*\]]){0,3} ?(?:=>|[:=|])|(?:${QUALIFIER})?(?:${VERB}:?|:)(?=\s)|(?=\s))(?:\*\*(?=\s))?\s{0,4}`,
  "iy",
);
const VALUE = /(\\{0,15}["'`]|\*\*)(.{1,200}?)(?<!\\)\1|[^\s"`\\]{1,2000}/y;

const LONGEST_WORD = 40;
/** To pin is a verb, and India's postcode is a PIN code of six digits. */
const NOT_A_PIN = /^(?:[Pp]in (?=\d+$)|(?:PIN|[Pp]in) [Cc]ode\D+\d{6}$)/;

/** Stand-ins, masks, and code or a link that refers to a secret without holding it. */
const PLACEHOLDER =
  /^(?:[*•x.#_-]+|\[[A-Za-z_ ]+\].*|<.*>|\{.*\}|\$\{.*|\$[A-Z_]+|%\w+%|[a-z_.]{3,}[([].*|(?:os|process|env|self|this|req|config|settings)\..*|\w+:\/\/.*|arn:.*|(?:your|my|the)[ _-].*|null|none|true|false|string|optional|hidden|missing|reset|sent|valid|weak|strong|(?:chang|updat|expir|encrypt|hash|redact|mask|requir|verifi|lock|enabl|disabl)ed|password|pass|secret)$|x{6}|\*{3}|\.\.\.|…/i;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

function isPassword(value: string, quoted: boolean): boolean {
  if (quoted)
    return (
      value.length >= 4 &&
      !/\b(?:must|should|is|not|invalid|too|enter|password)\b.* | (?:required|password)/i.test(value)
    );
  if (
    value.length < 6 ||
    /^[\w.+-]+@[\w-]+\.[a-z.]+$|^\d+(?:-\d+|-[a-z]+|\+)$|^[\d/:.-]+[/:.-]\d+$|^[~.]?\//.test(value)
  )
    return false;
  if (value.includes(" ")) return false;
  return /\d|[!@#$%^&*+=].*[A-Za-z]|[A-Za-z][@#$%^&+=]|[a-z][A-Z].*[a-z][A-Z]/.test(value);
}

function fits(type: PiiType, value: string, quoted: boolean): boolean {
  if (isPlaceholder(value)) return false;
  if (type === "PASSWORD") return isPassword(value, quoted);
  if (type === "CREDIT_DEBIT_CVV") return /^\d{3,4}$/.test(value);
  if (type === "PIN") return /^\d{4,8}$/.test(value);
  if (type === "AWS_SECRET_KEY") return /^[A-Za-z\d+/]{40}$/.test(value);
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
  quoted: boolean;
}

function valueAfter(text: string, offset: number, type: PiiType): Candidate | undefined {
  LINK.lastIndex = offset;
  if (!LINK.test(text)) return undefined;
  VALUE.lastIndex = LINK.lastIndex;
  const [whole = "", mark = "", inside] = VALUE.exec(text) ?? [];
  const trailing = type === "PASSWORD" ? /&\w+=.*|[,;]\w+=.*|[.,;)}\]']{1,4}$/ : /[&,;)}\]'!?].*|\.$/;
  // In 'a password "reset" link' or "Password: **Required**" the marks do not say that a value follows.
  const quoted = inside !== undefined && mark !== "**" && text.slice(offset, LINK.lastIndex) !== " ";
  return { start: LINK.lastIndex + mark.length, value: inside ?? whole.replace(trailing, ""), quoted };
}

/** Secrets that only their label gives away. */
export function findLabelled(text: string, found: PiiMatch[]): void {
  for (let hint = LABEL_START.exec(text); hint; hint = LABEL_START.exec(text)) {
    const at = hint.index;
    LABEL.lastIndex = at;
    const label = LABEL.exec(text);
    const type = label && LABEL_TYPES.find((_, group) => label[group + 1]);
    const candidate = type && valueAfter(text, LABEL.lastIndex, type);
    if (!candidate) continue;
    const { start, value, quoted } = candidate;
    const end = start + value.length;
    if (fits(type, value, quoted) && !(type === "PIN" && NOT_A_PIN.test(text.slice(at, end)))) {
      found.push({ type, start, end });
      LABEL_START.lastIndex = end;
    } else {
      // A long token is read once, however many labels it holds.
      LABEL_START.lastIndex = Math.max(LABEL_START.lastIndex, end - LONGEST_WORD);
    }
  }
}
