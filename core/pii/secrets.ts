import type { PiiMatch, PiiType } from "./types.js";

/** How providers start their keys. A fake keeps this part. */
export const KEY_PREFIX = [
  "A[KS]IA",
  "AIza",
  "ya29\\.",
  "GOCSPX-",
  "gh[pousr]_",
  "github_pat_",
  "glpat-",
  "xox[abeprs]-",
  "xapp-",
  "[sr]k_(?:live|test)_",
  "whsec_",
  "sk-(?:ant-|proj-)?",
  "npm_",
  "pypi-",
  "hf_",
  "gsk_",
  "shpat_",
  "dop_v1_",
  "SG\\.",
  "eyJ",
].join("|");

const PREFIXED = new RegExp(String.raw`(?<![A-Za-z\d])(${KEY_PREFIX})([\w-]{16,}(?:\.[\w-]{10,}){0,4})`, "g");
/** Every prefixed key holds a run this long, which prose rarely does. */
const KEY_RUN = 16;
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s*(?:[A-Z][\w-]+: .{1,80}|[A-Za-z\d+/=]{16,})){1,400}(?:[\sA-Za-z\d+/=]{0,40}-----END [A-Z ]{0,30}-----)?/g;
const URL_PASSWORD = /:\/\/[^\s/:@"]{0,64}:([^\s/"]{1,128})@(?=[\w[])/g;

/** A cheap sign of a label, which `LABEL` then reads in full. */
const LABEL_HINT =
  /pass[wpc]|pwd|senha|trase[nñ]|clave|chave|secret|token|key|bearer|basic |cv[vc]|pin\b|(?:ity c|de seg)/gi;
const LABEL =
  /(pass(?:word|wd|phrase|code)|pwd|senha|(?<=con)trase[nñ]a|clave(?! (?:de )?api))|(secret[ _-]?access[ _-]?key|(?<=aws[ _-]?)secret(?:[ _-]?key)?)|(secret(?:[ _-]?key)?|(?<!(?:page|next|continuation|pagination|request|client|sync|cursor)[ _-]?)token|(?<=(?:api|access|account|private|auth|subscription)[ _-]?)key|c[hl]ave (?:de |da )?api|bearer|(?<=authorization\W{1,6})basic)|(cv[vc]2?(?: code| number)?|(?<=secur)ity code|(?<=c[oó]digo )de seg(?:uridad|urança))|((?<![a-z])pin(?: code| number)?)/iy;
const LABEL_TYPES: PiiType[] = ["PASSWORD", "AWS_SECRET_KEY", "API_KEY", "CREDIT_DEBIT_CVV", "PIN"];
/** What stands between a label and its value: a sign, a few words that end in a verb, or a space. */
const LINK =
  /(?:(?:\\*["'`*\]]){0,3} ?(?:=>|[:=|])|(?: (?:for|of|on|de|del|do|da|para)(?: [^\s,;:]{1,40}){1,5}?| temporal| tempor[aá]ria| actual| atual)?(?: (?:is now|is|was|es|é)| (?:has been |was |is )?(?:re)?(?:set|changed|updated) to)?:?(?=\s))(?:\*\*(?=\s))?\s{0,4}/iy;
const VALUE = /(\\{0,15}["'`]|\*\*)(.{1,200}?)(?<!\\)\1|[^\s"`\\]{1,2000}/y;

/** Stand-ins, masks, and code or a link that refers to a secret without holding it. */
const PLACEHOLDER =
  /^(?:[*•x.#_-]+|\[[A-Za-z_ ]+\].*|<.*>|\{.*\}|\$\{.*|\$[A-Z_]+|%\w+%|[a-z_.]{3,}[([].*|(?:os|process|env|self|this|req|config|settings)\..*|\w+:\/\/.*|arn:.*|(?:your|my|the)[ _-].*|null|none|true|false|string|required|optional|redacted|hidden|password|pass|secret)$|x{6}|\*{3}|\.\.\.|…/i;

function isPassword(value: string, quoted: boolean): boolean {
  if (quoted && !value.includes(" ")) return value.length >= 4;
  if (
    value.length < 6 ||
    /^[\w.+-]+@[\w-]+\.[a-z.]+$|^\d+(?:-\d+|-[a-z]+|\+)$|^[\d/:.-]+[/:.-]\d+$|^[~.]?\//.test(value)
  )
    return false;
  if (value.includes(" ")) return false;
  return /\d|[!@#$%^&*+=].*[A-Za-z]|[A-Za-z][@#$%^&+=]|[a-z][A-Z].*[a-z][A-Z]/.test(value);
}

function fits(type: PiiType, value: string, quoted: boolean): boolean {
  if (PLACEHOLDER.test(value)) return false;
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

function valueAfter(text: string, offset: number, type: PiiType): PiiMatch | undefined {
  LINK.lastIndex = offset;
  if (!LINK.test(text)) return undefined;
  VALUE.lastIndex = LINK.lastIndex;
  const [whole = "", mark = "", inside] = VALUE.exec(text) ?? [];
  const start = LINK.lastIndex + mark.length;
  const bare =
    type === "PASSWORD" ? whole.replace(/&\w+=.*|[.,;)}\]']{1,4}$/, "") : whole.replace(/[&,;)}\]'!?].*|\.$/, "");
  const value = inside ?? bare;
  // In "a password "reset" link" or "Password: **Required**" the marks do not say that a value follows.
  const quoted = inside !== undefined && mark !== "**" && LINK.lastIndex > offset + 1;
  return fits(type, value, quoted) ? { type, start, end: start + value.length } : undefined;
}

function findLabelled(text: string, found: PiiMatch[]): void {
  for (let hint = LABEL_HINT.exec(text); hint; hint = LABEL_HINT.exec(text)) {
    LABEL.lastIndex = hint.index;
    const label = LABEL.exec(text);
    const type = label && LABEL_TYPES.find((_, at) => label[at + 1]);
    const match = type && valueAfter(text, LABEL.lastIndex, type);
    if (!match) continue;
    found.push(match);
    LABEL_HINT.lastIndex = match.end;
  }
}

/** Looks at about one character in five, where a pattern would try every offset. */
function hasKeyRun(text: string): boolean {
  for (let end = KEY_RUN - 1, clear = -1; end < text.length; ) {
    let at = end;
    while (at > clear && text.charCodeAt(at) > 44) at--;
    if (at === clear) return true;
    clear = end;
    end = at + KEY_RUN;
  }
  return false;
}

function findPrefixed(text: string, found: PiiMatch[]): void {
  for (const { 0: key, 1: prefix = "", 2: body = "", index } of text.matchAll(PREFIXED)) {
    const aws = /^A[KS]IA$/.test(prefix);
    const shaped = aws
      ? /^[A-Z\d]{16}$/.test(body)
      : prefix === "eyJ"
        ? body.includes(".")
        : /[A-Za-z\d]{12}|\d[A-Za-z]/.test(body);
    if (!shaped || /x{8}|your/i.test(body)) continue;
    found.push({ type: aws ? "AWS_ACCESS_KEY" : "API_KEY", start: index, end: index + key.length });
  }
}

/** Keys, tokens, passwords, PINs and card security codes. */
export function findSecrets(text: string, found: PiiMatch[]): void {
  if (hasKeyRun(text)) {
    findPrefixed(text, found);
    for (const { 0: key, index } of text.includes("PRIVATE KEY") ? text.matchAll(PRIVATE_KEY) : []) {
      found.push({ type: "PRIVATE_KEY", start: index, end: index + key.length });
    }
  }
  for (const { 0: url, 1: password = "", index } of text.includes("@") ? text.matchAll(URL_PASSWORD) : []) {
    const end = index + url.length - 1;
    if (!PLACEHOLDER.test(password)) found.push({ type: "PASSWORD", start: end - password.length, end });
  }
  findLabelled(text, found);
}
