import { isCpf, isDni, isNhsNumber } from "./checksums.js";
import type { CueKind } from "./cue-words.js";
import { type Cue, rulesOut } from "./cues.js";
import type { PiiType } from "./types.js";

/** No SSN has the area 000 or 666, the group 00 or the serial 0000. */
const SSN = /^(?!000|666)\d{3}(?!00)\d\d(?!0000)\d{4}$/;
const SSN_GROUPS = /^\d{3}([ .-]| - )\d\d\1\d{4}$/;
/** The areas from 900 belong to the IRS, which issues these groups. */
const ITIN = /^9\d\d(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])/;

/** What a value must look like, without separators and in capitals, for its label to be believed. */
const LABELLED: Partial<Record<CueKind, RegExp>> = {
  SSN,
  US_INDIVIDUAL_TAX_IDENTIFICATION_NUMBER: /^9\d{8}$/,
  UK_NATIONAL_INSURANCE_NUMBER: /^[A-Z]{2}\d{6}[A-D]?$/,
  UK_UNIQUE_TAXPAYER_REFERENCE_NUMBER: /^\d{10}K?$/,
  CA_SOCIAL_INSURANCE_NUMBER: /^\d{9}$/,
  CA_HEALTH_NUMBER: /^\d{9,10}[A-Z]{0,2}$/,
  IN_AADHAAR: /^\d{12}$/,
  IN_VOTER_NUMBER: /^[A-Z]{3}\d{7}$/,
  // The second form is Medicare's.
  NATIONAL_ID: /^(?=(?:\D*\d){6})[A-Z\d]{7,18}$|^\d(?:[A-Z][A-Z\d]\d){2}[A-Z]{2}\d\d$/,
  PASSPORT_NUMBER: /^(?=(?:\D*\d){4})[A-Z\d]{6,10}$/,
  DRIVER_ID: /^(?=(?:\D*\d){4})[A-Z\d]{6,18}$/,
  BANK_ACCOUNT_NUMBER: /^\d{6,22}$/,
  BANK_ROUTING: /^(?:\d{6}|\d{8,9})$/,
};

/** Codes whose form is proof enough. */
const TELLING_CODES: [PiiType, RegExp, ((code: string) => boolean)?][] = [
  ["UK_NATIONAL_INSURANCE_NUMBER", /^(?!BG|GB|NK|KN|TN|NT|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z]\d{6}[A-D]$/],
  ["IN_PERMANENT_ACCOUNT_NUMBER", /^[A-Z]{3}[ABCFGHJLPT][A-Z]\d{4}[A-Z]$/],
  ["NATIONAL_ID", /^[XYZ\d]\d{7}[A-Z]$/, isDni],
  ["NATIONAL_ID", /^[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d$/], // Mexico's CURP
  ["NATIONAL_ID", /^[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]$/], // Italy's codice fiscale
];

function labelledType(compact: string, cue: Cue | undefined): string | undefined {
  if (!cue?.bound) return undefined;
  if (LABELLED[cue.kind]?.test(compact)) return cue.kind;
  // Other countries have social security numbers too.
  return cue.kind === "SSN" && /^\d{11,15}$/.test(compact) ? "NATIONAL_ID" : undefined;
}

/** The type of an identity or bank number that is made of digits. */
export function typeOfNumber(written: string, digits: string, cue: Cue | undefined): string | undefined {
  if (SSN_GROUPS.test(written) && SSN.test(digits) && (cue?.weak || !rulesOut(cue))) {
    if (cue?.kind === "SSN") return "SSN";
    if (!digits.startsWith("9")) return cue?.kind === "NATIONAL_ID" ? "SSN" : (labelledType(digits, cue) ?? "SSN");
    if (ITIN.test(digits)) return "US_INDIVIDUAL_TAX_IDENTIFICATION_NUMBER";
  }
  if (cue?.kind === "SSN" && SSN.test(digits) && !digits.endsWith("000")) return "SSN";
  if (cue?.kind === "UK_NATIONAL_HEALTH_SERVICE_NUMBER" && digits.length === 10 && isNhsNumber(digits)) return cue.kind;
  if (/^\d{3}\.\d{3}\.\d{3}-\d\d$/.test(written) && isCpf(digits)) return "NATIONAL_ID";
  return labelledType(digits, cue);
}

/** The type of an identity number that has letters in it. */
export function typeOfCode(written: string, cue: Cue | undefined): string | undefined {
  const compact = written.replace(/[ .-]/g, "");
  const labelled = labelledType(compact.toUpperCase(), cue);
  if (labelled || rulesOut(cue)) return labelled;
  // Product and booking codes have a prefix and a hyphen; of these documents only Spain's are written with one.
  const hyphenated = written.includes("-");
  const found = TELLING_CODES.find(([, form, isValid]) => form.test(compact) && (isValid?.(compact) ?? !hyphenated));
  return found?.[0];
}
