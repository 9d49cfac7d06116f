import { countrySpecs, ValidationErrorsIBAN, validateIBAN } from "ibantools";
import { matchAt } from "../text/regexp.js";
import { typeOfCode } from "./ids.js";
import { Cues } from "./text-cues.js";
import type { PiiMatch } from "./types.js";

/** A digit beside a letter with more digits to come or behind, or the start of a spaced IBAN, an insurance or a Medicare number. */
const HINT =
  /\d(?:(?<=[A-Za-z]-?\d)(?=\d[ -]?[A-Za-z\d][ -]?[A-Za-z\d]|[A-Za-z][A-Za-z\d]{2})|(?=[A-Z][A-Z\d]\d-?[A-Z][A-Z\d]\d-?[A-Z]{2})|(?<=\d\.?\d{3})(?=-?[A-Za-z])|(?<=\b[A-Z][A-Z]? \d)(?=\d ?\d\d ?\d\d))/g;
const TOKEN = /[A-Za-z\d][A-Za-z\d_-]*/y;
const TOKEN_BEFORE = /(?<=((?:\b[A-Z][A-Z]? (?=\d)|\b\d\d?\.\d{3}\.)?[A-Za-z\d-]{0,24}))/y;
/** Forms with spaces or dots: `AB 12 34 56 C`, `12.345.678-Z`, `X 1234567`, `S530 4601 2345`. */
const SPACED =
  /(?:[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|\d\d?\.\d{3}\.\d{3}-?[A-Z]|[A-Z]{1,2} \d{6,8}|[A-Z]\d{3,4}(?: \d{2,5}){2,4})(?![A-Za-z\d])/y;
const IBAN = /[A-Za-z]{2}\d\d(?:[ -]?[A-Za-z\d]){11,30}/y;
const IBAN_LABEL = /(?<![a-z])iban(?![a-z])[^\d.]*$/i;
const LONGEST_LEAD = 40;
const FOUR_DIGITS = /^(?:\D*\d){4}/;
const LONGEST_CODE = 24;

/** Where the IBAN that starts here ends. Its country fixes its length, so words after it are left out. */
function endOfIban(text: string, start: number): number | undefined {
  const written = matchAt(IBAN, text, start)?.[0];
  const length = written && countrySpecs[written.slice(0, 2).toUpperCase()]?.chars;
  if (!written || !length) return undefined;
  const iban = written.replace(/[ -]/g, "").slice(0, length).toUpperCase();
  // The ISO 13616 check digits are proof enough, and so is a label: a mistyped account gives away all its other digits.
  const excused = [ValidationErrorsIBAN.WrongAccountBankBranchChecksum];
  if (IBAN_LABEL.test(text.slice(Math.max(0, start - LONGEST_LEAD), start)))
    excused.push(ValidationErrorsIBAN.WrongIBANChecksum);
  if (validateIBAN(iban).errorCodes.some((error) => !excused.includes(error))) return undefined;
  let end = start;
  for (let left = length; left > 0; end++) if (text[end] !== " " && text[end] !== "-") left--;
  return /[A-Za-z\d]/.test(text.charAt(end)) ? undefined : end;
}

/** IBANs, and identity numbers that mix letters and digits. None has its first digit after `lastHint`. */
export function findCodes(text: string, lastHint: number, found: PiiMatch[]): void {
  let cues: Cues | undefined;
  const take = (start: number, written: string | undefined): boolean => {
    if (!written || written.length < 6 || written.length > LONGEST_CODE) return false;
    if (!FOUR_DIGITS.test(written)) return false;
    const end = start + written.length;
    cues ??= new Cues(text);
    const cue = cues.around(start, end);
    const type = typeOfCode(written, cue);
    if (type === undefined) return false;
    found.push({ type, start, end });
    cues.usedBy(end, cue);
    HINT.lastIndex = Math.max(HINT.lastIndex, end);
    return true;
  };

  const searched = text.slice(0, lastHint + LONGEST_CODE);
  for (let hint = HINT.exec(searched); hint; hint = HINT.exec(searched)) {
    const { index } = hint;
    const ibanEnd = index >= 2 && !/\d/.test(text.charAt(index - 3)) ? endOfIban(text, index - 2) : undefined;
    if (ibanEnd !== undefined) {
      found.push({ type: "INTERNATIONAL_BANK_ACCOUNT_NUMBER", start: index - 2, end: ibanEnd });
      HINT.lastIndex = ibanEnd;
      continue;
    }
    const lead = matchAt(TOKEN_BEFORE, text, index)?.[1]?.replace(/^-+/, "") ?? "";
    const start = index - lead.length;
    HINT.lastIndex = index + (matchAt(TOKEN, text, index)?.[0].length ?? 1);
    if (take(start, matchAt(SPACED, text, start)?.[0])) continue;
    const from = start + lead.search(/[^ .]*$/);
    const token = text.slice(from, HINT.lastIndex);
    if (token.length <= LONGEST_CODE && /[A-Za-z]/.test(token)) take(from, token.replace(/[_-]+$/, ""));
  }
}
