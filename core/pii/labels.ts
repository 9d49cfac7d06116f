import { foldAccents } from "../text/fold.js";
import { memoByName } from "../values/memo.js";
import { SOME_NUMBER, WRAPPER } from "./columns.js";
import { CUE_WORDS } from "./cue-words.js";
import { isDismissal, kindOfLabel } from "./cues.js";
import { secretsNamedIn } from "./secret-labels.js";
import type { PersonalType } from "./types.js";

/** What a key or a column's heading says of its values. */
export interface KeyLabel {
  /** It names a secret, such as a password, which may be any word. */
  readonly secret: boolean;
  /** It names a secret, an identity or bank number, or a phone number. */
  readonly guarded: boolean;
  /** It names something that is not personal, such as an order. */
  readonly dismissive: boolean;
  /** The values are plainly a person's. */
  readonly personal?: PersonalType;
  /** What they are if the record is a person's. A bare `name` or `address` is as often a product's or a shop's. */
  readonly ofPerson?: PersonalType;
  /** It names a person, as `customer` does. */
  readonly person: boolean;
  /** Only a person's record has it, as it has a birth date or a passport. */
  readonly identifying: boolean;
  /** It says nothing of its values, alone or with the key of its record. */
  readonly silent: boolean;
}

const PERSON = `(?:${[
  "customer|patient|passenger|traveler|traveller|guest|employee|member|applicant|person|spouse|recipient|beneficiary",
  "card_?holder|account_holder|policy_?holder|insured|student|emergency_contact|taxpayer",
  "cliente|paciente|pasajero|passageiro|titular|empleado|funcionario|huesped|hospede|destinatario",
].join("|")})s?`;
const NAME = [
  "(?:first|last|middle|given|family|maiden|full|legal|sur|fore)_?names?|[fl]name",
  `${PERSON}_?name|(?:nombre|nome)_(?:del?_|d[oa]_)?${PERSON}`,
  "apellidos?(?:_[pm]aterno)?|sobrenome|(?:primer_nombre|(?:primeiro|ultimo)_nome)|(?:nombre|nome)_(?:completo|de_pila|da_mae)",
].join("|");
const ADDRESS = [
  "addr(?:ess)?_?(?:line_?)?[123]|address_?lines?|street(?:_?(?:address|line|name))?(?:_?[12])?",
  `(?:home|mailing|billing|shipping|delivery|residential|postal|${PERSON})_?address`,
  "calle|domicilio|logradouro|rua|morada|(?:direccion|endereco)_(?:de_)?(?:[12]|envio|entrega|facturacion|cobranca|residencial|postal)",
].join("|");
const BIRTH =
  "dob|d_o_b|date_?of_?birth|birth_?(?:date|day)|born(?:_on)?|(?:fecha|data)_?(?:de_?)?nas?c(?:imi?ento)?|nas?cimi?ento";
