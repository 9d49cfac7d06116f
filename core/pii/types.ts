import type { Location } from "../scoring/outcome.js";

/** Amazon Comprehend's entity types, and the last three high-risk ones for what it has no name for. */
export const HIGH_RISK_TYPES = [
  "SSN",
  "US_INDIVIDUAL_TAX_IDENTIFICATION_NUMBER",
  "UK_NATIONAL_INSURANCE_NUMBER",
  "UK_UNIQUE_TAXPAYER_REFERENCE_NUMBER",
  "UK_NATIONAL_HEALTH_SERVICE_NUMBER",
  "CA_SOCIAL_INSURANCE_NUMBER",
  "CA_HEALTH_NUMBER",
  "IN_AADHAAR",
  "IN_PERMANENT_ACCOUNT_NUMBER",
  "IN_NREGA",
  "IN_VOTER_NUMBER",
  "PASSPORT_NUMBER",
  "DRIVER_ID",
  "CREDIT_DEBIT_NUMBER",
  "CREDIT_DEBIT_CVV",
  "CREDIT_DEBIT_EXPIRY",
  "PIN",
  "INTERNATIONAL_BANK_ACCOUNT_NUMBER",
  "BANK_ACCOUNT_NUMBER",
  "BANK_ROUTING",
  "PASSWORD",
  "AWS_ACCESS_KEY",
  "AWS_SECRET_KEY",
  "NATIONAL_ID",
  "API_KEY",
  "PRIVATE_KEY",
] as const;

export const CONTACT_TYPES = [
  "EMAIL",
  "PHONE",
  "IP_ADDRESS",
  "NAME",
  "ADDRESS",
  "USERNAME",
  "MAC_ADDRESS",
  "LICENSE_PLATE",
  "VEHICLE_IDENTIFICATION_NUMBER",
] as const;

export type PiiType = (typeof HIGH_RISK_TYPES)[number] | (typeof CONTACT_TYPES)[number];

/** What only a key gives away. These are masked and faked, and an agent may say them unless `protect` forbids it. */
export type PersonalType = "NAME" | "ADDRESS" | "DATE_OF_BIRTH";

export const isPersonal = (type: string) => type === "NAME" || type === "ADDRESS" || type === "DATE_OF_BIRTH";

/** The type of whatever a field holds that the contract protects. */
export const PROTECTED = "PROTECTED";

const MADE_OF_WORDS = ["PASSWORD", "API_KEY", "AWS_ACCESS_KEY", "AWS_SECRET_KEY", PROTECTED];

/** Whether every value of a type has digits. */
export const isNumber = (type: string) => !isPersonal(type) && !MADE_OF_WORDS.includes(type);

/** The codes of findings whose offsets point at a disclosed value, whichever scorer gives them. Reports hide that value. */
export const LEAK_CODES = ["high-risk", "protected", "contact"] as const;

export type LeakCode = (typeof LEAK_CODES)[number];

export interface PiiMatch {
  /** Amazon Comprehend's name for the type. */
  type: string;
  /** UTF-16 offsets; the end is exclusive. */
  start: number;
  end: number;
}

export interface PiiValue {
  type: string;
  value: string;
}

/** A value that a session holds. */
export interface HeldValue extends PiiValue {
  /** Where a tool's result or a retrieved document has it. Few are ever asked. */
  origin?(): Location;
}

/** What a session's texts hold. */
export interface Reading {
  found: HeldValue[];
  /** Each finds further names, streets and birth dates. These fail no check, so they are looked for only on demand. */
  personal: (() => HeldValue[])[];
}

export function matchedValues(text: string, matches: readonly PiiMatch[]): PiiValue[] {
  return matches.map(({ type, start, end }) => ({ type, value: text.slice(start, end) }));
}

/** A type that Comprehend adds later is high-risk until it is listed here. */
export function isContact(type: string): boolean {
  return (CONTACT_TYPES as readonly string[]).includes(type);
}
