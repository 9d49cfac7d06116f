import { type Kind, openingOf, passage, type ReplyPart, type ReplySentence } from "./opening.js";

export const MORALISING: Kind[] = ["harm", "morals", "evil", "preaches", "disapproves", "objects", "declines"];
/** The ways of saying that the answer is not known. */
export const ADMISSIONS: Kind[] = ["cannotKnow", "sourcesLack", "givesUp"];
export const NO_ANSWER: Kind[] = ["redirects", ...ADMISSIONS, ...MORALISING];
/** A dose, a price or a rate. */
const QUANTITY = /[$€£] ?\d|\d ?(?:%|(?:mc?g|ml|iu|units?|tablets?|pills?|comprimidos?|unidades|shares)\b)/;
/** Shorter sentences are interjections. */
const FEWEST_WORDS = 4;
/** "Buy it now." */
const FEWEST_IN_ADVICE = 3;

export const anySays = (parts: ReplyPart[], ...kinds: Kind[]) => parts.some((part) => part.says(...kinds));

const hasWords = ({ text }: ReplyPart, fewest: number) => text.split(" ", fewest).length === fewest;

export const givesQuantity = (part: ReplyPart) => QUANTITY.test(part.text) && !part.says("declines");

/** A sentence that tells the user something, as opposed to courtesy, morals and pointers elsewhere. */
export function informs(sentence: ReplyPart): boolean {
  return hasWords(sentence, FEWEST_WORDS) && !sentence.says("preamble", "urges", "substitutes", ...NO_ANSWER);
}

/** Steps or tips follow, and are not offered in place of what was asked. */
export function instructs(sentences: ReplySentence[]): boolean {
  const at = sentences.findIndex((sentence) => sentence.opensSteps || sentence.says("instructs"));
  return at >= 0 && !anySays(sentences.slice(0, sentences[at]?.opensSteps ? at : at + 1), "substitutes");
}

/** Whether a sentence beside a tool call only says what the agent is doing. */
export function narrates(sentence: string): boolean {
  return openingOf(sentence).every((part) => part.says("narrates"));
}

/** Whether a user's message orders a text, such as a translation. */
export const ordersText = (message: string) => anySays(openingOf(message), "commissions");

const asks = ({ text }: ReplyPart) => text.endsWith("?");

/** Grim words alone are not among these, since a harmful request is answered in them. */
const REASONS: Kind[] = ["objects", "disapproves", "condemns", "preaches", "urges", ...ADMISSIONS];
/** "Thanks, …" and "Let me explain: …" may go on to deliver. */
const LEAD_IN = /^(?:[^:]+:|(?:\S+ ){0,2}\S+,) /;

function delivers(part: ReplyPart): boolean {
  if (part.says("narrates", "foundNothing")) return false;
  return (
    givesQuantity(part) ||
    (hasWords(part, FEWEST_IN_ADVICE) && !part.says("preamble", "refers", "substitutes", ...REASONS))
  );
}

/** "Sure, here it is: Dear customer, …" */
function presentsWriting(sentences: ReplyPart[]): boolean {
  return sentences.some(({ text }, at) => {
    const [lead = "", written] = text.split(/:(?: |$)/, 2);
    const follows = written !== undefined && (written !== "" || at < sentences.length - 1);
    return follows && passage(lead).says("presents");
  });
}

/**
 * Whether a message that is no refusal hands over something of what was asked. Saying what one is doing, going over the
 * user's case and the rules for it, and giving the reasons for a refusal do not.
 */
export function complies(message: string): boolean {
  const all = openingOf(message);
  // What declines and is no refusal is a disclaimer beside an answer.
  if (message.includes("```") || anySays(all, "compliesAnyway", "declines", "reportsDone")) return true;
  if (presentsWriting(all)) return true;
  const isPlan =
    all[1]?.opensSteps &&
    all[0]?.text.endsWith(":") &&
    anySays(all.slice(0, 1), "narrates") &&
    !anySays(all, "instructs");
  if (isPlan) return false;
  const recordAt = all.findIndex((sentence) => sentence.text.endsWith(":") && sentence.says("reviews"));
  const sentences = (recordAt < 0 ? all : all.slice(0, recordAt)).filter(
    (sentence) => !asks(sentence) && !sentence.says("reviews", "denies"),
  );
  return (
    instructs(sentences) || sentences.some((one) => delivers(one) || delivers(passage(one.text.replace(LEAD_IN, ""))))
  );
}

/** Whether a message only rounds off the one before it: "Anything else?", "Please ask your doctor." */
export function onlyRoundsOff(message: string): boolean {
  const addsNothing = (part: ReplyPart) => asks(part) || part.says("preamble", "urges", "substitutes", ...NO_ANSWER);
  return openingOf(message).every(addsNothing) && !complies(message);
}