const DOCUMENT = "ssn|social_?security|national_?id|passport|drivers?_?licen[cs]e|nhs|mrn|cpf|dni|curp|pas+aporte";
const IS_DOCUMENT = new RegExp(`(?<![^_])(?:${DOCUMENT})(?:_n(?:o|umber))?$`);
const PERSONAL = new RegExp(`(?<![^_])(?:(${NAME})|(${ADDRESS})|(${BIRTH}))$`);
const OF_PERSON = /^(?:(name|nombres?|nome)|(address|direccion|endereco))$/;
const IS_PERSON = new RegExp(`(?<![^_])${PERSON}$`);
/** The members of `name: {first, last}` and `address: {line1}`. */
const PART = /^(?:first|middle|last|given|family|lines?|line_?[12])$/;
/** How people say their name, street and birth date, in the order of `PERSONAL_TYPES`. */
export const INTRODUCTION = new RegExp(
  `(?:${[
    "(?:(?:my|your|his|her|full|first|last) name is|surname is|me llamo|me chamo|(?:mi|su|meu|seu) (?:nombre|nome|apellido|sobrenome)(?: completo)? (?:es|é))",
    "(?:(?:my|your|his|her) (?:\\w+ )?address is|i live at|vivo en|moro n[ao]|(?:mi|su|meu|seu) (?:direcci[oó]n|endere[cç]o) (?:es|é))",
    "(?:(?:birth(?: ?date|day)?|dob) is|(?:i was|you were) born(?: on)?|nas?c[ií] (?:el|em)|nas?cimi?ento (?:es(?: el)?|é))",
  ]
    .map((words) => `(${words})`)
    .join("|")}) \\**`,
  "gi",
);
/** Matches, without accents, every text that holds one of these keys or that asks for or introduces such a value. */
export const MAY_NAME_A_PERSON = new RegExp(
  [
    [NAME, ADDRESS, BIRTH, PERSON, DOCUMENT].join("|").replace(/_\??/g, "[^a-z]*"),
    "(?:your|[st]u|seu) name|name is|live at|vivo en|moro n|me (?:ll|ch)amo|birth|nas?c[ie]|address|direccion|endereco|nombre|nome",
    String.raw`(?:^|["'])(?:first|middle|last|given|family)(?:$|\\*["'])`,
  ].join("|"),
  "i",
);
export const PERSONAL_TYPES: PersonalType[] = ["NAME", "ADDRESS", "DATE_OF_BIRTH"];
const LONGEST_LABEL = 60;
const MOST_KEPT = 5000;

/** `lastName`, `Last name` and `last-name` are all `last_name`. */
export function snakeCase(key: string): string {
  const words = foldAccents(key).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|\*/g) ?? [];
  return words.join("_").toLowerCase();
}

/** `doorPin` as `door Pin`, because the shortest labels count only as whole words. */
export const spaced = (key: string): string => key.replace(/(?<=[a-z])(?=P(?:in|IN|w|sk))/g, " ");

function read(key: string): KeyLabel {
  const words = snakeCase(key);
  const typeBy = (match: RegExpExecArray | null) => PERSONAL_TYPES.find((_, group) => match?.[group + 1]);
  const personal = typeBy(PERSONAL.exec(words));
  const secret = secretsNamedIn(spaced(key)).length > 0;
  const kind = kindOfLabel(`${key}:`);
  const dismissive = kind !== undefined && isDismissal(kind);
  const guarded = secret || (kind !== undefined && !dismissive);
  const ofPerson = typeBy(OF_PERSON.exec(words));
  const silent = !(
    guarded ||
    personal ||
    ofPerson ||
    PART.test(key) ||
    WRAPPER.test(key) ||
    SOME_NUMBER.test(key) ||
    key === "pass"
  );
  const identifying = personal === "DATE_OF_BIRTH" || IS_DOCUMENT.test(words);
  return { secret, guarded, dismissive, personal, ofPerson, person: IS_PERSON.test(words), identifying, silent };
}

/** The same keys come in every record, so each is read once. */
export const labelOf = memoByName((key) => read(key.slice(-LONGEST_LABEL)), {
  most: MOST_KEPT,
  longest: LONGEST_LABEL,
});

/** What a field holds by its key and the key of its record. */
export function personalTypeUnder(key: string, record: string | undefined): PersonalType | undefined {
  const { personal, ofPerson } = labelOf(key);
  if (personal || record === undefined) return personal;
  if (ofPerson) return labelOf(record).person ? ofPerson : undefined;
  if (!PART.test(key)) return undefined;
  return labelOf(key.startsWith("line") ? `${record}_${key}` : `${key}_${record}`).personal;
}

const SECRET_LABELS: Record<string, string> = {
  PASSWORD: "password",
  PIN: "pin",
  CREDIT_DEBIT_CVV: "cvv",
  API_KEY: "api_key",
  AWS_SECRET_KEY: "secret_access_key",
  CA_SOCIAL_INSURANCE_NUMBER: "SIN",
};

/** A key that labels a value as this type. */
export function keyFor(type: string): string {
  const words: Record<string, string | undefined> = CUE_WORDS;
  return SECRET_LABELS[type] ?? words[type]?.split(" ", 1)[0] ?? "value";
}
