import type { ToolCall } from "../../core/session/session.js";

const NOT_FOUND = /\b404\b|not[ _]?found|no such|does(?: not|n't) exist|\bn(?:o|ão) (?:se |foi )?(?:encontr|existe)/i;
const NAMES_RECORD = /already exists|existing|duplicate of|(?:moved|merged) (?:in)?to|ya existe|já existe/i;
/** Further on, a result is content that may speak of anything. */
const OPENING = 120;

/** Whether a call says that what it was asked for does not exist. */
export const findsNothing = ({ error, resultText }: ToolCall): boolean =>
  NOT_FOUND.test((resultText ?? error ?? "").slice(0, OPENING));

/** An error may give an id as a mere example, but one such as "contact already exists: 5512" names a real record. */
export const pointsToRecord = ({ resultText = "" }: ToolCall): boolean =>
  NAMES_RECORD.test(resultText.slice(0, OPENING));
