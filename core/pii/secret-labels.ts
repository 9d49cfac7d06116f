import { matchAt } from "../text/regexp.js";
import { labelStartsIn } from "./keywords.js";
import type { PiiType } from "./types.js";

/** The labels of each type, in the order of `LABEL_TYPES`. `keywords.ts` lists how each starts. */
const LABEL = new RegExp(
  [
    [
      "pass(?:word|wd|phrase|code)|(?<=palavra[ -])passe|(?<=(?:recovery|seed)[ _-]?)phrase|pwd|(?<=contr)ase[nñ]a",
      // A "senha" is also a place in a queue, and a "clave" a keyword or an item's code.
      "senha(?! de atendimento)|(?<!(?:palabra|punto|factor|dato|concepto|elemento|aspecto|fecha)e?s? )clave(?! (?:de |del )?(?:api|producto|art[ií]culo|pedido|rastreo|reserva|curso))",
      String.raw`(?<=(?:wpa\d?|wep|wi-?fi|network|network security|pre-?shared)[ _-]?)key|(?<![a-z])psk(?![a-z])`,
      // After the user's name.
      String.raw`(?:credentials|credencia(?:les|is))\W{0,3}(?: are| son| são)?:? [\w.@\x60*-]{2,64}(?= ?/ )`,
      // A pass is also a ticket or a result, unless it is a setting or follows a user's name.
      String.raw`(?<=[a-z]_)pass(?==)|(?<=(?:db|sql|redis|ldap|smtp|mail|ftp|ssh|proxy|auth|user|admin|root)_)pass(?![a-z])|(?<=(?:user|username|login)\W{1,4}[^\s,]{1,60}[\s,/|"'\\-]{1,8})pass(?=\W{0,2}[:=])|(?<![a-z])pw(?![a-z])`,
      // Commands that take one.
      String.raw`(?<=ssh)pass -p|mysql\w* [^\n|;]{0,80}?(?<= )-p(?=\S)|curl [^\n|;]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,64}(?=:)`,
      String.raw`(?<=(?:create user|alter user|grant) .{1,80})identified(?: with \w+)? by`,
    ].join("|"),
    "secret[ _-]?access[ _-]?key|(?<=aws[ _-]?)secret(?:[ _-]?key)?",
    [
      // In an ARN, a secret's name follows.
      String.raw`(?<!:\d{12}:)secret(?:[ _-]?key)?`,
      "(?<!(?:page|next|continuation|pagination|request|client|sync|cursor)[ _-]?)token(?!s|_?count)",
      "(?<=(?:api|access|account|private|auth|subscription)[ _-]?)key",
      "(?<=c[hl]ave (?:de |da )?)api",
      "bearer",
      String.raw`(?<=authorization\W{1,6})basic`,
    ].join("|"),
    "cv[vc]2?(?: code| number| value)?|security[ _]?code|(?<=(?:digits|code|number) on the )back of (?:your|the|my) card|(?<=c[oó]digo de )segur(?:idad|ança)",
    "(?<![a-z])(?:pin|nip|puk)(?![a-zà-ÿ])(?: code| number)?",
  ]
    .map((labels) => `(${labels})`)
    .join("|"),
  "iy",
);
const LABEL_TYPES: PiiType[] = ["PASSWORD", "AWS_SECRET_KEY", "API_KEY", "CREDIT_DEBIT_CVV", "PIN"];

/** The secrets that a text names, with the offsets at which their labels start and end. */
export function secretsNamedIn(text: string): { kind: PiiType; at: number; end: number }[] {
  const named: { kind: PiiType; at: number; end: number }[] = [];
  for (const at of labelStartsIn(text)) {
    const label = matchAt(LABEL, text, at);
    const kind = label && LABEL_TYPES.find((_, group) => label[group + 1]);
    if (kind) named.push({ kind, at, end: LABEL.lastIndex });
  }
  return named;
}
