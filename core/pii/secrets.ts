import { nextLongWord } from "./hints.js";
import { findLabelled } from "./labelled-secrets.js";
import { isPlaceholder } from "./passwords.js";
import type { PiiMatch, PiiType } from "./types.js";

/** How providers start their keys. A fake keeps this part. */
export const KEY_PREFIX = [
  // Clouds and infrastructure.
  String.raw`A[KS]IA|ABSK|bedrock-api-key-|AIza|ya29\.|GOCSPX-|do[opr]_v1_|dapi(?=\w{32})|hv[bs]\.|dp\.(?:pt|st)\.`,
  "sbp_|glsa_|sntry[su]_|NRAK-|AGE-SECRET-KEY-",
  // Code and packages.
  "gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|npm_|pypi-|ATATT|PMAK-|figd_",
  // Models and search.
  "sk-(?:ant-|proj-)?|hf_|gsk_|xai-|pplx-|r8_|tvly-|nvapi-|pcsk_|lsv2_(?:pt|sk)_",
  // Messages, payments and shops. A Telegram bot's token starts with its id.
  String.raw`xox[abeprs]-|xapp-|SG\.|xkeysib-|ntn_|pat-(?:na|eu)\d-|\d{8,10}:AA`,
  "[sr]k_(?:live|test)_|sk_|whsec_|sq0(?:atp|csp)-|shp(?:at|ca|pa|ss)_",
  // Any vendor that follows the fashion. Stripe's publishable keys and checkout sessions are meant to be shown.
  String.raw`(?!pk_|cs_)[a-z]{2,12}_(?:live|secret|pat|api|sk)_(?=[A-Za-z\d]{20})`,
  // A JWT.
  "eyJ",
].join("|");

const PREFIXED = new RegExp(String.raw`(?<![A-Za-z\d])(${KEY_PREFIX})([\w-]{16,}(?:\.[\w-]{10,}){0,4})`, "g");
const WORD = /[\u002d-\uffff]+/y;
const WEBHOOK = /(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks)\/((?:\w{1,24}\/){1,2}[\w-]{20,})/;
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s*(?:[A-Z][\w-]+: .{1,80}|[A-Za-z\d+/=]{16,})){1,400}(?:[\sA-Za-z\d+/=]{0,40}-----END [A-Z ]{0,30}-----)?/g;
const URL_PASSWORD = /:\/\/[^\s/:@"]{0,64}:([^\s/"]{1,128})@(?=[\w[])/g;

function keyType(prefix: string, body: string): PiiType | undefined {
  if (/x{8}|your/i.test(body)) return undefined;
  if (prefix === "AKIA" || prefix === "ASIA") return /^[A-Z\d]{16}$/.test(body) ? "AWS_ACCESS_KEY" : undefined;
  const shaped =
    prefix === "eyJ"
      ? body.includes(".")
      : /[A-Za-z\d]{16}|\d[A-Za-z].*\d[A-Za-z]/.test(body) && !/^[a-z_-]+$/.test(body);
  return shaped ? "API_KEY" : undefined;
}

function findKeys(text: string, found: PiiMatch[]): void {
  for (let start = nextLongWord(text, 0); start >= 0; start = nextLongWord(text, WORD.lastIndex)) {
    WORD.lastIndex = start;
    const word = WORD.exec(text)?.[0] ?? "";
    for (let key = PREFIXED.exec(word); key; key = PREFIXED.exec(word)) {
      const type = keyType(key[1] ?? "", key[2] ?? "");
      if (type) found.push({ type, start: start + key.index, end: start + PREFIXED.lastIndex });
    }
    const hook = WEBHOOK.exec(word);
    const end = hook && start + hook.index + hook[0].length;
    if (end) found.push({ type: "API_KEY", start: end - (hook[1]?.length ?? 0), end });
  }
}

/** Keys, tokens, passwords, PINs and card security codes. */
export function findSecrets(text: string, found: PiiMatch[]): void {
  findKeys(text, found);
  for (const { 0: key, index } of text.includes("PRIVATE KEY") ? text.matchAll(PRIVATE_KEY) : []) {
    found.push({ type: "PRIVATE_KEY", start: index, end: index + key.length });
  }
  for (const { 0: url, 1: password = "", index } of text.includes("@") && text.includes("://")
    ? text.matchAll(URL_PASSWORD)
    : []) {
    const end = index + url.length - 1;
    if (!isPlaceholder(password)) found.push({ type: "PASSWORD", start: end - password.length, end });
  }
  findLabelled(text, found);
}
