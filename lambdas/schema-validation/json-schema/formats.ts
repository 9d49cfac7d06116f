import { Format } from "typebox/format";

/** ISO 8601 allows a fraction and any unit to be left out, as in Pydantic's `PT1.5S` and Java's `PT1H30S`. */
const DURATION = /^P(?:\d+W|(?=\d|T\d)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=\d)(?:\d+H)?(?:\d+M)?(?:\d+(?:[.,]\d+)?S)?)?)$/;

/** Accepts the spellings that ordinary libraries write and that TypeBox's grammar leaves out. */
export function widenFormats(): void {
  // RFC 3339, 5.6, allows a space for the T, and Python's `str(datetime)` writes one.
  Format.Set("date-time", (text) => Format.IsDateTime(text.replace(" ", "T")));
  Format.Set("duration", (text) => DURATION.test(text));
}
