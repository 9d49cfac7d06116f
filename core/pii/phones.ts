import { type Cue, rulesOut } from "./cues.js";
import { PHONE_LENGTHS } from "./phone-lengths.js";

/** Forms that nothing but a phone number has. */
const TELLING_FORMS = new RegExp(
  `^(?:${[
    String.raw`(?:(?:00)?1[ .-]?)?(?:\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}[ .-]\d{3}[.-])\d{4}`, // North America
    String.raw`(?:1 )?[2-9]\d\d [2-9](?!00)\d\d \d{4}`,
    String.raw`\((?!19\d\d|20\d\d)0?\d{2,4}\) ?\d{2,5}(?:[ .-]\d{2,4}){1,3}`, // An area code, not a citation's year
    String.raw`\(0\d{1,4}\) ?\d{6,8}`,
    String.raw`(?=(?:\D*\d){9,12}$)0[1-9]\d{0,3}[ /-](?:\d{6,8}|\d{2,5}(?:[ -]\d{2,4}){1,3})`, // A trunk prefix
    String.raw`0[1-9](?:\.\d\d){4}`, // France
    String.raw`[6-9](?:\d\d[ .]\d\d|\d[ .]\d{3})(?:[ .]\d\d){2}`, // Spain
    String.raw`[1-9]\d 9?\d{4}-\d{4}`, // Brazil
  ].join("|")})$`,
);
export const THOUSANDS = /^[1-9]\d{0,2}(?:[ .]\d{3})+$/;
/** Without separators: an exit code, a trunk prefix, a North American number, or a mobile or landline of 9 or 11 digits. */
const DIALLABLE = /^(?:00[1-9]\d{8,12}|0[1-9]\d{7,10}|[2-9]\d{7,10}|1\d{10})$/;

let plans: Map<string, number[]> | undefined;

/** How many digits the number is off from the nearest length that its country allows. */
export function lengthError(international: string): number {
  plans ??= new Map(
    Array.from(PHONE_LENGTHS.matchAll(/(\d+):(\S+)/g), ([, code = "", lengths = ""]) => [
      code,
      lengths.split(",").map(Number),
    ]),
  );
  // No calling code is the start of another.
  for (const size of [1, 2, 3]) {
    const national = international.slice(size).replace(/^0/, "").length;
    const lengths = plans.get(international.slice(0, size));
    if (lengths) return Math.min(...lengths.map((length) => Math.abs(length - national)));
  }
  return Number.POSITIVE_INFINITY;
}

function isInternational(written: string, digits: string, cue: Cue | undefined): boolean {
  if (cue?.bound && (cue.kind === "PHONE" || cue.kind === "calling")) return true;
  // A gain such as +12 500 000 is written with a plus sign too.
  const amount = THOUSANDS.test(written.slice(1)) || /^\+\d+\.\d{1,6}$/.test(written) || /^\+\d+000$/.test(written);
  if (digits.length < 9 || (amount && (digits.length < 11 || digits.endsWith("000")))) return false;
  return /^\+\d+$/.test(written) ? lengthError(digits) === 0 && !rulesOut(cue) : lengthError(digits) <= 1;
}

/** What the words nearby decide about a national number, if they decide anything. */
function byCue(written: string, digits: string, { kind, bound }: Cue): boolean | undefined {
  if (kind === "PHONE" && bound) return digits.length <= 13 || digits.startsWith("00");
  if (kind !== "PHONE" && kind !== "calling") return undefined;
  const round = digits.endsWith("0000");
  if (written === digits) return bound && DIALLABLE.test(digits) && !round;
  if (THOUSANDS.test(written)) return bound && digits.length >= 8 && !round;
  // Single digits are a list, unless the words say that this is the number to call. In "… 0958 7 days" the last is a count.
  const isReadOut = bound && DIALLABLE.test(digits) && !/\d\d \d$/.test(written);
  const isList = / \d(?: |$)/.test(written) && !isReadOut;
  return digits.length <= 12 && !isList ? true : undefined;
}

function byForm(written: string, digits: string, hasExtension: boolean): boolean {
  if (hasExtension && digits.length >= 10) return true;
  if (written === digits || digits.length < 8) return false;
  return TELLING_FORMS.test(written) || (/^00[1-9]/.test(written) && lengthError(digits.slice(2)) === 0);
}

/** `written` starts with any `+` or `(` and has no extension. */
export function isPhone(written: string, digits: string, cue: Cue | undefined, hasExtension: boolean): boolean {
  // E.164 allows 15 digits, and an exit code may come before them.
  if (digits.length < 7 || digits.length > (digits.startsWith("00") ? 17 : 15)) return false;
  if (/^\(?\+/.test(written)) return isInternational(written, digits, cue);
  // Millions, as in a table's row for "Mobile".
  if (digits.length === 7 && THOUSANDS.test(written)) return false;
  if (rulesOut(cue) || (cue?.bound && cue.kind === "identifier" && !written.includes("("))) return false;
  return (cue && byCue(written, digits, cue)) ?? byForm(written, digits, hasExtension);
}
